package layers

import (
	"math"
	"strings"

	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/formula"
)

// Span is the least and the most that a number can be.
type Span struct{ Low, High float64 }

// guess is what the graph tells of a number without running it. It may be wider than the truth.
type guess struct {
	Span
	known bool
}

func (g guess) or(otherwise Span) Span {
	if g.known {
		return g.Span
	}
	return otherwise
}

// among is the guess for one of some numbers.
func among(numbers ...float64) guess {
	g := guess{Span{never, -never}, len(numbers) > 0}
	for _, n := range numbers {
		g.Low, g.High, g.known = min(g.Low, n), max(g.High, n), g.known && !math.IsNaN(n) && !math.IsInf(n, 0)
	}
	return g
}

// either is the guess for a number that lies between two others.
func either(a, b guess) guess {
	if !a.known || !b.known {
		return guess{}
	}
	return among(a.Low, a.High, b.Low, b.High)
}

func literal(n *resolve.Node, input string) effect.Value { return n.Literal(n.Type.Input(input)) }

// mutedAlone reports whether a node is muted, other than along with its whole group, whose bars keep their shape.
func mutedAlone(n *resolve.Node) bool {
	return n.Muted && (n.Space.Owner == nil || !n.Space.Owner.Muted)
}

// guess estimates an input. It is unknown for one that is not set and has no default.
func (s *Sheet) guess(n *resolve.Node, input string) guess {
	in := n.Type.Input(input)
	if in == nil {
		return guess{}
	}
	return s.withScripts(s.guessBinding(n.Inputs[in], in.Default), n, input)
}

func (s *Sheet) guessBinding(bound *resolve.Binding, unset effect.Value) guess {
	switch {
	case bound == nil || len(bound.Links) > 0 && mutedAlone(bound.Links[0].Node):
		return guessLiteral(unset)
	case len(bound.Links) == 0:
		return guessLiteral(bound.Literal)
	}
	source := bound.Links[0].Node
	g, done := s.guesses[source]
	if !done {
		g = s.guessNode(source)
		s.guesses[source] = g
	}
	return g
}

// withScripts widens or replaces a guess by what scripts give the input on some frames.
func (s *Sheet) withScripts(written guess, n *resolve.Node, input string) guess {
	const samples = 64
	if s.script(n, input) == "" {
		return written
	}
	var g guess
	for i := range samples + 1 {
		now := written
		for _, script := range s.scripts(n.ID, input) {
			if value := script.At(s.graph.Doc.LastFrame() * i / samples); value.Kind != effect.Null {
				now = guessLiteral(value)
			}
		}
		if i == 0 {
			g = now
		}
		g = either(g, now)
	}
	return g
}

func guessLiteral(v effect.Value) guess {
	if r, err := effect.ReadRange(v); err == nil {
		return either(guessLiteral(r.Ends[0]), guessLiteral(r.Ends[1]))
	}
	switch {
	case v.Kind == effect.Number:
		return among(v.Number)
	case v.Kind == effect.Bool && v.Bool:
		return among(1)
	case v.Kind == effect.Bool:
		return among(0)
	}
	return guess{}
}

func guessKeys(list effect.Value) (g guess) {
	keys, _ := effect.ReadKeys(list) // faulty keys tell nothing
	for i, key := range keys {
		if i == 0 {
			g = guessLiteral(key.Value)
		}
		g = either(g, guessLiteral(key.Value))
	}
	return g
}

