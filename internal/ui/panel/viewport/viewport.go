// Package viewport is the 3D view, with its camera, its handles and its switch between the CPU and the GPU.
package viewport

import (
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/ui/geom"
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// Panel is the 3D view. Each of its parts owns its state, and they share a stage.
type Panel struct {
	*stage

	Picture Picture
	Backend Backend
	Follow  Follow
	Seeds   Seeds

	// Patience is how long Render waits for a picture; 0 for however long it takes.
	Patience time.Duration

	area     geom.Rect // as last shown
	framing  framing
	handles  handles
	instance instanceHandles
	observer observerHandles
	forces   forceArrows
	trigger  trigger
	compass  compass
	toolbar  toolbar
}

// Host is what the viewport asks of the window around it.
type Host struct {
	Starting     func() bool  // whether the next draw leaves the picture out, as the first does
	Running      func() bool  // whether time passes for the effect
	NoCompute    func() error // why the GPU cannot simulate, or nil
	SyncPlayer   func()       // tells the player of the clock's time at once
	EditTrack    func(label string, track keys.Track)
	SetParameter func(name string, value effect.Value)

	TogglePlayTest func() // after this frame
}

// New returns a viewport with the default options.
func New(ui *widget.Context, m *model.Model, host Host) *Panel {
	s := &stage{ui: ui, model: m, host: host, options: defaultOptions()}
	v := &Panel{stage: s, Picture: Picture{stage: s}, trigger: trigger{stage: s}, compass: compass{stage: s}}
	v.toolbar = toolbar{stage: s}
	v.Backend = Backend{stage: s, picture: &v.Picture}
	v.Follow = Follow{stage: s, picture: &v.Picture}
	v.observer = observerHandles{stage: s, follow: &v.Follow}
	v.Seeds = Seeds{stage: s, own: &v.Picture, follow: &v.Follow}
	v.framing = framing{stage: s, picture: &v.Picture}
	v.ForgetPlayer()
	return v
}

// Reset looks through the effect's camera and stops following it, for another document.
func (v *Panel) Reset() {
	v.Follow = Follow{stage: v.stage, picture: &v.Picture}
	v.lookThroughAt(0)
}

// SetUpPlayer tells a new player which back end has been chosen.
func (v *Panel) SetUpPlayer() {
	v.model.Player.UseGPU(v.Backend.gpu)
	v.Follow.sent = false
}

// ShowsSprings reports whether the user has asked to see springs, which the effect must be compiled to draw.
func (v *Panel) ShowsSprings() bool { return v.options.springs }

// ForgetPlayer ends the background work, and drops the frame, the picture and all that followed from them.
func (v *Panel) ForgetPlayer() {
	v.FinishDrawing()
	v.rendering = rendering{}
	v.Seeds.Leave()
	v.framing.stop()
	v.Picture.drawing = drawing{}
	v.camera = camera{Camera: v.camera.Camera}
	v.handles, v.forces = handles{stage: v.stage}, forceArrows{stage: v.stage}
	v.instance = instanceHandles{stage: v.stage, tool: &v.handles.tool}
	v.observer.reset()
}

// Show takes the newest frame from the player, follows the pointer, and draws the panel.
// Render fills the picture's texture later.
func (v *Panel) Show(area geom.Rect) {
	v.area, v.camera.size, v.Seeds.painted = area, area.Size(), v.Seeds.On()
	if v.Seeds.On() {
		v.showSeeds(area)
		return
	}
	if v.model.PlayTest != nil {
		v.showPlayTest(area, v.model.PlayTest)
		return
	}
	if !v.Drawing() {
		v.Picture.Frame = v.model.Player.Frame()
	}
	v.followCamera()
	v.framing.collect()
	// What is sensed first takes the pointer, so buttons and handles come before the picture behind them.
	button, choice, tools := v.sensePlayTestButton(area), v.Backend.sense(area), v.toolbar.sense(area)
	seeds := senseButton("seeds", seedsButtonArea(area))
	v.compass.sense(area)
	v.handles.sense(area)
	v.observer.sense(area)
	t := widget.SenseButtons("viewport", area, widget.AnyButton)
	v.camera.steer(t, area, v.ui.Input.Holding(glfw.ModShift))
	v.handles.pick(t, v.trigger.clicked(t), area)
	v.trigger.work(t, area, v.handles.pointed != nil)

	v.paintPicture(area)
	v.Picture.mark(area)
	v.forces.paint(area)
	v.handles.paint(area)
	v.observer.paint(area)
	v.Follow.mark(area)
	v.framing.mark(area)
	v.captions(area.Inset(theme.Padding, 10), t.Hovered && !t.Held)
	v.paintPlayTestButton(button)
	v.Backend.paint(choice)
	v.toolbar.paint(tools)
	v.compass.paint()
	v.toolbar.backgroundPopup(area)
	v.Seeds.useButton(seeds)
}

func (v *Panel) paintPicture(area geom.Rect) {
	v.Picture.paint(0, area)
	if v.host.Starting() {
		v.ui.Paint().Fill(area, v.options.background, 0)
	}
	v.Picture.plan()
}
