package script

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"mote/internal/script/tape"
)

// tracer interprets a script whose arguments are not known. What does not depend on them it leaves to Starlark, and the
// rest it writes to a tape. Where a condition is not known it takes both branches, and joins their results.
//
// A nil value is that of a path which has ended in an error.
type tracer struct {
	*meter
	names         starlark.StringDict
	code          *tape.Builder
	inputs        []Input
	always, never tape.Ref

	when  tape.Ref // the condition under which the present code runs
	frame *frame
	line  int
	// born has the condition under which each list, dict or set was made. A change under any other may or may not happen.
	born    map[starlark.Value]tape.Ref
	calling map[*resolve.Function]bool
	exact   map[[2]tape.Ref]bool // the conditions and the integers that expectExact has seen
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

func newTracer() *tracer {
	t := &tracer{
		meter: newMeter(0), code: tape.NewBuilder(), frame: &frame{variables: variables{}},
		born: map[starlark.Value]tape.Ref{}, calling: map[*resolve.Function]bool{}, exact: map[[2]tape.Ref]bool{},
	}
	t.names, t.always, t.never = t.predeclared(), t.code.Const(1), t.code.Const(0)
	t.when = t.always
	return t
}

const cannotPlay = "a game cannot run this script: "

func (t *tracer) refuse(cause string) { panic(refusal{&Error{t.line, cannotPlay + cause}}) }

// refuseLive refuses a use of a value that is only known in the game.
func (t *tracer) refuseLive(what string) {
	t.refuse(what + " cannot depend on the time, the observer or a parameter")
}

func (t *tracer) work(steps int) {
	if err := t.spend(float64(steps)); err != nil {
		t.refuse("with every branch taken, " + err.Error())
	}
}

// fail notes an error that the script raises under a condition. It returns nil, for the callers that end there.
func (t *tracer) fail(condition tape.Ref, cause string) starlark.Value {
	if when := t.and(t.when, condition); when != t.never {
		t.code.Fault(tape.Fault{When: when, Line: t.line, Cause: explain(errors.New(cause), 0).Cause})
	}
	if condition == t.always {
		t.when = t.never
	}
	return nil
}

// result takes that of one of Starlark's own operations.
func (t *tracer) result(v starlark.Value, err error) starlark.Value {
	if err != nil {
		return t.fail(t.always, err.Error())
	}
	switch v.(type) {
	case *starlark.List, *starlark.Dict, *starlark.Set:
		if _, known := t.born[v]; !known {
			t.born[v] = t.when
		}
	}
	return v
}

// pick is a choice between two registers.
func (t *tracer) pick(condition, yes, no tape.Ref) tape.Ref {
	switch {
	case condition == t.always || yes == no:
		return yes
	case condition == t.never:
		return no
	case yes == t.always && no == t.never:
		return condition
	}
	return t.code.Do(tape.Select, condition, yes, no)
}

func (t *tracer) and(a, b tape.Ref) tape.Ref { return t.pick(a, b, t.never) }
func (t *tracer) or(a, b tape.Ref) tape.Ref  { return t.pick(a, t.always, b) }
func (t *tracer) not(a tape.Ref) tape.Ref    { return t.pick(a, t.never, t.always) }

// branch runs the code for each side of a condition, and returns the value of whichever applies.
func (t *tracer) branch(condition tape.Ref, yes, no func() starlark.Value) starlark.Value {
	switch {
	case t.when == t.never:
		return nil
	case condition == t.always:
		return yes()
	case condition == t.never:
		return no()
	}
	start, exits := t.fork(), t.frame.exits
	t.when = t.and(start.when, condition)
	ifYes := yes()
	first := path{t.when, t.frame.variables}
	t.when, t.frame.variables = t.and(start.when, t.not(condition)), start.variables
	ifNo := no()
	t.join(condition, first)
	if t.frame.exits == exits && t.when != t.never {
		t.when = start.when
	}
	return t.choose(condition, ifYes, ifNo)
}

// fork returns a copy of the present path.
func (t *tracer) fork() path {
	t.work(len(t.frame.variables) / 8)
	return path{t.when, maps.Clone(t.frame.variables)}
}

// join adds another path to the present one. The condition holds on that one, and not on this.
func (t *tracer) join(condition tape.Ref, other path) {
	switch {
	case other.when == t.never:
		return
	case t.when == t.never:
		t.frame.variables = other.variables
	default:
		// In order, so that the same script always gives the same tape.
		byPlace := func(a, b *syntax.Ident) int {
			return cmp.Or(int(a.NamePos.Line-b.NamePos.Line), int(a.NamePos.Col-b.NamePos.Col), cmp.Compare(a.Name, b.Name))
		}
		for _, name := range slices.SortedFunc(maps.Keys(other.variables), byPlace) {
			t.frame.variables[name] = t.choose(condition, other.variables[name], t.frame.variables[name])
		}
	}
	t.when = t.or(other.when, t.when)
}

func nothing() starlark.Value { return nil }

// under runs code only where a condition holds.
func (t *tracer) under(condition tape.Ref, code func()) {
	t.branch(condition, func() starlark.Value { code(); return nil }, nothing)
}

func (t *tracer) block(statements []syntax.Stmt) {
	for _, statement := range statements {
		if t.when == t.never {
			return
		}
		t.line = int(syntax.Start(statement).Line)
		t.statement(statement)
	}
}

func (t *tracer) statement(statement syntax.Stmt) {
	f := t.frame
	switch s := statement.(type) {
	case *syntax.ExprStmt:
		t.expression(s.X)
	case *syntax.AssignStmt:
		t.assignment(s)
	case *syntax.DefStmt:
		t.assign(s.Name, t.closure(s.Function.(*resolve.Function)))
	case *syntax.IfStmt:
		run := func(block []syntax.Stmt) func() starlark.Value {
			return func() starlark.Value { t.block(block); return nil }
		}
		t.branch(t.truth(t.expression(s.Cond)), run(s.True), run(s.False))
	case *syntax.ForStmt:
		t.loop(func(turn func(body func())) {
			t.eachItem(t.expression(s.X), func(item starlark.Value) {
				turn(func() { t.assign(s.Vars, item); t.block(s.Body) })
			})
		})
	case *syntax.WhileStmt:
		t.while(s)
	case *syntax.ReturnStmt:
		returned := starlark.Value(starlark.None)
		if s.Result != nil {
			returned = t.expression(s.Result)
		}
		f.returned = t.choose(t.when, returned, f.returned)
		t.exit(nil)
	case *syntax.BranchStmt:
		if s.Token == syntax.BREAK {
			t.exit(&f.broken)
		} else if s.Token == syntax.CONTINUE {
			t.exit(&f.continued)
		}
	}
}

// exit ends the present path, and keeps it in a list if it goes on elsewhere.
func (t *tracer) exit(to *[]path) {
	if to != nil {
		*to = append(*to, t.fork())
	}
	t.when = t.never
	t.frame.exits++
}

// rejoin runs code, and then joins the paths that it put in a list.
func (t *tracer) rejoin(list *[]path, code func()) {
	start, exits, outer := t.when, t.frame.exits, *list
	*list = nil
	code()
	for _, p := range *list {
		t.join(p.when, p)
	}
	t.frame.exits -= len(*list)
	if t.frame.exits == exits && t.when != t.never {
		t.when = start
	}
	*list = outer
}

// loop runs a loop's code, which passes each run of the body to turn.
func (t *tracer) loop(code func(turn func(body func()))) {
	t.rejoin(&t.frame.broken, func() { code(func(body func()) { t.rejoin(&t.frame.continued, body) }) })
}

func (t *tracer) while(s *syntax.WhileStmt) {
	// A loop may leave early on a live value, but it needs a bound that is known now.
	const mostLiveExits = 1024
	t.loop(func(turn func(body func())) {
		for exits := t.frame.exits; t.when != t.never; turn(func() { t.block(s.Body) }) {
			t.line = int(s.While.Line)
			if t.frame.exits > exits+mostLiveExits {
				t.refuseLive("the most times that a loop runs")
			}
			t.under(t.not(t.truth(t.expression(s.Cond))), func() { t.exit(&t.frame.broken) })
		}
	})
}

func (t *tracer) assignment(s *syntax.AssignStmt) {
	op, updating := updates[s.Op]
	if !updating {
		t.assign(s.LHS, t.expression(s.RHS))
		return
	}
	before, given := t.expression(s.LHS), t.expression(s.RHS)
	t.assign(s.LHS, t.each(before, func(before starlark.Value) starlark.Value {
		// += extends a list in place, and |= a dict.
		if _, isList := before.(*starlark.List); isList && op == syntax.PLUS {
			t.call(t.attribute(before, "extend"), starlark.Tuple{given}, nil)
		} else if _, isDict := before.(*starlark.Dict); isDict && op == syntax.PIPE {
			t.call(t.attribute(before, "update"), starlark.Tuple{given}, nil)
		} else {
			return t.operate(op, before, given)
		}
		return before
	}))
}

func (t *tracer) assign(target syntax.Expr, v starlark.Value) {
	if v == nil {
		return
	}
	switch e := target.(type) {
	case *syntax.Ident:
		t.frame.variables[e.Binding.(*resolve.Binding).First] = v
	case *syntax.ParenExpr:
		t.assign(e.X, v)
	case *syntax.IndexExpr:
		t.eachOf(starlark.Tuple{t.expression(e.X), t.expression(e.Y)}, func(both starlark.Tuple) starlark.Value {
			t.store(both[0], both[1], v)
			return v
		})
	case *syntax.TupleExpr:
		t.unpack(e.List, v)
	case *syntax.ListExpr:
		t.unpack(e.List, v)
	}
}

func (t *tracer) unpack(targets []syntax.Expr, from starlark.Value) {
	t.each(from, func(from starlark.Value) starlark.Value {
		items := t.items(from)
		if len(items) != len(targets) {
			return t.fail(t.always, fmt.Sprintf("%d values cannot be unpacked into %d", len(items), len(targets)))
		}
		for i, target := range targets {
			t.assign(target, items[i])
		}
		return nil
	})
}
