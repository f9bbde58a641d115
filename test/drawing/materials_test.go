package drawing

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"mote/assets"
	"mote/play"
)

// layered is an effect whose systems are each an emitter and a renderer. Its nodes may link to those below.
func layered(systems ...[2]string) string {
	text := `{"format": 1, "fps": 20, "camera": {"position": [2, 1.5, 4], "target": [0, 0, 0]},
		"parameters": {"power": {"value": 1}}, "nodes": {
		"picture": {"type": "value.texture", "inputs": {"texture": "quarters.png", "uv": {"link": "scrolled"}}}`
	for _, f := range [][2]string{
		{"wave", "vec(3 * t - 1.5, 0.7 * sin(9 * t), 0.7 * cos(7 * t))"}, {"scrolled", "surface.uv * 2 + vec(age, t * 0.3, 0)"},
		{"stripes", "vec(0.5 + 0.5 * sin(5 * surface.uv.x + 3 * age), surface.uv.y, power * 0.5)"}, {"slope", "surface.uv.x"},
		{"spatial", "abs(surface.normal) * 0.3 + abs(surface.position) * 0.2 + abs(surface.local) * 0.5 + surface.fresnel * 0.3"},
		{"bulge", "surface.normal * 0.15 * sin(4 * surface.position.x + age)"}, {"lean", "vec(surface.uv.y * 0.3, 0, 0)"},
		{"contact", "vec(1, 0.5, 0.2) * clamp(1 - surface.gap, 0, 1)"},
	} {
		text += fmt.Sprintf(`, %q: {"type": "value.formula", "inputs": {"formula": %q}}`, f[0], f[1])
	}
	for i, s := range systems {
		text += fmt.Sprintf(`, "e%d": {"type": %s}}, "r%[1]d": {"type": %[3]s}},
			"s%[1]d": {"type": "system", "inputs": {"emitters": [{"link": "e%[1]d"}], "renderers": [{"link": "r%[1]d"}]}}`, i, s[0], s[1])
	}
	return text + "}}"
}

func node(kind, inputs string) string { return `"` + kind + `", "inputs": {` + inputs }

var (
	spray = node("emitter.point", `"rate": 6, "velocity": [0, 1.5, 0], "spread": 150`)
	lone  = node("emitter.point", `"rate": 0, "burst": 1, "velocity": [0, 0, 0]`)
	trail = node("emitter.point", `"rate": 30, "position": {"link": "wave"}, "velocity": [0, 0, 0]`)
	cloth = node("emitter.grid", `"rate": 0, "burst": 1, "counts": [9, 8, 1], "spacing": [0.3, 0.3, 0.3], "velocity": [0, 0, 0]`)
	// ground has its top just below the origin.
	ground = [2]string{
		node("emitter.point", `"rate": 0, "burst": 1, "velocity": [0, 0, 0], "position": [0, -1.02, 0]`),
		node("render.mesh", `"size": 2, "lighting": 0, "color": [0.2, 0.2, 0.2]`),
	}
)

const (
	striped = `"color": {"link": "stripes"}, `
	spatial = `"color": {"link": "spatial"}, `
	square  = `"texture": "square", `
)

