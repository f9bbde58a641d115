package render_test

import (
	"fmt"
	"math"
	"testing"

	"mote/internal/render"
)

func graded(inputs string) string { return node("picture", "scene.picture", inputs) }

func TestExposureDoublesTheEffectAndNotTheBackground(t *testing.T) {
	s := newStage(t)
	s.scene.Background = [4]float32{0.1, 0.1, 0.1, 1}
	for stops, want := range map[int]float64{-1: 0.1, 0: 0.2, 2: 0.8} {
		s.draw(graded(fmt.Sprintf(`"exposure": %d`, stops))+card("a", `"size": 1, "color": [0.2, 0.2, 0.2]`, ``)).
			has(0, 0, grey(want)).has(1, 1, grey(0.1))
	}
}

func TestToneMapsKeepBrightLightApart(t *testing.T) {
	s := newStage(t)
	mapped := func(toneMap, color string) shot {
		return s.draw(graded(`"tone_map": "`+toneMap+`"`) + card("a", `"size": 1, "color": `+color, ``))
	}
	for _, toneMap := range []string{"filmic", "shoulder"} {
		last := -1.0
		for _, level := range []float64{0, 0.1, 0.5, 1, 1.5, 100} {
			got := mapped(toneMap, fmt.Sprintf("[%[1]v, %[1]v, %[1]v]", level)).at(0, 0)[0]
			if got <= last || (level == 0 && got > 0) || (level == 100 && got < 0.98) {
				t.Errorf("%s takes %v to %.3f, after %.3f", toneMap, level, got, last)
			}
			last = got
		}
	}
	mapped("none", "[1.5, 0.5, 0]").has(0, 0, rgba{1, 0.5, 0, 1})
	mapped("shoulder", "[0.6, 0.3, 0]").has(0, 0, rgba{0.6, 0.3, 0, 1})
	mapped("filmic", "[10000, 0, 0]").has(0, 0, white)
}

func TestBloomSpreadsAShareOfTheLightAboveItsThreshold(t *testing.T) {
	s := newStage(t)
	s.scene.Background = [4]float32{0, 0, 0, 1}
	glowing := func(color, inputs string) shot {
		return s.draw(graded(`"bloom": 0.2, `+inputs) + card("a", `"size": 0.25, "color": `+color, ``))
	}
	glowing("[0.4, 0, 0]", ``).has(0, 0, rgba{0.4, 0, 0, 1}).has(0.2, 0, black)

	// Green is a tenth of red, so it does not clip outside the card. The card's own pixels are 1.
	p := glowing("[21, 2.1, 0]", ``)
	const area = 0.25 * 0.25
	if glow, want := p.total(1)-area, 0.2*2*area; glow < 0.75*want || glow > want {
		t.Errorf("the glow holds %.4f, want a little under %.4f", glow, want)
	}
	if nearby, far := p.at(0.3, 0.01), p.at(0.9, 0.01); far[0] == 0 || nearby[0] < 2*far[0] ||
		nearby[2] > 0 || !near(nearby, p.at(-0.3, -0.01), 0.005) {
		t.Errorf("the glow is %.3f nearby and %.3f farther out", nearby, far)
	}
	if tight, wide := glowing("[21, 0, 0]", `"bloom_spread": 0`).at(0.9, 0),
		glowing("[21, 0, 0]", `"bloom_spread": 1`).at(0.9, 0); wide[0] < 2*tight[0] {
		t.Errorf("farther out a tight glow is %.3f, and a wide one %.3f", tight, wide)
	}
}

func TestAllThatIsTransparentSortsTogether(t *testing.T) {
	s := newStage(t)
	at := func(z int, color string) string {
		return fmt.Sprintf(`"size": 2, "position": [0, 0, %d], "color": [%s, 0.5]`, z, color)
	}
	const grid = `, "counts": [2, 2, 1], "spacing": 2`
	layers := card("a", at(1, "1, 0, 0"), ``) + system("b", "point", at(2, "0, 1, 0"), "mesh", `"mesh": "quad", "lighting": 0`) +
		system("c", "grid", at(-1, "0, 0, 1")+`, "counts": [2, 1, 1], "spacing": 2`, "ribbon", plainBand) +
		system("d", "grid", at(0, "0, 0, 0")+grid, "faces", `"lighting": 0`)
	s.drawBoth(layers).has(0.3, 0.1, rgba{0.25, 0.5, 0.0625, 0.9375})
	s.scene.Camera.Position[2] = -10
	s.draw(layers).has(0.3, 0.1, rgba{0.125, 0.0625, 0.5, 0.9375})
}

