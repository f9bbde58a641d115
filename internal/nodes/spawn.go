package nodes

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mote/internal/effect"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// spawner is the inputs of a node that makes particles in some system.
type spawner struct {
	system  textInput
	emitter partInput // unset for a trace, which is its own emitter
	inherit textInput
}

func (n *definition) spawnsInto() *spawner {
	n.spawner = &spawner{system: textInput{n.input("system", SystemID, effect.TextOf(""), "The id of the system that the new particles join. It may be the parent's own.", nil)}}
	return n.spawner
}

func (n *definition) fires(help string) {
	s := n.spawnsInto()
	s.emitter = n.part("emitter", Emitter, help)
	s.inherit = n.text("inherit", "", "Attributes copied from the parent, separated by commas. The emitter can also read any as `parent.NAME`.",
		suggesting(colorAttribute, "color, size"))
}

// origin returns the node whose particles a spawner makes, or nil.
func (s *spawner) origin(n *node) *node {
	if s.emitter.Input == nil {
		return n
	}
	if linked := s.emitter.linked(n); len(linked) > 0 {
		return linked[0]
	}
	return nil
}

// target returns the system that a spawner names. Within a group, the group's own come first.
func (c *compiler) target(n *node) *system {
	bound := n.inputs[n.def.spawner.system.Input]
	if bound == nil {
		return nil
	}
	for space := bound.space; space != nil; space = space.outer {
		if s := c.systemsByID[space.prefix+bound.literal.Text]; s != nil {
			return s
		}
	}
	return nil
}

// findOrigins lists each system's emitters: those linked to it, and then those that spawn into it.
func (c *compiler) findOrigins() {
	for _, s := range c.systems {
		for _, emitter := range systemInputs.emitters.linked(s.node) {
			s.addOrigin(emitter)
			c.driven[emitter] = true
		}
	}
	seen := map[*node]bool{}
	var visit func(n *node)
	visit = func(n *node) {
		if seen[n] {
			return
		}
		seen[n] = true
		if spawner := n.def.spawner; spawner != nil && c.target(n) != nil && spawner.origin(n) != nil {
			c.target(n).addOrigin(spawner.origin(n))
			c.spawners = append(c.spawners, n)
		}
		for _, in := range n.def.Inputs {
			if in.Kind.IsPart() {
				for _, part := range (partInput{socket{in}}).linked(n) {
					visit(part)
				}
			}
		}
	}
	for _, s := range c.systems {
		visit(s.node)
	}
}

// litter is what the spawner in hand is about to ask for.
type litter struct {
	parent *particle
	birth  birth
	key    uint32 // keeps these particles' ids apart from the parent's other children's
}

func (p *particle) newLitter() (*litter, bool) {
	s := p.node.def.spawner
	target, origin := p.c.target(p.node), s.origin(p.node)
	if target == nil {
		var ids []string
		for _, other := range p.c.systems {
			ids = append(ids, other.node.id)
		}
		name := s.system.At(p)
		cause := fmt.Sprintf("there is no system %q%s", name, suggestion(name, ids))
		if name == "" {
			cause = "no system is named; the effect has " + strings.Join(ids, ", ")
		}
		p.fail(s.system.Input, cause)
	}
	if origin == nil {
		s.emitter.One(p)
	}
	if target == nil || origin == nil || !p.c.spend(p.node, sourceWork) {
		return nil, false
	}
	l := &litter{parent: p, birth: birth{system: target, emitter: origin, scope: p.scope}}
	if s.inherit.Input != nil {
		l.birth.inherited = p.inherited(s.inherit)
	}
	l.key = p.system.claimLitter(combine(p.site, seedOf(l.preview(p, p.b.Int(0)))))
	return l, true
}

// claimLitter returns the key for a system's use of a spawner. An emitter that is linked to two systems gives both
// the same ids, so if they share the spawner too, the later one needs a key of its own.
func (s *system) claimLitter(key uint32) uint32 {
	users := s.c.litters[key]
	if !slices.Contains(users, s) {
		users = append(users, s)
		s.c.litters[key] = users
	}
	own := systemInputs.emitters.linked(s.node)
	for _, earlier := range users[:slices.Index(users, s)] {
		if slices.ContainsFunc(systemInputs.emitters.linked(earlier.node), func(n *node) bool { return slices.Contains(own, n) }) {
			return combine(key, s.node.stream)
		}
	}
	return key
}

