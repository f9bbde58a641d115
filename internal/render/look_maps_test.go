package render_test

import (
	"fmt"
	"image/color"
	"math"
	"testing"
)

func lightFrom(direction string) string {
	return node("picture", "scene.picture", `"light": [1, 1, 1], "ambient": [0, 0, 0], "light_direction": `+direction)
}

const fromRight, fromLeft, fromAbove, fromBelow = "[1, 0, 0]", "[-1, 0, 0]", "[0, 1, 0]", "[0, -1, 0]"

func TestANormalMapTurnsWithWhatItLiesOn(t *testing.T) {
	s := newStage(t)
	// Its normal is 0.6 to the right, 0.48 along green and 0.64 outwards.
	s.paint("n.png", 1, color.NRGBA{204, 189, 209, 255})
	const quad, streak = `"mesh": "quad", `, `"facing": "velocity", "stretch": 1, "aspect": 0.5`
	for _, c := range []struct {
		renderer, inputs, light string
		want                    float64
	}{
		{"billboard", ``, fromRight, 0.6},
		{"billboard", ``, fromAbove, 0.48},
		{"billboard", `"normal_green": "down"`, fromBelow, 0.48},
		{"billboard", `"normal_strength": 0`, "[0, 0, 1]", 1},
		{"billboard", `"rotation": 90, "aspect": 3`, fromAbove, 0.6},
		{"billboard", `"rotation": 90, "aspect": 3`, fromLeft, 0.48},
		{"billboard", streak, fromRight, 0.48},
		{"billboard", streak, fromBelow, 0.6},
		{"billboard", `"facing": "flat", "axis": [0, 0, -1]`, fromLeft, 0.6},
		{"mesh", quad + `"rotation": [0, 0, 90]`, fromAbove, 0.6},
		{"mesh", quad + `"scale": [-1, 1, 1]`, fromLeft, 0.6},
	} {
		t.Log(c)
		inputs := `"texture": "square", "size": 1, "normal_map": "n.png", ` + c.inputs
		s.drawBoth(lightFrom(c.light)+system("s", "point", `"velocity": [1, 0, 0]`, c.renderer, inputs)).has(0.1, 0.1, grey(c.want))
	}
}

func TestSixWaySheetsAreLitFromEachSide(t *testing.T) {
	s := newStage(t)
	level := func(share float64) uint8 { return uint8(math.Round(255 * share)) }
	// The first frame is empty, so that the second must be the one that is read.
	s.paint("p.png", 2, color.NRGBA{}, color.NRGBA{level(0.9), level(0.7), level(0.5), 255})
	s.paint("n.png", 2, color.NRGBA{}, color.NRGBA{level(0.1), level(0.2), level(0.3), level(0.4)})
	smoke := func(frame int, more string) string {
		return system("s", "point", `"velocity": [1, 0, 0]`, "billboard", fmt.Sprintf(
			`"six_way_positive": "p.png", "six_way_negative": "n.png", "columns": 2, "frame": %d, "size": 2, %s`, frame, more))
	}
	for direction, want := range map[string]float64{
		fromRight: 0.9, fromAbove: 0.7, "[0, 0, -1]": 0.5, fromLeft: 0.1, fromBelow: 0.2, "[0, 0, 1]": 0.3, "[1, -1, 0]": 0.55,
	} {
		s.drawBoth(lightFrom(direction)+smoke(1, "")).has(0.1, 0.1, grey(want))
	}
	s.draw(lightFrom(fromRight)+smoke(0, "")).has(0.1, 0.1, empty)
	s.draw(lightFrom(fromAbove)+smoke(1, `"rotation": 90`)).has(0.1, 0.1, grey(0.9))
	s.draw(lightFrom(fromRight)+smoke(1, `"facing": "velocity", "stretch": 1`)).has(0.1, 0.1, grey(0.7))
	s.draw(lightFrom(fromLeft)+smoke(1, `"emission": [2, 1, 0], "color": [1, 1, 1, 0.5]`)).has(0.1, 0.1, rgba{0.45, 0.25, 0.05, 0.5})
	// The sky is brightest above, and 0.75 of the ambient light all round.
	sky := node("picture", "scene.picture", `"light": [0, 0, 0], "ambient": [1, 1, 1]`)
	s.draw(sky+smoke(1, "")).has(0.1, 0.1, grey((0.75*2.7+0.35*0.5)/6))
}

func TestMotionVectorsOfAnotherToolTakeTheirStrengthAndGreen(t *testing.T) {
	s := newStage(t)
	none, solid, full := color.NRGBA{}, color.NRGBA{255, 255, 255, 255}, color.NRGBA{255, 255, 0, 255}
	// A block moves from the bottom left of a frame to its top right.
	s.paint("f.png", 4, none, none, none, solid, solid, none, none, none)
	s.paint("m.png", 4, full, full, full, full, full, full, full, full)
	block := func(more string) shot {
		return s.drawBoth(system("s", "point", "", "billboard", `"texture": "f.png", "columns": 2, "frame": 0.5, "size": 4, `+more))
	}
	block("").has(0.1, 0.1, whiteAt(0.5)).has(-1.5, -1.5, whiteAt(0.5))
	block(`"motion_vectors": "m.png", "motion_strength": 0.5, "motion_green": "up"`).
		has(0.6, 0.6, white).has(-0.6, 0.6, white).has(-0.6, -0.6, white).has(1.5, -1.5, empty)
}

func TestAParticlesLightReachesMappedBillboardsFromItsOwnSide(t *testing.T) {
	s := newStage(t)
	s.paint("p.png", 1, color.NRGBA{R: 255, A: 255})
	s.paint("none.png", 1, color.NRGBA{})
	s.paint("right.png", 1, color.NRGBA{255, 128, 128, 255})
	dark := node("picture", "scene.picture", `"light": [0, 0, 0], "ambient": [0, 0, 0]`)
	lamps := system("r", "point", `"position": [1, 0, 0]`, "light", `"color": [1, 0, 0], "radius": 9`) +
		system("l", "point", `"position": [-1, 0, 0]`, "light", `"color": [0, 1, 0], "radius": 9`)
	for _, maps := range []string{`"six_way_positive": "p.png", "six_way_negative": "none.png"`, `"normal_map": "right.png"`} {
		if got := s.draw(dark+lamps+card("s", "", `"size": 0.5, `+maps)).at(0.01, 0.01); got[0] < 0.8 || got[1] > 0.02 {
			t.Errorf("with %s there is %.3f, want the red light from the right alone", maps, got)
		}
	}
}
