package render

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/look"
)

func TestALineIsSmoothAndOfEvenWeight(t *testing.T) {
	r := openRenderer(t)
	for _, end := range [][3]float32{{1.5, 0, 0}, {0, 1.5, 0}, {1.2, 0.9, 0}} {
		scene := frontScene()
		scene.Grid, scene.Camera.Position[1], scene.Camera.Target[1] = true, 100, 100 // high above the grid
		scene.Guides = []look.Line{{From: [3]float32{0, 100, 0}, To: [3]float32{end[0], 100 + end[1], 0}, Color: red}}
		p := picture(t, r, scene)
		if width := area(p) / 24; math.Abs(width-1.3) > 0.1 {
			t.Errorf("the line to %v is %.2f pixels wide, want 1.3", end, width)
		}
		if middle := p.NRGBAAt(32+int(end[0]*8), 31-int(end[1]*8)); middle.R != 255 || middle.A < 60 {
			t.Errorf("the middle of the line to %v is %v", end, middle)
		}
	}
}

func TestALineIsCutWhereItPassesTheCamera(t *testing.T) {
	const high = 1000 // the grid has faded from here
	nan, middle := float32(math.NaN()), [3]float32{0, high, 0}
	p := picture(t, openRenderer(t), Scene{
		Camera: Camera{Position: mgl64.Vec3{0, high, 4}, Target: mgl64.Vec3{0, high, 0}, FOV: 90},
		Width:  64, Height: 64, Grid: true,
		Content: look.Content{Guides: []look.Line{
			{From: [3]float32{0, high - 1, 0}, To: [3]float32{0, high - 1, 1000}, Color: red},
			{From: [3]float32{-1, high + 1, 5}, To: [3]float32{1, high + 1, 9}, Color: red},
			{From: middle, To: [3]float32{1, nan, 0}, Color: red},
			{From: middle, To: [3]float32{1, high + 1, 0}, Color: [4]float32{nan, 0, 0, 1}},
			{From: middle, To: middle, Color: red},
		}},
	})
	// Only the first is seen, from 8 pixels below the centre to the bottom edge.
	if got := area(p); math.Abs(got-24*1.3) > 1 || p.NRGBAAt(32, 63).A == 0 {
		t.Errorf("the lines cover %.1f pixels, and the bottom one is %v", got, p.NRGBAAt(32, 63))
	}
}

func TestTheGridHasALineEveryMetreAndColouredAxes(t *testing.T) {
	above := Camera{Position: mgl64.Vec3{0, 10, 0}, Ortho: 4}
	p := picture(t, openRenderer(t), Scene{Camera: above, Width: 64, Height: 64, Grid: true})
	wantPixel(t, p, 40, 40, [4]int{})
	if line := p.NRGBAAt(48, 40); line.A == 0 {
		t.Error("there is no line at x = 1")
	}
	if x, z := p.NRGBAAt(40, 32), p.NRGBAAt(32, 40); x.R <= x.B || z.B <= z.R {
		t.Errorf("the X axis is %v and the Z axis %v, want red and blue", x, z)
	}
}

func TestTheGridFadesBeforeTheHorizon(t *testing.T) {
	level := Camera{Position: mgl64.Vec3{0, 2, 8}, Target: mgl64.Vec3{0, 2, 0}, FOV: 45}
	p := picture(t, openRenderer(t), Scene{Camera: level, Width: 256, Height: 256, Grid: true})
	sky, far, near := p.NRGBAAt(128, 60).A, p.NRGBAAt(128, 150).A, p.NRGBAAt(128, 210).A
	if sky != 0 || far == 0 || near < 2*far {
		t.Errorf("along the Z axis alpha is %d in the sky, %d far away and %d nearby", sky, far, near)
	}
}

func TestTheGridSeenFromTheSideIsALine(t *testing.T) {
	p := picture(t, openRenderer(t), Scene{Camera: front, Width: 64, Height: 64, Grid: true})
	wantPixel(t, p, 10, 40, [4]int{})
	if p.NRGBAAt(10, 32).A == 0 {
		t.Error("the ground is not seen")
	}
}
