package ui

import (
	"fmt"
	"math"
	"time"

	"github.com/go-gl/gl/all-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/effect/edit/ramp"
	"mote/internal/look"
	"mote/internal/render"
	"mote/internal/timeline"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// viewport is the 3D view.
type viewport struct {
	camera  render.Camera
	options viewOptions
	size    geom.Point
	frame   *timeline.Frame // nil until the player has one
	failure error
	note    caption

	observer mover
	gizmos   gizmos
	forces   forceArrows
	squared  bool // an axis view made the camera orthographic, and orbiting undoes that

	wanted, shown picture
	scale         float32 // of the picture shown
	budget        budget
	thinned       look.Content // of the picture shown
	thinnedOf     uint64       // the frame's serial
	changedAt     time.Time    // when wanted last changed
	restUntil     time.Time    // the interface has then had as much time as the last picture took
}

// picture is all that the viewport's texture depends on, so that it is drawn again only when that changes.
type picture struct {
	camera  render.Camera
	size    geom.Point
	options viewOptions
	serial  uint64 // 0 for no frame
	stride  int    // one in this many of the thinnable records is drawn
}

// idleDelay is how long all must be still before a fuller picture is drawn.
const idleDelay = 600 * time.Millisecond

func (e *editor) detailCommands() []widget.Command {
	wanted := &e.viewport.wanted
	return []widget.Command{{Name: "Draw every particle", Keys: []widget.Chord{widget.Shift(glfw.KeyP)}, State: widget.When(func() bool { return wanted.stride > 1 }), Run: func() {
		e.model.Clock.Step(0)
		wanted.stride = 1
	}}}
}

func (e *editor) viewportPanel(area geom.Rect) {
	v, p := &e.viewport, e.ui.Paint()
	v.size, v.frame = area.Size(), e.model.Player.Frame()
	choice, tools := e.senseBackendSwitch(area), e.senseViewTools(area)
	compass := e.senseCompass(area)
	e.senseGizmos(area)
	e.senseObserver(area)
	t := widget.SenseButtons("viewport", area, widget.AnyButton)
	if by := widget.PointerDelta().Scale(1 / max(min(area.Width(), area.Height()), 1)); t.Held && by != (geom.Point{}) {
		if imgui.IsMouseDown(widget.LeftButton) && !e.ui.Input.Holding(glfw.ModShift) {
			v.orbit(by)
		} else {
			v.camera.Pan(float64(by.X), float64(by.Y))
		}
	}
	if _, wheel := imgui.CurrentIO().MouseWheel(); t.Hovered && wheel != 0 {
		v.camera.Zoom(float64(wheel))
	}
	e.pickSite(t, area)
	e.workTrigger(t, area)
	p.List.AddImageV(imgui.TextureID(e.graphics.renderer.Texture()), imgui.Vec2(area.Min), imgui.Vec2(area.Max),
		imgui.Vec2{Y: 1}, imgui.Vec2{X: 1}, widget.Packed(theme.White))
	if e.starting {
		p.Fill(area, v.options.background, 0)
	}
	e.planPicture()
	e.markPicture(area)
	e.paintForces(area)
	e.paintGizmos(area)
	e.paintObserver(area)
	e.markFollow(area)
	v.note = e.viewportNote()
	e.viewportCaptions(area.Inset(theme.Padding, 10), t.Hovered && !t.Held)
	e.paintBackendSwitch(choice)
	e.paintViewTools(tools)
	e.paintCompass(compass)
	e.backgroundPopup(area)
}

// planPicture decides what the next draw shows.
func (e *editor) planPicture() {
	v, records := &e.viewport, 0
	next := picture{camera: v.camera, size: v.size, options: v.options, serial: v.wanted.serial, stride: v.wanted.stride}
	sameView := next == v.wanted
	if v.frame != nil {
		next.serial, records = v.frame.Serial, thinnableCount(&v.frame.Content)
	}
	switch {
	case next == v.wanted:
	case sameView && e.ui.LastInput.Equal(e.ui.Now) && e.ui.Now.Before(v.restUntil):
		e.ui.RedrawBy(v.restUntil) // input comes before a newer frame
	default:
		next.stride = v.budget.stride(records)
		v.wanted, v.changedAt = next, e.ui.Now
	}
	finest := v.budget.stillStride(records)
	if v.wanted.stride <= finest || e.running() || e.model.Status.Pending || imgui.IsAnyMouseDown() {
		return
	}
	if still := min(e.ui.Now.Sub(v.changedAt), e.ui.Now.Sub(e.ui.LastInput)); still < idleDelay {
		e.ui.RedrawBy(e.ui.Now.Add(idleDelay - still))
	} else {
		v.wanted.stride = finest
	}
}

// markPicture badges a picture that is not of the document at the playhead, and greys it if that lasts.
func (e *editor) markPicture(area geom.Rect) {
	v, f, p := &e.viewport, &e.freshness, e.ui.Paint()
	var serial uint64
	if v.frame != nil {
		serial = v.frame.Serial
	}
	if again := f.judge(e.ui.Now, e.model.Status, serial, serial == v.wanted.serial, e.running()); !again.IsZero() {
		e.ui.RedrawBy(again)
	}
	if e.starting || e.model.Session.Effect == nil && e.model.Session.Compiling() {
		e.badge(area, 100, theme.Accent, "Loading…")
		return
	}
	if f.mark == current && !e.model.Session.Compiling() {
		return
	}
	text := "Updating…"
	if f.dimmed {
		p.Fill(area, theme.Panel.Alpha(0.55), 0)
		if text = "Simulating to " + e.model.TimeText(e.sought); e.model.InFrames {
			text = "Simulating to frame " + e.model.TimeText(e.sought)
		}
		if e.model.Status.Behind && v.frame != nil && v.frame.Number > 0 {
			text += "  ·  at " + e.model.TimeText(float64(v.frame.Number))
		}
	}
	e.badge(area, 100, theme.Warning, text)
}

// badge is a line of text in the middle of the viewport, at some height above its foot.
func (e *editor) badge(area geom.Rect, height float32, ink theme.Color, text string) {
	p := e.ui.Paint()
	e.ui.WithMedium(theme.SmallText, func() {
		width := min(e.ui.TextWidth(text)+38, area.Width())
		badge := geom.Sized(geom.Pt(area.Center().X-width/2, area.Max.Y-height).Round(), width, 24)
		p.Fill(badge, theme.Shadow.Alpha(0.9), 12)
		p.Outline(badge, ink.Alpha(0.5), 12, 1)
		dot, label := badge.CutLeft(24)
		p.Disc(dot.Center().Shift(2, 0), 3, ink)
		p.Text(label, widget.AlignLeft, ink, text)
	})
}

// viewportNote says what is wrong with the picture, other than that a newer one is on its way.
func (e *editor) viewportNote() caption {
	switch v := &e.viewport; {
	case v.failure != nil:
		return caption{format.Sentence(v.failure.Error()), theme.Error}
	case len(e.model.Session.Document().Nodes) == 0, e.model.Session.Effect == nil && e.model.Session.Compiling() && !e.model.Session.Problems.Fatal():
	case e.model.Session.Effect == nil:
		return caption{"Nothing can play until the problems under the graph are mended", theme.Error}
	case e.model.Status.Problems.Fatal() && !e.model.Status.Pending && v.frame != nil && v.frame.Number < int(e.sought):
		return caption{fmt.Sprintf("The simulation stops at frame %d; see the problem under the graph", v.frame.Number), theme.Error}
	case e.model.Session.Problems.Fatal() || e.model.Status.Problems.Fatal():
		return caption{"Showing the last version that worked", theme.Warning}
	case v.frame != nil && v.frame.Particles > 0 && len(v.frame.Records) == 0 && v.frame.Device.Most == 0:
		return caption{"Nothing is drawn. Does the system have a renderer?", theme.TextSoft}
	}
	return caption{}
}

// render brings the texture up to date. scale is the framebuffer's pixels to one of the interface.
func (v *viewport) render(renderer *render.Renderer, now time.Time, scale float32) {
	if v.wanted == v.shown && scale == v.scale {
		return
	}
	scene := render.Scene{
		Camera: lens(v.camera, v.size), Preview: true,
		Grid: v.options.grid, Checker: v.options.checker, View: v.options.view, Background: v.options.background.Linear(),
		Width: max(int(v.size.X*scale), 1), Height: max(int(v.size.Y*scale), 1),
	}
	if v.frame != nil {
		// Thinning reads every record, which a move of the camera need not repeat.
		if v.frame.Serial != v.thinnedOf || v.wanted.stride != v.shown.stride {
			v.thinned, v.thinnedOf = v.budget.thin(v.frame.Content, v.wanted.stride), v.frame.Serial
		}
		scene.Content = v.thinned
	}
	start := time.Now()
	v.shown, v.scale, v.failure = v.wanted, scale, renderer.Draw(scene)
	// GL draws later. The time would go uncounted, and the player, which takes the frame's buffer back at the
	// next call of Frame, would write to it during the draw.
	gl.Finish()
	took := time.Since(start)
	v.budget.record(thinnableCount(&scene.Content), took)
	v.restUntil = now.Add(took + min(took, 2*drawBudget))
}

// lens returns the camera to draw with. In a view taller than it is wide, the field of view spans the
// width instead of the height, so that the sides of an effect are not cut off.
func lens(camera render.Camera, size geom.Point) render.Camera {
	if tallness := float64(size.Y / max(size.X, 1)); tallness > 1 {
		camera.Ortho *= tallness
		camera.FOV = mgl64.RadToDeg(2 * math.Atan(tallness*math.Tan(mgl64.DegToRad(camera.FOV)/2)))
	}
	return camera
}

// effectCamera returns the view with numbers short enough to read in a file.
func (v *viewport) effectCamera() *effect.Camera {
	camera := &effect.Camera{Position: v.camera.Position, Target: v.camera.Target, FOV: v.camera.FOV, Ortho: v.camera.Ortho}
	step := v.camera.Position.Sub(v.camera.Target).Len() / 1000
	for i := range 3 {
		camera.Position[i], camera.Target[i] = ramp.Round(camera.Position[i], step), ramp.Round(camera.Target[i], step)
	}
	return camera
}
