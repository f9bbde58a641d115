package script

import (
	"math/big"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// The tree has been through the rewriter, so every operator but `and`, `or` and those of one operand is a call.
func (t *tracer) expression(expression syntax.Expr) starlark.Value {
	if t.paths.when == t.code.never {
		return nil
	}
	t.paths.work(1)
	later := func(e syntax.Expr) func() starlark.Value { return func() starlark.Value { return t.expression(e) } }
	switch e := expression.(type) {
	case *syntax.Literal:
		return literalValue(e)
	case *syntax.Ident:
		return t.variable(e)
	case *syntax.ParenExpr:
		return t.expression(e.X)
	case *syntax.CondExpr:
		return t.paths.branch(t.paths.truth(t.expression(e.Cond)), later(e.True), later(e.False))
	case *syntax.BinaryExpr:
		x := t.expression(e.X)
		return t.paths.each(x, func(x starlark.Value) starlark.Value { return t.logical(e.Op, x, later(e.Y)) })
	case *syntax.UnaryExpr:
		return t.calculator.unary(e.Op, t.expression(e.X))
	case *syntax.IndexExpr:
		return t.paths.eachOf(t.expressions(e.X, e.Y), func(both starlark.Tuple) starlark.Value {
			return t.containers.index(both[0], both[1])
		})
	case *syntax.SliceExpr:
		return t.paths.eachOf(t.expressions(e.X, e.Lo, e.Hi, e.Step), t.containers.slice)
	case *syntax.DotExpr:
		return t.attribute(t.expression(e.X), e.Name.Name)
	case *syntax.TupleExpr:
		return t.paths.ifAlive(t.expressions(e.List...))
	case *syntax.ListExpr:
		return t.paths.ifAlive(t.containers.newList(t.expressions(e.List...)))
	case *syntax.DictExpr:
		dict := t.containers.result(starlark.NewDict(0), nil)
		for _, entry := range e.List {
			t.entry(dict, entry.(*syntax.DictEntry))
		}
		return t.paths.ifAlive(dict)
	case *syntax.Comprehension:
		return t.comprehension(e)
	case *syntax.LambdaExpr:
		return t.closure(e.Function.(*resolve.Function))
	case *syntax.CallExpr:
		return t.callExpression(e)
	}
	return starlark.None // a part of a slice that is left out
}

func (t *tracer) expressions(list ...syntax.Expr) starlark.Tuple {
	values := make(starlark.Tuple, len(list))
	for i, e := range list {
		values[i] = t.expression(e)
	}
	return values
}

func literalValue(e *syntax.Literal) starlark.Value {
	switch given := e.Value.(type) {
	case int64:
		return starlark.MakeInt64(given)
	case *big.Int:
		return starlark.MakeBigInt(given)
	case float64:
		return starlark.Float(given)
	}
	if e.Token == syntax.BYTES {
		return starlark.Bytes(e.Value.(string))
	}
	return starlark.String(e.Value.(string))
}

func (t *tracer) variable(name *syntax.Ident) starlark.Value {
	binding := name.Binding.(*resolve.Binding)
	switch binding.Scope {
	case resolve.Predeclared:
		return t.names[name.Name]
	case resolve.Universal:
		return starlark.Universe[name.Name]
	default:
	}
	for f := t.paths.frame; f != nil; f = f.outer {
		if v := f.variables[binding.First]; v != nil {
			return v
		}
	}
	return t.paths.fail(t.code.always, name.Name+" is read before it is given a value")
}

// logical is `and` or `or`.
func (t *tracer) logical(op syntax.Token, x starlark.Value, y func() starlark.Value) starlark.Value {
	settled := func() starlark.Value {
		if n, live := x.(number); live && n.kind == aTruth {
			return starlark.Bool(op == syntax.OR)
		}
		return x
	}
	if op == syntax.AND {
		return t.paths.branch(t.paths.truth(x), y, settled)
	}
	return t.paths.branch(t.paths.truth(x), settled, y)
}

func (t *tracer) attribute(owner starlark.Value, name string) starlark.Value {
	return t.paths.each(owner, func(owner starlark.Value) starlark.Value {
		if text, live := owner.(*liveText); live {
			return starlark.NewBuiltin(name, nil).BindReceiver(text)
		}
		args := starlark.Tuple{owner, starlark.String(name)}
		return t.containers.result(starlark.Call(t.thread, starlark.Universe["getattr"], args, nil))
	})
}

func (t *tracer) entry(dict starlark.Value, e *syntax.DictEntry) {
	key, v := t.expression(e.Key), t.expression(e.Value)
	t.paths.each(key, func(key starlark.Value) starlark.Value {
		t.containers.store(dict, key, v)
		return v
	})
}

func (t *tracer) comprehension(e *syntax.Comprehension) starlark.Value {
	made := t.containers.newList(nil)
	if e.Curly {
		made = t.containers.result(starlark.NewDict(0), nil)
	}
	var from func(clauses []syntax.Node)
	from = func(clauses []syntax.Node) {
		if len(clauses) == 0 && e.Curly {
			t.entry(made, e.Body.(*syntax.DictEntry))
		} else if len(clauses) == 0 {
			t.containers.appendTo(made.(*starlark.List), t.expression(e.Body))
		} else if test, ok := clauses[0].(*syntax.IfClause); ok {
			t.paths.under(t.paths.truth(t.expression(test.Cond)), func() { from(clauses[1:]) })
		} else {
			loop := clauses[0].(*syntax.ForClause)
			t.containers.eachItem(t.expression(loop.X), func(item starlark.Value) {
				t.assign(loop.Vars, item)
				from(clauses[1:])
			})
		}
	}
	from(e.Clauses)
	return t.paths.ifAlive(made)
}

func (t *tracer) callExpression(e *syntax.CallExpr) starlark.Value {
	callee := t.expression(e.Fn)
	var args starlark.Tuple
	var named []starlark.Tuple
	for _, argument := range e.Args {
		if pair, ok := argument.(*syntax.BinaryExpr); ok && pair.Op == syntax.EQ {
			named = append(named, starlark.Tuple{starlark.String(pair.X.(*syntax.Ident).Name), t.expression(pair.Y)})
		} else if starred, ok := argument.(*syntax.UnaryExpr); ok && starred.Op == syntax.STAR {
			args = append(args, t.containers.items(t.expression(starred.X))...)
		} else if ok && starred.Op == syntax.STARSTAR {
			for _, pair := range t.containers.items(t.call(t.attribute(t.expression(starred.X), "items"), nil, nil)) {
				named = append(named, pair.(starlark.Tuple))
			}
		} else {
			args = append(args, t.expression(argument))
		}
	}
	t.paths.line = int(e.Lparen.Line)
	return t.call(callee, args, named)
}

func (t *tracer) call(callee starlark.Value, args starlark.Tuple, named []starlark.Tuple) starlark.Value {
	return t.paths.each(callee, func(callee starlark.Value) starlark.Value {
		switch f := callee.(type) {
		case *closure:
			return f.run(args, named)
		case *starlark.Builtin:
			return t.builtIns.callBuiltIn(f, args, named)
		}
		return t.paths.fail(t.code.always, "a value of type "+callee.Type()+" cannot be called")
	})
}

// closure is one of the script's functions.
type closure struct {
	opaque
	*resolve.Function
	t        *tracer
	outer    *frame
	defaults map[*syntax.Ident]starlark.Value
}

func (t *tracer) closure(f *resolve.Function) starlark.Value {
	c := &closure{Function: f, t: t, outer: t.paths.frame, defaults: variables{}}
	for _, parameter := range f.Params {
		if optional, ok := parameter.(*syntax.BinaryExpr); ok {
			c.defaults[optional.X.(*syntax.Ident)] = t.expression(optional.Y)
		}
	}
	return t.paths.ifAlive(c)
}

func (c *closure) run(args starlark.Tuple, named []starlark.Tuple) starlark.Value {
	t := c.t
	if t.calling[c.Function] {
		return t.paths.fail(t.code.always, "function "+c.Name+" called recursively")
	}
	given, ok := c.bind(args, named)
	if !ok {
		return t.paths.fail(t.code.always, "function "+c.Name+" is given the wrong arguments")
	}
	caller, when, line := t.paths.frame, t.paths.when, t.paths.line
	t.paths.frame, t.calling[c.Function] = &frame{variables: given, outer: c.outer}, true
	t.block(c.Body)
	returned := t.paths.choose(t.paths.when, t.paths.ifAlive(starlark.None), t.paths.frame.returned)
	t.paths.frame, t.calling[c.Function], t.paths.when, t.paths.line = caller, false, when, line
	if returned == nil {
		t.paths.when = t.code.never
	}
	return returned
}

// bind gives each parameter its value, or reports that the arguments do not fit.
func (c *closure) bind(args starlark.Tuple, named []starlark.Tuple) (variables, bool) {
	given, unused := variables{}, slices.Clone(named)
	for _, parameter := range c.Params {
		name, _ := parameter.(*syntax.Ident)
		switch p := parameter.(type) {
		case *syntax.BinaryExpr:
			name = p.X.(*syntax.Ident)
		case *syntax.UnaryExpr:
			if p.Op == syntax.STARSTAR {
				given[p.X.(*syntax.Ident)], unused = c.t.builtIns.callBuiltIn(starlark.Universe["dict"].(*starlark.Builtin), nil, unused), nil
			} else if p.X != nil {
				given[p.X.(*syntax.Ident)], args = append(starlark.Tuple{}, args...), nil
			}
			continue
		}
		byName := slices.IndexFunc(unused, func(pair starlark.Tuple) bool { return pair[0] == starlark.String(name.Name) })
		switch {
		case len(args) > 0:
			given[name], args = args[0], args[1:]
		case byName >= 0:
			given[name] = unused[byName][1]
			unused = slices.Delete(unused, byName, byName+1)
		case c.defaults[name] != nil:
			given[name] = c.defaults[name]
		default:
			return nil, false
		}
	}
	return given, len(args)+len(unused) == 0
}
