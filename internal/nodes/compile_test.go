package nodes_test

import (
	"fmt"
	"reflect"
	"runtime"
	"testing"

	"mote/assets"
	"mote/internal/compile"
	"mote/internal/compile/lower"
	"mote/internal/look"
	"mote/internal/nodes"
	"mote/internal/runner"
	"mote/internal/sim"
)

func TestMistakesAreNamed(t *testing.T) {
	snake := n("value.random").named("snake")
	snake.inputs["min"] = n("value.random", in{"max": snake}).named("tail")
	for text, naming := range map[string][]string{
		file(system(n("emitter.piont").named("jet"))):                   {"test.mote:", `"jet"`, `did you mean "emitter.point"`},
		file(system(burst(1, in{"lifetmie": 1}))):                       {"lifetmie", `did you mean "lifetime"`},
		file(system(burst(1, in{"lifetime": in{"link": "nowhere"}}))):   {"nowhere", `input "lifetime"`},
		file(system(burst(1, in{"rate": -5, "spread": 200}))):           {"at least 0", "at most 180"},
		file(system(burst(1, in{"rate": "fast", "batch": 1.5}))):        {"a number", "a whole number"},
		file(system(burst(1, in{"velocity": vec{1, 2}, "mass": 1e39}))): {"[x, y, z]", "3.4e38"},
		file(system(burst(1, in{"lifetime": snake}))):                   {"snake → tail → snake"},
		file(system(gravity().named("pull"))):                           {`takes an emitter, but "pull" is a behavior`},
		file(system(burst(1), n("event.collision"))):                    {`input "shape"`, "needs a shape"},
		file(system(burst(1, in{"size": attribute("color")}))):          {"takes a number, but is given a colour"},
		file(system(burst(1, in{"size": attribute("masss"), "x": 1}))):  {`did you mean "mass"`, "no such input"},
		file(n("render.billboard", in{"blend": "ad"})):                  {`did you mean "add"`},
		file(n("value.curve", in{"keys": list{vec{0, 1}, 3}})):          {"key 2"},
		file(burst(1).carrying(in{"age": 1, "two words": 2})):           {"cannot be set", "cannot name an attribute"},
	} {
		refused(t, text, naming...)
	}
}

func TestEveryDeclarationIsComplete(t *testing.T) {
	for _, declared := range nodes.Types() {
		if declared.Title == "" || declared.Doc == "" {
			t.Errorf("%s has no title or no doc", declared.Name)
		}
		if declared.SearchWords == "" {
			t.Errorf("%s has no search words", declared.Name)
		}
		if gizmo := declared.Code.(*lower.Definition).Gizmo; gizmo != nil {
			for _, name := range []string{gizmo.Place, gizmo.Turn, gizmo.Aim, gizmo.Size, gizmo.Points} {
				if name != "" && declared.Input(name) == nil {
					t.Errorf("the gizmo of %s names %q, which is none of its inputs", declared.Name, name)
				}
			}
		}
		for _, input := range declared.Inputs {
			if input.Help == "" || declared.Input(input.Name) != input {
				t.Errorf("%s.%s has no help, or is declared twice", declared.Name, input.Name)
			}
		}
	}
}

func TestEveryExampleRunsWithoutAWarning(t *testing.T) {
	for _, name := range assets.Examples() {
		text, _ := assets.Example(name)
		s := runner.NewSimulation(mustCompile(t, string(text)).Program, 0)
		if err := s.RunTo(3); err != nil || len(s.Warnings()) > 0 || s.Progress().Work == 0 {
			t.Errorf("%s: %v %v, with %d particle steps", name, err, s.Warnings(), s.Progress().Work)
		}
		s.Close()
	}
}

func TestOnlyTheAddingBlendCanBeDrawnInAnyOrder(t *testing.T) {
	for _, kind := range []string{"billboard", "ribbon", "mesh"} {
		for _, blend := range []string{"alpha", "add", "premultiplied", "multiply", "subtract"} {
			s := system(burst(1, in{}).named("jet"))
			s.inputs["renderers"] = list{n("render."+kind, in{"color": n("value.gradient"), "blend": blend})}
			got := mustCompile(t, file(s)).Program.Look.Layers[0].OnlyAdds()
			if want := blend == "add" && kind != "mesh"; got != want {
				t.Errorf("a %s with the blend %s only adds: %v, want %v", kind, blend, got, want)
			}
		}
	}
}

