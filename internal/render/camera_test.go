package render

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/effect"
)

// onScreen projects a point into a square view that runs from -1 to 1, Y up.
func onScreen(c Camera, point mgl64.Vec3) mgl64.Vec2 {
	return mgl64.TransformCoordinate(point, c.Projection(1).Mul4(c.View())).Vec2()
}

func wantOnScreen(t *testing.T, c Camera, point mgl64.Vec3, want mgl64.Vec2) {
	t.Helper()
	if got := onScreen(c, point); !(got.Sub(want).Len() < 1e-6) {
		t.Errorf("%+v shows %v at %v, want %v", c, point, got, want)
	}
}

func TestACameraTakesTheDocumentsValues(t *testing.T) {
	stored := effect.Camera{Position: [3]float64{0.1, 2, 3}, Target: [3]float64{4, 5, 6.7}, FOV: 30, Ortho: 2.2}
	got := NewCamera(stored.Values())
	if got.Position != stored.Position || got.Target != stored.Target || got.FOV != stored.FOV || got.Ortho != stored.Ortho {
		t.Errorf("got %+v, want %+v", got, stored)
	}
	if got := NewCamera(effect.New().Camera.Values()); got != DefaultCamera() {
		t.Errorf("a document with no camera gives %+v, want the default", got)
	}
}

func TestLookingStraightDownOrUpKeepsXToTheRight(t *testing.T) {
	wantOnScreen(t, Camera{Position: mgl64.Vec3{0, 2, 0}, FOV: 90}, mgl64.Vec3{1, 0, -1}, mgl64.Vec2{0.5, 0.5})
	wantOnScreen(t, Camera{Position: mgl64.Vec3{0, -2, 0}, FOV: 90}, mgl64.Vec3{1, 0, 1}, mgl64.Vec2{0.5, 0.5})
}

func TestACameraThatMakesNoViewIsRepaired(t *testing.T) {
	nan := math.NaN()
	for _, c := range []Camera{{}, {Position: mgl64.Vec3{nan, 0, 0}, FOV: 180, Ortho: nan},
		{Position: mgl64.Vec3{0, 0, math.Inf(1)}, Ortho: -1}} {
		wantOnScreen(t, c, mgl64.Vec3{}, mgl64.Vec2{})
	}
}

func TestPanKeepsTheSceneUnderThePointer(t *testing.T) {
	for _, c := range []Camera{DefaultCamera(), front} {
		held := c.Target
		c.Pan(0.25, 0.1)
		wantOnScreen(t, c, held, mgl64.Vec2{0.5, -0.2})
	}
}

func TestOrbitTurnsTheSceneWithTheDragAndStopsAtThePole(t *testing.T) {
	c := front
	c.Orbit(0.5, 0)
	wantOnScreen(t, c, mgl64.Vec3{0, 0, 1}, mgl64.Vec2{0.5, 0})
	c.Orbit(0, 10)
	if c.Position.Y() < 9.99 || c.Position.X() >= 0 || math.Abs(c.distance()-10) > 1e-9 {
		t.Errorf("the camera is at %v, want just short of 10 m above the target", c.Position)
	}
}

func TestZoomScalesTheViewWithinLimits(t *testing.T) {
	for _, c := range []Camera{DefaultCamera(), front} {
		before := c.heightAtTarget()
		c.Zoom(1)
		if ratio := before / c.heightAtTarget(); math.Abs(ratio-zoomPerStep) > 1e-9 {
			t.Errorf("one step magnifies by %v", ratio)
		}
		for _, steps := range []float64{1e6, -1e6} {
			c.Zoom(steps)
			if height := c.heightAtTarget(); !(height > nearestZoom/2 && height <= farthestZoom) {
				t.Errorf("after %v steps the view is %v m high", steps, height)
			}
		}
	}
}

func TestARayProjectsOntoItsPointOfTheView(t *testing.T) {
	const x, y, aspect = 0.6, -0.25, 2
	for _, camera := range []Camera{DefaultCamera(), {Position: mgl64.Vec3{3, 4, -5}, Ortho: 7}} {
		origin, along := camera.Ray(x, y)
		for _, distance := range []float64{1, 20} {
			seen := mgl64.TransformCoordinate(origin.Add(along.Mul(distance)), camera.Projection(aspect).Mul4(camera.View()))
			if !seen.Vec2().ApproxEqualThreshold(mgl64.Vec2{2 * x / aspect, 2 * y}, 1e-9) || math.Abs(seen.Z()) > 1 {
				t.Errorf("%v m along the ray of %+v is seen at %v", distance, camera, seen)
			}
		}
	}
}
