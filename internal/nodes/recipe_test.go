package nodes_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"mote/internal/compile"
	"mote/internal/compile/hash"
	"mote/internal/compile/schema"
	"mote/internal/nodes"
)

func recipesOf(e *compile.Effect) (digests []hash.Digest) {
	for _, recipe := range e.Recipes() {
		digests = append(digests, recipe.Until(math.Inf(1)))
	}
	return digests
}

// The plan's fingerprint is made from the kernels, so it is a check that owes nothing to the walk through the graph.
func TestARecipeChangesWheneverTheKernelsDoAndNeverForALook(t *testing.T) {
	for _, declared := range nodes.Types() {
		text := exercise(t, declared, 600)
		before := mustCompile(t, text)
		for _, input := range declared.Inputs {
			value := map[schema.Kind]string{
				schema.Float: fmt.Sprint(max(input.Min, 0) + 0.37), schema.Int: "3", schema.Vector: "2,3,4", schema.Color: "0.1,0.2,0.3,0.4",
				schema.Bool: fmt.Sprint(!input.Default.Bool), schema.Formula: "vec(x, 2, 3)", schema.MeshPath: "tetrahedron",
			}[input.Kind]
			if input.Kind == schema.Choice {
				value = input.Choices[1]
			}
			if value == "" || !strings.Contains(text, `"subject"`) {
				continue
			}
			after := overridden(t, text, "subject."+input.Name, value)
			same, isLook := slices.Equal(recipesOf(before), recipesOf(after)), declared.Category == "Renderers"
			if same && !sameParticles(t, before, after) || !same && isLook {
				t.Errorf("%s.%s: the same recipe is %v", declared.Name, input.Name, same)
			}
		}
	}
}

func TestARecipeFollowsTheParametersAndGroupInputsThatItsSystemReads(t *testing.T) {
	text := file(
		in{"parameters": in{"power": in{"value": 1}, "glow": in{"value": 1}, "odd name": in{"value": 1}}, "groups": in{"g": in{
			"inputs": in{"speed": 1, "tint": 1}, "outputs": in{"emitter": in{"link": "jet"}},
			"nodes": in{
				"up":  in{"type": "value.formula", "inputs": in{"formula": "2 * inputs.speed + power"}},
				"jet": in{"type": "emitter.point", "inputs": in{"speed": in{"link": "up"}}},
			},
		}}},
		system(n("group", in{"of": "g"}).named("placed"),
			n("force.drag", in{"coefficient": n("value.parameter", in{"name": "odd name"})})).
			with(in{"renderers": n("render.billboard", in{"size": formula("glow")})}),
	)
	wanted := map[string]bool{"power": true, "odd name": true, "placed.speed": true, "glow": false, "placed.tint": false}
	for name, matters := range wanted {
		if same := slices.Equal(recipesOf(mustCompile(t, text)), recipesOf(overridden(t, text, name, "2"))); same == matters {
			t.Errorf("after setting %s, the same recipe is %v", name, same)
		}
	}
}

func TestARecipeGoesByAMeshsShapeAndNotItsPath(t *testing.T) {
	from := func(path string) []hash.Digest {
		return recipesOf(mustCompile(t, file(system(shaped("mesh", 1, in{"mesh": path})))))
	}
	path := cubeMesh(t)
	before := from(path)
	if !slices.Equal(before, from(cubeMesh(t))) {
		t.Error("a copy has another recipe")
	}
	triangle := []byte("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
	if err := os.WriteFile(path, triangle, 0o600); err != nil || slices.Equal(before, from(path)) {
		t.Errorf("a changed mesh has the same recipe (%v)", err)
	}
}
