package instance

import (
	"math"
	"slices"

	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim"
	"mote/internal/sorting"
)

// looks evaluates the layers of a pool's instances.
type looks struct {
	pool     *Pool
	settings []*liveKernel    // by layer
	grades   *liveKernel      // or nil
	standIns []look.Material  // by layer
	single   *sim.Description // Pool.reading for one instance
	columns  []int            // the live values that layers read
	measured bool             // every instance's bounds are up to date

	settingColumns []int // the live values that the settings read

	// These hold while the layers are evaluated.
	slots   []int // of the chosen instances
	layer   *look.Layer
	scratch []look.Record
	claims  []claim         // by slot
	content *look.Content   // nil if only bounds are wanted
	sorter  *sorting.Sorter // or nil
}

func (l *looks) prepare(p *Pool) {
	l.pool = p
	for _, layer := range p.Program.Look.Layers {
		l.settings = append(l.settings, p.newLiveKernel(layer.Settings))
		l.columns, l.settingColumns = p.addColumns(l.columns, layer.Kernel), p.addColumns(l.settingColumns, layer.Settings)
		layer.Material.OnlyAdds = layer.OnlyAdds()
		l.standIns = append(l.standIns, l.settings[len(l.settings)-1].standIn(layer.Material))
	}
	if p.Program.Look.Grades != nil {
		l.grades = p.newLiveKernel(p.Program.Look.Grades)
	}
}

