package script

import (
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"mote/internal/script/tape"
)

// calculator applies the language's operators to values that may be live.
type calculator struct {
	code       *logic
	meter      *meter
	paths      *paths
	containers *containers
	names      starlark.StringDict  // has Starlark's own operators, for values that are known
	exact      map[[2]tape.Ref]bool // the conditions and the integers that expectExact has seen
}

func (calc *calculator) unary(op syntax.Token, operand starlark.Value) starlark.Value {
	if op == syntax.NOT {
		return calc.paths.ifAlive(calc.code.value(calc.code.not(calc.paths.truth(operand)), aTruth))
	}
	return calc.paths.each(operand, func(v starlark.Value) starlark.Value {
		n, live := v.(number)
		switch {
		case !live || n.kind == aTruth:
			return calc.containers.result(starlark.Unary(op, v))
		case op == syntax.PLUS:
			return n
		case op == syntax.TILDE:
			return calc.arithmetic(syntax.MINUS, number{ref: calc.code.Const(-1), kind: anInt}, n)
		}
		return calc.code.value(calc.code.Do(tape.Neg, n.ref), n.kind)
	})
}

// operate applies an operator of two operands.
func (calc *calculator) operate(op syntax.Token, x, y starlark.Value) starlark.Value {
	return calc.paths.eachOf(starlark.Tuple{x, y}, func(both starlark.Tuple) starlark.Value {
		x, y := both[0], both[1]
		native := func() starlark.Value {
			return calc.containers.result(starlark.Call(calc.meter.thread, calc.names[operatorName(op)], both, nil))
		}
		if !isLive(both) {
			return native()
		}
		if truth, ok := calc.compare(op, x, y); ok {
			return calc.paths.ifAlive(calc.code.value(truth, aTruth))
		}
		a, isNumber := calc.code.asNumber(x)
		b, bothNumbers := calc.code.asNumber(y)
		_, isDict := x.(*starlark.Dict)
		switch {
		case isNumber && bothNumbers:
			return calc.arithmetic(op, a, b)
		case isText(x) || isText(y):
			return &liveText{from: registersIn(both)}
		case isDict && op == syntax.PIPE:
			merged := calc.containers.result(starlark.NewDict(0), nil)
			calc.containers.update(merged.(*starlark.Dict), both, nil)
			return merged
		case op == syntax.STAR && (isNumber && isLive(x) || bothNumbers && isLive(y)):
			calc.paths.refuseLive("how often a list is repeated")
		}
		return native() // joining lists does not look at their items
	})
}

func isText(v starlark.Value) bool {
	switch v.(type) {
	case starlark.String, *liveText:
		return true
	}
	return false
}

var plainOperators = map[syntax.Token]tape.Op{
	syntax.PLUS: tape.Add, syntax.MINUS: tape.Sub, syntax.STAR: tape.Mul, syntax.SLASH: tape.Div, syntax.SLASHSLASH: tape.Div,
	syntax.PERCENT: tape.FloorMod, syntax.AMP: tape.BitAnd, syntax.PIPE: tape.BitOr, syntax.CIRCUMFLEX: tape.BitXor,
	syntax.LTLT: tape.Mul, syntax.GTGT: tape.Div,
}

func (calc *calculator) arithmetic(op syntax.Token, a, b number) starlark.Value {
	if a.kind == aTruth || b.kind == aTruth {
		return calc.paths.fail(calc.code.always, "True and False are not numbers; write int(x)")
	}
	kind := max(a.kind, b.kind)
	switch op {
	case syntax.SLASH, syntax.SLASHSLASH, syntax.PERCENT:
		calc.paths.fail(calc.code.Do(tape.Equal, b.ref, calc.code.never), "division by zero")
	case syntax.LTLT, syntax.GTGT:
		calc.paths.fail(calc.code.Do(tape.Less, b.ref, calc.code.never), "a shift cannot be negative")
		b.ref = calc.code.Do(tape.Pow, calc.code.Const(2), b.ref)
	default:
	}
	result := calc.code.Do(plainOperators[op], a.ref, b.ref)
	switch op {
	case syntax.SLASH:
		kind = aFloat
	case syntax.SLASHSLASH, syntax.GTGT:
		result = calc.code.Do(tape.Floor, result)
	default:
	}
	if kind == anInt {
		calc.expectExact(a.ref, b.ref, result)
	}
	return calc.paths.ifAlive(calc.code.value(result, kind))
}

