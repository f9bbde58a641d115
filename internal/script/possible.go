package script

import (
	"maps"

	"go.starlark.net/resolve"
)

// possible is the set of values that an expression may have.
type possible map[value]bool

// value is what is known of one before the script runs.
type value struct {
	kind      valueKind
	text      Pattern // a text; a scalar as it is printed; or the name of a built-in
	literal   bool    // a text as it is in the source
	container *container
	function  *resolve.Function
}

type valueKind uint8

const (
	aScalar valueKind = iota
	aText
	aContainer
	aFunction
	aBuiltIn // a function of the language's, or a method that is not called where it is named
)

var (
	someScalar = value{kind: aScalar, text: anyScalar}
	someText   = value{kind: aText, text: AnyText}
)

func one(v value) possible { return possible{v: true} }

func union(sets ...possible) possible {
	all := possible{}
	for _, set := range sets {
		maps.Copy(all, set)
	}
	return all
}

// gather adds to a set that is still being made.
func (f *flow) gather(to, values possible) {
	maps.Copy(to, values)
	f.work += len(values)
}

func (p possible) has(kind valueKind) bool {
	for v := range p {
		if v.kind == kind {
			return true
		}
	}
	return false
}

func (p possible) containers() (found []*container) {
	for v := range p {
		if v.kind == aContainer {
			found = append(found, v.container)
		}
	}
	return found
}

func (p possible) texts() (found []Pattern) {
	for v := range p {
		if v.kind == aText {
			found = append(found, v.text)
		}
	}
	return found
}

// container stands for every list, tuple, set or dict that is made at one place in the source.
type container struct {
	entries  map[value]possible // by key or index
	isDict   bool
	isTuple  bool // for certain
	shuffled bool // its items may have left their indices
}

func (c *container) possible() possible { return one(value{kind: aContainer, container: c}) }

// mayEqual is true unless two keys are known, and differ.
func mayEqual(a, b value) bool {
	return a.kind > aText || b.kind > aText || !a.text.Exact() || !b.text.Exact() || a.text == b.text
}

// add puts values into a variable or an entry. It keeps the set finite, by forgetting the detail of one that keeps growing.
func (f *flow) add(to, values possible) {
	const roundsOfDetail, mostScalars = 30, 64
	f.work += len(values)
	for v := range values {
		switch {
		case to[v]:
		case v.kind == aText && !v.literal && f.round > roundsOfDetail:
			v = someText
		case v.kind == aScalar && len(to) > mostScalars:
			v = someScalar
		}
		if !to[v] {
			to[v], f.changed = true, true
		}
	}
}

func (f *flow) put(c *container, keys, values possible) {
	for key := range keys {
		if c.entries[key] == nil {
			c.entries[key], f.changed = possible{}, true
		}
		f.add(c.entries[key], values)
	}
}

// lookUp is what indexing may give.
func (f *flow) lookUp(in, keys possible) possible {
	found := possible{}
	if len(in.texts()) > 0 {
		found[someText] = true
	}
	for _, c := range in.containers() {
		for stored, values := range c.entries {
			for key := range keys {
				f.work++
				if c.shuffled || mayEqual(stored, key) {
					f.gather(found, values)
					break
				}
			}
		}
	}
	return found
}

// items is what a loop may meet.
func (f *flow) items(in possible) possible {
	found := possible{}
	for _, c := range in.containers() {
		for key, values := range c.entries {
			if c.isDict {
				values = one(key)
			}
			f.gather(found, values)
		}
	}
	return found
}

// joined is every text that one of each side makes.
func (f *flow) joined(left, right []Pattern) possible {
	const mostTexts, longest = 4096, 4096
	if len(left)*len(right) > mostTexts {
		return one(someText)
	}
	texts := possible{}
	for _, a := range left {
		for _, b := range right {
			if len(a)+len(b) > longest {
				return one(someText)
			}
			texts[value{kind: aText, text: a + b}] = true
		}
	}
	f.work += len(texts)
	return texts
}
