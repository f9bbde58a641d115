package viewport

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/render"
	"mote/internal/ui/widget"
)

// ShadingCommands returns the commands that choose how particles are shaded.
func (v *Panel) ShadingCommands() []widget.Command {
	return []widget.Command{
		v.viewCommand(render.Shaded),
		v.viewCommand(render.Wireframe, widget.Plain(glfw.KeyW)),
		v.viewCommand(render.Overdraw, widget.Plain(glfw.KeyO)),
	}
}

// GuideCommands returns the commands that show and hide guides.
func (v *Panel) GuideCommands() []widget.Command {
	return []widget.Command{
		widget.Toggle("Grid and guides", &v.Options.Grid, widget.Plain(glfw.KeyG)),
		widget.Toggle("Springs", &v.Options.Springs, widget.Plain(glfw.KeyS)),
		widget.Toggle("Checkerboard", &v.Options.checker, widget.Plain(glfw.KeyK)),
	}
}

// CameraCommands returns the commands that join the view and the effect's camera.
func (v *Panel) CameraCommands() []widget.Command {
	return []widget.Command{
		{Name: "Look through the effect's camera", Keys: []widget.Chord{widget.Plain(glfw.KeyC)}, Run: v.LookThroughCamera},
		{Name: "Use this view as the camera", Run: v.KeepViewAsCamera},
	}
}

// ObserverCommands returns the commands that move the observer and fire at the effect.
func (v *Panel) ObserverCommands() []widget.Command {
	return []widget.Command{
		{
			Name:    "Observer follows the camera",
			Keys:    []widget.Chord{widget.Plain(glfw.KeyV)},
			Run:     v.toggleFollow,
			Checked: func() bool { return v.Follow.On },
		},
		{
			Name: "Record the camera as the observer", Keys: []widget.Chord{widget.Ctrl(glfw.KeyR)}, Run: v.toggleTake,
			State:   widget.When(func() bool { return v.model.Session.ReadsObserver || v.Follow.Take != nil }),
			Checked: func() bool { return v.Follow.Take != nil },
		},
		{
			Name:  "Fire",
			Keys:  []widget.Chord{widget.Plain(FireKey)},
			Run:   v.pullTrigger,
			State: func() (string, bool) { return "", v.canFire() },
		},
	}
}

// LookThroughCamera sets the view to the effect's camera.
func (v *Panel) LookThroughCamera() {
	v.Camera = render.NewCamera(v.model.Session.Document().Camera.Values())
}

// KeepViewAsCamera sets the effect's camera to the view.
func (v *Panel) KeepViewAsCamera() {
	camera := v.effectCamera()
	if old := v.model.Session.Document().Camera; old != nil {
		camera.Extra = old.Extra
	}
	v.model.Session.History.Do(effect.SetCamera(camera))
	v.model.Notify("This view is now the effect's camera")
}
