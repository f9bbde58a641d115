package nodes_test

import (
	"flag"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"mote/assets"
	"mote/internal/compile"
	"mote/internal/compile/schema"
	"mote/internal/kernel/kerneltest"
	"mote/internal/nodes"
	"mote/internal/platform/gltest"
	"mote/internal/runner"
	"mote/internal/sim/gpu"
	"mote/internal/sim/plan"
)

var parity = flag.Bool("parity", false,
	"also run every test's effects on the GPU, and compare; this compiles hundreds of shaders")

// openGPU gives the test a device that is held to the least limits that OpenGL allows.
func openGPU(t testing.TB) *gpu.Device {
	t.Helper()
	gltest.Open(t)
	device, err := gpu.Open(nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(device.Close)
	device.Limits = gpu.GuaranteedLimits
	return device
}

func startOn(t testing.TB, device *gpu.Device, e *compile.Effect) *runner.Simulation {
	t.Helper()
	s := runner.NewSimulation(e.Program, 0)
	t.Cleanup(s.Close)
	if device != nil {
		if err := s.StartOn(device); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

// agree holds the GPU to the CPU's particles and warnings, and to its numbers within a relative error.
func agree(t *testing.T, got, want outcome) {
	t.Helper()
	if got.warnings != want.warnings {
		t.Errorf("the GPU warns %q, the CPU %q", got.warnings, want.warnings)
	}
	if got.count() != want.count() {
		t.Fatalf("the GPU has %d particles, the CPU %d", got.count(), want.count())
	}
	inexact := 0
	for system, ids := range want.ids {
		if !slices.Equal(got.ids[system], ids) {
			t.Fatalf("system %s: the GPU's %d particles are not the CPU's %d", system, len(got.ids[system]), len(ids))
		}
		for i, particle := range want.systems[system] {
			for name, values := range particle {
				for part, x := range values {
					y := got.systems[system][i][name][part]
					if x == y || (math.IsNaN(x) && math.IsNaN(y)) {
						continue
					}
					inexact++
					if !kerneltest.Agree(x, y) {
						t.Fatalf("system %s, particle %d: %s is %v on the GPU and %v on the CPU",
							system, ids[i], name, got.systems[system][i][name], values)
					}
				}
			}
		}
	}
	if inexact > 0 {
		t.Logf("%d numbers are not the CPU's to the bit", inexact)
	}
}

func onBoth(t *testing.T, device *gpu.Device, e *compile.Effect, seconds float64) outcome {
	t.Helper()
	got := finish(t, startOn(t, device, e), seconds)
	agree(t, got, finish(t, startOn(t, nil, e), seconds))
	return got
}

func (o outcome) count() (count int) {
	for _, ids := range o.ids {
		count += len(ids)
	}
	return count
}

func TestEveryNodeAgreesOnBothBackEnds(t *testing.T) {
	for _, declared := range nodes.Types() {
		t.Run(declared.Name, func(t *testing.T) {
			t.Parallel()
			if onBoth(t, openGPU(t), mustCompile(t, exercise(t, declared, 600)), 1.21).count() == 0 {
				t.Error("no particles")
			}
		})
	}
}

func TestEveryExampleAgreesOnBothBackEnds(t *testing.T) {
	for _, name := range assets.Examples() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text, _ := assets.Example(name)
			e, seconds := mustCompile(t, string(text)), 2.0
			if e.Duration < seconds {
				seconds = 0.2 // a hit or a slash is over by then
			}
			if onBoth(t, openGPU(t), e, seconds).count() == 0 {
				t.Error("no particles")
			}
		})
	}
}

// shell is one particle that bursts at 0.5 s into children, each of which does so again.
func shell(children int) string {
	fire := func(target string, batch int) *node {
		return spawn(target, n("emitter.point", in{"batch": batch, "speed": 2, "lifetime": 1}))
	}
	child := system(list{}, atAge(0, fire("last", 3))).named("child")
	return file(system(burst(1), atAge(0.5, fire("child", children))), child, empty("last"))
}

func TestAnOverflowIsReplayedAndLosesNoBirth(t *testing.T) {
	device := openGPU(t)
	got := onBoth(t, device, mustCompile(t, shell(5000)), 0.9)
	if len(got.ids["child"]) != 5000 || len(got.ids["last"]) != 15000 || device.Stats().Replays == 0 {
		t.Errorf("%d children and %d grandchildren after %d replays",
			len(got.ids["child"]), len(got.ids["last"]), device.Stats().Replays)
	}
}

