package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/kernel"
	"mote/internal/nodes"
	"mote/internal/sim"
	"mote/internal/sim/backend"
	"mote/internal/sim/neighbor"
	"mote/internal/sim/plan"
)

// searchingPlan has a system "crowd" that only stands there, and a system "askers" that notes all results of a search.
func searchingPlan(g neighbor.Grid) *plan.Plan {
	still := &plan.Pass{Kernel: build(func(b *kernel.Builder) {
		sim.Offsets{Move: b.Vec(0, 0, 0), Kick: b.Vec(0, 0, 0), Bend: b.Vec(0, 0, 0), Drag: b.Const(0)}.Store()
	})}
	idle := &plan.Pass{Kernel: build(func(*kernel.Builder) {})}
	askers := &plan.Type{Name: "askers", Integrator: still, Handler: idle}
	askers.Modifier = &plan.Pass{Kernel: build(func(b *kernel.Builder) {
		position, r := b.LoadVec(sim.Position), b.Param("radius", float64(g.Radius))
		args := []kernel.Float{position[0], position[1], position[2], r.Square(), r.Inverse()}
		for _, word := range []kernel.Int{b.LoadInt(sim.PortIDLow), b.LoadInt(sim.PortIDHigh)} {
			args = append(args, word.And(b.Int(0xffff)).ToFloat(), word.ShiftRight(16).ToFloat())
		}
		args = append(args, b.Bool(g.System == askers.Name).Float(), b.Const(0))
		for i, result := range b.Call(neighbor.NewSearch(g), args...) {
			askers.Attributes = append(askers.Attributes, sim.Attribute{Name: fmt.Sprint("result", i)})
			b.Store(askers.Attributes[i].Name, result)
		}
	})}
	return &plan.Plan{FPS: 60, Types: []*plan.Type{{Name: "crowd", Integrator: still, Handler: idle, Modifier: idle}, askers}}
}

// scattered has so many particles of each type, with random ids and some very odd velocities.
func scattered(p *plan.Plan, counts [2]int, coordinate func(r *rand.Rand) float64) *sim.State {
	state, r := sim.NewState(), rand.New(rand.NewPCG(1, 8))
	odd := []float64{math.NaN(), math.Inf(1), -1e30, 20000}
	for i, t := range p.Types {
		layout := sim.NewLayout(t.Attributes)
		state.Containers[t.Name] = sim.NewContainer(layout, counts[i], func(column int) []uint32 {
			words, port := make([]uint32, counts[i]), layout.Ports[column]
			for j := range words {
				switch {
				case port == sim.PortIDLow:
					words[j] = r.Uint32()
				case port == sim.PortIDHigh:
					words[j] = r.Uint32N(3) * 0x7fc00000
				case strings.HasPrefix(port, sim.Position):
					words[j] = math.Float32bits(float32(coordinate(r)))
				case strings.HasPrefix(port, sim.Velocity) && i == 0 && j%97 == 5:
					words[j] = math.Float32bits(float32(odd[r.IntN(len(odd))]))
				case strings.HasPrefix(port, sim.Velocity):
					words[j] = math.Float32bits(float32(r.NormFloat64()))
				}
			}
			return words
		})
	}
	return state
}

func bothEngines(t *testing.T, d *Device, p *plan.Plan) (onGPU, onCPU backend.Engine) {
	t.Helper()
	stepper := sim.NewStepper(1)
	t.Cleanup(stepper.Close)
	onGPU = must(d.NewEngine(p, plan.Pushes{}))
	t.Cleanup(onGPU.Close)
	return onGPU, backend.NewCPU(stepper, p, plan.Pushes{})
}

// rowsOf returns each particle's words, in the order of their ids. All NaNs are made alike.
func rowsOf(engine backend.Engine, system string) [][]uint32 {
	c := must(engine.State()).Containers[system]
	rows := make([][]uint32, c.Count())
	for column := 0; len(rows) > 0 && column < len(c.Layout.Ports); column++ {
		for i, word := range c.AppendColumn(nil, column) {
			if column > 1 && math.IsNaN(float64(math.Float32frombits(word))) {
				word = math.MaxUint32
			}
			rows[i] = append(rows[i], word)
		}
	}
	slices.SortFunc(rows, func(a, b []uint32) int { return cmp.Or(cmp.Compare(a[1], b[1]), cmp.Compare(a[0], b[0])) })
	return rows
}

func sameBits(t *testing.T, onGPU, onCPU backend.Engine, system string) [][]uint32 {
	t.Helper()
	got, want := rowsOf(onGPU, system), rowsOf(onCPU, system)
	if len(got) != len(want) || len(want) == 0 {
		t.Fatalf("%s has %d particles on the GPU and %d on the CPU", system, len(got), len(want))
	}
	for i := range want {
		if !slices.Equal(got[i], want[i]) {
			t.Fatalf("a particle of %s is\n%x on the GPU, and\n%x on the CPU", system, got[i], want[i])
		}
	}
	return want
}

