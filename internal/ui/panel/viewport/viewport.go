// Package viewport is the 3D view, with its camera, its handles and its switch between the CPU and the GPU.
package viewport

import (
	"fmt"
	"math"
	"time"

	"github.com/go-gl/gl/all-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/effect/edit/ramp"
	"mote/internal/look"
	"mote/internal/render"
	"mote/internal/runner"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// Panel is the 3D view.
type Panel struct {
	ui    *widget.Context
	model *model.Model

	host Host

	Camera    render.Camera
	Options   Options
	picked    [4]float32 // the colour in the background's picker
	Backend   backendChoice
	Follow    Follow
	trigger   trigger
	Freshness Freshness
	Starting  bool // the next draw leaves out the picture, so that the interface need not wait for its shaders

	playerView
}

// playerView is the part of the viewport that goes with its player.
type playerView struct {
	size    geom.Point
	Frame   *runner.Frame // nil until the player has one
	Failure error
	Note    caption

	Observer mover
	Gizmos   gizmos
	Forces   forceArrows
	squared  bool // an axis view made the camera orthographic, and orbiting undoes that

	Wanted, Shown Picture
	Scale         float32 // of the picture shown
	Budget        budget
	thinned       look.Content // of the picture shown
	thinnedOf     uint64       // the frame's serial
	changedAt     time.Time    // when wanted last changed
	RestUntil     time.Time    // the interface has then had as much time as the last picture took
}

// Host is what the viewport asks of the window around it.
type Host struct {
	Running      func() bool   // whether time passes for the effect
	Texture      func() uint32 // the renderer's picture
	NoCompute    func() error  // why the GPU cannot simulate, or nil
	SyncPlayer   func()        // tells the player of the clock's time at once
	EditTrack    func(label string, track keys.Track)
	SetParameter func(name string, value effect.Value)
}

// New returns a viewport with the default options.
func New(ui *widget.Context, m *model.Model, host Host) *Panel {
	return &Panel{ui: ui, model: m, host: host, Options: DefaultOptions()}
}

// ForgetPlayer drops the frame and the picture, and all that followed from them.
func (v *Panel) ForgetPlayer() { v.playerView = playerView{} }

// Picture is all that the viewport's texture depends on, so that it is drawn again only when that changes.
type Picture struct {
	camera  render.Camera
	size    geom.Point
	options Options
	Serial  uint64 // 0 for no frame
	Stride  int    // one in this many of the thinnable records is drawn
}

// IdleDelay is how long all must be still before a fuller picture is drawn.
const IdleDelay = 600 * time.Millisecond

// DetailCommands returns the command that draws a thinned picture in full.
func (v *Panel) DetailCommands() []widget.Command {
	wanted := &v.Wanted
	return []widget.Command{
		{
			Name:  "Draw every particle",
			Keys:  []widget.Chord{widget.Shift(glfw.KeyP)},
			State: widget.When(func() bool { return wanted.Stride > 1 }),
			Run: func() {
				v.model.Clock.Step(0)
				wanted.Stride = 1
			},
		},
	}
}

// Show takes the newest frame from the player, follows the pointer, and draws the panel. Render draws its picture later.
func (v *Panel) Show(area geom.Rect) {
	p := v.ui.Paint()
	v.size, v.Frame = area.Size(), v.model.Player.Frame()
	choice, tools := v.senseBackendSwitch(area), v.senseViewTools(area)
	compass := v.senseCompass(area)
	v.senseGizmos(area)
	v.senseObserver(area)
	t := widget.SenseButtons("viewport", area, widget.AnyButton)
	if by := widget.PointerDelta().Scale(1 / max(min(area.Width(), area.Height()), 1)); t.Held && by != (geom.Point{}) {
		if imgui.IsMouseDown(widget.LeftButton) && !v.ui.Input.Holding(glfw.ModShift) {
			v.orbit(by)
		} else {
			v.Camera.Pan(float64(by.X), float64(by.Y))
		}
	}
	if _, wheel := imgui.CurrentIO().MouseWheel(); t.Hovered && wheel != 0 {
		v.Camera.Zoom(float64(wheel))
	}
	v.pickSite(t, area)
	v.workTrigger(t, area)
	p.List.AddImageV(imgui.TextureID(v.host.Texture()), imgui.Vec2(area.Min), imgui.Vec2(area.Max),
		imgui.Vec2{Y: 1}, imgui.Vec2{X: 1}, widget.Packed(theme.White))
	if v.Starting {
		p.Fill(area, v.Options.Background, 0)
	}
	v.planPicture()
	v.markPicture(area)
	v.paintForces(area)
	v.paintGizmos(area)
	v.paintObserver(area)
	v.markFollow(area)
	v.Note = v.viewportNote()
	v.viewportCaptions(area.Inset(theme.Padding, 10), t.Hovered && !t.Held)
	v.paintBackendSwitch(choice)
	v.paintViewTools(tools)
	v.paintCompass(compass)
	v.backgroundPopup(area)
}

// planPicture decides what the next draw shows.
func (v *Panel) planPicture() {
	records := 0
	next := Picture{camera: v.Camera, size: v.size, options: v.Options, Serial: v.Wanted.Serial, Stride: v.Wanted.Stride}
	sameView := next == v.Wanted
	if v.Frame != nil {
		next.Serial, records = v.Frame.Serial, thinnableCount(&v.Frame.Content)
	}
	switch {
	case next == v.Wanted:
	case sameView && v.ui.LastInput.Equal(v.ui.Now) && v.ui.Now.Before(v.RestUntil):
		v.ui.RedrawBy(v.RestUntil) // input comes before a newer frame
	default:
		next.Stride = v.Budget.stride(records)
		v.Wanted, v.changedAt = next, v.ui.Now
	}
	finest := v.Budget.stillStride(records)
	if v.Wanted.Stride <= finest || v.host.Running() || v.model.Status.Pending || imgui.IsAnyMouseDown() {
		return
	}
	if still := min(v.ui.Now.Sub(v.changedAt), v.ui.Now.Sub(v.ui.LastInput)); still < IdleDelay {
		v.ui.RedrawBy(v.ui.Now.Add(IdleDelay - still))
	} else {
		v.Wanted.Stride = finest
	}
}

// markPicture badges a picture that is not of the document at the playhead, and greys it if that lasts.
func (v *Panel) markPicture(area geom.Rect) {
	f, p := &v.Freshness, v.ui.Paint()
	var serial uint64
	if v.Frame != nil {
		serial = v.Frame.Serial
	}
	if again := f.judge(v.ui.Now, v.model.Status, serial, serial == v.Wanted.Serial, v.host.Running()); !again.IsZero() {
		v.ui.RedrawBy(again)
	}
	if v.Starting || v.model.Session.Effect == nil && v.model.Session.Compiling() {
		v.badge(area, 100, theme.Accent, "Loading…")
		return
	}
	if f.mark == current && !v.model.Session.Compiling() {
		return
	}
	text := "Updating…"
	if f.dimmed {
		p.Fill(area, theme.Panel.Alpha(0.55), 0)
		text = "Simulating to " + v.model.TimeText(v.model.Sought)
		if v.model.InFrames {
			text = "Simulating to frame " + v.model.TimeText(v.model.Sought)
		}
		if v.model.Status.Behind && v.Frame != nil && v.Frame.Number > 0 {
			text += "  ·  at " + v.model.TimeText(float64(v.Frame.Number))
		}
	}
	v.badge(area, 100, theme.Warning, text)
}

// badge is a line of text in the middle of the viewport, at some height above its foot.
func (v *Panel) badge(area geom.Rect, height float32, ink theme.Color, text string) {
	p := v.ui.Paint()
	v.ui.WithMedium(theme.SmallText, func() {
		width := min(v.ui.TextWidth(text)+38, area.Width())
		badge := geom.Sized(geom.Pt(area.Center().X-width/2, area.Max.Y-height).Round(), width, 24)
		p.Fill(badge, theme.Shadow.Alpha(0.9), 12)
		p.Outline(badge, ink.Alpha(0.5), 12, 1)
		dot, label := badge.CutLeft(24)
		p.Disc(dot.Center().Shift(2, 0), 3, ink)
		p.Text(label, widget.AlignLeft, ink, text)
	})
}

// viewportNote says what is wrong with the picture, other than that a newer one is on its way.
func (v *Panel) viewportNote() caption {
	switch {
	case v.Failure != nil:
		return caption{format.Sentence(v.Failure.Error()), theme.Error}
	case len(v.model.Session.Document().Nodes) == 0,
		v.model.Session.Effect == nil && v.model.Session.Compiling() && !v.model.Session.Problems.Fatal():
	case v.model.Session.Effect == nil:
		return caption{"Nothing can play until the problems under the graph are mended", theme.Error}
	case v.model.Status.Problems.Fatal() && !v.model.Status.Pending && v.Frame != nil && v.Frame.Number < int(v.model.Sought):
		return caption{fmt.Sprintf("The simulation stops at frame %d; see the problem under the graph", v.Frame.Number), theme.Error}
	case v.model.Session.Problems.Fatal() || v.model.Status.Problems.Fatal():
		return caption{"Showing the last version that worked", theme.Warning}
	case v.Frame != nil && v.Frame.Particles > 0 && len(v.Frame.Records) == 0 && v.Frame.Device.Most == 0:
		return caption{"Nothing is drawn. Does the system have a renderer?", theme.TextSoft}
	}
	return caption{}
}

// Render brings the texture up to date. scale is the framebuffer's pixels to one of the interface.
func (v *Panel) Render(renderer *render.Renderer, now time.Time, scale float32) {
	if v.Wanted == v.Shown && scale == v.Scale {
		return
	}
	scene := render.Scene{
		Camera: Lens(v.Camera, v.size), Preview: true,
		Grid: v.Options.Grid, Checker: v.Options.checker, View: v.Options.view, Background: v.Options.Background.Linear(),
		Width: max(int(v.size.X*scale), 1), Height: max(int(v.size.Y*scale), 1),
	}
	if v.Frame != nil {
		// Thinning reads every record, which a move of the camera need not repeat.
		if v.Frame.Serial != v.thinnedOf || v.Wanted.Stride != v.Shown.Stride {
			v.thinned, v.thinnedOf = v.Budget.thin(v.Frame.Content, v.Wanted.Stride), v.Frame.Serial
		}
		scene.Content = v.thinned
	}
	start := time.Now()
	v.Shown, v.Scale, v.Failure = v.Wanted, scale, renderer.Draw(scene)
	// GL draws later. The time would go uncounted, and the player, which takes the frame's buffer back at the
	// next call of Frame, would write to it during the draw.
	gl.Finish()
	took := time.Since(start)
	v.Budget.record(thinnableCount(&scene.Content), took)
	v.RestUntil = now.Add(took + min(took, 2*drawBudget))
}

// Lens returns the camera to draw with. In a view taller than it is wide, the field of view spans the
// width instead of the height, so that the sides of an effect are not cut off.
func Lens(camera render.Camera, size geom.Point) render.Camera {
	if tallness := float64(size.Y / max(size.X, 1)); tallness > 1 {
		camera.Ortho *= tallness
		camera.FOV = mgl64.RadToDeg(2 * math.Atan(tallness*math.Tan(mgl64.DegToRad(camera.FOV)/2)))
	}
	return camera
}

// effectCamera returns the view with numbers short enough to read in a file.
func (v *Panel) effectCamera() *effect.Camera {
	camera := &effect.Camera{Position: v.Camera.Position, Target: v.Camera.Target, FOV: v.Camera.FOV, Ortho: v.Camera.Ortho}
	step := v.Camera.Position.Sub(v.Camera.Target).Len() / 1000
	for i := range 3 {
		camera.Position[i], camera.Target[i] = ramp.Round(camera.Position[i], step), ramp.Round(camera.Target[i], step)
	}
	return camera
}
