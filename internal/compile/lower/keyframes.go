package lower

import (
	"math"
	"slices"

	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
)

// keyReading changes how keys are read after the phase since, so that a jump in them can be told from other motion. The
// zero value changes nothing.
type keyReading struct {
	since    kernel.Float
	held     bool // they keep the value that they had then
	jumpless bool // they run on, less their jumps since then
}

// Keyframes reads keys on the timeline. For precision it counts in frames, and adds the phase only after subtracting the
// key's frame.
func (p *Particle) Keyframes(k schema.Keyframes, name string) wire.Value {
	fps, prewarm := p.Compiler.Doc.FPS, p.Compiler.Program.Prewarm
	keys, steps, stepsAt := slices.Clone(k.Keys), k.Steps(), map[float64]bool{}
	for i := 1; i < len(keys); i++ {
		if schema.InterpolationAfter(keys, k.Interpolation, i-1) == "step" {
			stepsAt[keys[i].X] = true
		}
	}
	for i := range keys {
		frame := keys[i].X * fps
		if whole := math.Round(frame); math.Abs(frame-whole) <= schema.KeySlack*fps {
			frame = whole
		}
		keys[i].X, keys[i].Shape = frame, keys[i].Shape.Scaled(1/fps)
		p.breaks = append(p.breaks, frame+float64(prewarm))
		if (steps || stepsAt[k.Keys[i].X]) && frame != math.Round(frame) {
			// A birth at the key's own time must not round to just before it.
			keys[i].X -= 2e-7 * min(max(math.Abs(frame), 1), wire.EpochSteps)
		}
	}
	table := wire.NewKeyTable(keys, k.Interpolation, keys[len(keys)-1].X >= wire.EpochSteps)
	frame := p.timelineStep().ToFloat()
	if table.Wide {
		frame = wire.WideSteps(p.timelineStep())
	}
	// evaluate finds the segment of the curve that holds at the phase held, and evaluates it at phase. key tells the segment.
	evaluate := func(held, phase kernel.Float) (v wire.Value, key kernel.Float) {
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
	if p.keys.held || p.keys.jumpless && steps {
		v, _ := evaluate(p.keys.since, p.keys.since)
		return v
	}
	if !p.sweeping || p.sloping {
		v, _ := evaluate(p.Phase, p.Phase)
		if !p.keys.jumpless || wire.SummedJumps(keys, k.Interpolation) == nil {
			return v
		}
		sums := wire.NewKeyTable(wire.SummedJumps(keys, k.Interpolation), "step", table.Wide)
		sumAt := func(phase kernel.Float) wire.Value {
			return sums.Find(name+"#jumps", frame.Add(phase)).At(p.B.Const(0))
		}
		less := func(x []kernel.Float) kernel.Float { return x[0].Sub(x[1].Sub(x[2])) }
		return wire.Componentwise(less, v, sumAt(p.Phase), sumAt(p.keys.since))
	}
	start, end := p.B.Const(0), p.B.Load(sim.PortEnd)
	v, _ := evaluate(start, p.Phase)
	first, firstKey := evaluate(start, start)
	last, lastKey := evaluate(end, end)
	return wire.Componentwise(func(x []kernel.Float) kernel.Float {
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