func TestSearchesGiveTheCPUsBits(t *testing.T) {
	d := openDevice(t)
	d.Limits.Blocks = GuaranteedLimits.Blocks
	spread := func(width float64) func(*rand.Rand) float64 {
		return func(r *rand.Rand) float64 { return r.NormFloat64() * width }
	}
	for _, c := range []struct {
		name, searched string
		counts         [2]int
		coordinate     func(r *rand.Rand) float64
	}{
		{"a cloud", "askers", [2]int{0, 3000}, spread(3)},
		{"another system", "crowd", [2]int{3000, 500}, spread(3)},
		{"an empty system", "crowd", [2]int{0, 10}, spread(1)},
		{"a lattice, full of ties", "askers", [2]int{0, 800}, func(r *rand.Rand) float64 { return float64(r.IntN(9)-4) / 2 }},
		{"cells that wrap", "askers", [2]int{0, 2000}, func(r *rand.Rand) float64 { return float64(r.IntN(3)-1)*1040 + r.Float64()*3 }},
		{"the ends of the world", "askers", [2]int{0, 500}, func(r *rand.Rand) float64 { return float64(r.IntN(5)-2) * 1e37 }},
		{"27 crowded cells", "crowd", [2]int{30000, 200}, func(r *rand.Rand) float64 { return r.Float64() * 3 }},
		{"a million at one point", "crowd", [2]int{1_000_000, 100}, spread(0)},
		{"a ball of a millimetre", "crowd", [2]int{100_000, 100}, spread(0.0003)},
		{"a crowd of its own", "askers", [2]int{0, 2000}, (*rand.Rand).Float64},
		{"stacks in a crowd", "askers", [2]int{0, 2000}, func(r *rand.Rand) float64 { return float64(r.IntN(8))/-9 - 0.1 }},
		{"27 crowded cells, only sampled", "crowd", [2]int{30000, 50}, func(r *rand.Rand) float64 { return r.Float64() * 3 }},
	} {
		p := searchingPlan(neighbor.Grid{System: c.searched, Radius: 1, ExactNearest: !strings.HasSuffix(c.name, "sampled")})
		onGPU, onCPU := bothEngines(t, d, p)
		state := scattered(p, c.counts, c.coordinate)
		t.Log(c.name)
		must(0, errors.Join(onGPU.Restore(state), onCPU.Restore(state)))
		stepBoth(t, onGPU, onCPU, 1, 1)
		count, _ := sim.NewLayout(p.Types[1].Attributes).Column(fmt.Sprint("result", neighbor.Count))
		found := slices.ContainsFunc(sameBits(t, onGPU, onCPU, "askers"), func(row []uint32) bool { return row[count] != 0 })
		if found != (state.Containers[c.searched].Count() > 0) {
			t.Errorf("%s: that some neighbour was found is %t", c.name, found)
		}
	}
}

func TestTheNearestInACrowdIsThatOfAll(t *testing.T) {
	const targets, askers = 20000, 200
	p := searchingPlan(neighbor.Grid{System: "crowd", Radius: 1, ExactNearest: true})
	onGPU, onCPU := bothEngines(t, openDevice(t), p)
	// Some askers are so far out that the sample has no neighbour for them.
	drawn := 0
	state := scattered(p, [2]int{targets, askers}, func(r *rand.Rand) float64 {
		drawn++
		if drawn > 3*targets {
			return r.Float64()*3 - 1
		}
		return r.Float64()
	})
	must(0, errors.Join(onGPU.Restore(state), onCPU.Restore(state)))
	crowd := rowsOf(onCPU, "crowd")
	stepBoth(t, onGPU, onCPU, 1, 1)
	layout := sim.NewLayout(p.Types[1].Attributes)
	position, _ := layout.Column(sim.Position + ".x")
	nearest, _ := layout.Column(fmt.Sprint("result", neighbor.Nearest))
	for _, row := range sameBits(t, onGPU, onCPU, "askers") {
		least, want := 1.0, []uint32{0, 0, 0}
		for _, other := range crowd {
			dd := 0.0
			for i := position; i < position+3; i++ {
				d := float64(math.Float32frombits(other[i]) - math.Float32frombits(row[i]))
				dd += d * d
			}
			if dd < least {
				least, want = dd, other[position:position+3]
			}
		}
		if got := row[nearest : nearest+3]; !slices.Equal(got, want) {
			t.Fatalf("the nearest is at %x, want %x", got, want)
		}
	}
}

