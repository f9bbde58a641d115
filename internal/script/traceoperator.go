package script

import (
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"mote/internal/script/tape"
)

func (t *tracer) unary(op syntax.Token, operand starlark.Value) starlark.Value {
	if op == syntax.NOT {
		return t.ifAlive(t.value(t.not(t.truth(operand)), aTruth))
	}
	return t.each(operand, func(v starlark.Value) starlark.Value {
		n, live := v.(number)
		switch {
		case !live || n.kind == aTruth:
			return t.result(starlark.Unary(op, v))
		case op == syntax.PLUS:
			return n
		case op == syntax.TILDE:
			return t.arithmetic(syntax.MINUS, number{ref: t.code.Const(-1), kind: anInt}, n)
		}
		return t.value(t.code.Do(tape.Neg, n.ref), n.kind)
	})
}

// operate applies an operator of two operands.
func (t *tracer) operate(op syntax.Token, x, y starlark.Value) starlark.Value {
	return t.eachOf(starlark.Tuple{x, y}, func(both starlark.Tuple) starlark.Value {
		x, y := both[0], both[1]
		native := func() starlark.Value { return t.result(starlark.Call(t.thread, t.names[operatorName(op)], both, nil)) }
		if !isLive(both) {
			return native()
		}
		if truth, ok := t.compare(op, x, y); ok {
			return t.ifAlive(t.value(truth, aTruth))
		}
		a, isNumber := t.asNumber(x)
		b, bothNumbers := t.asNumber(y)
		_, isDict := x.(*starlark.Dict)
		switch {
		case isNumber && bothNumbers:
			return t.arithmetic(op, a, b)
		case isText(x) || isText(y):
			return &liveText{from: registersIn(both)}
		case isDict && op == syntax.PIPE:
			merged := t.result(starlark.NewDict(0), nil)
			t.update(merged.(*starlark.Dict), both, nil)
			return merged
		case op == syntax.STAR && (isNumber && isLive(x) || bothNumbers && isLive(y)):
			t.refuseLive("how often a list is repeated")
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

func (t *tracer) arithmetic(op syntax.Token, a, b number) starlark.Value {
	if a.kind == aTruth || b.kind == aTruth {
		return t.fail(t.always, "True and False are not numbers; write int(x)")
	}
	kind := max(a.kind, b.kind)
	switch op {
	case syntax.SLASH, syntax.SLASHSLASH, syntax.PERCENT:
		t.fail(t.code.Do(tape.Equal, b.ref, t.never), "division by zero")
	case syntax.LTLT, syntax.GTGT:
		t.fail(t.code.Do(tape.Less, b.ref, t.never), "a shift cannot be negative")
		b.ref = t.code.Do(tape.Pow, t.code.Const(2), b.ref)
	default:
	}
	result := t.code.Do(plainOperators[op], a.ref, b.ref)
	switch op {
	case syntax.SLASH:
		kind = aFloat
	case syntax.SLASHSLASH, syntax.GTGT:
		result = t.code.Do(tape.Floor, result)
	default:
	}
	if kind == anInt {
		t.expectExact(a.ref, b.ref, result)
	}
	return t.ifAlive(t.value(result, kind))
}

// expectExact fails rather than go on with integers that differ from the editor's, which have no such bound.
func (t *tracer) expectExact(integers ...tape.Ref) {
	for _, n := range integers {
		if !t.exact[[2]tape.Ref{t.when, n}] {
			t.exact[[2]tape.Ref{t.when, n}] = true
			fits := t.code.Do(tape.Less, t.code.Do(tape.Abs, n), t.code.Const(exactInts))
			t.fail(t.not(fits), "an integer that changes must be finite, and fit in 53 bits")
		}
	}
}

// compare returns the condition of a comparison or of `in`, or reports that the operator is neither.
func (t *tracer) compare(op syntax.Token, x, y starlark.Value) (tape.Ref, bool) {
	switch op {
	case syntax.EQL:
		return t.equal(x, y), true
	case syntax.NEQ:
		return t.not(t.equal(x, y)), true
	case syntax.LT:
		return t.less(x, y), true
	case syntax.GE:
		return t.not(t.less(x, y)), true
	case syntax.GT:
		return t.less(y, x), true
	case syntax.LE:
		return t.not(t.less(y, x)), true
	case syntax.IN:
		return t.contains(y, x), true
	case syntax.NOT_IN:
		return t.not(t.contains(y, x)), true
	default:
		return 0, false
	}
}

// relate compares two values of any shape. ofLists is given the items of two lists or two tuples.
func (t *tracer) relate(
	op syntax.Token, x, y starlark.Value, ofNumbers tape.Op, ofLists func(a, b starlark.Tuple) tape.Ref,
) tape.Ref {
	return t.truth(t.eachOf(starlark.Tuple{x, y}, func(both starlark.Tuple) starlark.Value {
		x, y := both[0], both[1]
		a, isNumber := t.asNumber(x)
		b, ok := t.asNumber(y)
		_, isList := sequence(x)
		switch {
		case !isLive(both):
		case isNumber && ok && (a.kind == aTruth) == (b.kind == aTruth):
			return t.value(t.code.Do(ofNumbers, a.ref, b.ref), aTruth)
		case isList && x.Type() == y.Type():
			return t.value(ofLists(t.items(x), t.items(y)), aTruth)
		case isText(x) && isText(y), !isNumber && x.Type() == y.Type():
			t.refuseLive("a text or a dict that is compared")
		case op == syntax.EQL:
			return starlark.False
		default:
			return t.fail(t.always, fmt.Sprintf("%s and %s have no order", x, y))
		}
		return t.result(starlark.Call(t.thread, t.names[operatorName(op)], both, nil))
	}))
}

func (t *tracer) equal(x, y starlark.Value) tape.Ref {
	return t.relate(syntax.EQL, x, y, tape.Equal, func(a, b starlark.Tuple) tape.Ref {
		same := t.constant(len(a) == len(b))
		for i := 0; same != t.never && i < len(a); i++ {
			same = t.and(same, t.equal(a[i], b[i]))
		}
		return same
	})
}

func (t *tracer) less(x, y starlark.Value) tape.Ref {
	var inOrder func(a, b starlark.Tuple) tape.Ref
	inOrder = func(a, b starlark.Tuple) tape.Ref {
		if len(a) == 0 || len(b) == 0 {
			return t.constant(len(a) < len(b))
		}
		return t.truth(t.branch(t.equal(a[0], b[0]),
			func() starlark.Value { return t.value(inOrder(a[1:], b[1:]), aTruth) },
			func() starlark.Value { return t.value(t.less(a[0], b[0]), aTruth) }))
	}
	return t.relate(syntax.LT, x, y, tape.Less, inOrder)
}

func (t *tracer) contains(container, wanted starlark.Value) tape.Ref {
	if dict, ok := container.(*starlark.Dict); ok {
		return t.presence(t.entryOf(dict, wanted))
	}
	if isText(container) {
		t.refuseLive("a text that is searched")
	}
	found := t.never
	for _, item := range t.itemsWithGaps(container) {
		found = t.or(found, t.and(t.presence(item), t.equal(t.present(item), wanted)))
	}
	return found
}
