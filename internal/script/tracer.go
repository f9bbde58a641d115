package script

import (
	"fmt"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"mote/internal/script/tape"
)

// tracer interprets a script whose arguments are not known. What does not depend on them it leaves to Starlark, and the
// rest it writes to a tape. It walks the statements and the expressions itself, and hands each operation to one of its parts.
//
// A nil value is that of a path which has ended in an error.
type tracer struct {
	*meter
	code       *logic
	paths      *paths
	containers *containers
	calculator *calculator
	builtIns   *builtIns

	names   starlark.StringDict
	inputs  []Input
	calling map[*resolve.Function]bool
}

func newTracer() *tracer {
	m, code := newMeter(0), newLogic()
	t := &tracer{meter: m, code: code, names: m.predeclared(), calling: map[*resolve.Function]bool{}}
	t.paths = &paths{code: code, meter: m, when: code.always, frame: &frame{variables: variables{}}}
	t.containers = &containers{code: code, meter: m, paths: t.paths, born: map[starlark.Value]tape.Ref{}}
	t.calculator = &calculator{code, m, t.paths, t.containers, t.names, map[[2]tape.Ref]bool{}}
	t.containers.equal = t.calculator.equal
	t.builtIns = &builtIns{code, m, t.paths, t.containers, t.calculator, t.call}
	return t
}

func (t *tracer) block(statements []syntax.Stmt) {
	for _, statement := range statements {
		if t.paths.when == t.code.never {
			return
		}
		t.paths.line = int(syntax.Start(statement).Line)
		t.statement(statement)
	}
}

func (t *tracer) statement(statement syntax.Stmt) {
	f := t.paths.frame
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
		t.paths.branch(t.paths.truth(t.expression(s.Cond)), run(s.True), run(s.False))
	case *syntax.ForStmt:
		t.paths.loop(func(turn func(body func())) {
			t.containers.eachItem(t.expression(s.X), func(item starlark.Value) {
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
		f.returned = t.paths.choose(t.paths.when, returned, f.returned)
		t.paths.exit(nil)
	case *syntax.BranchStmt:
		switch s.Token {
		case syntax.BREAK:
			t.paths.exit(&f.broken)
		case syntax.CONTINUE:
			t.paths.exit(&f.continued)
		default: // pass
		}
	}
}

func (t *tracer) while(s *syntax.WhileStmt) {
	// A loop may leave early on a live value, but it needs a bound that is known now.
	const mostLiveExits = 1024
	t.paths.loop(func(turn func(body func())) {
		for exits := t.paths.frame.exits; t.paths.when != t.code.never; turn(func() { t.block(s.Body) }) {
			t.paths.line = int(s.While.Line)
			if t.paths.frame.exits > exits+mostLiveExits {
				t.paths.refuseLive("the most times that a loop runs")
			}
			t.paths.under(t.code.not(t.paths.truth(t.expression(s.Cond))), func() { t.paths.exit(&t.paths.frame.broken) })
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
	t.assign(s.LHS, t.paths.each(before, func(before starlark.Value) starlark.Value {
		// += extends a list in place, and |= a dict.
		if _, isList := before.(*starlark.List); isList && op == syntax.PLUS {
			t.call(t.attribute(before, "extend"), starlark.Tuple{given}, nil)
		} else if _, isDict := before.(*starlark.Dict); isDict && op == syntax.PIPE {
			t.call(t.attribute(before, "update"), starlark.Tuple{given}, nil)
		} else {
			return t.calculator.operate(op, before, given)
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
		t.paths.frame.variables[e.Binding.(*resolve.Binding).First] = v
	case *syntax.ParenExpr:
		t.assign(e.X, v)
	case *syntax.IndexExpr:
		t.paths.eachOf(starlark.Tuple{t.expression(e.X), t.expression(e.Y)}, func(both starlark.Tuple) starlark.Value {
			t.containers.store(both[0], both[1], v)
			return v
		})
	case *syntax.TupleExpr:
		t.unpack(e.List, v)
	case *syntax.ListExpr:
		t.unpack(e.List, v)
	}
}

func (t *tracer) unpack(targets []syntax.Expr, from starlark.Value) {
	t.paths.each(from, func(from starlark.Value) starlark.Value {
		items := t.containers.items(from)
		if len(items) != len(targets) {
			return t.paths.fail(t.code.always, fmt.Sprintf("%d values cannot be unpacked into %d", len(items), len(targets)))
		}
		for i, target := range targets {
			t.assign(target, items[i])
		}
		return nil
	})
}
