package drawing

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"mote/assets"
	"mote/play"
)

func TestExamplesLookAsInTheEditor(t *testing.T) {
	// What differs is listed by triangles.Losses, but for the fountain, whose sparks are too thin to be smoothed alike.
	shots := []shot{
		{name: "fountain", seconds: 2, most: 0.18}, {name: "campfire", seconds: 2, most: 0.1},
		{name: "lightning", seconds: 0.1, most: 0.1}, {name: "flag", seconds: 1, most: 0.1},
		{name: "grenades", seconds: 2, most: 0.1}, {name: "magic_portal", seconds: 2, most: 0.04},
		{name: "rope", seconds: 1, most: 0.08},
	}
	for i := range shots {
		text, _ := assets.Example(shots[i].name)
		shots[i].text = string(text)
	}
	compare(t, t.TempDir(), shots)
}

// scene is an effect of one system, seen from a slant. Its nodes may link to "wave", a line that bends, and to "count".
func scene(emitter, emits, renderer, draws string) string {
	return fmt.Sprintf(`{"format": 1, "fps": 20, "camera": {"position": [2, 1.5, 4], "target": [0, 0, 0]}, "nodes": {
		"wave": {"type": "value.formula", "inputs": {"formula": "vec(3 * t - 1.5, 0.7 * sin(9 * t), 0.7 * cos(7 * t))"}},
		"count": {"type": "value.formula", "inputs": {"formula": "2.5 * x"}},
		"from": {"type": "emitter.%s", "inputs": {%s}}, "look": {"type": "render.%s", "inputs": {%s}},
		"main": {"type": "system", "inputs": {"emitters": [{"link": "from"}], "renderers": [{"link": "look"}]}}}}`,
		emitter, emits, renderer, draws)
}

// writeAssets leaves a picture whose quarters differ, one with a hole, and a model that repeats the one and cuts out the other.
func writeAssets(t *testing.T) (folder string) {
	folder = t.TempDir()
	write := func(name string, data []byte) { check(t, os.WriteFile(filepath.Join(folder, name), data, 0o600)) }
	quarters := []color.NRGBA{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}}
	for _, name := range []string{"quarters.png", "holed.png"} {
		picture := image.NewNRGBA(image.Rect(0, 0, 32, 32))
		for i := range 32 * 32 {
			picture.SetNRGBA(i%32, i/32, quarters[i%32/16+i/32/16*2])
		}
		var encoded bytes.Buffer
		check(t, png.Encode(&encoded, picture))
		write(name, encoded.Bytes())
		quarters[1].A = 0
	}
	write("model.mtl", []byte("newmtl tiled\nKd 1 1 1\nmap_Kd quarters.png\nnewmtl holed\nKd 1 1 1\nmap_Kd holed.png\n"+
		"newmtl glowing\nKd 0.1 0.1 0.1\nKe 0.8 0.4 0\n"))
	write("model.obj", []byte("mtllib model.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 1 1\nv 0 0 1\nv 1 0 1\n"+
		"vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nvt 2 0\nvt 2 2\nvt 0 2\n"+
		"usemtl tiled\nf 1/1 2/5 3/6 4/7\nusemtl holed\nf 1/1 6/2 5/3 4/4\nusemtl glowing\nf 1/1 2/2 7/3 6/4\n"))
	return folder
}

