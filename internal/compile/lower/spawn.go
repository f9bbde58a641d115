package lower

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mote/internal/compile/budget"
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/effect"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// Spawner is the inputs of a node that makes particles in some system.
type Spawner struct {
	system  TextInput
	emitter PartInput // unset for a trace, which is its own emitter
	inherit TextInput
}

// SpawnsInto declares the input that names the system which a node's particles join.
func (n *Definition) SpawnsInto() *Spawner {
	system := n.AddInput("system", schema.SystemID, effect.TextOf(""),
		"The id of the system that the new particles join. It may be the parent's own.", nil)
	n.Spawner = &Spawner{system: TextInput{system}}
	return n.Spawner
}

// Fires declares the inputs of a node that runs an emitter from each particle.
func (n *Definition) Fires(help string) {
	s := n.SpawnsInto()
	s.emitter = n.Part("emitter", schema.Emitter, help)
	s.inherit = n.Text("inherit", "",
		"Attributes copied from the parent, separated by commas. The emitter can also read any as `parent.NAME`.",
		schema.Suggesting(schema.ColorAttribute, "color, size"))
}

// origin returns the node whose particles a spawner makes, or nil.
func (s *Spawner) origin(n *resolve.Node) *resolve.Node {
	if s.emitter.Input == nil {
		return n
	}
	if linked := s.emitter.Linked(n); len(linked) > 0 {
		return linked[0]
	}
	return nil
}

// Target returns the system that a spawner names. Within a group, the group's own come first.
func (c *Compiler) Target(n *resolve.Node) *System {
	return c.systemNamed(n.Inputs[CodeOf(n).Spawner.system.Input])
}

func (c *Compiler) systemNamed(bound *resolve.Binding) *System {
	if bound == nil {
		return nil
	}
	for space := bound.Space; space != nil; space = space.Outer {
		if s := c.systemsByID[space.Prefix+bound.Literal.Text]; s != nil {
			return s
		}
	}
	return nil
}

// findOrigins lists each system's emitters: those linked to it, and then those that spawn into it.
func (c *Compiler) findOrigins() {
	for _, s := range c.Systems {
		for _, emitter := range SystemInputs.Emitters.Linked(s.Node) {
			s.addOrigin(emitter)
			c.Driven[emitter] = true
		}
	}
	seen := map[*resolve.Node]bool{}
	var visit func(n *resolve.Node)
	visit = func(n *resolve.Node) {
		if seen[n] {
			return
		}
		seen[n] = true
		if spawner := CodeOf(n).Spawner; spawner != nil && c.Target(n) != nil && spawner.origin(n) != nil {
			c.Target(n).addOrigin(spawner.origin(n))
			c.Spawners = append(c.Spawners, n)
		}
		for _, in := range n.Type.Inputs {
			if in.Kind.IsPart() {
				for _, part := range (PartInput{Socket{in}}).Linked(n) {
					visit(part)
				}
			}
		}
	}
	for _, s := range c.Systems {
		visit(s.Node)
	}
}

// SpawnRequest is what the current spawner is about to ask for.
type SpawnRequest struct {
	Parent *Particle
	Birth  Birth
	key    uint32 // keeps these particles' ids apart from the parent's other children's
}

// NewSpawnRequest begins a request for the current spawner. It returns false after reporting a fault.
func (p *Particle) NewSpawnRequest() (*SpawnRequest, bool) {
	s := CodeOf(p.Node).Spawner
	target, origin := p.Compiler.Target(p.Node), s.origin(p.Node)
	if target == nil {
		var ids []string
		for _, other := range p.Compiler.Systems {
			ids = append(ids, other.Node.ID)
		}
		name := s.system.At(p)
		cause := fmt.Sprintf("there is no system %q%s", name, schema.Suggestion(name, ids))
		if name == "" {
			cause = "no system is named; the effect has " + strings.Join(ids, ", ")
		}
		p.Fail(s.system.Input, cause)
	}
	if origin == nil {
		s.emitter.One(p)
	}
	if target == nil || origin == nil || !p.Compiler.Budget.Spend(p.Node, budget.SpawnWork) {
		return nil, false
	}
	req := &SpawnRequest{Parent: p, Birth: Birth{System: target, Emitter: origin, Scope: p.Scope}}
	if s.inherit.Input != nil {
		req.Birth.Inherited = p.inherited(s.inherit)
	}
	req.key = p.System.claimSpawnKey(kernel.Combine(p.UseKey, seedOf(req.Preview(p, p.B.Int(0)))))
	return req, true
}

