package nodes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/sim"
)

var _ = declare("action.kill", "Kill", "Removes the particle.", func(n *definition) {
	n.SearchWords = "destroy delete remove die"
	n.Acts((*particle).Kill)
})

var _ = declare("action.set", "Set attribute", "Sets one of the particle's attributes. "+
	"A new name makes a new attribute.", func(n *definition) {
	n.SearchWords = "assign store write attribute"
	set, _ := setter(n)
	n.Acts(set)
})

var _ = declare("action.notify", "Notify game", "Tells the game that plays the effect, so that it can make a sound "+
	"or deal damage. It is given the name, the value, the time and the particle's position.", func(n *definition) {
	n.SearchWords = "event callback sound damage gameplay report signal"
	name := n.Text("name", "hit", "What the game knows the event by.")
	sent := n.Vector("value", xyz{}, "A number or a vector for the game, such as `hit_speed`.")
	n.Notifies = true
	n.Acts(func(p *particle) {
		if text := name.At(p); text == "" || strings.ContainsRune(text, 0) {
			p.Fail(name.Input, "an event needs a name, with no NUL character in it")
		}
		p.Instance().Notify(name.At(p), sent.At(p))
	})
})

var attributeKinds = map[string]sim.Kind{
	"float": sim.Float, "int": sim.Int, "byte": sim.Byte, "vector": sim.Float3, "color": sim.Color,
}

// setter declares the inputs for setting an attribute by name. target says which attribute that is.
func setter(n *definition) (set func(p *particle), target func(n *resolve.Node) string) {
	attribute := n.Text("attribute", schema.SizeAttribute, "Its name, or a component such as `velocity.y`.",
		suggesting(sim.Position, sim.Velocity, schema.ColorAttribute, schema.SizeAttribute, schema.DensityAttribute,
			schema.MassAttribute, schema.LifetimeAttribute, "roll", schema.OrientationAttribute, schema.SpinAttribute))
	newValue := n.Anything("value", 0, "What it becomes.")
	kind := n.Choice("kind", "A new attribute's type. Whole kinds round down, and a byte stays within 0 to 255.",
		"auto", "float", "int", "byte", "vector", "color")
	split := func(n *resolve.Node) (name, part string, isPart bool) {
		written := attribute.Of(n).Text
		return strings.Cut(cmp.Or(schema.Aliases[written], written), ".")
	}
	target = func(n *resolve.Node) string {
		name, _, _ := split(n)
		return name
	}
	set = func(p *particle) {
		v := newValue.At(p)
		name, part, isPart := split(p.Node)
		if cause := schema.CheckAttributeName(name); cause != "" {
			p.Fail(attribute.Input, cause)
			return
		}
		wanted, stated := attributeKinds[kind.At(p)]
		switch {
		case stated:
		case isPart:
			wanted = sim.Float3
		default:
			wanted = v.Kind()
		}
		a := p.System.Declare(name, wanted, stated)
		switch i := wire.ComponentIndex(part); {
		case stated && a.Kind != wanted:
			p.Fail(kind.Input, fmt.Sprintf("%q already has another kind", name))
		case (isPart || a.Width() == 1) && len(v) > 1:
			p.Fail(newValue.Input, fmt.Sprintf("%q is a number, but is given %s", attribute.At(p), v.Noun()))
		case isPart && (i < 0 || i >= a.Width() || a.Width() == 1):
			p.Fail(attribute.Input, fmt.Sprintf("%q has no component %q", name, part))
		case isPart:
			whole, _ := p.Attribute(name)
			whole = slices.Clone(a.Fit(whole))
			whole[i] = v[0]
			p.Write(a, whole)
		default:
			p.Write(a, v)
		}
	}
	return set, target
}
