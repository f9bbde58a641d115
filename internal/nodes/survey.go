package nodes

import (
	"maps"
	"slices"
	"strings"

	"mote/internal/effect"
	"mote/internal/kernel"
	"mote/internal/sim"
)

// Survey is where a document's nodes stand in the world, and the fields of its forces.
// It is for one goroutine.
type Survey struct {
	Sites  []*Site
	Fields []*Field

	prewarm int
	fps     float64
}

// NewSurvey compiles what an editor needs to show nodes in space. It reports no problems, as Compile does that.
// The graph being edited is the inside of a group, or for "" the document's own.
func NewSurvey(doc *effect.Document, group string, options Options) *Survey {
	c := newCompiler(doc, options)
	root := c.root()
	root.resolveAll()
	c.findSystems()
	v := surveyor{&Survey{prewarm: c.effect.Prewarm, fps: doc.FPS}, group, map[guideKey]bool{}, map[*node]bool{}}
	for _, s := range c.systems {
		v.system(s)
	}
	for _, id := range slices.Sorted(maps.Keys(root.resolved)) {
		if n := root.resolved[id]; n != nil && !v.used[n] {
			nowhere := &system{attributeSet: newAttributeSet(), c: c, node: n, reading: map[string]bool{}}
			v.place(nowhere, n, false, n.def.scene == nil)
		}
	}
	return v.Survey
}

// Clock returns the simulation's clock at a time of the timeline.
func (s *Survey) Clock(frame int, phase float64) sim.Clock {
	return sim.Clock{Step: frame + s.prewarm, End: phase, FPS: s.fps}
}

type surveyor struct {
	*Survey
	group  string
	placed map[guideKey]bool
	used   map[*node]bool
}

func (v surveyor) system(s *system) {
	v.place(s, s.node, false, true)
	for _, emitter := range systemInputs.emitters.linked(s.node) {
		v.place(s, emitter, true, false)
	}
	for _, origin := range s.origins {
		v.used[origin] = true // one that particles fire is wherever they are
	}
	for _, pl := range s.behaviors() {
		if pl.accelerate != nil || pl.flow != nil {
			v.Fields = append(v.Fields, &Field{Node: v.standIn(pl.node).ownID(), System: v.standIn(s.node).ownID(), system: s, force: pl})
		}
		if pl.node.def.behavior == nil {
			continue
		}
		v.place(s, pl.node, s.local(), false)
		for _, in := range pl.node.def.Inputs {
			if in.Kind == Shape {
				for _, shape := range (partInput{socket{in}}).linked(pl.node) {
					v.place(s, shape, s.local(), false)
				}
			}
		}
	}
}

// place adds a node's site, once for each frame that it is used in. A carried node moves with the system.
func (v surveyor) place(s *system, n *node, carried, quiet bool) {
	key := guideKey{node: n}
	if v.used[n] = true; carried {
		key.frame = s
	}
	if r, ok := rigOf(n.def); ok && !v.placed[key] && v.standIn(n) != nil {
		v.placed[key] = true
		v.Sites = append(v.Sites, r.site(s.specimen(n), v.standIn(n), carried, quiet))
	}
}

// specimen is a particle to read inputs with: the first that a node, or else the system's first emitter, would make.
// It has the node in hand.
func (s *system) specimen(n *node) *particle {
	emitter := n
	if n.def.emitter == nil {
		i := slices.IndexFunc(s.origins, func(origin *node) bool { return origin.def.emitter != nil })
		if i < 0 {
			p := s.newParticle(sim.PortEnd)
			p.ageSteps, p.fetch = p.b.Const(0), func(name string) (value, bool) {
				if a := s.find(name); a != nil {
					return a.initial(p.b), true
				}
				return nil, false
			}
			return p.entering(n)
		}
		emitter = s.origins[i]
	}
	st := s.c.newStage()
	zero := st.b.Int(0)
	first := birth{system: s, emitter: emitter, phase: st.b.Load(sim.PortEnd), id: kernel.Long{Low: zero, High: zero}, ordinal: zero, member: zero}
	return first.begin(st).entering(n)
}

// standIn returns the node of the graph being surveyed that a node is, or is within, or nil.
func (v surveyor) standIn(n *node) *node {
	for ; n.space.owner != nil; n = n.space.owner {
		if owner := n.space.owner; v.group != "" && owner.space.doc == owner.space.c.doc && owner.asWritten(ofInput).Text == v.group {
			return n
		}
	}
	if v.group != "" {
		return nil
	}
	return n
}

// ownID is a node's id in its own graph, or "" for nil.
func (n *node) ownID() string {
	if n == nil {
		return ""
	}
	return strings.TrimPrefix(n.id, n.space.prefix)
}

func (n *node) asWritten(input string) effect.Value { return n.space.written[n.ownID()].Inputs[input] }