// expectExact fails rather than go on with integers that differ from the editor's, which have no such bound.
func (calc *calculator) expectExact(integers ...tape.Ref) {
	for _, n := range integers {
		if !calc.exact[[2]tape.Ref{calc.paths.when, n}] {
			calc.exact[[2]tape.Ref{calc.paths.when, n}] = true
			fits := calc.code.Do(tape.Less, calc.code.Do(tape.Abs, n), calc.code.Const(exactInts))
			calc.paths.fail(calc.code.not(fits), "an integer that changes must be finite, and fit in 53 bits")
		}
	}
}

// compare returns the condition of a comparison or of `in`, or reports that the operator is neither.
func (calc *calculator) compare(op syntax.Token, x, y starlark.Value) (tape.Ref, bool) {
	switch op {
	case syntax.EQL:
		return calc.equal(x, y), true
	case syntax.NEQ:
		return calc.code.not(calc.equal(x, y)), true
	case syntax.LT:
		return calc.less(x, y), true
	case syntax.GE:
		return calc.code.not(calc.less(x, y)), true
	case syntax.GT:
		return calc.less(y, x), true
	case syntax.LE:
		return calc.code.not(calc.less(y, x)), true
	case syntax.IN:
		return calc.contains(y, x), true
	case syntax.NOT_IN:
		return calc.code.not(calc.contains(y, x)), true
	default:
		return 0, false
	}
}

// relate compares two values of any shape. ofLists is given the items of two lists or two tuples.
func (calc *calculator) relate(
	op syntax.Token, x, y starlark.Value, ofNumbers tape.Op, ofLists func(a, b starlark.Tuple) tape.Ref,
) tape.Ref {
	return calc.paths.truth(calc.paths.eachOf(starlark.Tuple{x, y}, func(both starlark.Tuple) starlark.Value {
		x, y := both[0], both[1]
		a, isNumber := calc.code.asNumber(x)
		b, ok := calc.code.asNumber(y)
		_, isList := sequence(x)
		switch {
		case !isLive(both):
		case isNumber && ok && (a.kind == aTruth) == (b.kind == aTruth):
			return calc.code.value(calc.code.Do(ofNumbers, a.ref, b.ref), aTruth)
		case isList && x.Type() == y.Type():
			return calc.code.value(ofLists(calc.containers.items(x), calc.containers.items(y)), aTruth)
		case isText(x) && isText(y), !isNumber && x.Type() == y.Type():
			calc.paths.refuseLive("a text or a dict that is compared")
		case op == syntax.EQL:
			return starlark.False
		default:
			return calc.paths.fail(calc.code.always, fmt.Sprintf("%s and %s have no order", x, y))
		}
		return calc.containers.result(starlark.Call(calc.meter.thread, calc.names[operatorName(op)], both, nil))
	}))
}

func (calc *calculator) equal(x, y starlark.Value) tape.Ref {
	return calc.relate(syntax.EQL, x, y, tape.Equal, func(a, b starlark.Tuple) tape.Ref {
		same := calc.code.constant(len(a) == len(b))
		for i := 0; same != calc.code.never && i < len(a); i++ {
			same = calc.code.and(same, calc.equal(a[i], b[i]))
		}
		return same
	})
}

func (calc *calculator) less(x, y starlark.Value) tape.Ref {
	var inOrder func(a, b starlark.Tuple) tape.Ref
	inOrder = func(a, b starlark.Tuple) tape.Ref {
		if len(a) == 0 || len(b) == 0 {
			return calc.code.constant(len(a) < len(b))
		}
		return calc.paths.truth(calc.paths.branch(calc.equal(a[0], b[0]),
			func() starlark.Value { return calc.code.value(inOrder(a[1:], b[1:]), aTruth) },
			func() starlark.Value { return calc.code.value(calc.less(a[0], b[0]), aTruth) }))
	}
	return calc.relate(syntax.LT, x, y, tape.Less, inOrder)
}

func (calc *calculator) contains(container, wanted starlark.Value) tape.Ref {
	if dict, ok := container.(*starlark.Dict); ok {
		return calc.paths.presence(calc.containers.entryOf(dict, wanted))
	}
	if isText(container) {
		calc.paths.refuseLive("a text that is searched")
	}
	found := calc.code.never
	for _, item := range calc.containers.itemsWithGaps(container) {
		found = calc.code.or(found, calc.code.and(calc.paths.presence(item), calc.equal(calc.paths.present(item), wanted)))
	}
	return found
}
