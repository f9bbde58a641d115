package nodes

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"sort"

	"mote/internal/effect"
	"mote/internal/kernel"
	"mote/internal/sim"
)

// KeyframesType is the node that animates an input.
const KeyframesType = "value.keyframes"

var _ = declare(KeyframesType, "Keyframes", "A number, vector or colour that follows keys on the timeline.", func(n *definition) {
	keys := n.input("keys", Keys, effect.ListOf(effect.NumbersOf(0, 0), effect.NumbersOf(1, 1)),
		"`[[time, value], …]`, in any order. The first and last values hold beyond the ends.", nil)
	interpolation := n.choice("interpolation", "How it runs between keys. Smooth never overshoots. True and false always step.", effect.Interpolations...)
	n.gives(Any, func(p *particle) value {
		return readKeyframes(keys.Literal(p), interpolation.At(p)).at(p, p.node.id+".keys")
	})
})

// A key this many seconds from a frame is on it, so that 0.33333 serves for a third.
const keySlack = 1e-5

// keyframes are sorted keys of one width, with x in seconds of the timeline.
type keyframes struct {
	keys          []key
	interpolation string
	truths        bool // every key is true or false
}

// readKeyframes takes faulty keys, which have been reported, as 0.
func readKeyframes(v effect.Value, interpolation string) keyframes {
	read, err := effect.ReadKeys(v)
	if err != nil {
		read = []effect.Key{{Value: effect.NumberOf(0)}}
	}
	k, width := keyframes{interpolation: cmp.Or(interpolation, effect.Interpolations[0]), truths: true}, 1
	for _, each := range read {
		width, k.truths = max(width, len(each.Value.Items)), k.truths && each.Value.Kind == effect.Bool
	}
	if k.truths {
		k.interpolation = "step"
	}
	for _, each := range read {
		if each.Value.Kind == effect.Bool {
			each.Value = effect.NumberOf(map[bool]float64{true: 1}[each.Value.Bool])
		}
		numbers, _ := colorOf(each.Value)
		k.keys = append(k.keys, key{each.Time, numbers[:width]})
	}
	return k
}

func checkKeyframes(v effect.Value) string {
	keys, err := effect.ReadKeys(v)
	if err != nil {
		return err.Error()
	}
	for _, each := range keys {
		if cause := checkLiteral(attributeInput(""), each.Value); cause != "" {
			return cause
		}
	}
	return ""
}

// keyReading changes how keys are read after a phase, to tell their jumps from other motion. The zero value changes nothing.
type keyReading struct {
	since    kernel.Float
	held     bool // they keep the value that they had then
	jumpless bool // they run on, less their jumps since then
}

// summedJumps returns, for each key, the sum of the jumps up to it. It is nil if no two keys share a time.
func summedJumps(keys []key) []key {
	sums, jumps := slices.Clone(keys), false
	sums[0].value = make([]float64, len(keys[0].value))
	for i := 1; i < len(keys); i++ {
		sums[i].value = slices.Clone(sums[i-1].value)
		if keys[i].x != keys[i-1].x {
			continue
		}
		jumps = true
		for c := range sums[i].value {
			sums[i].value[c] += keys[i].value[c] - keys[i-1].value[c]
		}
	}
	if !jumps {
		return nil
	}
	return sums
}

// at counts in frames, and keeps the phase apart until the key's frame is taken off.
func (k keyframes) at(p *particle, name string) value {
	fps, prewarm := p.c.doc.FPS, p.c.effect.Prewarm
	keys := slices.Clone(k.keys)
	for i := range keys {
		frame := keys[i].x * fps
		if whole := math.Round(frame); math.Abs(frame-whole) <= keySlack*fps {
			frame = whole
		}
		keys[i].x, p.breaks = frame, append(p.breaks, frame+float64(prewarm))
		if k.interpolation == "step" && frame != math.Round(frame) {
			// A birth at the key's own time must not round to just before it.
			keys[i].x -= 2e-7 * min(max(math.Abs(frame), 1), epochSteps)
		}
	}
	table, frame := newKeyTable(keys, k.interpolation, keys[len(keys)-1].x >= epochSteps), p.timelineStep().ToFloat()
	if table.wide {
		frame = wideSteps(p.timelineStep())
	}
	// read follows the keys that hold at one phase to another, and says which they are.
	read := func(held, phase kernel.Float) (v value, key kernel.Float) {
		x := frame.Add(held)
		row := table.find(name, x)
		begun, share := row.start.LessEq(x), frame.Sub(row.start).Add(phase).Mul(row.perX)
		key = begun.Select(row.start, p.b.Const(math.Inf(-1)))
		if p.sloping {
			// Rounding can put the share just below 0, where a clamp would hide the slope.
			return row.at(begun.Keep(share)), key
		}
		return row.at(share.AtLeast(0).AtMost(1)), key
	}
	if p.keys.held || p.keys.jumpless && k.interpolation == "step" {
		v, _ := read(p.keys.since, p.keys.since)
		return v
	}
	if !p.sweeping || p.sloping {
		v, _ := read(p.phase, p.phase)
		if !p.keys.jumpless || summedJumps(keys) == nil {
			return v
		}
		sums := newKeyTable(summedJumps(keys), "step", table.wide)
		sumAt := func(phase kernel.Float) value { return sums.find(name+"#jumps", frame.Add(phase)).at(p.b.Const(0)) }
		less := func(x []kernel.Float) kernel.Float { return x[0].Sub(x[1].Sub(x[2])) }
		return componentwise(less, v, sumAt(p.phase), sumAt(p.keys.since))
	}
	start, end := p.b.Const(0), p.b.Load(sim.PortEnd)
	v, _ := read(start, p.phase)
	first, firstKey := read(start, start)
	last, lastKey := read(end, end)
	return componentwise(func(x []kernel.Float) kernel.Float {
		return firstKey.Equal(lastKey).Select(x[0], x[1].Lerp(x[2], p.phase.DivOr(end, 1)))
	}, v, first, last)
}