func TestSortBiasChangesTheOrderAlone(t *testing.T) {
	s := newStage(t)
	biased := func(bias string) string {
		return card("a", `"size": 1, "color": [1, 0, 0]`, ``) +
			card("b", `"size": 2, "color": [0, 0, 1], "position": [0, 0, -1]`, `"sort_bias": `+bias)
	}
	s.draw(biased("0.9")).has(0, 0, red).covers(4)
	s.drawBoth(biased("1.1")).has(0, 0, blue).covers(4)
}

func TestParticlesBeyondTheDistanceAreCulled(t *testing.T) {
	newStage(t).drawBoth(graded(`"distance": 12`)+card("a", `"size": 1, "position": [-1, 0, -1.9]`,
		``)+card("b", `"size": 1, "position": [1, 0, -2.1]`, ``)).
		has(-1, 0, white).has(1, 0, empty)
}

func TestAReferenceMeshIsLeftOutHoldsOutOrIsSeen(t *testing.T) {
	s := newStage(t)
	cards := headlight + card("behind", `"size": 3, "color": [0, 0, 1], "position": [0, 0, -2]`, ``) +
		card("before", `"size": 0.5, "position": [0, 0, 2]`, ``)
	for role, want := range map[string]rgba{"hidden": blue, "holdout": empty, "visible": red} {
		text := cards + node("prop", "scene.reference", `"size": 2, "color": [1, 0, 0], "export": "`+role+`"`)
		s.scene.Preview = false
		s.drawBoth(text).has(0, 0, white).has(0.7, 0, want).has(1.2, 0, blue)
		s.scene.Preview = true
		s.draw(text).has(0, 0, white).has(0.7, 0, red).has(1.2, 0, blue)
	}
}

func TestTheBackplateFillsThePictureWithoutStretching(t *testing.T) {
	s := newStage(t)
	s.paintQuarters()
	text := card("a", `"size": 0.5, "color": [0, 0, 0, 0.5], "position": [1, 1, 0]`, ``)
	s.draw(text+graded(`"backplate": "q.png"`)).has(-1, 1, empty)
	s.draw(text+graded(`"backplate": "q.png", "backplate_export": "visible", "exposure": -3`)).
		hasQuarters(1.9).has(1, 1, rgba{0, 0.5, 0, 1})

	// In a wide picture a texel is 4 pixels each way, so the blur between the quarters is as wide as it is high.
	s.scene.Preview, s.scene.Width = true, 128
	s.draw(graded(`"backplate": "q.png"`)).hasQuarters(1.9).has(-0.03, 1, rgba{0.625, 0.375, 0, 1}).
		has(-1, 0.03, rgba{0.625, 0, 0.375, 1})
}

func TestTheCheckerShowsThroughWhatIsTransparent(t *testing.T) {
	s := newStage(t)
	s.scene.Checker = true
	p := s.draw(card("a", `"size": 1`, ``)).has(0, 0, white)
	first, next, diagonal := p.pixel(2, 61), p.pixel(14, 61), p.pixel(14, 49)
	if first != diagonal || first[3] < 1 || math.Abs(first[0]-next[0]) < 0.05 {
		t.Errorf("three squares are %.2f, %.2f and %.2f", first, next, diagonal)
	}
}

func TestTheWireframeShowsEdgesAlone(t *testing.T) {
	s := newStage(t)
	s.scene.View = render.Wireframe
	for _, text := range []string{
		card("a", `"size": 2`, ``), solid(`"size": 2`, `"mesh": "quad"`), system("a", "point", `"size": 2`, "metaballs", ``),
		system("a", "grid", `"counts": [2, 2, 1], "spacing": 2`, "faces", ``),
	} {
		p := s.draw(text).has(0.5, 0, empty).has(1.5, 0, empty)
		if edge := p.at(0.97, 0.3)[3] + p.at(1.03, 0.3)[3]; edge < 0.5 {
			t.Errorf("the right edge has an alpha of %.2f in %s", edge, text)
		}
	}
}

func TestOverdrawCountsEveryLayerEvenIfItIsClear(t *testing.T) {
	s := newStage(t)
	s.scene.View = render.Overdraw
	for layers, hottest := range map[int]int{1: 2, 4: 1, 64: 0} {
		p := s.draw(system("a", "point", fmt.Sprintf(`"size": 2, "batch": %d`, layers), "billboard", ``)).has(1.5, 0, black)
		if c := p.at(0.9, 0.9); c != p.at(0, 0) || c[hottest] < 0.3 || c[hottest] < 2*max(c[(hottest+1)%3], c[(hottest+2)%3]) {
			t.Errorf("%d layers show as %.2f", layers, c)
		}
	}
	s.draw(card("a", `"size": 2, "batch": 300`, ``)).has(0, 0, white)
}