// claimSpawnKey returns the key for a system's use of a spawner. An emitter that is linked to two systems gives both
// the same ids, so if they share the spawner too, the later one needs a key of its own.
func (s *System) claimSpawnKey(key uint32) uint32 {
	users := s.Compiler.spawnKeys[key]
	if !slices.Contains(users, s) {
		users = append(users, s)
		s.Compiler.spawnKeys[key] = users
	}
	own := SystemInputs.Emitters.Linked(s.Node)
	shared := func(n *resolve.Node) bool { return slices.Contains(own, n) }
	for _, earlier := range users[:slices.Index(users, s)] {
		if slices.ContainsFunc(SystemInputs.Emitters.Linked(earlier.Node), shared) {
			return kernel.Combine(key, s.Node.Stream)
		}
	}
	return key
}

func (p *Particle) inherited(in TextInput) (names []string) {
	for _, name := range strings.FieldsFunc(in.At(p), func(r rune) bool { return r == ',' || r == ' ' }) {
		if cause := schema.CheckAttributeName(name); cause != "" {
			p.Fail(in.Input, cause)
		} else if p.System.Find(name) == nil {
			p.Fail(in.Input, fmt.Sprintf("the parent has no attribute %q%s", name, schema.Suggestion(name, p.Names().knownNames())))
		} else {
			names = append(names, name)
		}
	}
	return names
}

// BaseID is the id from which those of a parent's children count up.
func (req *SpawnRequest) BaseID(parent *Particle) kernel.Long {
	return parent.ID.Mix(parent.B.IntParam("family", req.key))
}

// Preview returns a child-to-be in the parent's own kernel, for reading the emitter's timing and batch.
func (req *SpawnRequest) Preview(parent *Particle, ordinal kernel.Int) *Particle {
	b := req.Birth
	b.Parent, b.Phase, b.Ordinal, b.Member = parent, parent.Phase, ordinal, parent.B.Int(0)
	b.ID = req.BaseID(parent).Add(ordinal)
	child := b.Begun()
	child.Active = parent.Active
	return child
}

// Begun returns a spawned particle in its parent's kernel, with its attributes worked out only as they are read.
func (birth Birth) Begun() *Particle { return birth.begin(birth.Parent.kernelContext) }

// Imagined returns a spawned particle in its parent's kernel, as it would be drawn if it were born. Nothing is written.
func (birth Birth) Imagined() *Particle {
	p := birth.complete(birth.Parent.kernelContext)
	p.Node, p.Scope, p.DryRun = birth.System.Node, nil, true
	p.modify(birth.System.Behaviors())
	return p
}

// Request asks for so many particles from each active parent. describe runs in the children's kernel, and
// fills in the birth from a copy of the parent.
func (req *SpawnRequest) Request(count kernel.Float, describe func(b *Birth, h *kernel.Handover)) {
	p, kc := req.Parent, req.Parent.Compiler.newKernelContext()
	h := kernel.NewHandover("@carried.", kc.B)
	born := req.Birth
	born.Parent = p.handedOver(h, kc)
	describe(&born, h)
	child := p.Compiler.addBirthKernel(born.complete(kc))

	spawn := plan.Spawn{Source: len(p.Compiler.birthKernels) - 1, Count: "@spawn." + strconv.Itoa(len(p.spawns))}
	child.carried = h.Send(kc.B.Finish(nil), spawn.Count)
	for _, port := range child.carried {
		spawn.Carried = append(spawn.Carried, spawn.Count+port)
	}
	const most = sim.MaxRequest &^ 63 // the nearest float32 below
	p.B.Store(spawn.Count, p.Active.AndNot(p.Strand().IsTip()).Keep(count.AtLeast(0).AtMost(most)).ToInt())
	p.spawns = append(p.spawns, spawn)
}

// handedOver returns the particle as another kernel sees it. Only what is read there is handed over.
func (p *Particle) handedOver(h *kernel.Handover, kc *kernelContext) *Particle {
	m := &moment{
		System: p.System, Phase: h.Float(p.Phase), ageSteps: h.Float(p.ageSteps),
		ID: kernel.Long{Low: h.Integer(p.ID.Low), High: h.Integer(p.ID.High)},
		fetch: func(name string) (wire.Value, bool) {
			if v, ok := p.Attribute(name); ok {
				return v.Each(h.Float), true
			}
			return nil, false
		},
	}
	return &Particle{kernelContext: kc, moment: m, Node: p.System.Node, Active: kc.B.Bool(true)}
}

func waitsForBirth(n *resolve.Node) bool { return CodeOf(n).Spawner != nil || CodeOf(n).Notifies }

// spawnAtBirth runs an emitter's initializers that spawn or notify. They are an event at age 0, since a birth may yet be
// cancelled or dropped at a limit while its other initializers run.
func spawnAtBirth(emitter *resolve.Node) *Behavior {
	if !slices.ContainsFunc(EmitterInputs.initializers.Linked(emitter), waitsForBirth) {
		return nil
	}
	return &Behavior{Trigger: func(p *Particle) Trigger {
		return p.AtAge(p.B.Const(0)).Once(p, func(p *Particle) { p.runSome(EmitterInputs.initializers, waitsForBirth) })
	}}
}