// chase has sparks that search at birth and in flight, in their own system and another. Their burst overflows the buffers.
func chase(t *testing.T, ownRadius, otherRadius float64) *plan.Plan {
	t.Helper()
	return planOf(t, fmt.Appendf(nil, `{"format": 1, "nodes": {
		"jet": {"type": "emitter.point", "inputs": {"burst": 30, "rate": 60, "speed": 3, "spread": 180, "lifetime": 0.2}},
		"ball": {"type": "emitter.point", "inputs": {"batch": 90, "speed": 6, "spread": 180, "lifetime": 0.25,
			"initializers": [{"link": "aim"}]}},
		"burst": {"type": "action.spawn", "inputs": {"system": "sparks", "emitter": {"link": "ball"}}},
		"end": {"type": "event.death", "inputs": {"actions": [{"link": "burst"}]}},
		"shells": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "behaviors": [{"link": "end"}]}},
		"own": {"type": "value.neighbors", "inputs": {"radius": %v}},
		"other": {"type": "value.neighbors", "inputs": {"radius": %v, "system": "shells"}},
		"aim": {"type": "action.set", "inputs": {"attribute": "aim", "value": {"link": "other.nearest"}}},
		"follow": {"type": "force.gravity", "inputs": {"acceleration": {"link": "own.velocity"}}},
		"sparks": {"type": "system", "inputs": {"behaviors": [{"link": "follow"}]}}}}`, ownRadius, otherRadius))
}

func planOf(t *testing.T, text []byte) *plan.Plan {
	t.Helper()
	compiled, problems := compile.Compile(nodes.All, must(effect.Parse("test", text)), compile.Options{})
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return compiled.Plan
}

func stepBoth(t *testing.T, onGPU, onCPU backend.Engine, steps int, phase float64) {
	t.Helper()
	for range steps {
		if err := errors.Join(onGPU.Step(phase), onCPU.Step(phase)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestGridsAreRightThroughReplaysPeeksAndCheckpoints(t *testing.T) {
	d := openDevice(t)
	d.Limits = GuaranteedLimits
	onGPU, onCPU := bothEngines(t, d, chase(t, 0.1, 0.5))
	stepBoth(t, onGPU, onCPU, 20, 1)
	sameBits(t, onGPU, onCPU, "sparks")
	if d.Stats().Replays == 0 {
		t.Error("no buffer overflowed")
	}
	kept := must(onGPU.Copy())
	compare := func() { sameBits(t, onGPU, onCPU, "sparks") }
	if err := onGPU.Peek(0.4, func() { must(0, onCPU.Peek(0.4, compare)) }); err != nil {
		t.Fatal(err)
	}
	stepBoth(t, onGPU, onCPU, 10, 1)
	compare()
	must(0, errors.Join(onGPU.Restore(kept), onCPU.Restore(kept)))
	stepBoth(t, onGPU, onCPU, 2, 1)
	stepBoth(t, onGPU, onCPU, 1, 0.5)
	compare()
}

func TestThickClothTouchesAsOnTheCPU(t *testing.T) {
	onGPU, onCPU := bothEngines(t, openDevice(t), planOf(t, []byte(`{"format": 1, "nodes": {
		"weave": {"type": "spring.weave", "inputs": {"rules": "rope", "thickness": 0.1, "solver_rate": 120}},
		"still": {"type": "emitter.grid", "inputs": {"rate": 0, "burst": 1, "counts": [6, 2, 5],
			"initializers": [{"link": "weave"}]}},
		"thrown": {"type": "emitter.grid", "inputs": {"rate": 0, "burst": 1, "counts": [5, 1, 5], "position": [0, 0.3, 0],
			"velocity": [0.3, -3, 0], "initializers": [{"link": "weave"}]}},
		"cloth": {"type": "system", "inputs": {"emitters": [{"link": "still"}, {"link": "thrown"}]}}}}`)))
	stepBoth(t, onGPU, onCPU, 15, 1)
	stepBoth(t, onGPU, onCPU, 1, 0.5)
	sameBits(t, onGPU, onCPU, "cloth")
}

func TestARadiusIsInNoShader(t *testing.T) {
	if !slices.Equal(Shaders(chase(t, 0.1, 0.5), nil), Shaders(chase(t, 2, 2), nil)) {
		t.Error("other radii print other shaders")
	}
}

func TestAGridThatDoesNotFitIsAnError(t *testing.T) {
	d, p := openDevice(t), searchingPlan(neighbor.Grid{System: "crowd", Radius: 1})
	d.Limits.BlockWords = 1 << 16
	engine := must(d.NewEngine(p, plan.Pushes{}))
	defer engine.Close()
	must(0, engine.Restore(scattered(p, [2]int{4600, 1}, (*rand.Rand).NormFloat64)))
	err := engine.Restore(scattered(p, [2]int{4700, 1}, (*rand.Rand).NormFloat64))
	if err == nil || !strings.Contains(err.Error(), "grids of neighbours need") {
		t.Errorf("the error is %v", err)
	}
}
