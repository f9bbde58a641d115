package nodes

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// This file finds what a name means, for formulas and value.attribute.

const (
	parentPrefix      = "parent."
	observerParameter = "observer"
)

// aliases are short names for components.
var aliases = map[string]string{
	"x": "position.x", "y": "position.y", "z": "position.z",
	"vx": "velocity.x", "vy": "velocity.y", "vz": "velocity.z", "roll": "orientation.z",
}

// derivedNames are worked out when read, with their meanings.
var derivedNames = [][2]string{
	{"t", "The time in seconds."},
	{"age", "Seconds since its birth."},
	{"life", "`age / lifetime`: 0 at birth, 1 at death."},
	{"remaining", "Seconds until its death."},
	{"speed", "The length of its velocity."},
	{"id", "The low 24 bits of its id."},
}

// reservedNames cannot be attributes: formulas or dump's lines use them.
var reservedNames = []string{"t", "age", "id", "pi", "parent", "inputs", "system", "true", "false"}

func (p *particle) derived(name string) (value, bool) {
	switch name {
	case "t":
		return value{p.Time()}, true
	case "age":
		return value{p.Age()}, true
	case "life":
		return value{p.Life()}, true
	case "remaining":
		return value{p.Lifetime().Sub(p.Age())}, true
	case "speed":
		return value{p.Velocity().Length()}, true
	case "id":
		return value{p.id.Low.And(p.b.Int(1<<24 - 1)).ToFloat()}, true
	}
	return nil, false
}

// lookup reads a name, which may start with "parent." and end with a component.
// It returns why it cannot, or "".
func (p *particle) lookup(name string) (value, string) {
	zero := value{p.b.Const(0)}
	if rest, ok := strings.CutPrefix(name, parentPrefix); ok {
		if p.parent == nil {
			return zero, "there is no parent here: only an emitter that a particle fires has one"
		}
		return p.parent.lookup(rest)
	}
	if rest, ok := strings.CutPrefix(name, groupInputPrefix); ok && !strings.Contains(rest, ".") {
		bound, cause := p.node.space.argument(rest)
		if bound == nil || (len(bound.links) > 0 && !bound.links[0].kind().IsValue()) {
			return zero, cmp.Or(cause, fmt.Sprintf("the group's input %q has no value", rest))
		}
		return p.evaluate(bound), ""
	}
	if v, ok := p.named(name); ok {
		return v, ""
	}
	if full, ok := aliases[name]; ok {
		name = full
	}
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		v, cause := p.lookup(name[:dot])
		if cause != "" {
			return zero, cause
		}
		return component(v, name[dot+1:])
	}
	if strings.HasPrefix(name, "hit_") && p.parent != nil {
		return p.parent.lookup(name)
	}
	return zero, fmt.Sprintf("there is no attribute or parameter %q in system %q%s", name, p.system.node.id, suggestion(name, p.knownNames()))
}

// named looks from the nearest meaning to the farthest: the nodes being fed, the particle, the system,
// the effect's parameters, and last what is derived, so that an artist's own names win.
func (p *particle) named(name string) (value, bool) {
	if strings.HasPrefix(name, "@") {
		return nil, false
	}
	for s := p.scope; s != nil; s = s.outer {
		if bound := s.node.attributes[name]; bound != nil {
			q := *p
			q.scope = s.outer
			return q.evaluate(bound), true
		}
	}
	if v, ok := p.attribute(name); ok {
		return v, true
	}
	if v, ok := p.systemAttribute(name); ok {
		return v, true
	}
	if v, ok := p.parameter(name); ok && !slices.Contains(reservedNames, name) && aliases[name] == "" {
		return v, true
	}
	return p.derived(name)
}

func (p *particle) systemAttribute(name string) (value, bool) {
	s := p.system
	bound := s.node.attributes[name]
	if bound == nil || s.reading[name] {
		return nil, false
	}
	s.reading[name] = true
	defer delete(s.reading, name)
	return p.evaluate(bound), true
}

func (p *particle) parameter(name string) (value, bool) {
	parameter, ok := p.c.doc.Parameters[name]
	if p.c.family.parameters[name] = nil; ok {
		p.c.family.parameters[name] = &parameter
	}
	var v value
	switch {
	case parameter.IsKeyed():
		v = readKeyframes(parameter.Keys, parameter.Interpolation).at(p, "$"+name+".keys")
	case ok || name == observerParameter:
		v = literalValue(p.b, "$"+name, parameter.Value)
	default:
		return nil, false
	}
	if name == observerParameter {
		v = v.as(3)
	}
	return v, true
}

func (c *compiler) parameterNames() []string {
	return append(slices.Sorted(maps.Keys(c.doc.Parameters)), observerParameter)
}

func (p *particle) knownNames() []string {
	names := slices.Concat(p.c.parameterNames(), builtInNames(), slices.Sorted(maps.Keys(p.values)))
	for _, a := range p.system.list {
		if !a.private() {
			names = append(names, a.name)
		}
	}
	for s := p.scope; s != nil; s = s.outer {
		names = append(names, slices.Sorted(maps.Keys(s.node.attributes))...)
	}
	return names
}

func builtInNames() []string {
	var names []string
	for _, a := range builtInAttributes {
		names = append(names, a.name)
	}
	for _, derived := range derivedNames {
		names = append(names, derived[0])
	}
	return names
}

// componentIndex returns which component a letter names, or -1.
func componentIndex(letter string) int {
	if len(letter) != 1 {
		return -1
	}
	return max(strings.Index("xyzw", letter), strings.Index("rgba", letter))
}

func component(v value, letter string) (value, string) {
	if (letter == "rgb" || letter == "xyz") && len(v) >= 3 {
		return v[:3:3], ""
	}
	i := componentIndex(letter)
	if i < 0 || i >= len(v) || len(v) == 1 {
		return v[:1], fmt.Sprintf("%s has no component %q", v.noun(), letter)
	}
	return value{v[i]}, ""
}
