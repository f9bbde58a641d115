package flipbook_test

import (
	"math"
	"math/cmplx"
	"testing"
)

func TestMotionVectorsHoldSpinAndGrowth(t *testing.T) {
	b := newBench(t)
	// In a frame each grows by a tenth and turns by 9° about the particle, which is at (0.5, 0) and moves 0.1 m to the right.
	const change = `"grow": {"type": "value.formula", "inputs": {"formula": "1.6 + 1.6 * t"}},
		"roll": {"type": "value.formula", "inputs": {"formula": "20 + 90 * t"}},
		"turn": {"type": "value.formula", "inputs": {"formula": "vec(0, 0, 20 + 90 * t)"}},`
	const rolled = `"size": {"link": "grow"}, "rotation": {"link": "roll"}, `
	const turned = `"size": {"link": "grow"}, "rotation": {"link": "turn"}, `
	for _, renderer := range [][2]string{
		{"billboard", rolled + `"texture": "square"`},
		{"billboard", rolled + `"blend": "add", "aspect": 1.5, "pivot": [0.1, -0.1, 0]`},
		{"billboard", rolled + `"facing": "flat", "axis": [0, 0, 1], "texture": "lava"`},
		{"billboard", rolled + `"facing": "axis", "axis": [1, 1, 0]`},
		{"billboard", rolled + `"facing": "velocity", "stretch": 0`},
		{"mesh", turned + `"mesh": "sphere", "scale": [1, 1.5, 1]`},
	} {
		nodes := system("s", `"rate": 0, "burst": 1, "position": [0.5, 0, 0], "velocity": [1, 0, 0]`, renderer[0], renderer[1])
		book := b.flipbook(document(t, front, change, nodes), "frames=0-1 size=128x64 motion-vectors=true")
		vectors, scale := b.picture(book.Meta.MotionVectors.Image), book.Meta.MotionVectors.Scale*64/127
		for _, at := range [][2]int{{40, 32}, {47, 32}, {33, 30}, {40, 25}, {42, 38}} {
			offset := complex(float64(at[0])+0.5-40, float64(at[1])+0.5-32)
			want := 1.6 + offset*cmplx.Rect(1.1, -9*math.Pi/180) - offset
			level := vectors.NRGBAAt(at[0], at[1])
			got := complex((float64(level.R)-128)*scale, (float64(level.G)-128)*scale)
			if cmplx.Abs(got-want) > 0.1 {
				t.Errorf("%s: the pixel %v moves by %.2f, want %.2f", renderer, at, got, want)
			}
		}
	}
}
