package lower

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mote/internal/compile/schema"
)

// This file finds what a name means, for formulas and value.attribute.

func (p *Particle) derived(name string) (Value, bool) {
	switch name {
	case "t":
		return Value{p.Time()}, true
	case "age":
		return Value{p.Age()}, true
	case "life":
		return Value{p.Life()}, true
	case "remaining":
		return Value{p.Lifetime().Sub(p.Age())}, true
	case "speed":
		return Value{p.Velocity().Length()}, true
	case "id":
		return Value{p.ID.Low.And(p.B.Int(1<<24 - 1)).ToFloat()}, true
	}
	return nil, false
}

// Lookup reads a name, which may start with "parent." and end with a component.
// It returns why it cannot, or "".
func (p *Particle) Lookup(name string) (Value, string) {
	zero := Value{p.B.Const(0)}
	if rest, ok := strings.CutPrefix(name, schema.ParentPrefix); ok {
		if p.Parent == nil {
			return zero, "there is no parent here: only an emitter that a particle fires has one"
		}
		return p.Parent.Lookup(rest)
	}
	if rest, ok := strings.CutPrefix(name, schema.GroupInputPrefix); ok && !strings.Contains(rest, ".") {
		bound, cause := p.Node.Space.Argument(rest)
		if bound == nil || (len(bound.Links) > 0 && !bound.Links[0].Kind().IsValue()) {
			return zero, cmp.Or(cause, fmt.Sprintf("the group's input %q has no value", rest))
		}
		return p.evaluate(bound), ""
	}
	if v, ok := p.named(name); ok {
		return v, ""
	}
	if full, ok := schema.Aliases[name]; ok {
		name = full
	}
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		v, cause := p.Lookup(name[:dot])
		if cause != "" {
			return zero, cause
		}
		return Component(v, name[dot+1:])
	}
	if strings.HasPrefix(name, "hit_") && p.Parent != nil {
		return p.Parent.Lookup(name)
	}
	return zero, fmt.Sprintf("there is no attribute or parameter %q in system %q%s", name, p.System.Node.ID, schema.Suggestion(name, p.knownNames()))
}

// named looks from the nearest meaning to the farthest: the nodes being fed, the particle, the system,
// the effect's parameters, and last what is derived, so that an artist's own names win.
func (p *Particle) named(name string) (Value, bool) {
	if strings.HasPrefix(name, "@") {
		return nil, false
	}
	for s := p.Scope; s != nil; s = s.outer {
		if bound := s.node.Attributes[name]; bound != nil {
			q := *p
			q.Scope = s.outer
			return q.evaluate(bound), true
		}
	}
	if v, ok := p.Attribute(name); ok {
		return v, true
	}
	if v, ok := p.systemAttribute(name); ok {
		return v, true
	}
	if v, ok := p.Parameter(name); ok && !slices.Contains(schema.ReservedNames, name) && schema.Aliases[name] == "" {
		return v, true
	}
	return p.derived(name)
}

func (p *Particle) systemAttribute(name string) (Value, bool) {
	s := p.System
	bound := s.Node.Attributes[name]
	if bound == nil || s.Reading[name] {
		return nil, false
	}
	s.Reading[name] = true
	defer delete(s.Reading, name)
	return p.evaluate(bound), true
}

// Parameter reads one of the effect's parameters, or reports that there is none of that name.
func (p *Particle) Parameter(name string) (Value, bool) {
	parameter, ok := p.Compiler.Doc.Parameters[name]
	if p.Compiler.family.Parameters[name] = nil; ok {
		p.Compiler.family.Parameters[name] = &parameter
	}
	var v Value
	switch {
	case parameter.IsKeyed():
		v = At(schema.ReadKeyframes(parameter.Keys, parameter.Interpolation), p, "$"+name+".keys")
	case ok || name == schema.ObserverParameter:
		v = literalValue(p.B, "$"+name, parameter.Value)
	default:
		return nil, false
	}
	if name == schema.ObserverParameter {
		v = v.As(3)
	}
	return v, true
}

func (p *Particle) knownNames() []string {
	names := slices.Concat(p.Compiler.ParameterNames(), schema.BuiltInNames(), slices.Sorted(maps.Keys(p.values)))
	for _, a := range p.System.list {
		if !a.Private() {
			names = append(names, a.Name)
		}
	}
	for s := p.Scope; s != nil; s = s.outer {
		names = append(names, slices.Sorted(maps.Keys(s.node.Attributes))...)
	}
	return names
}

// ComponentIndex returns which component a letter names, or -1.
func ComponentIndex(letter string) int {
	if len(letter) != 1 {
		return -1
	}
	return max(strings.Index("xyzw", letter), strings.Index("rgba", letter))
}

// Component returns the part of a value that letters such as "x" or "rgb" name, or why it has none.
func Component(v Value, letter string) (Value, string) {
	if (letter == "rgb" || letter == "xyz") && len(v) >= 3 {
		return v[:3:3], ""
	}
	i := ComponentIndex(letter)
	if i < 0 || i >= len(v) || len(v) == 1 {
		return v[:1], fmt.Sprintf("%s has no component %q", v.Noun(), letter)
	}
	return Value{v[i]}, ""
}