// meanAhead averages an input over the stretch that the particle is about to move. It is sampled at the middle,
// or at the middle of each side of a key that falls within the stretch.
func (p *particle) meanAhead(input func(p *particle) kernel.Float) kernel.Float {
	b, reach, known := p.b, p.b.Load(sim.PortReach), len(p.breaks)
	middle := input(p.along(reach.MulConst(0.5)))
	if len(p.breaks) == known {
		return middle
	}
	steps := kernel.Rows{Width: 2, Table: &kernel.Table{}}
	for _, step := range slices.Compact(slices.Sorted(slices.Values(p.breaks[known:]))) {
		steps.Table.Words = append(steps.Table.Words, float32(math.Floor(step)), float32(step-math.Floor(step)))
	}
	step, from, to := b.LoadInt(sim.PortStep).ToFloat(), b.Load(sim.PortStart), sim.PhaseAt(reach)
	last := steps.Find(p.node.id+"#breaks", step)
	cut := last[0].Equal(step).Keep(last[1].Sub(from).DivOr(to.Sub(from), 0).Saturate())
	before, after := input(p.along(reach.Mul(cut).MulConst(0.5))), input(p.along(reach.Mul(cut.AddConst(1)).MulConst(0.5)))
	return cut.Above(0).Select(after.Lerp(before, cut), after)
}

// reached counts the keys at or before a time.
func (k keyframes) reached(seconds float64) int {
	return sort.Search(len(k.keys), func(i int) bool { return k.keys[i].x > seconds+keySlack })
}

func (k keyframes) sample(seconds float64) []float64 {
	i, share := max(k.reached(seconds)-1, 0), 0.0
	if i+1 < len(k.keys) && seconds > k.keys[i].x {
		share = (seconds - k.keys[i].x) / (k.keys[i+1].x - k.keys[i].x)
	}
	result := make([]float64, len(k.keys[i].value))
	for c := range result {
		for _, term := range slices.Backward(segment(k.keys, k.interpolation, i, c)) {
			result[c] = float64(result[c]*share) + term
		}
	}
	return result
}

// ParameterOverTime returns a parameter's value, keyed or not, as a function of the timeline's time.
func ParameterOverTime(parameter effect.Parameter) func(seconds float64) effect.Value {
	if !parameter.IsKeyed() {
		return func(float64) effect.Value { return parameter.Value }
	}
	k := readKeyframes(parameter.Keys, parameter.Interpolation)
	return func(seconds float64) effect.Value {
		switch numbers := k.sample(seconds); {
		case k.truths:
			return effect.BoolOf(numbers[0] != 0)
		case len(numbers) == 1:
			return effect.NumberOf(numbers[0])
		default:
			return effect.NumbersOf(numbers...)
		}
	}
}

// track hashes the keys that have been reached, and those ahead that shape the way to the next.
func (k keyframes) track() track {
	// A component that never changes is folded away, and what is left may round otherwise.
	varies := make([]bool, len(k.keys[0].value))
	for c, first := range k.keys[0].value {
		varies[c] = slices.ContainsFunc(k.keys, func(other key) bool { return other.value[c] != first })
	}
	chain, link := make([]Digest, len(k.keys)), sha256.Sum256(fmt.Append(nil, k.interpolation, varies))
	for i, each := range k.keys {
		link = sha256.Sum256(fmt.Appendf(nil, "%x %v %v", link, each.x, each.value))
		chain[i] = link
	}
	ahead := map[string]int{"linear": 1, "smooth": 2}[k.interpolation]
	return func(seconds float64) Digest {
		reached := k.reached(seconds)
		if reached == 0 {
			return chain[0]
		}
		return chain[min(reached+ahead, len(chain))-1]
	}
}
