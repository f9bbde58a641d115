package script

import (
	"errors"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"mote/internal/script/tape"
)

// This file has the values that only a game will know. They lie in Starlark's own tuples, lists and dicts like any other.

// opaque makes a type a starlark.Value. The tracer gives none of them to an operation that would look inside.
type opaque struct{}

func (opaque) String() string        { return "…" }
func (opaque) Type() string          { return "number" }
func (opaque) Freeze()               {}
func (opaque) Truth() starlark.Bool  { return true }
func (opaque) Hash() (uint32, error) { return 0, errors.New("it cannot be a key") }

// number is a register of the tape.
type number struct {
	opaque
	ref  tape.Ref
	kind numberKind
}

type numberKind uint8

const (
	aTruth numberKind = iota
	anInt
	aFloat
)

// choice is one of two values that differ by more than their numbers, such as two texts, or a dict and None.
type choice struct {
	opaque
	when    tape.Ref
	yes, no starlark.Value
}

// absent stands, within a choice, for an item or an entry that is not there.
type absent struct{ opaque }

func isAbsent(v starlark.Value) bool {
	_, is := v.(absent)
	return is
}

func orAbsent(v starlark.Value) starlark.Value {
	if v == nil {
		return absent{}
	}
	return v
}

// liveText is a text that has been made from live numbers. It can be printed or returned, but not read.
type liveText struct {
	opaque
	from []tape.Ref
}

// exactInts is the magnitude from which a float64 skips integers.
const exactInts = 1 << 53

// asNumber returns a number's or a truth's register, whether it is live or not.
func (t *tracer) asNumber(v starlark.Value) (number, bool) {
	switch v := v.(type) {
	case number:
		return v, true
	case starlark.Bool:
		return number{ref: t.constant(bool(v)), kind: aTruth}, true
	case starlark.Int:
		return number{ref: t.code.Const(float64(v.Float())), kind: anInt}, true
	case starlark.Float:
		return number{ref: t.code.Const(float64(v)), kind: aFloat}, true
	}
	return number{}, false
}

func (t *tracer) constant(holds bool) tape.Ref {
	if holds {
		return t.always
	}
	return t.never
}

// value gives a register to the script. One that turns out to be constant becomes Starlark's own value.
func (t *tracer) value(ref tape.Ref, kind numberKind) starlark.Value {
	x, constant := t.code.Constant(ref)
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

// choose returns the value that is yes under a condition, and otherwise no.
func (t *tracer) choose(condition tape.Ref, yes, no starlark.Value) starlark.Value {
	switch {
	case yes == nil || condition == t.never:
		return no
	case no == nil || condition == t.always:
		return yes
	}
	t.work(1)
	first, isTuple := yes.(starlark.Tuple)
	if second, ok := no.(starlark.Tuple); ok && isTuple && len(first) == len(second) {
		both := make(starlark.Tuple, len(first))
		for i := range both {
			both[i] = t.choose(condition, first[i], second[i])
		}
		return both
	}
	if !isTuple && yes == no {
		return yes
	}
	x, isNumber := t.asNumber(yes)
	if y, ok := t.asNumber(no); ok && isNumber && (x.kind == aTruth) == (y.kind == aTruth) {
		return t.value(t.pick(condition, x.ref, y.ref), max(x.kind, y.kind))
	}
	return &choice{when: condition, yes: yes, no: no}
}

// each applies a function to whichever value a choice has, or to a plain one.
func (t *tracer) each(v starlark.Value, f func(v starlark.Value) starlark.Value) starlark.Value {
	c, isChoice := v.(*choice)
	switch {
	case v == nil || t.when == t.never:
		return nil
	case !isChoice:
		return f(v)
	}
	t.work(1)
	return t.branch(c.when, func() starlark.Value { return t.each(c.yes, f) }, func() starlark.Value { return t.each(c.no, f) })
}

// eachOf is each for several values.
func (t *tracer) eachOf(values starlark.Tuple, f func(values starlark.Tuple) starlark.Value) starlark.Value {
	for i, v := range values {
		if _, isChoice := v.(*choice); isChoice || v == nil {
			return t.each(v, func(v starlark.Value) starlark.Value {
				return t.eachOf(slices.Replace(slices.Clone(values), i, i+1, v), f)
			})
		}
	}
	if t.when == t.never {
		return nil
	}
	return f(values)
}

// truth is the condition that a value counts as true.
func (t *tracer) truth(v starlark.Value) tape.Ref {
	t.work(1)
	switch v := v.(type) {
	case nil:
		return t.never
	case number:
		if v.kind == aTruth {
			return v.ref
		}
		return t.not(t.code.Do(tape.Equal, v.ref, t.never))
	case *choice:
		return t.pick(v.when, t.truth(v.yes), t.truth(v.no))
	case *liveText:
		t.refuseLive("a text that is tested")
	case *starlark.List, *starlark.Dict:
		return t.truth(t.length(v))
	}
	return t.constant(bool(v.Truth()))
}

// presence is the condition that an item is there.
func (t *tracer) presence(item starlark.Value) tape.Ref {
	if c, ok := item.(*choice); ok {
		t.work(1)
		return t.pick(c.when, t.presence(c.yes), t.presence(c.no))
	}
	return t.constant(!isAbsent(item))
}

// present returns an item as it is when it is there, or nil if it never is.
func (t *tracer) present(item starlark.Value) starlark.Value {
	switch c, isChoice := item.(*choice); {
	case isAbsent(item):
		return nil
	case !isChoice || t.presence(c) == t.always:
		return item
	default:
		return t.choose(c.when, t.present(c.yes), t.present(c.no))
	}
}

func isLive(v starlark.Value) bool { return len(registersIn(v)) > 0 }

// registersIn lists those that decide a value, with all that it holds.
func registersIn(v starlark.Value) (refs []tape.Ref) {
	seen := map[starlark.Value]bool{}
	var visit func(v starlark.Value)
	visit = func(v starlark.Value) {
		switch v.(type) {
		case *choice, *starlark.List, *starlark.Dict:
			if seen[v] {
				return
			}
			seen[v] = true
		}
		switch v := v.(type) {
		case number:
			refs = append(refs, v.ref)
		case *liveText:
			refs = append(refs, v.from...)
		case *choice:
			refs = append(refs, v.when)
			visit(starlark.Tuple{v.yes, v.no})
		case *starlark.List, *starlark.Dict, starlark.Tuple:
			for _, item := range held(v) {
				visit(item)
			}
		}
	}
	visit(v)
	return refs
}
