package nodes

import (
	"fmt"
	"slices"
	"strings"

	"mote/internal/sim"
)

// action is something done to a particle at its birth or at an event.
type action struct {
	run       func(p *particle)
	condition boolInput
}

func (n *definition) acts(run func(p *particle)) {
	n.provides(Action)
	n.action = &action{run, n.boolean("condition", true, "The action only happens where this is true.")}
}

// run runs a list of actions on the active particles.
// At a birth, those that spawn are left for spawnAtBirth.
func (p *particle) run(actions partInput) {
	p.runSome(actions, func(n *node) bool { return !p.unborn || n.def.spawner == nil })
}

func (p *particle) runSome(actions partInput, chosen func(n *node) bool) {
	p.changed = false
	uses := map[*node]uint32{}
	for _, n := range slices.DeleteFunc(actions.linked(p.node), func(n *node) bool { return !chosen(n) }) {
		q := p.entering(n)
		q.site = combine(q.site, uses[n])
		uses[n]++
		n.def.action.run(q.where(n.def.action.condition.At(q)))
	}
	// Forces may depend on whatever was changed.
	if p.changed && !p.unborn {
		p.Replan()
	}
}

var _ = declare("action.kill", "Kill", "Removes the particle.", func(n *definition) {
	n.acts((*particle).Kill)
})

var _ = declare("action.set", "Set attribute", "Sets one of the particle's attributes. A new name makes a new attribute.", func(n *definition) {
	n.acts(setter(n))
})

var attributeKinds = map[string]sim.Kind{"float": sim.Float, "int": sim.Int, "byte": sim.Byte, "vector": sim.Float3, "color": sim.Color}

// setter declares the inputs for setting an attribute by name.
func setter(n *definition) func(p *particle) {
	attribute := n.text("attribute", sizeAttribute, "Its name, or a component such as `velocity.y`.",
		suggesting(sim.Position, sim.Velocity, colorAttribute, sizeAttribute, densityAttribute, massAttribute, lifetimeAttribute, "roll", orientationAttribute, spinAttribute))
	newValue := n.anything("value", 0, "What it becomes.")
	kind := n.choice("kind", "A new attribute's type. Whole kinds round down, and a byte stays within 0 to 255.", "auto", "float", "int", "byte", "vector", "color")
	return func(p *particle) {
		name, v := attribute.At(p), newValue.At(p)
		if full, ok := aliases[name]; ok {
			name = full
		}
		name, part, isPart := strings.Cut(name, ".")
		if cause := checkAttributeName(name); cause != "" {
			p.fail(attribute.Input, cause)
			return
		}
		wanted, stated := attributeKinds[kind.At(p)]
		switch {
		case stated:
		case isPart:
			wanted = sim.Float3
		default:
			wanted = kindOf(v)
		}
		a := p.system.declare(name, wanted, stated)
		switch i := componentIndex(part); {
		case stated && a.kind != wanted:
			p.fail(kind.Input, fmt.Sprintf("%q already has another kind", name))
		case (isPart || a.width() == 1) && len(v) > 1:
			p.fail(newValue.Input, fmt.Sprintf("%q is a number, but is given %s", attribute.At(p), v.noun()))
		case isPart && (i < 0 || i >= a.width() || a.width() == 1):
			p.fail(attribute.Input, fmt.Sprintf("%q has no component %q", name, part))
		case isPart:
			whole, _ := p.attribute(name)
			whole = slices.Clone(a.fit(whole))
			whole[i] = v[0]
			p.write(a, whole)
		default:
			p.write(a, v)
		}
	}
}