// A case's bounds are for a host with shaders, and for one without. 0 says that plain triangles cannot come near it.
var materialCases = []struct {
	name          string
	shaded, plain float64
	lit           bool // the game's light does not turn with an instance
	systems       [][2]string
}{
	{"striped sprites", 0.03, 0.06, false, [][2]string{{spray, node("render.billboard", striped+`"size": 0.8`)}}},
	{"sampled sprites", 0.03, 0, false, [][2]string{{spray, node("render.billboard",
		square+`"color": {"link": "picture"}, "size": 0.6`)}}},
	{"leaning sprites", 0.03, 0.03, false, [][2]string{{spray, node("render.billboard",
		`"texture": "quarters.png", "uv": {"link": "scrolled"}, "offset": {"link": "lean"}, "size": 0.6`)}}},
	{"eroded sprites", 0.04, 0, false, [][2]string{{spray, node("render.billboard", `"erosion": {"link": "slope"}, "size": 1`)}}},
	{"cut sprites", 0.04, 0.04, false, [][2]string{{spray, node("render.billboard",
		`"cutoff": 0.3, "filter": "nearest", "size": 1`)}}},
	{"blended frames", 0.03, 0, false, [][2]string{{spray, node("render.billboard",
		`"texture": "quarters.png", "columns": 2, "rows": 2, "frame_rate": 2.3, "size": 0.5`)}}},
	{"ring", 0.03, 0.06, false, [][2]string{{lone, node("render.ring",
		striped+`"size": 1.2, "arc": 300, "height": 0.4, "soft_outer": 0.5, "rotation": [20, 0, 10]`)}}},
	{"inside of a column", 0.03, 0.03, false, [][2]string{{lone, node("render.ring",
		spatial+`"size": 1, "inner": 1, "height": 1, "sides": "back", "blend": "add"`)}}},
	{"bulging ball", 0.03, 0.05, false, [][2]string{{lone, node("render.mesh",
		spatial+`"mesh": "sphere", "size": 2, "lighting": 0, "offset": {"link": "bulge"}, "rotation": [10, 40, 0]`)}}},
	{"striped ribbon", 0.04, 0.06, false, [][2]string{{trail, node("render.ribbon", striped+`"size": 0.3`)}}},
	{"striped tube", 0.04, 0.06, false, [][2]string{{trail, node("render.tube", striped+`"size": 0.3, "lighting": 0`)}}},
	{"striped cloth", 0.03, 0.03, false, [][2]string{{cloth, node("render.faces",
		striped+`"lighting": 0, "offset": {"link": "lean"}`)}}},
	{"cloth in tiles", 0.03, 0.06, false, [][2]string{{cloth, node("render.faces",
		striped+`"lighting": 0, "size_over_life": [[0, 0.7]], "color_over_life": [[0, [1, 0.5, 1, 1]]]`)}}},
	{"multiply", 0.03, 0.03, false, [][2]string{ground, {spray, node("render.billboard",
		square+`"blend": "multiply", "color": [1, 0.2, 0], "size": 0.8`)}}},
	{"subtract", 0.03, 0.03, false, [][2]string{ground, {spray, node("render.billboard",
		square+`"blend": "subtract", "color": [0.01, 0.03, 0.05], "size": 0.8`)}}},
	{"soft contact", 0.03, 0, false, [][2]string{ground, {lone, node("render.billboard",
		square+`"color": {"link": "contact"}, "softness": 0.3, "size": 1.5`)}}},
	{"decal", 0.04, 0.06, false, [][2]string{ground, {lone, node("render.decal",
		striped+`"texture": "quarters.png", "size": 1.2, "rotation": [0, 30, 0]`)}}},
	{"decal round the camera", 0.04, 0, false, [][2]string{ground, {lone, node("render.decal",
		`"texture": "quarters.png", "size": 12, "rotation": [30, 0, -30], "blend": "add"`)}}},
	{"lamps on a model", 0.03, 0.1, true, [][2]string{
		{lone, node("render.mesh", `"mesh": "sphere", "size": 2, "gloss": 0.3`)},
		{node("emitter.point", `"rate": 0, "burst": 1, "velocity": [0, 0, 0], "position": [-1, -1, 2]`),
			node("render.light", `"color": [3, 1, 0], "radius": 4`)},
	}},
	{"lamps on smoke", 0.03, 0.15, true, [][2]string{
		{spray, node("render.billboard", `"lighting": 1, "size": 1`)},
		{lone, node("render.light", `"color": [0, 0.3, 0.6], "radius": 4`)},
	}},
	{"normal map", 0.03, 0, true, [][2]string{{spray, node("render.billboard",
		square+`"normal_map": "quarters.png", "size": 0.6`)}}},
	{"six-way light", 0.03, 0, true, [][2]string{{spray, node("render.billboard",
		square+`"six_way_positive": "quarters.png", "six_way_negative": "holed.png", "emission": [0.3, 0, 0], "size": 0.6`)}}},
}

func TestMaterialsLookAsInTheEditor(t *testing.T) {
	var shots []shot
	for _, c := range materialCases {
		s := shot{name: c.name, text: layered(c.systems...), seconds: 1, most: c.shaded, options: play.DrawOptions{Shaders: true}}
		if c.plain > 0 {
			shots = append(shots, shot{name: c.name + " in plain triangles", text: s.text, seconds: 1, most: c.plain})
		}
		s.elsewhere = !c.lit
		shots = append(shots, s)
	}
	compare(t, writeAssets(t), shots)
}

func TestParametersAndTintsReachMaterials(t *testing.T) {
	text := layered([2]string{spray, node("render.billboard", striped+`"size": 0.8`)})
	edited := strings.NewReplacer(`"value": 1`, `"value": 3`, "surface.uv.y, power", "0.25 * surface.uv.y, power").Replace(text)
	prepare := func(in play.Instance) error {
		return errors.Join(in.Set("power", 3), in.SetTint([4]float32{1, 0.25, 1, 1}))
	}
	s := shot{name: "live", text: text, inEditor: edited, prepare: prepare, seconds: 1, most: 0.06}
	shaded := s
	shaded.name, shaded.most, shaded.options.Shaders = "live with shaders", 0.03, true
	compare(t, writeAssets(t), []shot{s, shaded})
}

func TestExamplesLookAsInTheEditorWithShaders(t *testing.T) {
	// What differs is mostly sparks and outlines that are a pixel wide, which the two renderers smooth differently.
	shots := []shot{
		{name: "campfire", seconds: 2, most: 0.05}, {name: "flag", seconds: 1, most: 0.03}, {name: "smoke", seconds: 2, most: 0.03},
		{name: "slash", seconds: 0.15, most: 0.1}, {name: "hit_impact", seconds: 0.1, most: 0.1},
		{name: "shield", seconds: 1, most: 0.1}, {name: "laser", seconds: 1, most: 0.1},
		{name: "magic_circle", seconds: 1.5, most: 0.1}, {name: "fireball", seconds: 0.6, most: 0.1},
		{name: "healing_aura", seconds: 1, most: 0.1}, {name: "tornado", seconds: 2, most: 0.1},
		{name: "pixel_explosion", seconds: 0.25, most: 0.12},
	}
	for i := range shots {
		text, _ := assets.Example(shots[i].name)
		shots[i].name, shots[i].text, shots[i].options.Shaders = shots[i].name+" with shaders", string(text), true
	}
	compare(t, t.TempDir(), shots)
}
