package lower

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
)

// Names finds what a name means to a particle, for formulas and for nodes that read an attribute by name.
type Names struct{ p *Particle }

// Names returns those that the particle and the current node can read.
func (p *Particle) Names() Names { return Names{p} }

func (n Names) derived(name string) (wire.Value, bool) {
	p := n.p
	switch name {
	case "t":
		return wire.Value{p.Time()}, true
	case "age":
		return wire.Value{p.Age()}, true
	case "life":
		return wire.Value{p.Life()}, true
	case "remaining":
		return wire.Value{p.Lifetime().Sub(p.Age())}, true
	case "speed":
		return wire.Value{p.Velocity().Length()}, true
	case "trigger":
		return pushedValue(p)
	case "id":
		return wire.Value{p.ID.Low.And(p.B.Int(1<<24 - 1)).ToFloat()}, true
	}
	return nil, false
}

// Lookup reads a name, which may start with "parent." and end with a component.
// It returns why it cannot, or "".
func (n Names) Lookup(name string) (wire.Value, string) {
	p := n.p
	zero := wire.Value{p.B.Const(0)}
	if rest, ok := strings.CutPrefix(name, schema.ParentPrefix); ok {
		if p.Parent == nil {
			return zero, "there is no parent here: only an emitter that a particle fires has one"
		}
		return p.Parent.Names().Lookup(rest)
	}
	if rest, ok := strings.CutPrefix(name, schema.GroupInputPrefix); ok && !strings.Contains(rest, ".") {
		bound, cause := p.Node.Space.Argument(rest)
		if bound == nil || (len(bound.Links) > 0 && !bound.Links[0].Kind().IsValue()) {
			return zero, cmp.Or(cause, fmt.Sprintf("the group's input %q has no value", rest))
		}
		return p.evaluate(bound), ""
	}
	if v, ok := n.named(name); ok {
		return v, ""
	}
	if part, ok := strings.CutPrefix(name, schema.SurfaceName+"."); ok && !strings.Contains(part, ".") &&
		!n.Has(schema.SurfaceName) {
		return n.Surface(part)
	}
	if full, ok := schema.Aliases[name]; ok {
		name = full
	}
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		v, cause := n.Lookup(name[:dot])
		if cause != "" {
			return zero, cause
		}
		return wire.Component(v, name[dot+1:])
	}
	if strings.HasPrefix(name, "hit_") && p.Parent != nil {
		return p.Parent.Names().Lookup(name)
	}
	hint := schema.Suggestion(name, n.knownNames())
	return zero, fmt.Sprintf("there is no attribute or parameter %q in system %q%s", name, p.System.Node.ID, hint)
}

// Has reports whether a plain name means anything.
func (n Names) Has(name string) bool {
	_, ok := n.named(name)
	return ok
}

// Surface reads an output of value.surface, or says why it cannot.
func (n Names) Surface(name string) (wire.Value, string) {
	p := n.p
	if p.Fed.OnSurface() && p.Surface != nil {
		return p.Surface(p, name)
	}
	cause := "the surface is known only while it is drawn, so it can feed only a renderer's color, erosion, uv or offset"
	if p.Fed.Input != nil {
		cause += fmt.Sprintf(", and not %q", p.Fed.Node.ID+"."+p.Fed.Input.Name)
	}
	return wire.Value{p.B.Const(0)}, cause
}

// named looks from the nearest meaning to the farthest: the nodes being fed, the particle, the system,
// the effect's parameters, and last what is derived, so that an artist's own names win.
func (n Names) named(name string) (wire.Value, bool) {
	p := n.p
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
	if v, ok := n.systemAttribute(name); ok {
		return v, true
	}
	if v, ok := n.Parameter(name); ok && !slices.Contains(schema.ReservedNames, name) && schema.Aliases[name] == "" {
		return v, true
	}
	return n.derived(name)
}

func (n Names) systemAttribute(name string) (wire.Value, bool) {
	p := n.p
	s := p.System
	bound := s.Node.Attributes[name]
	if bound == nil || s.reading[name] {
		return nil, false
	}
	s.reading[name] = true
	defer delete(s.reading, name)
	return p.evaluate(bound), true
}

// Parameter reads one of the effect's parameters, or reports that there is none of that name.
func (n Names) Parameter(name string) (wire.Value, bool) {
	p := n.p
	parameter, ok := p.Compiler.Doc.Parameters[name]
	// A name that is missing is recorded too, since adding it would change the code.
	p.Compiler.family.Parameters[name] = nil
	if ok {
		p.Compiler.family.Parameters[name] = &parameter
	}
	var v wire.Value
	switch {
	case parameter.IsKeyed():
		v = p.Keyframes(schema.ReadKeyframes(parameter.Keys, parameter.Interpolation), "$"+name+".keys")
	case ok || name == schema.ObserverParameter:
		v = wire.Literal(p.B, "$"+name, parameter.Value)
	default:
		return nil, false
	}
	if name == schema.ObserverParameter {
		v = v.As(3)
	}
	return p.Compiler.Options.Live.Parameter(name, v, p.Phase), true
}

func (n Names) knownNames() []string {
	p := n.p
	names := slices.Concat(p.Compiler.ParameterNames(), schema.BuiltInNames(), slices.Sorted(maps.Keys(p.values)))
	for _, a := range p.System.SoFar() {
		if !a.Private() {
			names = append(names, a.Name)
		}
	}
	for s := p.Scope; s != nil; s = s.outer {
		names = append(names, slices.Sorted(maps.Keys(s.node.Attributes))...)
	}
	return names
}
