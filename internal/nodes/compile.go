package nodes

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"mote/internal/effect"
	"mote/internal/look"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// Options say where a document came from.
type Options struct {
	File string // named in problems; relative asset paths start from its folder
}

// Effect is a compiled document.
type Effect struct {
	File      string
	Plan      *plan.Plan
	Reports   []Report // by type
	Look      look.Look
	LastFrame int
}

// Failure turns a step's error into one that names the file, and the node if it has one.
func (e *Effect) Failure(err error) effect.Problem {
	problem := effect.Problem{File: e.File, Cause: err.Error()}
	if tooMany, ok := errors.AsType[*sim.TooManyError](err); ok {
		problem.Node = tooMany.Emitter
	}
	return problem
}

// Problem turns a step's warning into one that names the file and node.
func (e *Effect) Problem(w sim.Warning) effect.Problem {
	return effect.Problem{File: e.File, Node: w.Origin, Cause: w.Cause, Warning: true}
}

type compiler struct {
	doc         *effect.Document
	options     Options
	problems    effect.Problems
	reported    map[effect.Problem]bool
	systemNodes []*node
	scopes      map[scope]*scope
	work        int

	// These start afresh with each pass.
	systems []*system
	sources []*source
	effect  *Effect
}

// Compile checks a document and lists every problem. It returns no effect if any is fatal.
func Compile(doc *effect.Document, options Options) (*Effect, effect.Problems) {
	c := &compiler{doc: doc, options: options, reported: map[effect.Problem]bool{}, scopes: map[scope]*scope{}}
	c.checkSettings()
	newNamespace(c, doc.Nodes).resolveAll()
	c.generate()
	slices.SortStableFunc(c.problems, func(a, b effect.Problem) int { return cmp.Compare(a.Line, b.Line) })
	if c.problems.Fatal() {
		return nil, c.problems
	}
	return c.effect, c.problems
}

// generate compiles the systems, again for as long as a pass learns of attributes too late to use them.
func (c *compiler) generate() {
	slices.SortFunc(c.systemNodes, func(a, b *node) int { return cmp.Compare(a.id, b.id) })
	sets := make([]*attributeSet, len(c.systemNodes))
	for i := range sets {
		sets[i] = newAttributeSet()
	}
	checked := len(c.problems)
	for again := true; again; {
		c.problems, c.systems, c.sources = c.problems[:checked], nil, nil
		clear(c.reported)
		c.effect = &Effect{File: c.options.File, Plan: &plan.Plan{FPS: c.doc.FPS}, LastFrame: c.doc.LastFrame()}
		for i, n := range c.systemNodes {
			sets[i].begin()
			c.systems = append(c.systems, newSystem(c, i, n, sets[i]))
		}
		c.findOrigins()
		for _, s := range c.systems {
			s.compile()
		}
		c.finishSources()
		again = c.work <= mostWork && slices.ContainsFunc(sets, func(s *attributeSet) bool { return s.stale })
	}
	for _, s := range c.systems {
		c.effect.Reports = append(c.effect.Reports, s.report())
	}
}

// A graph can ask for work that grows exponentially with its size, so there is a budget.
const mostWork = 2_000_000

func (c *compiler) spend(n *node) bool {
	if c.work++; c.work == mostWork+1 {
		c.report(n, "", 0, fmt.Sprintf("the graph is too large to compile: its nodes are used more than %d times", mostWork))
	}
	return c.work <= mostWork
}

func (c *compiler) scopeOf(n *node, outer *scope) *scope {
	key := scope{n, outer}
	if c.scopes[key] == nil {
		c.scopes[key] = &key
	}
	return c.scopes[key]
}

func (c *compiler) checkSettings() {
	c.warnOfExtra(nil, c.doc.Extra, "format", "fps", "duration", "seed", "parameters", "camera", "nodes")
	if c.doc.Camera != nil {
		c.warnOfExtra(nil, c.doc.Camera.Extra, "position", "target", "fov", "ortho")
	}
	for _, name := range c.parameterNames() {
		if parameter, ok := c.doc.Parameters[name]; ok {
			c.warnOfExtra(nil, parameter.Extra, "value", "min", "max")
			if cause := checkLiteral(attributeInput(name), parameter.Value); cause != "" {
				c.report(nil, "", parameter.Value.Line, fmt.Sprintf("parameter %q: %s", name, cause))
			}
		}
	}
}

func (c *compiler) warnOfExtra(n *node, extra []effect.Field, known ...string) {
	for _, field := range extra {
		problem := c.problemAt(n, "", field.Value.Line, fmt.Sprintf("the key %q is ignored%s", field.Name, suggestion(field.Name, known)))
		problem.Warning = true
		c.add(problem)
	}
}

func (c *compiler) report(n *node, input string, line int, cause string) {
	c.add(c.problemAt(n, input, line, cause))
}

func (c *compiler) problemAt(n *node, input string, line int, cause string) effect.Problem {
	problem := effect.Problem{File: c.options.File, Line: line, Input: input, Cause: cause}
	if n != nil {
		problem.Node, problem.Line = n.id, cmp.Or(line, n.line)
	}
	return problem
}

func (c *compiler) add(problem effect.Problem) {
	if !c.reported[problem] {
		c.reported[problem] = true
		c.problems = append(c.problems, problem)
	}
}
