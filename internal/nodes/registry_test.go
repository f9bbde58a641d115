package nodes_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mote/internal/compile/schema"
	"mote/internal/nodes"
	"mote/internal/sim/neighbor"
)

// exercise returns an effect in which a node type acts on a stream of particles, with its inputs away from
// their defaults. It works from the declaration, so a new node needs no entry.
func exercise(t testing.TB, declared *schema.Type, rate int) string {
	t.Helper()
	subject := n(declared.Name).named("subject")
	for _, input := range declared.Inputs {
		if v := trialValue(t, declared, input); v != nil {
			subject.inputs[input.Name] = v
		}
	}
	jet := n("emitter.box", in{
		"rate": rate, "lifetime": 0.9, "extent": 3, "position": vec{0, 2, 0}, "velocity": vec{0, -2, 0}, "spread": 40,
	})
	main, parts := system(jet, gravity()), list{in{"groups": groups}}
	if named := declared.Input("system"); named != nil && named.Searched {
		parts = append(parts, system(n("emitter.box", in{"rate": rate / 2, "speed": 1, "lifetime": 0.9})).named("child"))
	} else if named != nil {
		parts = append(parts, empty("child"))
	}
	add := func(behavior *node) { main.inputs["behaviors"] = append(main.inputs["behaviors"].(list), behavior) }
	switch kind := append(declared.Outputs, schema.Output{})[0].Kind; {
	case declared.Name == "system":
		main.with(in{"position": formula("vec(t, 0, 0)"), "rotation": vec{10, 20, 30}, "scale": 2, "space": "local", "limit": rate / 2})
	case declared.Name == "group":
		parts = append(parts, subject.with(in{"of": "spray"}))
	case declared.Name == "script":
		jet.named("jet")
		source := updating(`return {"jet.position": (time, 2, 0), "jet.spread": 9 if time > 0.5 else None}`)
		parts = append(parts, subject.with(in{"source": source}))
	case strings.HasPrefix(declared.Name, "scene."):
		parts = append(parts, subject)
	case declared.Name == "spring.weave":
		springs := subject.with(in{"pinned": formula("cell.x == 0"), "stiffness": 100})
		main.inputs["emitters"] = n("emitter.grid", in{"rate": rate / 100, "lifetime": 0.9, "initializers": springs})
	case declared.Name == "render.springs":
		cloth := n("emitter.grid", in{"rate": rate / 100, "lifetime": 0.9, "initializers": n("spring.weave")})
		main.with(in{"emitters": cloth, "renderers": subject})
	case declared.Name == "render.faces":
		main.with(in{"emitters": n("emitter.grid", in{"rate": rate / 100, "lifetime": 0.9}), "renderers": subject})
	case kind == schema.Emitter:
		points := map[bool]int{true: 100, false: 1}[declared.Name == "emitter.grid"]
		main.inputs["emitters"] = subject.with(in{"rate": rate / points, "lifetime": 0.9})
	case kind == schema.Action:
		add(atAge(0.3, subject))
	case kind == schema.Shape:
		add(collide(subject, in{"friction": 0.2}))
	case kind == schema.Renderer:
		main.inputs["renderers"] = subject
	case kind.IsValue() && readsTheSurface(declared):
		input := map[schema.Kind]string{schema.Vector: "uv", schema.Color: "color"}[kind]
		main.inputs["renderers"] = n("render.billboard", in{input: subject})
	case kind.IsValue():
		add(n("modifier.set", in{"attribute": "result", "value": subject}))
	default:
		add(subject)
	}
	return file(append(parts, main)...)
}

// The other nodes of materials are given a UV of their own, with which they work in the simulation.
func readsTheSurface(declared *schema.Type) bool {
	return slices.Contains([]string{"value.surface", "value.dissolve", "value.rim", "value.intersection", "value.wobble"},
		declared.Name)
}

