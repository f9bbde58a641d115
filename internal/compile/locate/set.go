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
	b := setBuilder{&Set{prewarm: c.Program.Prewarm, fps: doc.FPS}, group, map[useKey]bool{}, map[*resolve.Node]bool{}}
	for _, s := range c.Systems {
		b.system(s)
	}
	for _, id := range slices.Sorted(maps.Keys(root.Resolved)) {
		if n := root.Resolved[id]; n != nil && !b.used[n] {
			b.place(c.NewSystem(n), n, false, !n.Type.Scene)
		}
	}
	return b.Set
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

func (b setBuilder) system(s *lower.System) {
	b.place(s, s.Node, false, true)
	for _, emitter := range lower.SystemInputs.Emitters.Linked(s.Node) {
		b.place(s, emitter, true, false)
	}
	for _, origin := range s.Origins {
		b.used[origin] = true // one that particles fire is wherever they are
	}
	for _, use := range s.Behaviors() {
		if use.Accelerate != nil || use.Flow != nil {
			node, system := b.visibleNode(use.Node).OwnID(), b.visibleNode(s.Node).OwnID()
			b.Fields = append(b.Fields, &Field{Node: node, System: system, system: s, force: use})
		}
		if lower.CodeOf(use.Node).Behavior == nil {
			continue
		}
		b.place(s, use.Node, s.Local(), false)
		for _, in := range use.Node.Type.Inputs {
			if in.Kind == schema.Shape {
				for _, shape := range (lower.PartInput{Socket: lower.Socket{Input: in}}).Linked(use.Node) {
					b.place(s, shape, s.Local(), false)
				}
			}
		}
	}
}

// place adds a node's gizmo, once for each frame that it is used in. A node that is in the system's frame moves with it.
func (b setBuilder) place(s *lower.System, n *resolve.Node, inSystemFrame, quiet bool) {
	key := useKey{Node: n}
	b.used[n] = true
	if inSystemFrame {
		key.Frame = s
	}
	if inputs, ok := declaredGizmo(lower.CodeOf(n)); ok && !b.placed[key] && b.visibleNode(n) != nil {
		b.placed[key] = true
		b.Gizmos = append(b.Gizmos, newGizmo(inputs, s.SampleParticle(n), b.visibleNode(n), inSystemFrame, quiet))
	}
}

// visibleNode returns the node that represents n in the graph being edited: n itself, or a group node around it, or else nil.
func (b setBuilder) visibleNode(n *resolve.Node) *resolve.Node {
	for ; n.Space.Owner != nil; n = n.Space.Owner {
		owner := n.Space.Owner
		if b.group != "" && owner.Space.Doc == owner.Space.Graph.Doc && owner.AsWritten(schema.OfInput).Text == b.group {
			return n
		}
	}
	if b.group != "" {
		return nil
	}
	return n
}

// useKey tells apart the uses of a node in the viewport: one for each frame that it is in.
type useKey struct {
	Node  *resolve.Node
	Frame *lower.System
}
