package locate

import (
	"maps"
	"slices"

	"mote/internal/compile/lower"
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/sim"
)

// Set is where a document's nodes stand in the world, and the fields of its forces.
// It is for one goroutine.
type Set struct {
	Gizmos []*Gizmo
	Fields []*Field

	prewarm int
	fps     float64
}

// NewSet compiles what an editor needs to show nodes in space. It reports no problems, as Compile does that.
// The graph being edited is the inside of a group, or for "" the document's own.
func NewSet(library schema.Library, doc *effect.Document, group string, settings resolve.Settings) *Set {
	c := lower.NewCompiler(resolve.NewGraph(library, doc, settings, nil), lower.Options{})
	root := c.Root()
	root.ResolveAll()
	c.FindSystems()
	v := setBuilder{&Set{prewarm: c.Program.Prewarm, fps: doc.FPS}, group, map[useKey]bool{}, map[*resolve.Node]bool{}}
	for _, s := range c.Systems {
		v.system(s)
	}
	for _, id := range slices.Sorted(maps.Keys(root.Resolved)) {
		if n := root.Resolved[id]; n != nil && !v.used[n] {
			v.place(c.NewSystem(n), n, false, !n.Type.Scene)
		}
	}
	return v.Set
}

// Clock returns the simulation's clock at a time of the timeline.
func (s *Set) Clock(frame int, phase float64) sim.Clock {
	return sim.Clock{Step: frame + s.prewarm, End: phase, FPS: s.fps}
}

type setBuilder struct {
	*Set
	group  string
	placed map[useKey]bool
	used   map[*resolve.Node]bool
}

func (v setBuilder) system(s *lower.System) {
	v.place(s, s.Node, false, true)
	for _, emitter := range lower.SystemInputs.Emitters.Linked(s.Node) {
		v.place(s, emitter, true, false)
	}
	for _, origin := range s.Origins {
		v.used[origin] = true // one that particles fire is wherever they are
	}
	for _, pl := range s.Behaviors() {
		if pl.Accelerate != nil || pl.Flow != nil {
			v.Fields = append(v.Fields, &Field{Node: v.standIn(pl.Node).OwnID(), System: v.standIn(s.Node).OwnID(), system: s, force: pl})
		}
		if lower.CodeOf(pl.Node).Behavior == nil {
			continue
		}
		v.place(s, pl.Node, s.Local(), false)
		for _, in := range pl.Node.Type.Inputs {
			if in.Kind == schema.Shape {
				for _, shape := range (lower.PartInput{Socket: lower.Socket{Input: in}}).Linked(pl.Node) {
					v.place(s, shape, s.Local(), false)
				}
			}
		}
	}
}

// place adds a node's site, once for each frame that it is used in. A carried node moves with the system.
func (v setBuilder) place(s *lower.System, n *resolve.Node, carried, quiet bool) {
	key := useKey{Node: n}
	if v.used[n] = true; carried {
		key.Frame = s
	}
	if r, ok := rigOf(lower.CodeOf(n)); ok && !v.placed[key] && v.standIn(n) != nil {
		v.placed[key] = true
		v.Gizmos = append(v.Gizmos, newGizmo(r, s.SampleParticle(n), v.standIn(n), carried, quiet))
	}
}

// standIn returns the node of the graph being surveyed that a node is, or is within, or nil.
func (v setBuilder) standIn(n *resolve.Node) *resolve.Node {
	for ; n.Space.Owner != nil; n = n.Space.Owner {
		if owner := n.Space.Owner; v.group != "" && owner.Space.Doc == owner.Space.Graph.Doc && owner.AsWritten(schema.OfInput).Text == v.group {
			return n
		}
	}
	if v.group != "" {
		return nil
	}
	return n
}

// useKey tells apart the uses of a node in the viewport: one for each frame that it is in.
type useKey struct {
	Node  *resolve.Node
	Frame *lower.System
}