func trialValue(t testing.TB, declared *schema.Type, input *schema.Input) any {
	switch input.Kind {
	case schema.SystemID:
		return "child"
	case schema.MeshPath:
		return ballMesh(t, 8)
	case schema.Formula:
		return "vec(sin(3 * y), -x / 2, exp(-age))"
	case schema.Emitter:
		return n("emitter.point", in{"rate": 3, "speed": 1, "lifetime": 0.3})
	case schema.Shape:
		return n("shape.plane")
	case schema.Action:
		return list{set("size", attribute("t"))}
	case schema.AnyPart:
		return n("force.wind")
	case schema.Any:
		return formula("y + " + string(rune('1'+len(input.Name)%9)))
	case schema.Color:
		// Else its alpha and its glow's are both the particle's, and records differ by whether they share a word.
		if declared.Name == "value.intersection" && input.Name == "color" {
			return vec{1, 0.5, 0.2, 0.5}
		}
	case schema.Vector:
		if declared.Category == "Values" && input.Name == "uv" {
			return formula("vec(x, y, 0) / 8 + 0.5")
		}
		return map[string]any{
			"rotation": vec{10, 20, 30}, "radii": vec{1, 2, 0.5}, "motion": vec{1, 0, 0}, "center": vec{0.1, 0.3, 0},
		}[input.Name]
	case schema.Bool:
		return map[string]any{"surface": true, "condition": formula("y < 1")}[input.Name]
	case schema.Float:
		if input.Name == "rate" && declared.Name == "modifier.trace" {
			return 3
		}
		return map[string]any{
			"age": 0.3, "speed": 1.5, "spread": 20, "pulse": 0.5, "evolution": 1, "a": attribute("y"), "x": attribute("life"),
		}[input.Name]
	}
	return nil
}

func TestEveryNodeTypeRunsAndHasATest(t *testing.T) {
	var tests strings.Builder
	paths, _ := filepath.Glob("*_test.go")
	for _, path := range paths {
		if source, _ := os.ReadFile(path); path != "registry_test.go" {
			tests.Write(source)
		}
	}
	for _, declared := range nodes.Types() {
		t.Run(declared.Name, func(t *testing.T) {
			if len(rows(t, exercise(t, declared, 600), 1.2)) == 0 {
				t.Error("no particles")
			}
			shape, _ := strings.CutPrefix(declared.Name, "emitter.")
			if !strings.Contains(tests.String(), `"`+declared.Name+`"`) &&
				!strings.Contains(tests.String(), `t, "`+shape+`"`) && !strings.Contains(tests.String(), `shaped("`+shape+`"`) {
				t.Error("no test names it")
			}
		})
	}
}

// Only a search through a mesh, or for neighbours, leaves the vector routines.
func TestEveryNodeRunsOnTheVectorPath(t *testing.T) {
	for _, declared := range nodes.Types() {
		for _, pass := range mustCompile(t, exercise(t, declared, 600)).Plan.Passes() {
			if len(pass.Kernel.Calls) > len(neighbor.SearchesOf(pass.Kernel)) && declared.Name != "shape.mesh" {
				t.Errorf("%s calls an intrinsic", declared.Name)
			}
		}
	}
}

func BenchmarkNode(b *testing.B) {
	for _, declared := range nodes.Types() {
		b.Run(declared.Name, func(b *testing.B) { benchmarkSteps(b, exercise(b, declared, 100_000), 1.5) })
	}
}

func TestALongListOfInputsIsDividedIntoSectionsThatHoldEachOnce(t *testing.T) {
	const longestPlain = 7
	for _, declared := range nodes.Types() {
		var shown []string
		for _, section := range declared.Sections {
			shown = append(shown, section.Inputs...)
		}
		sectioned := []string{"Systems", "Emitters", "Renderers"}
		divides := slices.Contains(sectioned, declared.Category) && len(declared.Inputs) > longestPlain
		slices.Sort(shown)
		if want := slices.Sorted(slices.Values(declared.InputNames())); (divides || shown != nil) && !slices.Equal(shown, want) {
			t.Errorf("the sections of %s hold %v, want %v", declared.Name, shown, want)
		}
	}
}

func TestEveryModeThatAnInputNamesExists(t *testing.T) {
	for _, declared := range nodes.Types() {
		for _, input := range declared.Inputs {
			for _, choice := range input.UsedIf.Choices {
				if mode := declared.Input(input.UsedIf.Mode); mode == nil || !slices.Contains(mode.Choices, choice) {
					t.Errorf("%s.%s needs a %s of %q, which it cannot have", declared.Name, input.Name, input.UsedIf.Mode, choice)
				}
			}
		}
	}
}
