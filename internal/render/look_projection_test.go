package render_test

import (
	"fmt"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/render"
)

// decal is projected away from the camera.
func decal(id, emits, draws string) string {
	return system(id, "point", emits, "decal", `"rotation": [90, 0, 0], `+draws)
}

const plainRed = `"texture": "square", "color": [1, 0, 0]`

func panel(id, inputs string) string {
	return node(id, "scene.reference", `"mesh": "quad", "color": [1, 1, 1], "export": "visible", `+inputs)
}

func TestADecalIsUprightAndHasItsSize(t *testing.T) {
	s := newStage(t)
	s.paintQuarters()
	for _, picture := range []string{``, node("picture", "scene.picture", `"antialias": false`)} {
		holdout := node("wall", "scene.reference", `"mesh": "quad", "size": 8, "export": "holdout"`)
		s.drawBoth(picture + holdout + decal("a", `"size": 2`, `"texture": "q.png"`)).hasQuarters(0.5).covers(4)
	}
	s.draw(decal("a", `"size": 2`, plainRed)).covers(0)
}

func TestADecalLiesOnEverySolid(t *testing.T) {
	s := newStage(t)
	const grid, dark = `"counts": [2, 2, 1], "spacing": [1, 1, 1], "size": 0.6`, `"color": [0, 0, 0], "gloss": 0`
	for _, kind := range []string{"mesh", "tube", "faces", "metaballs"} {
		p := s.drawBoth(system("a", "grid", grid, kind, dark) + decal("b", `"size": 3`, plainRed))
		p.has(0.45, 0.45, red).has(1.4, 1.4, empty)
		if p.total(0) > p.total(3)+0.01 {
			t.Errorf("%.3f m² of decal lie on %.3f of %s", p.total(0), p.total(3), kind)
		}
	}
}

func TestADecalEndsAtItsDepthAndWhereSolidsTurnAway(t *testing.T) {
	s := newStage(t)
	for z, share := range map[float64]float64{0.45: 1, -0.45: 1, 0.475: 0.5, 0.55: 0, -0.55: 0} {
		s.draw(headlight+whiteWall+decal("a", fmt.Sprintf(`"size": 2, "position": [0, 0, %v]`, z), plainRed+`, "depth": 1`)).
			has(0.1, 0.1, rgba{1, 1 - share, 1 - share, 1})
	}
	for turn, want := range map[int]rgba{30: red, 0: white, -90: white} {
		draws := fmt.Sprintf(`%s, "rotation": [%d, 0, 0]`, plainRed, turn)
		s.draw(headlight+whiteWall+system("a", "point", `"size": 2`, "decal", draws)).has(0.1, 0.1, want)
	}
}

func TestADecalShowsFromInsideItsBox(t *testing.T) {
	s := newStage(t)
	s.paintQuarters()
	inside := mgl64.Vec3{0, 0, 2}
	for _, s.scene.Camera = range []render.Camera{{Position: inside, FOV: 90}, {Position: inside, Ortho: 4}} {
		s.draw(headlight+whiteWall+decal("a", `"size": 2`, `"texture": "q.png", "depth": 50`)).hasQuarters(0.5).has(-1.5, 1.5, white)
	}
}

func TestDecalsLieUnderWhatIsBlendedAndTheNewestOnTop(t *testing.T) {
	s := newStage(t)
	s.seconds = 0.5
	const plainGreen = `"texture": "square", "color": [0, 1, 0]`
	for _, ids := range [][2]string{{"a", "b"}, {"b", "a"}} {
		s.drawBoth(whiteWall+decal(ids[0], `"size": 3, "position": [0, 0, 0.2]`, plainRed)+
			decal(ids[1], `"size": 2, "start": 0.2`, plainGreen)+card("c", `"size": 1, "position": [0, 0, 0.1]`, `"color": [0, 0, 1]`)).
			has(1.3, 0.1, red).has(0.8, 0.1, green).has(0.1, 0.1, blue)
	}
}

