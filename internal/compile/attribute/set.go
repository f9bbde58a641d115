package attribute

import (
	"slices"

	"mote/internal/compile/schema"
	"mote/internal/sim"
)

// Set is a system's attributes. Nodes may read one before the node that makes it is compiled, so
// the set outlives a pass of the compiler, and asks for another if what it learns comes too late.
type Set struct {
	list   []*Attribute
	asked  map[string]bool
	listed bool // something has relied on the whole list
	Stale  bool // this pass learnt of an attribute too late, so another is needed
}

// NewSet returns a set of the attributes that every system has.
func NewSet() *Set {
	set := &Set{}
	set.Begin()
	for _, a := range schema.BuiltInAttributes {
		if a.Always {
			set.Find(a.Name)
		}
	}
	return set
}

// Begin starts a pass of the compiler.
func (s *Set) Begin() { s.asked, s.listed, s.Stale = map[string]bool{}, false, false }

// Existing returns an attribute if the system has it, without making it exist.
func (s *Set) Existing(name string) *Attribute {
	s.asked[name] = true
	return s.Peek(name)
}

// Peek is Existing for a caller that needs no new pass if the attribute is added later.
func (s *Set) Peek(name string) *Attribute {
	if i := slices.IndexFunc(s.list, func(a *Attribute) bool { return a.Name == name }); i >= 0 {
		return s.list[i]
	}
	return nil
}

// Find is Existing, but a built-in attribute comes to exist by being asked for.
func (s *Set) Find(name string) *Attribute {
	if b, ok := schema.FindBuiltIn(name); ok && s.Peek(name) == nil {
		s.add(&Attribute{Name: name, Kind: b.Kind, fallback: b.Fallback, fixed: true})
	}
	return s.Existing(name)
}

// All lists the attributes. One that is added later asks for another pass.
func (s *Set) All() []*Attribute {
	s.listed = true
	return s.list
}

// SoFar lists the attributes that are known by now. Unlike All, it asks for no other pass.
func (s *Set) SoFar() []*Attribute { return s.list }

func (s *Set) add(a *Attribute) {
	s.list = append(s.list, a)
	s.Stale = s.Stale || s.asked[a.Name] || (s.listed && !a.Private())
}

// Declare makes sure of an attribute. An inferred kind gives way to a stated or a wider one.
func (s *Set) Declare(name string, kind sim.Kind, fixed bool) *Attribute {
	if _, ok := schema.FindBuiltIn(name); ok {
		return s.Find(name)
	}
	a := s.Peek(name)
	switch {
	case a == nil:
		a = &Attribute{Name: name, Kind: kind, fixed: fixed}
		s.add(a)
	case !a.fixed && (fixed || widthOf(kind) > a.Width()):
		s.Stale = s.Stale || a.Kind != kind
		a.Kind, a.fixed = kind, fixed
	}
	return a
}

// DeclareDrawn makes sure of a private attribute that looks read.
func (s *Set) DeclareDrawn(name string, kind sim.Kind, fallback float64) *Attribute {
	a := s.Declare(name, kind, true)
	a.drawn, a.fallback = true, fallback
	return a
}
