package script

import (
	"maps"

	"go.starlark.net/resolve"
)

// valueSet is all the values that an expression may have.
type valueSet map[value]bool

// value is what is known of a Starlark value before the script runs.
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

func one(v value) valueSet { return valueSet{v: true} }

func union(sets ...valueSet) valueSet {
	all := valueSet{}
	for _, set := range sets {
		maps.Copy(all, set)
	}
	return all
}

// gather adds to a set that is still being made.
func (f *flow) gather(to, values valueSet) {
	maps.Copy(to, values)
	f.work += len(values)
}

func (p valueSet) has(kind valueKind) bool {
	for v := range p {
		if v.kind == kind {
			return true
		}
	}
	return false
}

func (p valueSet) containers() (found []*container) {
	for v := range p {
		if v.kind == aContainer {
			found = append(found, v.container)
		}
	}
	return found
}

func (p valueSet) texts() (found []Pattern) {
	for v := range p {
		if v.kind == aText {
			found = append(found, v.text)
		}
	}
	return found
}

// container stands for every list, tuple, set or dict that is made at one place in the source.
type container struct {
	entries  map[value]valueSet // by key or index
	isDict   bool
	isTuple  bool // for certain
	shuffled bool // its items may have left their indices
}

func (c *container) asSet() valueSet { return one(value{kind: aContainer, container: c}) }

// mayEqual is true unless two keys are known, and differ.
func mayEqual(a, b value) bool {
	return a.kind > aText || b.kind > aText || !a.text.Exact() || !b.text.Exact() || a.text == b.text
}

// add puts values into a variable or an entry. It keeps the set finite, by forgetting the detail of one that keeps growing.
func (f *flow) add(to, values valueSet) {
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

func (f *flow) put(c *container, keys, values valueSet) {
	for key := range keys {
		if c.entries[key] == nil {
			c.entries[key], f.changed = valueSet{}, true
		}
		f.add(c.entries[key], values)
	}
}

// lookUp returns the values that indexing may give.
func (f *flow) lookUp(in, keys valueSet) valueSet {
	found := valueSet{}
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

// items returns the values that a loop over the set's members may give.
func (f *flow) items(in valueSet) valueSet {
	found := valueSet{}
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

// joined returns every text that is one from the left followed by one from the right.
func (f *flow) joined(left, right []Pattern) valueSet {
	const mostTexts, longest = 4096, 4096
	if len(left)*len(right) > mostTexts {
		return one(someText)
	}
	texts := valueSet{}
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
