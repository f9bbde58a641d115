package script

import (
	"math/big"
	"strconv"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// flow finds what a script may return without running it. It takes every branch, ignores the order of statements,
// and goes over the source until no variable gains a value. Parameters are numbers, so all text starts in the source.
type flow struct {
	variables  map[*syntax.Ident]valueSet // by where each is first bound
	results    map[*resolve.Function]valueSet
	containers map[place]*container
	within     *resolve.Function // nil at the top level

	observer, parameters *container
	readsParameters      bool

	round, work int
	changed     bool
	inKey       bool // the key function of a sort is being followed
}

// place is where a container is made. One call may make several.
type place struct {
	node syntax.Node
	role string
}

func newFlow() *flow {
	f := &flow{variables: map[*syntax.Ident]valueSet{}, results: map[*resolve.Function]valueSet{},
		containers: map[place]*container{}}
	f.observer = &container{entries: map[value]valueSet{someScalar: one(someScalar)}}
	f.parameters = &container{entries: map[value]valueSet{someText: union(one(someScalar), f.observer.asSet())}, isDict: true}
	return f
}

// mostWork bounds the time of an analysis, at about a second.
const mostWork = 10_000_000

func (f *flow) exhausted() bool { return f.work > mostWork }

// giveUp ends an analysis, which then says that anything may be returned.
func (f *flow) giveUp() valueSet {
	f.work += mostWork
	return nil
}

// analyse takes a file whose names have been resolved, and returns what its entry point may return.
func (f *flow) analyse(file *syntax.File) (returned valueSet) {
	given := callArguments{positional: []valueSet{one(someScalar), f.observer.asSet(), f.parameters.asSet()}}
	for f.changed = true; f.changed && !f.exhausted(); f.round++ {
		f.changed = false
		f.block(file.Stmts)
		for _, global := range file.Module.(*resolve.Module).Globals {
			if global.First.Name == entryName {
				returned = f.call(file, f.variable(global.First), given)
			}
		}
	}
	return returned
}

func (f *flow) variable(id *syntax.Ident) valueSet {
	first := id.Binding.(*resolve.Binding).First
	if f.variables[first] == nil {
		f.variables[first] = valueSet{}
	}
	return f.variables[first]
}

func (f *flow) container(node syntax.Node, role string, isDict bool) *container {
	at := place{node, role}
	if f.containers[at] == nil {
		f.containers[at] = &container{entries: map[value]valueSet{}, isDict: isDict}
	}
	return f.containers[at]
}

// list makes a list whose items are in no known order.
func (f *flow) list(node syntax.Node, items valueSet) valueSet {
	c := f.container(node, "list", false)
	f.put(c, one(someScalar), items)
	return c.asSet()
}

func (f *flow) tuple(node syntax.Node, items ...valueSet) valueSet {
	c := f.container(node, "tuple", false)
	for i, item := range items {
		f.put(c, index(i), item)
	}
	return c.asSet()
}

func index(i int) valueSet { return one(value{kind: aScalar, text: Pattern(strconv.Itoa(i))}) }

func (f *flow) block(statements []syntax.Stmt) {
	for _, statement := range statements {
		switch s := statement.(type) {
		case *syntax.ExprStmt:
			f.expression(s.X)
		case *syntax.AssignStmt:
			f.assignment(s)
		case *syntax.DefStmt:
			f.add(f.variable(s.Name), f.function(s.Function.(*resolve.Function)))
		case *syntax.IfStmt:
			f.expression(s.Cond)
			f.block(s.True)
			f.block(s.False)
		case *syntax.ForStmt:
			f.assign(s.Vars, f.items(f.expression(s.X)))
			f.block(s.Body)
		case *syntax.WhileStmt:
			f.expression(s.Cond)
			f.block(s.Body)
		case *syntax.ReturnStmt:
			f.add(f.results[f.within], f.expression(s.Result))
		}
	}
}

func (f *flow) function(function *resolve.Function) valueSet {
	if f.results[function] == nil {
		f.results[function] = valueSet{}
	}
	for _, parameter := range function.Params {
		if fallback, ok := parameter.(*syntax.BinaryExpr); ok {
			f.assign(fallback.X, f.expression(fallback.Y))
		}
	}
	outer := f.within
	f.within = function
	f.block(function.Body)
	f.within = outer
	return one(value{kind: aFunction, function: function})
}

func (f *flow) assignment(s *syntax.AssignStmt) {
	given := f.expression(s.RHS)
	if s.Op == syntax.EQ {
		f.assign(s.LHS, given)
		return
	}
	// += extends a list in place, and |= a dict.
	before := f.expression(s.LHS)
	for _, c := range before.containers() {
		f.extend(c, given)
	}
	f.assign(s.LHS, f.operate(s, updates[s.Op], before, given))
}

func (f *flow) assign(target syntax.Expr, values valueSet) {
	switch t := target.(type) {
	case *syntax.Ident:
		f.add(f.variable(t), values)
	case *syntax.ParenExpr:
		f.assign(t.X, values)
	case *syntax.IndexExpr:
		keys := f.expression(t.Y)
		for _, c := range f.expression(t.X).containers() {
			f.put(c, keys, values)
		}
	case *syntax.TupleExpr:
		f.unpack(t.List, values)
	case *syntax.ListExpr:
		f.unpack(t.List, values)
	}
}

func (f *flow) unpack(targets []syntax.Expr, values valueSet) {
	for i, target := range targets {
		f.assign(target, f.itemAt(values, i))
	}
}

// itemAt returns the values that a loop's variable may take.
func (f *flow) itemAt(in valueSet, i int) valueSet {
	found := valueSet{}
	for _, c := range in.containers() {
		if c.isDict {
			f.gather(found, f.items(c.asSet()))
		} else {
			f.gather(found, f.lookUp(c.asSet(), index(i)))
		}
	}
	return found
}

func (f *flow) expressions(list []syntax.Expr) []valueSet {
	all := make([]valueSet, len(list))
	for i, e := range list {
		all[i] = f.expression(e)
	}
	return all
}

// expression returns a set that must not be changed.
func (f *flow) expression(expression syntax.Expr) valueSet {
	f.work++
	if f.exhausted() {
		return nil
	}
	switch e := expression.(type) {
	case *syntax.Literal:
		return literal(e)
	case *syntax.Ident:
		return f.name(e)
	case *syntax.ParenExpr:
		return f.expression(e.X)
	case *syntax.CondExpr:
		f.expression(e.Cond)
		return union(f.expression(e.True), f.expression(e.False))
	case *syntax.BinaryExpr:
		return f.operate(e, e.Op, f.expression(e.X), f.expression(e.Y))
	case *syntax.IndexExpr:
		return f.lookUp(f.expression(e.X), f.expression(e.Y))
	case *syntax.SliceExpr:
		f.expressions([]syntax.Expr{e.Lo, e.Hi, e.Step})
		return f.rearranged(e, f.expression(e.X))
	case *syntax.ListExpr:
		return f.tuple(e, f.expressions(e.List)...)
	case *syntax.TupleExpr:
		f.container(e, "tuple", false).isTuple = true
		return f.tuple(e, f.expressions(e.List)...)
	case *syntax.DictExpr:
		return f.dict(e, e.List...)
	case *syntax.Comprehension:
		return f.comprehension(e)
	case *syntax.LambdaExpr:
		return f.function(e.Function.(*resolve.Function))
	case *syntax.CallExpr:
		return f.callExpression(e)
	case *syntax.DotExpr:
		if f.expression(e.X)[theMathModule] {
			return valueSet{someScalar: true, theMathModule: true}
		}
		return one(value{kind: aBuiltIn})
	case *syntax.UnaryExpr:
		f.expression(e.X)
	}
	return one(someScalar)
}

func literal(e *syntax.Literal) valueSet {
	switch given := e.Value.(type) {
	case string:
		return one(value{kind: aText, text: Pattern(given), literal: true})
	case int64:
		return one(value{kind: aScalar, text: Pattern(strconv.FormatInt(given, 10))})
	case *big.Int:
		return one(value{kind: aScalar, text: anyInteger})
	}
	return one(someScalar)
}

func (f *flow) name(id *syntax.Ident) valueSet {
	if id.Binding.(*resolve.Binding).First == nil {
		if id.Name == "True" || id.Name == "False" || id.Name == "None" {
			return one(someScalar)
		}
		return one(value{kind: aBuiltIn, text: Pattern(id.Name)})
	}
	values := f.variable(id)
	f.work += len(values)
	if values[value{kind: aContainer, container: f.observer}] || values[value{kind: aContainer, container: f.parameters}] {
		f.readsParameters = true
	}
	return values
}

func (f *flow) dict(node syntax.Node, entries ...syntax.Expr) valueSet {
	c := f.container(node, "dict", true)
	for _, e := range entries {
		entry := e.(*syntax.DictEntry)
		f.put(c, f.expression(entry.Key), f.expression(entry.Value))
	}
	return c.asSet()
}

func (f *flow) comprehension(e *syntax.Comprehension) valueSet {
	for _, clause := range e.Clauses {
		switch c := clause.(type) {
		case *syntax.ForClause:
			f.assign(c.Vars, f.items(f.expression(c.X)))
		case *syntax.IfClause:
			f.expression(c.Cond)
		}
	}
	if e.Curly {
		return f.dict(e, e.Body)
	}
	return f.list(e, f.expression(e.Body))
}

// rearranged returns what slicing or repeating some values may give.
func (f *flow) rearranged(node syntax.Node, of valueSet) valueSet {
	result := valueSet{}
	if len(of.texts()) > 0 {
		result[someText] = true
	}
	if len(of.containers()) > 0 {
		f.gather(result, f.list(node, f.items(of)))
	}
	return result
}

func (f *flow) operate(node syntax.Node, op syntax.Token, x, y valueSet) valueSet {
	result := valueSet{}
	if x.has(aScalar) {
		result[someScalar] = true
	}
	switch op {
	case syntax.AND, syntax.OR:
		return union(x, y)
	case syntax.PERCENT:
		return union(result, f.percent(x.texts(), y))
	case syntax.STAR:
		return union(result, f.rearranged(node, union(x, y)))
	case syntax.PLUS, syntax.PIPE, syntax.MINUS, syntax.AMP, syntax.CIRCUMFLEX:
		for _, c := range x.containers() {
			merged := f.container(node, "merged "+strconv.FormatBool(c.isDict), c.isDict)
			f.extend(merged, union(c.asSet(), y))
			f.gather(result, merged.asSet())
		}
		return union(result, f.joined(x.texts(), y.texts()))
	}
	return one(someScalar)
}

// extend adds to a list the items of others, or to a dict their entries or pairs.
func (f *flow) extend(c *container, from valueSet) {
	if !c.isDict {
		f.put(c, one(someScalar), f.items(from))
		return
	}
	for _, other := range from.containers() {
		if other.isDict {
			for key, values := range other.entries {
				f.put(c, one(key), values)
			}
			continue
		}
		for _, pair := range f.items(other.asSet()).containers() {
			f.put(c, f.itemAt(pair.asSet(), 0), f.itemAt(pair.asSet(), 1))
		}
	}
}
