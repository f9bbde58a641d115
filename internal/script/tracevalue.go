package script

import (
	"errors"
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

// choose returns the value that is yes under a condition, and otherwise no.
func (ps *paths) choose(condition tape.Ref, yes, no starlark.Value) starlark.Value {
	switch {
	case yes == nil || condition == ps.code.never:
		return no
	case no == nil || condition == ps.code.always:
		return yes
	}
	ps.work(1)
	first, isTuple := yes.(starlark.Tuple)
	if second, ok := no.(starlark.Tuple); ok && isTuple && len(first) == len(second) {
		both := make(starlark.Tuple, len(first))
		for i := range both {
			both[i] = ps.choose(condition, first[i], second[i])
		}
		return both
	}
	if !isTuple && yes == no {
		return yes
	}
	x, isNumber := ps.code.asNumber(yes)
	if y, ok := ps.code.asNumber(no); ok && isNumber && (x.kind == aTruth) == (y.kind == aTruth) {
		return ps.code.value(ps.code.pick(condition, x.ref, y.ref), max(x.kind, y.kind))
	}
	return &choice{when: condition, yes: yes, no: no}
}

// each applies a function to whichever value a choice has, or to a plain one.
func (ps *paths) each(v starlark.Value, f func(v starlark.Value) starlark.Value) starlark.Value {
	c, isChoice := v.(*choice)
	switch {
	case v == nil || ps.when == ps.code.never:
		return nil
	case !isChoice:
		return f(v)
	}
	ps.work(1)
	return ps.branch(c.when, func() starlark.Value { return ps.each(c.yes, f) }, func() starlark.Value { return ps.each(c.no, f) })
}

// eachOf is each for several values.
func (ps *paths) eachOf(values starlark.Tuple, f func(values starlark.Tuple) starlark.Value) starlark.Value {
	for i, v := range values {
		if _, isChoice := v.(*choice); isChoice || v == nil {
			return ps.each(v, func(v starlark.Value) starlark.Value {
				return ps.eachOf(slices.Replace(slices.Clone(values), i, i+1, v), f)
			})
		}
	}
	if ps.when == ps.code.never {
		return nil
	}
	return f(values)
}

// truth is the condition that a value counts as true.
func (ps *paths) truth(v starlark.Value) tape.Ref {
	ps.work(1)
	switch v := v.(type) {
	case nil:
		return ps.code.never
	case number:
		if v.kind == aTruth {
			return v.ref
		}
		return ps.code.not(ps.code.Do(tape.Equal, v.ref, ps.code.never))
	case *choice:
		return ps.code.pick(v.when, ps.truth(v.yes), ps.truth(v.no))
	case *liveText:
		ps.refuseLive("a text that is tested")
	case *starlark.List, *starlark.Dict:
		return ps.truth(ps.length(v))
	}
	return ps.code.constant(bool(v.Truth()))
}

func (ps *paths) hasGaps(container starlark.Value) bool {
	items := held(container)
	ps.work(len(items) / 64)
	return slices.ContainsFunc(items, func(item starlark.Value) bool { return ps.presence(item) != ps.code.always })
}

func (ps *paths) length(v starlark.Value) starlark.Value {
	if !ps.hasGaps(v) {
		return starlark.MakeInt(starlark.Len(v))
	}
	count := ps.code.never
	for _, item := range held(v) {
		count = ps.code.Do(tape.Add, count, ps.presence(item))
	}
	return ps.code.value(count, anInt)
}

// presence is the condition that an item is there.
func (ps *paths) presence(item starlark.Value) tape.Ref {
	if c, ok := item.(*choice); ok {
		ps.work(1)
		return ps.code.pick(c.when, ps.presence(c.yes), ps.presence(c.no))
	}
	return ps.code.constant(!isAbsent(item))
}

// present returns an item as it is when it is there, or nil if it never is.
func (ps *paths) present(item starlark.Value) starlark.Value {
	switch c, isChoice := item.(*choice); {
	case isAbsent(item):
		return nil
	case !isChoice || ps.presence(c) == ps.code.always:
		return item
	default:
		return ps.choose(c.when, ps.present(c.yes), ps.present(c.no))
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
