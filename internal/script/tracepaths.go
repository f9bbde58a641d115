package script

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"mote/internal/script/tape"
)

// paths follows every way through a script at once. Where a condition is not known it takes both branches, and joins
// their variables and their results.
type paths struct {
	code  *logic
	meter *meter
	when  tape.Ref // the condition under which the present code runs
	frame *frame
	line  int
}

// frame is one call of a function, or the top level.
type frame struct {
	variables variables
	outer     *frame
	returned  starlark.Value
	// These are the paths that have left the body of the innermost loop.
	broken, continued []path
	// exits counts the returns, breaks and continues whose paths have yet to be joined again.
	exits int
}

// variables are by where each is first bound.
type variables map[*syntax.Ident]starlark.Value

// path is one way through a function.
type path struct {
	when      tape.Ref
	variables variables
}

const cannotPlay = "a game cannot run this script: "

func (ps *paths) refuse(cause string) { panic(refusal{&Error{ps.line, cannotPlay + cause}}) }

// refuseLive refuses a use of a value that is only known in the game.
func (ps *paths) refuseLive(what string) {
	ps.refuse(what + " cannot depend on the time, the observer or a parameter")
}

func (ps *paths) work(steps int) {
	if err := ps.meter.spend(float64(steps)); err != nil {
		ps.refuse("with every branch taken, " + err.Error())
	}
}

// fail notes an error that the script raises under a condition. It returns nil, for the callers that end there.
func (ps *paths) fail(condition tape.Ref, cause string) starlark.Value {
	if when := ps.code.and(ps.when, condition); when != ps.code.never {
		ps.code.Fault(tape.Fault{When: when, Line: ps.line, Cause: explain(errors.New(cause), 0).Cause})
	}
	if condition == ps.code.always {
		ps.when = ps.code.never
	}
	return nil
}

func (ps *paths) ifAlive(v starlark.Value) starlark.Value {
	if ps.when == ps.code.never {
		return nil
	}
	return v
}

// branch runs the code for each side of a condition, and returns the value of whichever applies.
func (ps *paths) branch(condition tape.Ref, yes, no func() starlark.Value) starlark.Value {
	switch {
	case ps.when == ps.code.never:
		return nil
	case condition == ps.code.always:
		return yes()
	case condition == ps.code.never:
		return no()
	}
	start, exits := ps.fork(), ps.frame.exits
	ps.when = ps.code.and(start.when, condition)
	ifYes := yes()
	first := path{ps.when, ps.frame.variables}
	ps.when, ps.frame.variables = ps.code.and(start.when, ps.code.not(condition)), start.variables
	ifNo := no()
	ps.join(condition, first)
	if ps.frame.exits == exits && ps.when != ps.code.never {
		ps.when = start.when
	}
	return ps.choose(condition, ifYes, ifNo)
}

// fork returns a copy of the present path.
func (ps *paths) fork() path {
	ps.work(len(ps.frame.variables) / 8)
	return path{ps.when, maps.Clone(ps.frame.variables)}
}

// join adds another path to the present one. The condition holds on that one, and not on this.
func (ps *paths) join(condition tape.Ref, other path) {
	switch {
	case other.when == ps.code.never:
		return
	case ps.when == ps.code.never:
		ps.frame.variables = other.variables
	default:
		// In order, so that the same script always gives the same tape.
		byPlace := func(a, b *syntax.Ident) int {
			return cmp.Or(int(a.NamePos.Line-b.NamePos.Line), int(a.NamePos.Col-b.NamePos.Col), cmp.Compare(a.Name, b.Name))
		}
		for _, name := range slices.SortedFunc(maps.Keys(other.variables), byPlace) {
			ps.frame.variables[name] = ps.choose(condition, other.variables[name], ps.frame.variables[name])
		}
	}
	ps.when = ps.code.or(other.when, ps.when)
}

func nothing() starlark.Value { return nil }

// under runs code only where a condition holds.
func (ps *paths) under(condition tape.Ref, code func()) {
	ps.branch(condition, func() starlark.Value { code(); return nil }, nothing)
}

// exit ends the present path, and keeps it in a list if it goes on elsewhere.
func (ps *paths) exit(to *[]path) {
	if to != nil {
		*to = append(*to, ps.fork())
	}
	ps.when = ps.code.never
	ps.frame.exits++
}

// rejoin runs code, and then joins the paths that it put in a list.
func (ps *paths) rejoin(list *[]path, code func()) {
	start, exits, outer := ps.when, ps.frame.exits, *list
	*list = nil
	code()
	for _, p := range *list {
		ps.join(p.when, p)
	}
	ps.frame.exits -= len(*list)
	if ps.frame.exits == exits && ps.when != ps.code.never {
		ps.when = start
	}
	*list = outer
}

// loop runs a loop's code, which passes each run of the body to turn.
func (ps *paths) loop(code func(turn func(body func()))) {
	ps.rejoin(&ps.frame.broken, func() { code(func(body func()) { ps.rejoin(&ps.frame.continued, body) }) })
}