func TestEveryShapeLooksAsInTheEditor(t *testing.T) {
	const (
		spray    = `"rate": 8, "velocity": [0, 1.5, 0], "spread": 150`
		line     = `"rate": 30, "position": {"link": "wave"}, "velocity": [0, 0, 0]`
		zigzag   = `"rate": 7, "position": {"link": "wave"}, "velocity": [0, 0, 0]`
		towards  = `"rate": 0, "burst": 1, "counts": [1, 1, 3], "spacing": [1, 1, 9], "position": [1.5, 1, 0], "velocity": [0, 0, 0]`
		sheet    = `"rate": 0, "burst": 1, "counts": [5, 4, 1], "spacing": [0.5, 0.5, 0.5], "velocity": [0, 0, 0.3], "spread": 90`
		block    = `"rate": 0, "burst": 1, "counts": [3, 4, 3], "spacing": [0.6, 0.6, 0.6], "velocity": [0, 0, 0]`
		quarters = `"texture": "quarters.png", `
		card     = quarters + `"size": 0.5, "aspect": 1.5, "rotation": 20, "pivot": [0.2, -0.5, 0], "axis": [1, 2, 0.5], `
		glass    = `"color": [1, 0.8, 0.6, 0.5], `
	)
	var shots []shot
	add := func(name string, most float64, emitter, emits, renderer, draws string) {
		shots = append(shots, shot{name: name, text: scene(emitter, emits, renderer, draws), seconds: 1, most: most})
	}
	// The bounds are wider where a shape is thinner than a pixel, or round and lit at few vertices.
	for _, facing := range []string{"camera", "velocity", "axis", "flat"} {
		add("facing "+facing, 0.03, "point", spray, "billboard", card+`"stretch": 0.4, "facing": "`+facing+`"`)
	}
	add("flipbook", 0.03, "point", spray, "billboard",
		quarters+`"size": 0.5, "columns": 2, "rows": 2, "frame_rate": 5, "frame_blend": false`)
	add("ribbon", 0.04, "point", line, "ribbon", quarters+`"size": 0.3, "u": {"link": "count"}`)
	add("ribbon with sharp bends", 0.03, "point", zigzag, "ribbon", `"size": 0.4, "blend": "add", "color": [0.5, 0.5, 0.5]`)
	add("ribbon past the camera", 0.03, "grid", towards, "ribbon", `"size": 0.2`)
	const blade = quarters + `"facing": "axis", "axis": [0, 1, 0.4], "size": 0.5, `
	// Triangles shear the texture at a sharp bend, which short tiles show most.
	add("tiled ribbon with flat caps", 0.06, "point", zigzag, "ribbon", quarters+`"size": 0.3, "caps": "flat", "tile": 0.7`)
	add("smooth ribbon", 0.04, "point", zigzag, "ribbon", quarters+`"size": 0.2, "smooth": 6`)
	add("ribbon along an axis", 0.04, "point", zigzag, "ribbon", blade+`"caps": "flat", "tile": 1.5`)
	add("smooth ribbon along an axis", 0.04, "point", zigzag, "ribbon", blade+`"smooth": 6`)
	add("smooth tube", 0.04, "point", zigzag, "tube", quarters+`"lighting": 0, "size": 0.3, "smooth": 6, "tile": 1.5`)
	add("thin ribbon", 0.13, "point", line, "ribbon", `"size": 0.004, "texture": "square"`)
	add("tube", 0.03, "point", line, "tube", quarters+`"lighting": 0, "size": 0.3, "u": {"link": "count"}`)
	add("glass tube", 0.09, "point", zigzag, "tube", glass+`"size": 0.3`)
	add("thin tube", 0.06, "point", line, "tube", `"size": 0.004`)
	add("sheet", 0.03, "grid", sheet, "faces", quarters)
	add("block", 0.03, "grid", block, "faces", quarters)
	add("glass block", 0.03, "grid", block, "faces", glass)
	add("mirrored cubes", 0.03, "point", spray, "mesh", quarters+`"size": 0.4, "scale": [-1, 2, 0.5], "rotation": [20, 30, 40]`)
	add("glass spheres", 0.03, "point", spray, "mesh", glass+`"size": 0.6, "mesh": "sphere"`)
	add("needles", 0.06, "point", spray, "mesh", `"size": 1, "scale": [0.005, 1, 0.005], "facing": "velocity"`)
	add("model", 0.03, "point", spray, "mesh", `"size": 0.7, "mesh": "model.obj", "fit": true`)
	add("model from behind", 0.03, "point", spray, "mesh", `"size": 0.7, "mesh": "model.obj", "rotation": [0, 160, 0]`)
	add("lone metaballs", 0.13, "point", zigzag, "metaballs", `"radius": 0.15, "gloss": 0`)
	add("no depth buffer", 0.03, "point", zigzag, "mesh", quarters+`"size": 0.4, "rotation": [20, 30, 40]`)
	shots[len(shots)-1].options = play.DrawOptions{NoDepthBuffer: true}
	compare(t, writeAssets(t), shots)
}
