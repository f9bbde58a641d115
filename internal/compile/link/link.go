// Package link is the compiler's last phase. It joins families of systems, which are compiled apart, into one program.
package link

import (
	"slices"

	"mote/internal/effect"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/program"
	"mote/internal/sim/plan"
)

// Family is the compiled code of systems that spawn into each other, and into no others. Its indices count within
// it, so it is the same wherever it stands in an effect. It is not changed once it is finished.
type Family struct {
	Plan    plan.Plan
	Reports []program.Report
	Layers  []Layer
	Guides  []Guide
	// Parameters holds the effect's parameters that its nodes looked for, with nil for a name that was not found.
	Parameters map[string]*effect.Parameter
	Work       int // what compiling it took of the budget
}

// NewFamily returns an empty one.
func NewFamily() *Family { return &Family{Parameters: map[string]*effect.Parameter{}} }

// Layer is a renderer's code for one system, with the ids of both.
type Layer struct {
	look.Layer
	Renderer, System string
}

// Guide is a shape's outline.
type Guide struct {
	look.Guide
	Name [2]string // the shape's id, and that of the local system in whose frame it is
}

// The parameters of a layer's kernel that Finish fills in.
const (
	LayerParam = "#layer"
	BatchParam = "#batch"
)

// Linker joins families into a program.
type Linker struct {
	program  *program.Program
	families int
	layers   []Layer
	guides   map[[2]string]bool
}

// New starts on a program that is to have so many types.
func New(p *program.Program, types int) *Linker {
	p.Plan.Types = make([]*plan.Type, types)
	p.Reports = make([]program.Report, types)
	return &Linker{program: p, guides: map[[2]string]bool{}}
}

// Add joins a family, given the index in the program of each of its types.
func (l *Linker) Add(f *Family, indices []int) {
	whole := l.program.Plan
	firstSource := len(whole.Sources)
	for i, t := range f.Plan.Types {
		moved := t.Relocated(firstSource)
		moved.Family = l.families
		whole.Types[indices[i]] = moved
		l.program.Reports[indices[i]] = f.Reports[i]
	}
	l.families++
	for _, source := range f.Plan.Sources {
		source.Type = indices[source.Type]
		whole.Sources = append(whole.Sources, source)
	}
	whole.Schedules = appendRelocated(whole.Schedules, f.Plan.Schedules, firstSource)
	whole.Triggered = appendRelocated(whole.Triggered, f.Plan.Triggered, firstSource)
	for _, guide := range f.Guides {
		if !l.guides[guide.Name] {
			l.guides[guide.Name] = true
			l.program.Look.Guides = append(l.program.Look.Guides, guide.Guide)
		}
	}
	for _, layer := range f.Layers {
		layer.Type = indices[layer.Type]
		l.layers = append(l.layers, layer)
	}
}

func appendRelocated(to, schedules []*plan.Schedule, firstSource int) []*plan.Schedule {
	for _, schedule := range schedules {
		moved := *schedule
		moved.Source += firstSource
		to = append(to, &moved)
	}
	return to
}

// Finish numbers the layers in the order of their systems. If there are too many, it returns the type of the first that
// does not fit.
func (l *Linker) Finish() (culprit int, ok bool) {
	slices.SortStableFunc(l.layers, func(a, b Layer) int { return a.Type - b.Type })
	if len(l.layers) > look.MostLayers {
		return l.layers[look.MostLayers].Type, false
	}
	batches, owners := map[string]int{}, recordOwners(l.layers)
	for i, layer := range l.layers {
		// Systems that share a node share its batch, which is how their metaballs merge.
		if batches[layer.Renderer] == 0 || layer.Material.Kind != look.Metaball {
			batches[layer.Renderer] = owners[i] + 1
		}
		layer.Kernel = layer.Kernel.With(
			kernel.Param{Key: LayerParam, Bits: uint32(owners[i])},
			kernel.Param{Key: BatchParam, Bits: uint32(batches[layer.Renderer])},
		)
		l.program.Look.Layers = append(l.program.Look.Layers, layer.Layer)
	}
	return 0, true
}

// recordOwners gives, for each layer, the one whose material draws its records. That is itself, except that the heads
// of trails are drawn with the strands that they lead.
func recordOwners(layers []Layer) []int {
	strands, owners := map[[2]string]int{}, make([]int, len(layers))
	for i, layer := range layers {
		owners[i] = i
		if !layer.Head {
			strands[[2]string{layer.System, layer.Renderer}] = i
		}
	}
	for i, layer := range layers {
		if layer.Head {
			owners[i] = strands[[2]string{layer.System, layer.Renderer}]
		}
	}
	return owners
}