func TestALookIsEvaluatedWhenDrawnAndChangesNoParticle(t *testing.T) {
	drawn := func(inputs in) *compile.Effect {
		s := system(burst(1, in{"lifetime": 2, "density": 0.5, "size": 3, "position": vec{1, 2, 3}}).named("jet"))
		s.inputs["renderers"] = list{n("render.billboard", inputs)}
		return mustCompile(t, file(s))
	}
	fading := drawn(in{"color": n("value.gradient"), "blend": "add", "texture": "square"})
	if !reflect.DeepEqual(fading.Plan, drawn(in{"size": n("value.random")}).Plan) {
		t.Error("a look changed the simulation")
	}
	s := runner.NewSimulation(fading.Program, 1)
	defer s.Close()
	finish(t, s, 0.5)
	got := snapshotOf(t, s).AppendRecords(nil)[0]
	want := look.Record{
		Position: [3]float32{1, 2, 3}, Size: 3, Color: [4]float32{0.375, 0.375, 0.375, 0},
		Radius: got.Radius, Aspect: 1, ID: got.ID,
	}
	want.Age = float32(0.5 * fading.Plan.FPS)
	if got != want {
		t.Errorf("%+v, want %+v", got, want)
	}
}

func TestNeitherThreadsNorTheShortcutChangeAResult(t *testing.T) {
	for _, name := range assets.Examples() {
		text, _ := assets.Example(name)
		compiled := mustCompile(t, string(text))
		run := func(threads int, shortcut bool) []runner.Table {
			d, stepper, state := compiled.Plan.Description(nil), sim.NewStepper(threads), sim.NewState()
			defer stepper.Close()
			for _, described := range d.Types {
				if !shortcut {
					described.Shortcut, described.FirstShortcut, described.Round = nil, nil, nil
					// Uses also names the ports that last through a step, so it is widened and not dropped.
					use := sim.Read // of the id and the time of birth, which come first
					for _, port := range sim.NewLayout(described.Attributes).Ports {
						if port == sim.Position+".x" {
							use = sim.Changed
						}
						described.Uses[port] = use
					}
				}
			}
			for state.Frame() < 150 {
				if err := stepper.Step(state, d); err != nil {
					t.Fatal(err)
				}
			}
			var tables []runner.Table
			for i := range d.Types {
				tables = append(tables, withoutNegativeZeros(runner.NewSnapshot(compiled.Program, state, stepper).Table(i)))
			}
			return tables
		}
		if want := run(1, true); !reflect.DeepEqual(run(5, true), want) || !reflect.DeepEqual(run(2, false), want) {
			t.Errorf("%s differs", name)
		}
	}
}

func withoutNegativeZeros(table runner.Table) runner.Table {
	for _, c := range table.Columns {
		for _, words := range c.Parts {
			for i := range words {
				if words[i] == 1<<31 {
					words[i] = 0
				}
			}
		}
	}
	return table
}

func heapBytes() (live, allocated uint64) {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc, stats.TotalAlloc
}

func TestAMillionParticlesAreSmallAndStepWithoutGarbage(t *testing.T) {
	const particles, steps = 1_000_000, 20
	empty, _ := heapBytes()
	s := runner.NewSimulation(mustCompile(t, fountain(particles, collide(n("shape.plane")))).Program, 2)
	defer s.Close()
	if err := s.RunTo(2.5); err != nil || s.Progress().Count != particles {
		t.Fatal(err, s.Progress().Count)
	}
	full, before := heapBytes()
	for range steps {
		if err := s.Step(); err != nil {
			t.Fatal(err)
		}
	}
	_, after := heapBytes()
	each, garbage := float64(full-empty)/particles, (after-before)/steps
	t.Logf("%.1f bytes a particle, %d bytes allocated a step", each, garbage)
	// A step may still need one more block than any before it.
	if each > 48 || garbage > 8192 {
		t.Errorf("%.1f bytes a particle, and %d bytes allocated a step", each, garbage)
	}
}

func benchmarkSteps(b *testing.B, text string, warmUp float64) {
	timeSteps(b, startOn(b, nil, mustCompile(b, text)), warmUp)
}

func timeSteps(b *testing.B, s *runner.Simulation, warmUp float64) {
	if err := s.RunTo(warmUp); err != nil {
		b.Fatal(err)
	}
	before := s.Progress().Work
	b.ResetTimer()
	for range b.N {
		if err := s.Step(); err != nil {
			b.Fatal(err)
		}
	}
	if err := s.Wait(); err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(s.Progress().Work-before), "ns/particle")
}

func BenchmarkStep(b *testing.B) {
	for _, particles := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint("fountain/", particles), func(b *testing.B) { benchmarkSteps(b, fountain(particles), 2.5) })
		b.Run(fmt.Sprint("bounce/", particles), func(b *testing.B) {
			benchmarkSteps(b, fountain(particles, collide(n("shape.plane"))), 2.5)
		})
	}
}