func TestADecalBlendsAndHasAMaterial(t *testing.T) {
	s := newStage(t)
	s.paintQuarters()
	on := func(draws string) shot {
		return s.drawBoth(headlight +
			node("wall", "scene.reference", `"mesh": "quad", "size": 8, "color": [0.5, 0.5, 0.5], "export": "visible"`) +
			formula("place", "vec(surface.position.x, surface.normal.z, surface.local.z, 1)") +
			formula("shift", "surface.uv + vec(0.5, 0, 0)") +
			decal("a", `"size": 2, "position": [0, 0, 0.3]`, draws))
	}
	const tint = `"texture": "square", "color": [0.4, 0, 0], `
	on(tint+`"blend": "add"`).has(0.1, 0.1, rgba{0.9, 0.5, 0.5, 1})
	on(tint+`"blend": "subtract"`).has(0.1, 0.1, rgba{0.1, 0.5, 0.5, 1})
	on(tint+`"blend": "multiply"`).has(0.1, 0.1, rgba{0.2, 0, 0, 1})
	on(`"texture": "square", "color": {"link": "place"}`).has(0.6, -0.6, rgba{middle(0.6), 1, middle(0.6) / 2, 1})
	on(`"texture": "q.png", "uv": {"link": "shift"}`).has(0.5, 0.5, red)
	on(`"texture": "q.png", "columns": 2, "rows": 2, "frame": 2`).has(0.5, 0.5, blue)
	on(`"texture": "square", "color": [1, 0, 0, 0.6], "cutoff": 0.5`).has(0.1, 0.1, red)
	on(`"erosion": 1`).has(0.4, 0.1, grey(0.5))

	s.scene.Background = [4]float32{0.5, 0.5, 0.5, 1}
	holdout := node("wall", "scene.reference", `"mesh": "quad", "size": 1, "export": "holdout"`)
	s.draw(holdout+decal("a", `"size": 2`, tint+`"blend": "multiply"`)).has(0.1, 0.1, rgba{0.2, 0, 0, 1}).has(0.8, 0.1, grey(0.5))
}

// Where a nearer solid ends, the UV jumps. That must not pick the smallest mipmap, which would mix the two colours.
func TestADecalKeepsItsDetailAtAnOutline(t *testing.T) {
	s := newStage(t)
	s.paint("halves.png", 2, color.NRGBA{R: 255, A: 255}, color.NRGBA{G: 255, A: 255})
	s.scene.Camera = render.Camera{Position: mgl64.Vec3{0, 0, 4}, FOV: 53}
	solids := panel("far", `"size": 30, "position": [0, 0, -6]`) +
		panel("near", `"size": 0.47, "position": [-0.5, 0, 2], "rotation": [0, 0, 20]`)
	for _, draws := range []string{`"texture": "halves.png"`, `"texture": "square", "color": {"link": "read"}`} {
		p := s.draw(solids + node("read", "value.texture", `"texture": "halves.png", "wrap": "clamp"`) +
			decal("a", `"size": 14, "position": [1, 0, 0]`, draws+`, "depth": 30`))
		if spoilt := p.count(func(x, y int) bool { return x < 28 && !near(p.pixel(x, y), red, 0.02) }); spoilt > 0 {
			t.Errorf("with %s, %d pixels on the left are not red", draws, spoilt)
		}
	}
}

func TestTheOtherViewsShowDecalsAndNoLights(t *testing.T) {
	s := newStage(t)
	for _, s.scene.View = range []render.View{render.Wireframe, render.Overdraw} {
		bare := s.draw(whiteWall + night + decal("a", `"size": 0`, plainRed))
		if s.drawBoth(whiteWall+night+decal("a", `"size": 2`, plainRed)).unlike(bare) == 0 {
			t.Errorf("view %d shows no decal", s.scene.View)
		}
		if s.drawBoth(whiteWall+night+lamp("a", "[0, 0, -1]", `"radius": 2`)).unlike(bare) > 0 {
			t.Errorf("view %d shows a light", s.scene.View)
		}
	}
}