func (p *particle) inherited(in textInput) (names []string) {
	for _, name := range strings.FieldsFunc(in.At(p), func(r rune) bool { return r == ',' || r == ' ' }) {
		if cause := checkAttributeName(name); cause != "" {
			p.fail(in.Input, cause)
		} else if p.system.find(name) == nil {
			p.fail(in.Input, fmt.Sprintf("the parent has no attribute %q%s", name, suggestion(name, p.knownNames())))
		} else {
			names = append(names, name)
		}
	}
	return names
}

// family is the id from which those of a parent's children follow.
func (l *litter) family(parent *particle) kernel.Long {
	return parent.id.Mix(parent.b.IntParam("family", l.key))
}

// preview returns a child-to-be in the parent's own kernel, for reading the emitter's timing and batch.
func (l *litter) preview(parent *particle, ordinal kernel.Int) *particle {
	b := l.birth
	b.parent, b.phase, b.ordinal, b.member = parent, parent.phase, ordinal, parent.b.Int(0)
	b.id = l.family(parent).Add(ordinal)
	child := b.begin(parent.stage)
	child.active = parent.active
	return child
}

// request asks for so many particles from each active parent. describe runs in the children's kernel, and
// fills in the birth from a copy of the parent.
func (l *litter) request(count kernel.Float, describe func(b *birth, carried *handover)) {
	p, st := l.parent, l.parent.c.newStage()
	carried := &handover{prefix: "@carried.", to: st.b}
	born := l.birth
	born.parent = p.carriedBy(carried, st)
	describe(&born, carried)
	child := p.c.addSource(born.complete(st))

	spawn := plan.Spawn{Source: len(p.c.sources) - 1, Count: "@spawn." + strconv.Itoa(len(p.spawns))}
	child.carried = carried.send(st.b.Finish(nil), spawn.Count)
	for _, port := range child.carried {
		spawn.Carried = append(spawn.Carried, spawn.Count+port)
	}
	const most = sim.MaxRequest &^ 63 // the nearest float32 below
	p.b.Store(spawn.Count, p.active.AndNot(p.isTip()).Keep(count.AtLeast(0).AtMost(most)).ToInt())
	p.spawns = append(p.spawns, spawn)
}

// carriedBy returns the particle as another kernel sees it. Only what is read there is handed over.
func (p *particle) carriedBy(h *handover, st *stage) *particle {
	m := &moment{
		system: p.system, phase: h.float(p.phase), ageSteps: h.float(p.ageSteps),
		id: kernel.Long{Low: h.integer(p.id.Low), High: h.integer(p.id.High)},
		fetch: func(name string) (value, bool) {
			if v, ok := p.attribute(name); ok {
				return v.each(h.float), true
			}
			return nil, false
		},
	}
	return &particle{stage: st, moment: m, node: p.system.node, active: st.b.Bool(true)}
}

var _ = declare("action.spawn", "Spawn", "Fires one emission of an emitter, placed relative to the particle, at the event's exact time. "+
	"The emitter's `batch` says how many particles; its rate and bursts are not used.", func(n *definition) {
	n.fires("What is emitted.")
	n.acts(func(p *particle) {
		l, ok := p.newLitter()
		if !ok {
			return
		}
		if emitterInputs.burst.of(l.birth.emitter).Number > 1 && !p.c.driven[l.birth.emitter] {
			p.c.warn(l.birth.emitter, emitterInputs.burst.Name, 0, "a spawn fires one emission, whatever this is; set batch for more particles")
		}
		ordinal := p.b.Int(0)
		if !p.once {
			fired := p.counter("fired")
			ordinal = fired.get(p)
			fired.add(p, p.b.Int(1))
		}
		l.request(emissionSize(l.preview(p, ordinal)), func(b *birth, carried *handover) {
			b.phase, b.ordinal, b.member = b.parent.phase, carried.integer(ordinal), carried.to.LoadInt(sim.PortIndex)
			b.id = l.family(b.parent).Add(b.ordinal).Mix(carried.to.Int(0)).Add(b.member)
		})
	})
})

// spawnAtBirth runs an emitter's spawning initializers. They are an event at age 0, since a birth may yet be
// called off or dropped at a limit while its other initializers run.
func spawnAtBirth(emitter *node) *behavior {
	spawns := func(n *node) bool { return n.def.spawner != nil }
	if !slices.ContainsFunc(emitterInputs.initializers.linked(emitter), spawns) {
		return nil
	}
	return &behavior{trigger: func(p *particle) trigger {
		return p.atAge(p.b.Const(0)).once(p, func(p *particle) { p.runSome(emitterInputs.initializers, spawns) })
	}}
}
