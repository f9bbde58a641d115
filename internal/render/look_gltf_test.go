package render_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image/color"
	"testing"
)

// paintAlphas writes q.png, which is white, with alphas of 1 and 0.6 above, and 0.2 and 0 below.
func (s *stage) paintAlphas() {
	s.Helper()
	s.paint("q.png", 2, color.NRGBA{255, 255, 255, 255}, color.NRGBA{255, 255, 255, 153},
		color.NRGBA{255, 255, 255, 51}, color.NRGBA{255, 255, 255, 0})
}

// writeSquare writes a.gltf, a square from -1 to 1 whose UVs run from 0 to span. Its texture is q.png.
func (s *stage) writeSquare(span float32, material, sampler string) {
	s.Helper()
	data, err := binary.Append(nil, binary.LittleEndian,
		[]float32{-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, 0, span, span, span, 0, 0, span, 0})
	s.must(err)
	s.write("a.gltf", fmt.Appendf(nil, `{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 5, "material": 0}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
	{"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"}],
"bufferViews": [{"byteLength": 80}], "buffers": [{"byteLength": 80, "uri": "data:application/octet-stream;base64,%s"}],
"materials": [{%s}], "samplers": [{%s}], "textures": [{"source": 0, "sampler": 0}], "images": [{"uri": "q.png"}]}`,
		base64.StdEncoding.EncodeToString(data), material, sampler))
}

// drawSquare has a folder of its own each time, as files are cached by their path and time.
func (s *stage) drawSquare(paint func(), span float32, material, sampler, emits string) shot {
	s.Helper()
	s.folder = s.TempDir()
	paint()
	s.writeSquare(span, material, sampler)
	return s.draw(headlight + solid(emits, `"mesh": "a.gltf"`))
}

const textured = `"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}`

func TestGLTFAlphaModes(t *testing.T) {
	s := newStage(t)
	for mode, want := range map[string][4]float64{
		`"OPAQUE"`: {1, 1, 1, 1}, `"MASK"`: {1, 1, 0, 0}, `"MASK", "alphaCutoff": 0.1`: {1, 1, 1, 0}, `"BLEND"`: {1, 0.6, 0.2, 0},
	} {
		for _, density := range []float64{1, 0.5} {
			s.drawSquare(s.paintAlphas, 1, textured+`, "alphaMode": `+mode, ``, fmt.Sprintf(`"size": 1, "density": %v`, density)).
				has(-0.5, 0.5, whiteAt(want[0]*density)).has(0.5, 0.5, whiteAt(want[1]*density)).
				has(-0.5, -0.5, whiteAt(want[2]*density)).has(0.5, -0.5, whiteAt(want[3]*density))
		}
	}
}

func TestGLTFSamplers(t *testing.T) {
	s := newStage(t)
	draw := func(span float32, sampler, emits string) shot {
		return s.drawSquare(s.paintQuarters, span, textured, sampler, emits)
	}
	draw(2, ``, `"size": 1`).has(0.25, 0.75, red).has(-0.75, -0.25, red)
	draw(2, `"wrapS": 33071`, `"size": 1`).has(0.25, 0.75, green).has(0.75, 0.75, green).has(-0.75, -0.25, red)
	draw(2, `"wrapS": 33648, "wrapT": 33648`, `"size": 1`).has(0.25, 0.75, green).has(0.75, 0.75, red).has(-0.75, -0.25, blue)
	draw(1, `"magFilter": 9728`, `"size": 8`).has(-0.03, 1, red).has(0.03, 1, green)

	// The right edge covers part of a column of pixels, but not their middles.
	if edge := draw(1, ``, `"size": 1.025`).at(1.03, 0.5); edge[1] < 0.2 || edge[0] > 0.02 {
		t.Errorf("the green edge is %.2f, as if the texture had wrapped round", edge)
	}
}

func TestGLTFEmission(t *testing.T) {
	s := newStage(t)
	const dark = `"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}, `
	s.drawSquare(s.paintQuarters, 1, dark+`"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0}`, ``, `"size": 1`).
		hasQuarters(0.5)
	s.drawSquare(s.paintQuarters, 1,
		dark+`"emissiveFactor": [0.25, 0, 0], "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}`,
		``, `"size": 1, "density": 0.5`).has(0, 0, rgba{0.5, 0, 0, 0.5})
}

func TestFitCentresAModel(t *testing.T) {
	s := newStage(t)
	s.write("far.obj", []byte("v 10 20 5\nv 14 20 5\nv 14 22 5\nv 10 22 5\nf 1 2 3 4\n"))
	s.drawBoth(solid(`"size": 2`, `"mesh": "far.obj", "fit": true, "lighting": 0, "rotation": [0, 0, 90]`)).
		has(0.4, 0.9, white).has(-0.4, -0.9, white).covers(2)
}

func TestSnowFillsTheAirFromTheStart(t *testing.T) {
	s := newStage(t)
	s.seconds, s.scene.Camera.Position[1], s.scene.Camera.Target[1] = 1, 2, 2
	p := s.draw(node("snow", "group", `"of": "snow"`))
	if low := p.count(func(x, y int) bool { return y > 2*perMetre && p.pixel(x, y)[3] > 0 }); low < 100 {
		t.Errorf("%d pixels of the lowest 2 m have snow", low)
	}
}
