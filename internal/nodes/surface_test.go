package nodes

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mote/internal/asset"
	"mote/internal/compile"
	"mote/internal/compile/hash"
	"mote/internal/effect"
	"mote/internal/look"
	"mote/internal/shaders"
)

// material compiles a billboard whose colour is a formula, with further nodes and settings.
func material(t *testing.T, text, more string) (*compile.Effect, string) {
	t.Helper()
	doc, err := effect.Parse("test.mote", fmt.Appendf(nil, `{"format": 1, "parameters": {"glow": {"value": 2}}, "nodes": {
		"jet": {"type": "emitter.point"}, "tint": {"type": "value.formula", "inputs": {"formula": %q}},
		"look": {"type": "render.billboard", "inputs": {"color": {"link": "tint"}}}, %s
		"main": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "renderers": [{"link": "look"}]}}}}`, text, more))
	if err != nil {
		t.Fatal(err)
	}
	compiled, problems := compile.Compile(All, doc, compile.Options{Appearance: true})
	if compiled == nil {
		return nil, problems.Error()
	}
	return compiled, ""
}

func TestEachPartOfAMaterialIsWorkedOutAsSeldomAsItCanBe(t *testing.T) {
	e, _ := material(t, "vec(surface.uv.x * noise(position), surface.uv.y * sin(glow * t), 1, 1)", "")
	shader := e.Look.Layers[0].Material.Shader
	// The noise and the sine must add nothing to a pixel's work.
	bare, _ := material(t, "vec(surface.uv.x * x, surface.uv.y * glow, 1, 1)", "")
	least := len(bare.Look.Layers[0].Material.Shader.Stages[look.Shading].Code)
	if work := len(shader.Stages[look.Shading].Code); work != least || len(shader.Carried) > 2 || len(shader.Shared) != 1 {
		t.Errorf("a pixel takes %d instructions for %d, %d carried words and %d shared ones",
			work, least, len(shader.Carried), len(shader.Shared))
	}
	if plain, _ := material(t, "vec(noise(position), 1, 1, 1)", ""); plain.Look.Layers[0].Material.Shader != nil {
		t.Error("a colour that is the same over a particle has a shader")
	}
}

func TestAMaterialsSourceHoldsNoNumberOrNameAndItsRecipeNoMaterial(t *testing.T) {
	first, _ := material(t, "surface.uv * 3.25 * glow + age", "")
	second, _ := material(t, "surface.uv * 0 * glow /* void main */ + age", "")
	source := shaders.MaterialBody(first.Look.Layers[0].Material.Shader, look.Shading)
	if source != shaders.MaterialBody(second.Look.Layers[0].Material.Shader, look.Shading) || strings.Contains(source, "glow") {
		t.Errorf("the source depends on the artist's numbers or names:\n%s", source)
	}
	if first.Recipes()[0].Until(9) != second.Recipes()[0].Until(9) {
		t.Error("a change of material simulates again")
	}
}

func TestTheSurfaceIsRefusedOutsideWhatIsDrawn(t *testing.T) {
	for input, nodes := range map[string]string{
		"pull.acceleration": `"pull": {"type": "force.gravity", "inputs": {"acceleration": {"link": "at.normal"}}},
			"other": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "behaviors": [{"link": "pull"}]}},`,
		"sized.size": `"sized": {"type": "render.mesh", "inputs": {"color": {"link": "at.gap"}, "size": {"link": "at.gap"}}},
			"other": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "renderers": [{"link": "sized"}]}},`,
		"painted.color": `"read": {"type": "value.texture"},
			"painted": {"type": "emitter.point", "inputs": {"color": {"link": "read"}}},
			"other": {"type": "system", "inputs": {"emitters": [{"link": "painted"}]}},`,
	} {
		_, problems := material(t, "1", `"at": {"type": "value.surface"},`+nodes)
		if !strings.Contains(problems, input) || !strings.Contains(problems, "renderer") {
			t.Errorf("feeding %s gives %q", input, problems)
		}
	}
	if _, problems := material(t, "surface.depth", ""); !strings.Contains(problems, `the surface has no "depth"`) {
		t.Errorf("a wrong name gives %q", problems)
	}
}

func TestAnArtistsOwnNameSurfaceWins(t *testing.T) {
	doc, _ := effect.Parse("test.mote", []byte(`{"format": 1, "parameters": {"surface": {"value": [1, 2, 3]}}, "nodes": {
		"pull": {"type": "force.field", "inputs": {"formula": "surface.y"}}, "jet": {"type": "emitter.point"},
		"main": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "behaviors": [{"link": "pull"}]}}}}`))
	if e, found := compile.Compile(All, doc, compile.Options{}); e == nil {
		t.Errorf("a parameter called surface is not read: %v", found)
	}
}

func TestATextureInTheSimulationIsPartOfItsRecipe(t *testing.T) {
	folder, recipes := t.TempDir(), map[hash.Digest]bool{}
	doc, _ := effect.Parse("test.mote", []byte(`{"format": 1, "nodes": {
		"read": {"type": "value.texture", "inputs": {"texture": "map.png", "uv": 0.5}},
		"jet": {"type": "emitter.point", "inputs": {"color": {"link": "read"}}},
		"main": {"type": "system", "inputs": {"emitters": [{"link": "jet"}]}}}}`))
	for side := 1; side <= 2; side++ {
		var file bytes.Buffer
		if err := errors.Join(png.Encode(&file, image.NewGray(image.Rect(0, 0, 9*side, 1))),
			os.WriteFile(filepath.Join(folder, "map.png"), file.Bytes(), 0o600)); err != nil {
			t.Fatal(err)
		}
		e, problems := compile.Compile(All, doc, compile.Options{File: filepath.Join(folder, "test.mote"),
			Purpose: asset.ForSimulating})
		if e == nil {
			t.Fatal(problems)
		}
		recipes[e.Recipes()[0].Until(1)] = true
	}
	if len(recipes) != 2 {
		t.Error("another picture gives the same recipe")
	}
}