// addColumns adds to a set the live values that a kernel reads.
func (p *Pool) addColumns(columns []int, k *kernel.Kernel) []int {
	for _, port := range k.Inputs {
		if column, live := p.table.Column(port); live && !slices.Contains(columns, column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// liveKernel is one that reads nothing but the clock and an instance's live values.
type liveKernel struct {
	*kernel.Evaluator
	table   *sim.Instances
	columns []int // by input; -1 for one that never changes
	outputs []uint32
}

func (p *Pool) newLiveKernel(k *kernel.Kernel) *liveKernel {
	k = k.Part(outputsOf(k)).Specialise(nil, nil)
	made := &liveKernel{Evaluator: kernel.NewEvaluator(k), table: p.table}
	for i, port := range k.Inputs {
		column, live := p.table.Column(port)
		if !live {
			column, made.Inputs[i] = -1, look.ClockInputs(sim.Clock{End: 1, FPS: p.Program.Plan.FPS})(port)
		}
		made.columns = append(made.columns, column)
	}
	return made
}

func outputsOf(k *kernel.Kernel) (refs []kernel.Ref) {
	for _, out := range k.Outputs {
		refs = append(refs, out.Ref)
	}
	return refs
}

// evaluate takes what is not finite as 0, since one NaN here would spoil the whole picture.
func (k *liveKernel) evaluate(into []float32, slot int) {
	changed := k.outputs == nil
	for i, column := range k.columns {
		if column >= 0 && k.Inputs[i] != k.table.Values[column][slot] {
			k.Inputs[i], changed = k.table.Values[column][slot], true
		}
	}
	if changed {
		k.outputs = k.Run()
	}
	k.copyOutputs(into)
}

func (k *liveKernel) copyOutputs(into []float32) {
	for i, bits := range k.outputs {
		into[i] = math.Float32frombits(bits)
		if !(math.Abs(float64(into[i])) <= math.MaxFloat32) {
			into[i] = 0
		}
	}
}

// standIn gives a material its settings as if every live value were 1, which turns on whatever an instance is likely to.
func (k *liveKernel) standIn(m look.Material) look.Material {
	for i, column := range k.columns {
		if column >= 0 {
			k.Inputs[i] = math.Float32bits(1)
		}
	}
	k.outputs = k.Run()
	k.copyOutputs(m.Settings[:])
	return m
}

// StandIns has a material for each layer, with no particles. The caller must not change them.
func (p *Pool) StandIns() []look.Material { return p.looks.standIns }

// Picture returns the effect's lights and grading, as they are for the instance now.
func (in *Instance) Picture() look.Picture {
	picture := in.pool.Program.Look.Picture
	if grades := in.pool.looks.grades; grades != nil {
		grades.evaluate(picture.Grades[:], in.slot)
	}
	return picture
}

// AppendContent appends the records and materials of the instances that are Drawn, and measures their bounds.
// The pool must have caught up. The sorter, unless it is nil, sifts the records as they are written.
func (p *Pool) AppendContent(c *look.Content, sorter *sorting.Sorter) {
	defer p.contain()
	first, layers := len(c.Materials), len(p.Program.Look.Layers)
	if first+layers > look.MostLayers {
		return
	}
	var before *Instance
	for _, in := range p.Instances {
		if !in.Drawn {
			continue
		}
		if before == nil || !p.looks.setAlike(in.slot, before.slot) {
			p.looks.appendMaterials(c, in, first)
		} else {
			in.firstMaterial = before.firstMaterial
		}
		for i := range layers {
			c.Materials[int(in.firstMaterial)+i].Count += int(p.table.Counts[p.Program.Look.Layers[i].Type][in.slot])
		}
		before = in
	}
	p.looks.evaluate(c, sorter)
}

// setAlike reports whether two slots have the same values for all that the layers' settings read.
func (l *looks) setAlike(a, b int) bool {
	for _, column := range l.settingColumns {
		if words := l.pool.table.Values[column]; words[a] != words[b] {
			return false
		}
	}
	return true
}

// appendMaterials gives an instance its materials. It shares those of the one before, which start at or after first,
// if they are the same or if no more can be told apart.
func (l *looks) appendMaterials(c *look.Content, in *Instance, first int) {
	layers, own := l.pool.Program.Look.Layers, len(c.Materials)
	for i := range layers {
		c.Materials = append(c.Materials, l.standIns[i])
		l.settings[i].evaluate(c.Materials[own+i].Settings[:], in.slot)
	}
	sameSettings := func(a, b look.Material) bool { return a.Settings == b.Settings }
	if earlier := own - len(layers); earlier >= first {
		if len(c.Materials) > look.MostLayers || slices.EqualFunc(c.Materials[earlier:own], c.Materials[own:], sameSettings) {
			c.Materials, own = c.Materials[:own], earlier
		}
	}
	in.firstMaterial = uint32(own)
}

// Bounds returns a box round all that the instance draws, and its origin. The pool must have caught up.
func (in *Instance) Bounds() Box {
	if p := in.pool; !p.looks.measured {
		defer p.contain()
		p.looks.evaluate(nil, nil)
		p.looks.measured = true
	}
	return in.bounds
}

// LastBounds is Bounds as it was last measured, widened to where the instance is now. It costs nothing.
func (in *Instance) LastBounds() Box {
	bounds := in.bounds
	bounds.include(Narrow(in.target.Origin), 0)
	return bounds
}

// evaluate runs the layers for the instances that are Drawn, or with no content for all.
func (l *looks) evaluate(c *look.Content, sorter *sorting.Sorter) {
	p := l.pool
	l.slots, l.claims = l.slots[:0], slices.Grow(l.claims[:0], len(p.chosen))[:len(p.chosen)]
	for _, in := range p.Instances {
		if in.Drawn || c == nil {
			l.slots = append(l.slots, in.slot)
			p.chosen[in.slot] = kernel.True
			l.claims[in.slot].begin(in)
		}
	}
	if len(l.slots) == 0 {
		return
	}
	l.content, l.sorter = c, sorter
	description := l.description()
	defer clear(p.table.Same)
	for i := range p.Program.Look.Layers {
		l.layer = &p.Program.Look.Layers[i]
		for g := range p.groups {
			particles := p.groups[g].containers[l.layer.Type]
			if len(l.slots) == len(p.Instances) && len(p.moves) == 0 {
				p.stepper.Visit(description, particles, l)
			} else {
				p.stepper.VisitChosen(description, particles, p.chosen, l)
			}
		}
	}
	for _, in := range p.Instances {
		if p.chosen[in.slot] != 0 {
			own := &l.claims[in.slot]
			in.bounds.Low, in.bounds.High = own.low, own.high
		}
	}
	l.content, l.sorter = nil, nil
	clear(p.chosen)
}

// description returns what reads the chosen instances, and tells the table which of their values are the same.
func (l *looks) description() *sim.Description {
	table := l.pool.table
	table.Only = l.slots[0]
	if len(l.slots) == 1 {
		return l.single
	}
	for _, column := range l.columns {
		words := table.Values[column]
		table.Same[column] = sameIn(words, l.slots)
	}
	return l.pool.reading
}

func sameIn(words []uint32, slots []int) bool {
	first := words[slots[0]]
	for _, slot := range slots {
		if words[slot] != first {
			return false
		}
	}
	return true
}
