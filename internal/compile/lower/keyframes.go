package lower

import (
	"math"
	"slices"

	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/sim"
)

// keyTable has a row for each key: its x, the inverse of the distance to the next, and a polynomial for each component.
type keyTable struct {
	rows  kernel.Rows
	terms int  // of each polynomial
	wide  bool // x is wide, and a last column has its coarse part
}

// NewKeyTable lays out sorted keys for a kernel to search.
func NewKeyTable(keys []schema.Key, interpolation string, wide bool) keyTable {
	t := keyTable{rows: kernel.Rows{Table: &kernel.Table{}}, terms: len(schema.Segment(keys, interpolation, 0, 0)), wide: wide}
	for i, k := range keys {
		row := []float64{k.X, 0}
		if length := keys[min(i+1, len(keys)-1)].X - k.X; length > 0 {
			row[1] = 1 / length
		}
		for c := range k.Value {
			row = append(row, schema.Segment(keys, interpolation, i, c)...)
		}
		if wide {
			coarse := max(math.Floor(k.X/epochSteps), 0) * epochSteps
			row[0] -= coarse
			row = append(row, coarse)
		}
		t.rows.Width = len(row)
		for _, number := range row {
			t.rows.Table.Words = append(t.rows.Table.Words, float32(number))
		}
	}
	return t
}

// keyRow is the way from one key to the next.
type keyRow struct {
	Start, PerX kernel.Float
	polynomials [][]kernel.Float
}

// Find returns the row of the last key at or before x, or else the first.
func (t keyTable) Find(name string, x kernel.Float) keyRow {
	start := func(cell func(column int) kernel.Float) kernel.Float {
		if t.wide {
			return kernel.Wide(cell(t.rows.Width-1), cell(0))
		}
		return cell(0)
	}
	cells := t.rows.Last(x.Builder(), name, func(cell func(int) kernel.Float) kernel.Mask { return start(cell).LessEq(x) })
	row := keyRow{Start: start(func(column int) kernel.Float { return cells[column] }), PerX: cells[1]}
	if t.wide {
		cells = cells[:len(cells)-1]
	}
	row.polynomials = slices.Collect(slices.Chunk(cells[2:], t.terms))
	return row
}

// At returns the value at a share of the way.
func (r keyRow) At(share kernel.Float) Value {
	result := make(Value, len(r.polynomials))
	for c, polynomial := range r.polynomials {
		result[c] = polynomial[len(polynomial)-1]
		for _, term := range slices.Backward(polynomial[:len(polynomial)-1]) {
			result[c] = result[c].Mul(share).Add(term)
		}
	}
	return result
}

// keyReading changes how keys are read after a phase, to tell their jumps from other motion. The zero value changes nothing.
type keyReading struct {
	since    kernel.Float
	held     bool // they keep the value that they had then
	jumpless bool // they run on, less their jumps since then
}

// summedJumps returns, for each key, the sum of the jumps up to it. It is nil if no two keys share a time.
func summedJumps(keys []schema.Key) []schema.Key {
	sums, jumps := slices.Clone(keys), false
	sums[0].Value = make([]float64, len(keys[0].Value))
	for i := 1; i < len(keys); i++ {
		sums[i].Value = slices.Clone(sums[i-1].Value)
		if keys[i].X != keys[i-1].X {
			continue
		}
		jumps = true
		for c := range sums[i].Value {
			sums[i].Value[c] += keys[i].Value[c] - keys[i-1].Value[c]
		}
	}
	if !jumps {
		return nil
	}
	return sums
}

// At counts in frames, and keeps the phase apart until the key's frame is taken off.
func At(k schema.Keyframes, p *Particle, name string) Value {
	fps, prewarm := p.Compiler.Doc.FPS, p.Compiler.Program.Prewarm
	keys := slices.Clone(k.Keys)
	for i := range keys {
		frame := keys[i].X * fps
		if whole := math.Round(frame); math.Abs(frame-whole) <= schema.KeySlack*fps {
			frame = whole
		}
		keys[i].X, p.breaks = frame, append(p.breaks, frame+float64(prewarm))
		if k.Interpolation == "step" && frame != math.Round(frame) {
			// A birth at the key's own time must not round to just before it.
			keys[i].X -= 2e-7 * min(max(math.Abs(frame), 1), epochSteps)
		}
	}
	table, frame := NewKeyTable(keys, k.Interpolation, keys[len(keys)-1].X >= epochSteps), p.timelineStep().ToFloat()
	if table.wide {
		frame = wideSteps(p.timelineStep())
	}
	// read follows the keys that hold at one phase to another, and says which they are.
	read := func(held, phase kernel.Float) (v Value, key kernel.Float) {
		x := frame.Add(held)
		row := table.Find(name, x)
		begun, share := row.Start.LessEq(x), frame.Sub(row.Start).Add(phase).Mul(row.PerX)
		key = begun.Select(row.Start, p.B.Const(math.Inf(-1)))
		if p.sloping {
			// Rounding can put the share just below 0, where a clamp would hide the slope.
			return row.At(begun.Keep(share)), key
		}
		return row.At(share.AtLeast(0).AtMost(1)), key
	}
	if p.keys.held || p.keys.jumpless && k.Interpolation == "step" {
		v, _ := read(p.keys.since, p.keys.since)
		return v
	}
	if !p.sweeping || p.sloping {
		v, _ := read(p.Phase, p.Phase)
		if !p.keys.jumpless || summedJumps(keys) == nil {
			return v
		}
		sums := NewKeyTable(summedJumps(keys), "step", table.wide)
		sumAt := func(phase kernel.Float) Value { return sums.Find(name+"#jumps", frame.Add(phase)).At(p.B.Const(0)) }
		less := func(x []kernel.Float) kernel.Float { return x[0].Sub(x[1].Sub(x[2])) }
		return Componentwise(less, v, sumAt(p.Phase), sumAt(p.keys.since))
	}
	start, end := p.B.Const(0), p.B.Load(sim.PortEnd)
	v, _ := read(start, p.Phase)
	first, firstKey := read(start, start)
	last, lastKey := read(end, end)
	return Componentwise(func(x []kernel.Float) kernel.Float {
		return firstKey.Equal(lastKey).Select(x[0], x[1].Lerp(x[2], p.Phase.DivOr(end, 1)))
	}, v, first, last)
}

// MeanAhead averages an input over the stretch that the particle is about to move. It is sampled at the middle,
// or at the middle of each side of a key that falls within the stretch.
func (p *Particle) MeanAhead(input func(p *Particle) kernel.Float) kernel.Float {
	b, reach, known := p.B, p.B.Load(sim.PortReach), len(p.breaks)
	middle := input(p.Along(reach.MulConst(0.5)))
	if len(p.breaks) == known {
		return middle
	}
	steps := kernel.Rows{Width: 2, Table: &kernel.Table{}}
	for _, step := range slices.Compact(slices.Sorted(slices.Values(p.breaks[known:]))) {
		steps.Table.Words = append(steps.Table.Words, float32(math.Floor(step)), float32(step-math.Floor(step)))
	}
	step, from, to := b.LoadInt(sim.PortStep).ToFloat(), b.Load(sim.PortStart), sim.PhaseAt(reach)
	last := steps.Find(p.Node.ID+"#breaks", step)
	cut := last[0].Equal(step).Keep(last[1].Sub(from).DivOr(to.Sub(from), 0).Saturate())
	before, after := input(p.Along(reach.Mul(cut).MulConst(0.5))), input(p.Along(reach.Mul(cut.AddConst(1)).MulConst(0.5)))
	return cut.Above(0).Select(after.Lerp(before, cut), after)
}