func TestTheGPUKeepsLimitsAndWarnsAsTheCPUDoes(t *testing.T) {
	child := func(batch int) *node { return n("emitter.point", in{"batch": batch, "speed": 1, "lifetime": 0.2}) }
	for name, c := range map[string]struct {
		text, warning string
		count         int
	}{
		"a burst at a limit": {file(system(burst(9000, in{"speed": 1})).with(in{"limit": 1234})), "", 1234},
		"no room":            {file(system(burst(10)).with(in{"limit": 0})), "", 0},
		"rivals at a limit": {
			file(system(list{n("emitter.point", in{"rate": 900, "lifetime": 0.1}), child(7)},
				atAge(0.05, spawn("main", child(2)))).with(in{"limit": 150})), "", 150,
		},
		"endless generations": {file(system(burst(1, in{"lifetime": 0.1}), atAge(0, spawn("main", child(1))))), "generations", 0},
		"a lost particle":     {file(system(burst(3), n("force.field", in{"formula": "vec(1 / x, 0, 0)"}))), "finite", 0},
	} {
		t.Run(name, func(t *testing.T) {
			compiled, _ := tryCompile(t, c.text)
			if got := onBoth(t, openGPU(t), compiled, 0.5); got.count() != c.count || !strings.Contains(got.warnings, c.warning) {
				t.Errorf("%d particles and the warnings %q, want %d and %q", got.count(), got.warnings, c.count, c.warning)
			}
		})
	}
}

func TestTooManyForTheGPUIsAnErrorThatNamesTheSystem(t *testing.T) {
	for name, c := range map[string]struct {
		text  string
		words []string
	}{
		"for any back end":   {file(system(burst(1e9).named("jet"))), []string{"too many particles", `"jet"`, `"main"`}},
		"from an emitter":    {file(system(burst(100_000).named("jet"))), []string{"too many particles", `"jet"`, `"main"`, "driver"}},
		"from another burst": {shell(100_000), []string{"too many particles", `"child"`, "driver"}},
	} {
		t.Run(name, func(t *testing.T) {
			device := openGPU(t)
			device.Limits.BlockWords = 1 << 18
			err := startOn(t, device, mustCompile(t, c.text)).RunTo(1)
			for _, word := range c.words {
				if err == nil || !strings.Contains(err.Error(), word) {
					t.Errorf("the error is %v, want one with %s", err, word)
				}
			}
		})
	}
}

// Every triangle is within reach of the ball, which is more turns of a loop than software OpenGL allows.
func TestALongMeshSearchIsRightOrRefused(t *testing.T) {
	ball := collide(n("shape.mesh", in{"mesh": ballMesh(t, 159)}), in{"radius": 0.98})
	e := mustCompile(t, file(system(burst(1, in{"velocity": vec{0.3, 1, 0}}), ball)))
	s := startOn(t, openGPU(t), e)
	if err := s.RunTo(0.05); err == nil {
		agree(t, finish(t, s, 0.05), finish(t, startOn(t, nil, e), 0.05))
	} else if !strings.Contains(err.Error(), "loop short") {
		t.Error(err)
	}
}

func TestARunOnTheGPURepeatsExactly(t *testing.T) {
	device, e := openGPU(t), mustCompile(t, shell(2000))
	if first, second := finish(t, startOn(t, device, e), 1), finish(t, startOn(t, device, e), 1); !reflect.DeepEqual(first, second) {
		t.Error("two runs differ")
	}
}

func TestASteadyStepIssuesTheSameWorkForAnyCountAndNeverStalls(t *testing.T) {
	device := openGPU(t)
	var dispatches []int
	for _, particles := range []int{200, 40_000} {
		splash := spawn("child", n("emitter.point", in{"lifetime": 0.1}))
		jet := n("emitter.point", in{"rate": particles * 4, "lifetime": 0.25})
		s := startOn(t, device, mustCompile(t, file(system(jet, n("event.death", in{"actions": splash})), empty("child"))))
		if err := s.RunTo(1); err != nil {
			t.Fatal(err)
		}
		before := device.Stats()
		for range 32 {
			if err := s.Step(); err != nil {
				t.Fatal(err)
			}
		}
		after := device.Stats()
		if after.Stalls != before.Stalls || s.Progress().Count < particles {
			t.Errorf("%d stalls with %d particles", after.Stalls-before.Stalls, s.Progress().Count)
		}
		dispatches = append(dispatches, after.Dispatches-before.Dispatches)
	}
	if dispatches[0] != dispatches[1] || dispatches[0] == 0 {
		t.Errorf("dispatches: %v", dispatches)
	}
}

