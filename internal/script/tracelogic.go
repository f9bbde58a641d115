package script

import (
	"math"

	"go.starlark.net/starlark"

	"mote/internal/script/tape"
)

// logic writes conditions and numbers to a tape, and folds those that are known.
type logic struct {
	*tape.Builder
	always, never tape.Ref
}

func newLogic() *logic {
	code := tape.NewBuilder()
	return &logic{code, code.Const(1), code.Const(0)}
}

// pick is a choice between two registers.
func (l *logic) pick(condition, yes, no tape.Ref) tape.Ref {
	switch {
	case condition == l.always || yes == no:
		return yes
	case condition == l.never:
		return no
	case yes == l.always && no == l.never:
		return condition
	}
	return l.Do(tape.Select, condition, yes, no)
}

func (l *logic) and(a, b tape.Ref) tape.Ref { return l.pick(a, b, l.never) }
func (l *logic) or(a, b tape.Ref) tape.Ref  { return l.pick(a, l.always, b) }
func (l *logic) not(a tape.Ref) tape.Ref    { return l.pick(a, l.never, l.always) }

func (l *logic) constant(holds bool) tape.Ref {
	if holds {
		return l.always
	}
	return l.never
}

// asNumber returns a number's or a truth's register, whether it is live or not.
func (l *logic) asNumber(v starlark.Value) (number, bool) {
	switch v := v.(type) {
	case number:
		return v, true
	case starlark.Bool:
		return number{ref: l.constant(bool(v)), kind: aTruth}, true
	case starlark.Int:
		return number{ref: l.Const(float64(v.Float())), kind: anInt}, true
	case starlark.Float:
		return number{ref: l.Const(float64(v)), kind: aFloat}, true
	}
	return number{}, false
}

// value gives a register to the script. One that turns out to be constant becomes Starlark's own value.
func (l *logic) value(ref tape.Ref, kind numberKind) starlark.Value {
	x, constant := l.Constant(ref)
	switch {
	case !constant || kind == anInt && !(math.Abs(x) < exactInts):
		return number{ref: ref, kind: kind}
	case kind == aTruth:
		return starlark.Bool(x != 0)
	case kind == anInt:
		return starlark.MakeInt64(int64(x))
	}
	return starlark.Float(x)
}
