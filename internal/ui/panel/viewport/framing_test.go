package viewport_test

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/ui"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
)

// farHit is out of the default camera's sight, and lasts from frame 60 to frame 90.
const farHit = `"burst": {"type": "emitter.point", "inputs": {"rate": 0, "burst": 300, "start": 1, "lifetime": 0.5,
		"position": [40, 3, 0], "velocity": [0, 1, 0], "spread": 180}},
	"look": {"type": "render.billboard", "inputs": {"size": 0.04, "color": [0, 1, 0, 1]}},
	"hit": {"type": "system", "inputs": {"emitters": [{"link": "burst"}], "renderers": [{"link": "look"}]}}`

func frameEffect(d *uitest.Driver) {
	d.UI.Input.Move(d.Areas().Viewport.Center())
	d.Settle()
	d.Press(widget.Plain(glfw.KeyF))
	d.Until("the framing", func() bool { return !d.Viewport.Framing() })
}

func TestFFramesAHitThatHasNotBegun(t *testing.T) {
	for _, backend := range []string{"cpu", "gpu"} {
		t.Run(backend, func(t *testing.T) {
			d := uitest.Drive(t, ui.Options{Document: uitest.DocumentOf(t, farHit), Backend: backend})
			d.Viewport.HideGrid()
			for _, ortho := range []bool{false, true} {
				d.Model.Clock.Step(-1000)
				d.Viewport.LookThroughCamera()
				if ortho {
					d.Press(widget.Plain(glfw.Key1))
				}
				frameEffect(d)
				d.Model.Clock.Seek(89)
				d.Simulate()
				area := d.Areas().Viewport
				all, middle := d.Count(area, uitest.IsGreen), d.Count(area.Inset(0, area.Height()/5), uitest.IsGreen)
				if inside := d.Count(area.Inset(8, 8), uitest.IsGreen); all == 0 || inside != all || middle == all {
					t.Errorf("ortho %v: of %d green pixels, %d are clear of the edge and %d in the middle", ortho, all, inside, middle)
				}
				if isOrtho := d.Viewport.Camera().Ortho > 0; isOrtho != ortho || d.Model.Session.History.Dirty() {
					t.Errorf("ortho %v: framing changed the projection or the document", ortho)
				}
			}
		})
	}
}

func TestFOverTheGraphLeavesTheViewportAlone(t *testing.T) {
	d := uitest.DriveNodes(t, farHit)
	d.Settle()
	before := *d.Viewport.Camera()
	d.UI.Input.Move(d.Areas().Graph.Center())
	d.Settle()
	d.Press(widget.Plain(glfw.KeyF))
	if d.Viewport.Framing() || *d.Viewport.Camera() != before {
		t.Error("it framed the effect")
	}
}

func TestFFramesAPlayTestsInstanceWhereItStands(t *testing.T) {
	d := uitest.DriveNodes(t, farHit)
	d.Press(widget.Plain(glfw.KeyF5))
	d.Model.PlayTest.Position, d.Model.PlayTest.Scale = mgl64.Vec3{0, 0, 7}, 2
	frameEffect(d)
	if target := d.Viewport.Camera().Target; target.Sub(mgl64.Vec3{80, 6, 7}).Len() > 0.2 {
		t.Errorf("it looks at %v", target)
	}
}