func TestOnlyAChangeOfStructureCompilesAndOnlyWhatItTouches(t *testing.T) {
	device := openGPU(t)
	compiles := func(jet in, behaviors ...any) int {
		before := device.Stats().Compiles
		other := system(burst(5).named("puff"), gravity().named("down")).named("other")
		s := startOn(t, device, mustCompile(t, file(system(n("emitter.point", jet).named("jet"), behaviors...), other)))
		if err := s.RunTo(0.1); err != nil {
			t.Fatal(err)
		}
		return device.Stats().Compiles - before
	}
	drag := func(k float64) *node { return n("force.drag", in{"coefficient": k}).named("drag") }
	compiles(in{}, drag(0))
	retuned := in{
		"rate": 7, "spread": 30, "velocity": 2, "position": vec{1, 2, 3},
		"size": 3, "color": vec{1, 0, 0}, "seed": 5, "batch": 3,
	}
	if got := compiles(retuned, drag(2)); got != 0 {
		t.Errorf("sliders compiled %d programs", got)
	}
	if got := compiles(in{}, drag(2), n("force.attractor")); got != 1 {
		t.Errorf("a new force compiled %d programs, want its system's step", got)
	}
}

// Each number of each node is moved in turn. Printing is enough to tell, so this compiles nothing.
func TestNoSliderOfAnyNodeChangesAShader(t *testing.T) {
	for _, declared := range nodes.Types() {
		text := exercise(t, declared, 600)
		shaders := func(e *compile.Effect) []string { return gpu.Shaders(e.Plan, e.Look.Layers) }
		for _, input := range declared.Inputs {
			value := map[schema.Kind]string{
				schema.Float: "0.37", schema.Int: "3", schema.Vector: "2,3,4", schema.Color: "0.1,0.2,0.3,0.4",
			}[input.Kind]
			if _, wired := trialValue(t, declared, input).(*node); value == "" || wired || !strings.Contains(text, `"subject"`) {
				continue
			}
			if input.Kind == schema.Float && input.Min > 0.37 {
				value = fmt.Sprint(input.Min + 0.37)
			}
			// An optional input has no slider until it is switched on.
			before := mustCompile(t, text)
			if input.Unset != "" {
				before = overridden(t, text, "subject."+input.Name, fmt.Sprint(min(1, input.Max)))
			}
			if !slices.Equal(shaders(before), shaders(overridden(t, text, "subject."+input.Name, value))) {
				t.Errorf("%s: moving %s changes a shader", declared.Name, input.Name)
			}
		}
	}
}

func TestPushesEmitWhereTheyPointOnBothBackEnds(t *testing.T) {
	for _, space := range []string{"world", "local"} {
		gun := n("emitter.pushed", in{"rate": 0, "speed": 10, "batch": 2, "position": vec{5, 5, 5}, "rotation": vec{0, 40, 0}})
		e := mustCompile(t, file(system(gun).with(in{"space": space, "position": vec{1, 0, 0}, "rotation": vec{30, 0, 0}})))
		t.Run(space, func(t *testing.T) {
			var results []outcome
			for _, device := range []*gpu.Device{nil, openGPU(t)} {
				s := startOn(t, device, e)
				s.Push(30, slices.Repeat([]plan.Push{{Position: [3]float32{1, 2, 3}, Direction: [3]float32{0, 0, -2}}}, 3000)...)
				results = append(results, finish(t, s, 1))
			}
			if agree(t, results[1], results[0]); !e.TakesPushes() || len(slices.Compact(results[0].ids["main"])) != 6000 {
				t.Fatalf("%d particles, want 6000 with their own ids", results[0].count())
			}
			near(t, "position", results[0].systems["main"][17]["position"], 1e-4, 1, 2, -2)
		})
	}
}

func BenchmarkGPUStep(b *testing.B) {
	floor := collide(n("shape.plane"), in{"bounce": 0.5})
	for _, c := range []struct {
		name string
		text string
	}{
		{"fountain/100k", fountain(100_000)}, {"fountain/1M", fountain(1_000_000)}, {"fountain/10M", fountain(10_000_000)},
		{"bounce/1M", fountain(1_000_000, floor)}, {"bounce/10M", fountain(10_000_000, floor)},
		{"mesh/1M", fountain(1_000_000, collide(n("shape.mesh", in{"mesh": ballMesh(b, 159), "position": vec{0, -0.5, 0}})))},
	} {
		b.Run(c.name, func(b *testing.B) {
			context := gltest.Open(b)
			if context.Info().Software && !strings.HasSuffix(c.name, "100k") {
				b.Skip("software OpenGL says nothing of a GPU's speed")
			}
			device, err := gpu.Open(nil)
			if err != nil {
				b.Fatal(err)
			}
			b.Cleanup(device.Close)
			timeSteps(b, startOn(b, device, mustCompile(b, c.text)), 2.5)
		})
	}
}
