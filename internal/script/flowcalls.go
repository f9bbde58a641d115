package script

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// theMathModule also stands for its functions, which all give numbers.
var theMathModule = value{kind: aBuiltIn, text: "math"}

// callArguments is what a call is given.
type callArguments struct {
	positional []valueSet
	named      map[string]valueSet
	spread     valueSet // what * and ** bring, which may be any argument
}

func (a callArguments) at(i int) valueSet {
	if i < len(a.positional) {
		return a.positional[i]
	}
	return a.spread
}

func (a callArguments) all() valueSet {
	all := union(a.positional...)
	for _, values := range a.named {
		all = union(all, values)
	}
	return union(all, a.spread)
}

func (f *flow) callExpression(e *syntax.CallExpr) valueSet {
	given := callArguments{named: map[string]valueSet{}}
	for _, argument := range e.Args {
		if named, ok := argument.(*syntax.BinaryExpr); ok && named.Op == syntax.EQ {
			given.named[named.X.(*syntax.Ident).Name] = f.expression(named.Y)
		} else if starred, ok := argument.(*syntax.UnaryExpr); ok &&
			(starred.Op == syntax.STAR || starred.Op == syntax.STARSTAR) {
			given.spread = union(given.spread, f.lookUp(f.expression(starred.X), one(someText)), f.items(f.expression(starred.X)))
		} else {
			given.positional = append(given.positional, f.expression(argument))
		}
	}
	method, isMethod := e.Fn.(*syntax.DotExpr)
	if !isMethod {
		return f.call(e, f.expression(e.Fn), given)
	}
	result := valueSet{}
	for receiver := range union(f.expression(method.X)) {
		switch {
		case receiver == theMathModule:
			result[someScalar] = true
		case receiver.kind == aText:
			f.gather(result, f.textMethod(e, receiver.text, method.Name.Name, given))
		case receiver.kind == aContainer:
			f.gather(result, f.containerMethod(e, receiver.container, method.Name.Name, given))
		}
	}
	return result
}

func (f *flow) call(node syntax.Node, callees valueSet, given callArguments) valueSet {
	result := valueSet{}
	for callee := range union(callees) {
		switch callee.kind {
		case aFunction:
			f.bind(callee.function, given)
			f.gather(result, f.results[callee.function])
		case aBuiltIn:
			f.gather(result, f.builtIn(node, string(callee.text), given))
		default:
		}
	}
	return result
}

func (f *flow) bind(function *resolve.Function, given callArguments) {
	for i, parameter := range function.Params {
		switch p := parameter.(type) {
		case *syntax.BinaryExpr:
			f.assign(p.X, union(given.at(i), given.named[p.X.(*syntax.Ident).Name]))
		case *syntax.Ident:
			f.assign(p, union(given.at(i), given.named[p.Name]))
		case *syntax.UnaryExpr:
			rest := f.container(p, "rest", p.Op == syntax.STARSTAR)
			f.put(rest, one(someText), given.all())
			f.assign(p.X, rest.asSet())
			f.readsParameters = true // which may be among the rest
		}
	}
}

func (f *flow) builtIn(node syntax.Node, name string, given callArguments) valueSet {
	if key := given.named["key"]; len(key) > 0 && !f.inKey {
		f.inKey = true
		f.call(node, key, callArguments{spread: union(given.all(), f.items(given.all()))})
		f.inKey = false
	}
	switch name {
	case "math", "abs", "all", "any", "bool", "fail", "float", "hasattr", "print":
		return one(someScalar)
	case "hash", "int", "len", "ord":
		return one(value{kind: aScalar, text: anyInteger})
	case "range":
		return f.list(node, one(value{kind: aScalar, text: anyInteger}))
	case "str":
		return f.joined([]Pattern{""}, f.printed(given.at(0), 's'))
	case "chr", "repr", "type":
		return one(someText)
	case "max", "min":
		return union(union(given.positional...), given.spread, f.items(given.all()))
	case "list", "reversed", "set", "sorted", "tuple":
		return f.list(node, f.items(given.all()))
	case "enumerate":
		return f.list(node, f.tuple(node, one(value{kind: aScalar, text: anyInteger}), f.items(given.at(0))))
	case "zip":
		columns := make([]valueSet, len(given.positional))
		for i, column := range given.positional {
			columns[i] = f.items(column)
		}
		rows := f.tuple(node, columns...)
		f.put(rows.containers()[0], one(someScalar), f.items(given.spread))
		return f.list(node, rows)
	case "dict":
		made := f.container(node, "dict", true)
		f.containerMethod(node, made, "update", given)
		return made.asSet()
	}
	// A method that is stored and called later may do anything to its owner.
	return f.giveUp()
}

func (f *flow) containerMethod(node syntax.Node, c *container, name string, given callArguments) valueSet {
	if !c.isDict && !c.shuffled && slices.Contains([]string{"insert", "pop", "remove", "clear"}, name) {
		c.shuffled, f.changed = true, true
	}
	own := c.asSet()
	switch name {
	case "append", "add", "insert":
		f.put(c, one(someScalar), given.all())
	case "extend", "update":
		f.extend(c, union(union(given.positional...), given.spread))
		for key, values := range given.named {
			f.put(c, one(value{kind: aText, text: Pattern(key)}), values)
		}
		if len(given.spread) > 0 {
			f.put(c, one(someText), given.spread)
		}
	case "setdefault":
		f.put(c, given.at(0), given.at(1))
		return f.lookUp(own, given.at(0))
	case "get":
		return union(f.lookUp(own, given.at(0)), given.at(1), one(someScalar))
	case "pop":
		return union(f.lookUp(own, one(someText)), given.at(1))
	case "keys":
		return f.list(node, f.items(own))
	case "values":
		return f.list(node, f.lookUp(own, one(someText)))
	case "items":
		return f.list(node, f.tuple(node, f.items(own), f.lookUp(own, one(someText))))
	case "popitem":
		return f.tuple(node, f.items(own), f.lookUp(own, one(someText)))
	case "union", "intersection", "difference", "symmetric_difference":
		return f.list(node, f.items(union(own, given.all())))
	}
	return one(someScalar)
}
