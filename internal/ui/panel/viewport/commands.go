package viewport

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/render"
	"mote/internal/ui/gizmo"
	"mote/internal/ui/widget"
)

// ShadingCommands returns the commands that choose how particles are shaded.
func (v *Panel) ShadingCommands() []widget.Command {
	return []widget.Command{
		v.options.viewCommand(render.Shaded),
		v.options.viewCommand(render.Wireframe, widget.Plain(glfw.KeyW)),
		v.options.viewCommand(render.Overdraw, widget.Plain(glfw.KeyO)),
	}
}

// GuideCommands returns the commands that show and hide guides.
func (v *Panel) GuideCommands() []widget.Command {
	return []widget.Command{
		widget.Toggle("Grid and guides", &v.options.grid, widget.Plain(glfw.KeyG)),
		widget.Toggle("Springs", &v.options.springs, widget.Plain(glfw.KeyS)),
		widget.Toggle("Checkerboard", &v.options.checker, widget.Plain(glfw.KeyK)),
	}
}

// CameraCommands returns the commands that frame the effect, and that join the view and the effect's camera.
func (v *Panel) CameraCommands() []widget.Command {
	return []widget.Command{
		{
			Name: "Frame the effect", Keys: []widget.Chord{widget.Plain(glfw.KeyF)}, Run: v.framing.start,
			State:   widget.When(func() bool { return v.model.Session.Effect != nil }),
			Pointed: func() bool { return v.area.Contains(widget.Pointer()) },
		},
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
			Run:     v.Follow.Toggle,
			Checked: v.Follow.On,
		},
		{
			Name: "Record the camera as the observer", Keys: []widget.Chord{widget.Ctrl(glfw.KeyR)}, Run: v.Follow.toggleRecording,
			State:   widget.When(func() bool { return v.model.Session.ReadsObserver || v.Follow.recorded != nil }),
			Checked: func() bool { return v.Follow.recorded != nil },
		},
		{
			Name:  "Fire",
			Keys:  []widget.Chord{widget.Plain(fireKey)},
			Run:   v.trigger.pull,
			State: func() (string, bool) { return "", v.canFire() },
		},
	}
}

// DetailCommands returns the command that draws a thinned picture in full.
func (v *Panel) DetailCommands() []widget.Command {
	wanted := &v.Picture.wanted
	return []widget.Command{
		{
			Name:  "Draw every particle",
			Keys:  []widget.Chord{widget.Shift(glfw.KeyP)},
			State: widget.When(func() bool { return wanted.stride > 1 }),
			Run: func() {
				if v.model.PlayTest != nil {
					v.model.PlayTest.Paused = true
				} else {
					v.model.Clock.Step(0)
				}
				wanted.stride = 1
			},
		},
	}
}

// HandleCommands returns the commands that choose a kind of handle.
func (v *Panel) HandleCommands() (commands []widget.Command) {
	current := &v.handles.tool
	for tool := range gizmo.ToolCount {
		commands = append(commands, widget.Command{
			Name: gizmoTools[tool].name + " handles", Keys: []widget.Chord{widget.Shift(gizmoTools[tool].key)},
			Run: func() { v.handles.choose(tool) }, Checked: func() bool { return *current == tool },
		})
	}
	return commands
}

// ForceCommands returns the command that shows forces as arrows.
func (v *Panel) ForceCommands() []widget.Command {
	return []widget.Command{widget.Toggle("Forces as arrows", &v.options.forces, widget.Shift(glfw.KeyV))}
}

// AxisCommands returns the commands that look along an axis.
func (v *Panel) AxisCommands() (commands []widget.Command) {
	for _, a := range axisViews {
		look := func() { v.camera.lookAlong(a) }
		commands = append(commands, widget.Command{Name: a.name + " view", Keys: a.keys, Hidden: a.sign < 0, Run: look})
	}
	return append(commands, widget.Command{
		Name: "Orthographic", Keys: digit(5, widget.Plain), Run: v.camera.toggleOrtho,
		Checked: func() bool { return v.camera.Ortho > 0 },
	})
}

// SeedCommands returns the commands that show four seeds side by side.
func (v *Panel) SeedCommands() []widget.Command {
	s := &v.Seeds
	return []widget.Command{
		{Name: "Compare four seeds", Keys: digit(4, widget.Plain), Run: s.toggle, State: widget.When(s.available), Checked: s.On},
		{Name: "Show other seeds", Keys: []widget.Chord{widget.Shift(glfw.Key4)}, Run: s.roll, State: widget.When(s.available)},
		{
			Name: "Leave the four seeds", Keys: []widget.Chord{widget.Plain(glfw.KeyEscape)}, Hidden: true,
			Run: s.Leave, State: widget.When(s.On),
		},
	}
}
