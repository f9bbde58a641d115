package viewport_test

import (
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

// keyCameraPosition clicks the diamond in the inspector, on frame 0.
func keyCameraPosition(t *testing.T) *uitest.Driver {
	d := uitest.DriveNodes(t, uitest.Fountain)
	d.Model.Clock.Step(-1000)
	d.Simulate()
	for _, field := range d.UI.Fields.Drawn {
		if strings.HasPrefix(field.Key, "camera position") {
			d.Click(control.DiamondCell(field.Area).Center())
			break
		}
	}
	if _, listed := d.Timeline.Tracks.Find(keys.ID{Camera: effect.CameraPosition}); !listed {
		t.Fatal("the timeline has no track for the camera's position")
	}
	return d
}

func TestViewsBecomeKeysThatTheViewportFollows(t *testing.T) {
	d := keyCameraPosition(t)
	compiled, first, view := d.Model.Session.Effect, d.Model.Session.Document(), d.Viewport.Camera()
	expect := func(frame int, position, target mgl64.Vec3) {
		t.Helper()
		d.Model.Clock.Seek(frame)
		d.Simulate()
		if view.Position.Sub(position).Len() > 1e-6 || view.Target.Sub(target).Len() > 1e-6 {
			t.Errorf("on frame %d the view is %+v", frame, *view)
		}
	}
	view.Position, view.Target = mgl64.Vec3{4, 2, 8}, mgl64.Vec3{2, 1, 0}
	expect(60, mgl64.Vec3{4, 2, 8}, mgl64.Vec3{2, 1, 0}) // a view that has been moved stays
	d.Viewport.KeepViewAsCamera()
	expect(30, mgl64.Vec3{2, 2, 8}, mgl64.Vec3{1, 1, 0})
	expect(0, mgl64.Vec3{0, 2, 8}, mgl64.Vec3{0, 1, 0})
	if camera := d.Model.Session.Document().Camera; len(camera.Keyed) != 2 || d.Model.Session.Effect != compiled {
		t.Errorf("the effect was compiled again, or the keys are %v", camera.Keyed)
	}
	d.Press(widget.Ctrl(glfw.KeyZ))
	if d.Model.Session.Document() != first {
		t.Error("keying the view took more than one step")
	}
}

func TestAKeyedCameraKeepsItsProjectionAndOutlivesItsKeys(t *testing.T) {
	d := keyCameraPosition(t)
	keyed := d.Model.Session.Document()
	d.Press(widget.Plain(glfw.Key5))
	d.Viewport.KeepViewAsCamera()
	if d.Model.Session.Document() != keyed || !strings.Contains(d.Model.Notice.Text, "orthographic") {
		t.Errorf("an orthographic view was met with %q", d.Model.Notice.Text)
	}
	d.Timeline.Tracks.Edit("Remove key", keys.Find(keyed, keys.ID{Camera: effect.CameraPosition}).Without(0))
	if camera := d.Model.Session.Document().Camera; camera.IsKeyed() || camera.Position != effect.DefaultCamera().Position {
		t.Errorf("without its last key, the camera is %+v", camera)
	}
}
