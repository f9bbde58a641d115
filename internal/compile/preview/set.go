// Package preview finds the values of a graph that depend on the surface, and paints small pictures of them for the editor.
// It runs the same node code as the renderers do, on the CPU.
package preview

import (
	"maps"
	"math"
	"slices"

	"mote/internal/compile/layer"
	"mote/internal/compile/lower"
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/program"
	"mote/internal/sim"
)

// Set is the values of one graph that depend on the surface.
type Set struct {
	Nodes     map[string]Outputs // by id; only the nodes that have such an output
	Arguments Outputs            // within a group, those of its inputs
	// Faulty has the nodes that are at fault, or are fed by one that is. What they give means nothing.
	Faulty map[string]bool

	prewarm int
	fps     float64
}

// Outputs are values by the names of their sockets.
type Outputs map[string]*Value

// Source is the graph that a Set is made from.
type Source struct {
	Doc      *effect.Document
	Settings resolve.Settings
	Path     []string // the group nodes through which the graph is reached, the outermost first
	// Program, which may be nil or a little out of date, tells of the attributes that only events set.
	Program *program.Program
}

// NewSet works out every value of a graph, linked or not. It reports no problems, as Compile does that.
func NewSet(library schema.Library, source Source) *Set {
	c := lower.NewCompiler(resolve.NewGraph(library, source.Doc, source.Settings, nil), lower.Options{})
	space := c.Root()
	space.ResolveAll()
	c.FindSystems()
	set := &Set{Nodes: map[string]Outputs{}, Faulty: map[string]bool{}, prewarm: c.Program.Prewarm, fps: source.Doc.FPS}
	for _, id := range source.Path {
		space = space.Resolved[id].Inside()
		if space == nil {
			return set
		}
	}
	r := newReader(c, source.Program)
	r.findCoordinates(space)
	for _, id := range slices.Sorted(maps.Keys(space.Resolved)) {
		if outputs := r.outputs(space.Resolved[id]); len(outputs) > 0 {
			set.Nodes[id] = outputs
		}
	}
	set.Arguments = r.arguments(space.Owner)
	faults := newFaults(c.Problems)
	for id, n := range space.Resolved {
		if n == nil || faults.reach(n) {
			set.Faulty[id] = true
		}
	}
	return set
}

// Clock returns the simulation's clock at a time of the timeline.
func (s *Set) Clock(frame int, phase float64) sim.Clock {
	return sim.Clock{Step: frame + s.prewarm, End: phase, FPS: s.fps}
}

// A value is read as if through this input of a renderer.
var (
	probeInput = &schema.Input{Name: "preview", Kind: schema.Any, Min: math.Inf(-1), Max: math.Inf(1), OnSurface: true}
	probeType  = &schema.Type{Inputs: []*schema.Input{probeInput}}
)

// reader reads each node's outputs for a sample particle of the system that the node feeds.
type reader struct {
	fed         map[*resolve.Node]*lower.Particle // as each node's first user sees it
	unlinked    *lower.Particle                   // for a node that feeds no system yet
	coordinates map[resolve.Link]bool             // the outputs that say where a texture is read
	asked       bool                              // something has read the surface
}

func newReader(c *lower.Compiler, compiled *program.Program) *reader {
	r := &reader{fed: map[*resolve.Node]*lower.Particle{}, coordinates: map[resolve.Link]bool{}}
	systems := c.Systems
	if len(systems) == 0 {
		systems = append(systems, c.NewSystem(&resolve.Node{Type: lower.SystemInputs.Base.Declared(), Space: c.Root()}))
	}
	for _, s := range systems {
		declareAttributes(s, compiled)
		p := sampleParticle(s)
		p.Surface = r.surface
		for _, renderer := range lower.SystemInputs.Renderers.Linked(s.Node) {
			r.follow(p, renderer)
		}
		if r.unlinked == nil {
			r.unlinked = p
		}
	}
	return r
}

func (r *reader) findCoordinates(space *resolve.Namespace) {
	for _, n := range space.Resolved {
		if n == nil {
			continue
		}
		for in, bound := range n.Inputs {
			if in.Wraps && in.Kind == schema.Vector && len(bound.Links) > 0 {
				r.coordinates[bound.Links[0]] = true
			}
		}
	}
}

// follow notes a node and all that feed it, so that they see the attributes of the nodes on their way to the renderer.
func (r *reader) follow(p *lower.Particle, n *resolve.Node) {
	if r.fed[n] != nil {
		return
	}
	r.fed[n] = p
	p = p.Entering(n)
	for _, from := range sources(n) {
		r.follow(p, from)
	}
}

// sources lists the nodes that are linked to one, in a fixed order.
func sources(n *resolve.Node) (all []*resolve.Node) {
	for _, bindings := range [][]*resolve.Binding{slices.Collect(maps.Values(n.Inputs)), slices.Collect(maps.Values(n.Attributes))} {
		for _, bound := range bindings {
			for _, l := range bound.Links {
				all = append(all, l.Node)
			}
		}
	}
	slices.SortFunc(all, resolve.ByIdentity)
	return all
}

func (r *reader) outputs(n *resolve.Node) Outputs {
	if n == nil {
		return nil
	}
	outputs := Outputs{}
	for i, output := range n.Type.Outputs {
		if v := r.read(n, n.Output(i)); v != nil {
			outputs[output.Name] = v
		}
	}
	return outputs
}

func (r *reader) arguments(group *resolve.Node) Outputs {
	if group == nil {
		return nil
	}
	arguments := Outputs{}
	for _, in := range group.Type.Inputs {
		if v := r.read(group, group.Inputs[in]); v != nil {
			arguments[in.Name] = v
		}
	}
	return arguments
}

// read returns what a binding of a node gives, or nil if that is the same all over the surface.
func (r *reader) read(n *resolve.Node, bound *resolve.Binding) *Value {
	if bound == nil || len(bound.Links) != 1 || !bound.Links[0].Kind().IsValue() {
		return nil
	}
	from := bound.Links[0].Node
	if lower.CodeOf(from).Value == nil && from.Passes == nil {
		return nil // an instance of nothing
	}
	r.follow(r.unlinked, from)
	probe := &resolve.Node{ID: n.ID, Type: probeType, Space: n.Space, Inputs: map[*schema.Input]*resolve.Binding{probeInput: bound}}
	words := lower.AnyInput{Socket: lower.Socket{Input: probeInput}}.At(r.fed[from].Entering(probe))
	if !r.asked || !layer.OnSurface(words...) {
		return nil
	}
	return &Value{words: words, repeats: bound.Links[0].Kind() == schema.Vector || r.coordinates[bound.Links[0]]}
}