func (s *Sheet) guessNode(n *resolve.Node) guess {
	if n.Passes != nil {
		g := s.guessBinding(n.Inputs[n.Passes], n.Passes.Default)
		g.Span = Span{min(max(g.Low, n.Passes.Min), n.Passes.Max), min(max(g.High, n.Passes.Min), n.Passes.Max)}
		return g
	}
	switch n.Type.Name {
	case "value.constant":
		return s.guess(n, "value")
	case schema.RandomType:
		return either(s.guess(n, "min"), s.guess(n, "max"))
	case "value.switch":
		return either(s.guess(n, "if_true"), s.guess(n, "if_false"))
	case "value.remap":
		return either(s.guess(n, "to_min"), s.guess(n, "to_max"))
	case schema.KeyframesType, "value.curve":
		if n.Inputs[n.Type.Input("scale")] != nil {
			return calculate("multiply", guessKeys(literal(n, "keys")), s.guess(n, "scale"), guess{})
		}
		return guessKeys(literal(n, "keys"))
	case "value.parameter":
		return s.guessParameter(literal(n, "name").Text)
	case "value.math":
		return calculate(literal(n, "operation").Text, s.guess(n, "a"), s.guess(n, "b"), s.guess(n, "c"))
	case "value.formula":
		if tree, cause := s.graph.ParseFormula(literal(n, "formula").Text); cause == "" {
			return s.guessFormula(n, tree)
		}
	}
	return guess{}
}

func (s *Sheet) guessParameter(name string) guess {
	parameter := s.graph.Doc.Parameters[name]
	if parameter.IsKeyed() {
		return guessKeys(parameter.Keys)
	}
	return guessLiteral(parameter.Value)
}

func (s *Sheet) guessFormula(n *resolve.Node, tree *formula.Node) guess {
	var args [3]guess
	for i, arg := range tree.Args {
		if i >= len(args) {
			return guess{}
		}
		args[i] = s.guessFormula(n, arg)
	}
	switch tree.Kind {
	case formula.Number:
		return among(tree.Number)
	case formula.Name:
		return s.guessName(n, tree.Text)
	case formula.Component:
		if of := tree.Args[0]; of.Kind == formula.Name {
			return s.guessName(n, of.Text+"."+tree.Text)
		}
	case formula.Unary:
		return calculate(tree.Text, among(0), args[0], guess{})
	case formula.Choice:
		return either(args[1], args[2])
	case formula.Binary, formula.Call:
		if (tree.Text == "min" || tree.Text == "max") && len(tree.Args) == 3 {
			args[1] = calculate(tree.Text, args[1], args[2], guess{})
		}
		return calculate(tree.Text, args[0], args[1], args[2])
	}
	return guess{}
}

func (s *Sheet) guessName(n *resolve.Node, name string) guess {
	argument, ofGroup := strings.CutPrefix(name, schema.GroupInputPrefix)
	switch {
	case ofGroup && n.Space.Owner != nil:
		return s.guess(n.Space.Owner, argument)
	case n.Inputs[n.Type.Input(name)] != nil:
		return s.guess(n, name)
	case name == "t":
		return among(0, s.Prewarm()+s.graph.Doc.Duration)
	case name == "pi":
		return among(math.Pi)
	}
	return s.guessParameter(name)
}

// calculate bounds the result of an operator or a function, of those that timing is usually made with.
func calculate(operation string, a, b, c guess) guess {
	corners := func(f func(x, y float64) float64) guess {
		if !a.known || !b.known {
			return guess{}
		}
		return among(f(a.Low, b.Low), f(a.Low, b.High), f(a.High, b.Low), f(a.High, b.High))
	}
	switch operation {
	case "+", "add":
		return corners(func(x, y float64) float64 { return x + y })
	case "-", "subtract":
		return corners(func(x, y float64) float64 { return x - y })
	case "*", "multiply":
		return corners(func(x, y float64) float64 { return x * y })
	case "/", "divide":
		if b.Low > 0 || b.High < 0 {
			return corners(func(x, y float64) float64 { return x / y })
		}
	case "^", "pow":
		if a.Low >= 0 {
			return corners(math.Pow)
		}
	case "sqrt":
		return calculate("pow", a, among(0.5), guess{})
	case "min":
		return corners(math.Min)
	case "max":
		return corners(math.Max)
	case "mix", "lerp":
		return either(a, b)
	case "clamp":
		if !a.known {
			return either(b, c)
		}
		return calculate("min", calculate("max", a, b, guess{}), c, guess{})
	case "random", "fract", "saturate", "step", "smoothstep":
		return among(0, 1)
	case "sin", "cos":
		return among(-1, 1)
	}
	return guess{}
}
