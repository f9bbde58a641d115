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
	"mote/internal/render"
	"mote/internal/timeline"
	"mote/internal/ui/geom"
	"mote/internal/ui/ramp"
)

// viewportBackground is in linear light.
var viewportBackground = [4]float32{0.004, 0.0046, 0.0066, 1}

// viewport is the 3D view.
type viewport struct {
	camera  render.Camera
	grid    bool
	size    geom.Point
	frame   *timeline.Frame // nil until the player has one
	failure error
	note    caption

	wanted, shown picture
	scale         float32 // of the picture shown
	budget        budget
	changedAt     time.Time // when wanted last changed
	restUntil     time.Time // the interface has then had as much time as the last picture took
}

// picture is all that the viewport's texture depends on, so that it is drawn again only when that changes.
type picture struct {
	camera render.Camera
	size   geom.Point
	grid   bool
	serial uint64 // 0 for no frame
	stride int    // one sprite in this many is drawn
}

// idleDelay is how long all must be still before a picture is drawn in full, however long that takes.
const idleDelay = 600 * time.Millisecond

func (e *editor) viewportPanel(area geom.Rect) {
	v, p := &e.viewport, paint()
	v.size, v.frame = area.Size(), e.player.Frame()
	choice := e.senseBackendSwitch(area)
	t := senseButtons("viewport", area, anyButton)
	if by := pointerDelta().Scale(1 / max(min(area.Width(), area.Height()), 1)); t.held && by != (geom.Point{}) {
		if imgui.IsMouseDown(leftButton) && !e.input.holding(glfw.ModShift) {
			v.camera.Orbit(float64(by.X), float64(by.Y))
		} else {
			v.camera.Pan(float64(by.X), float64(by.Y))
		}
	}
	if _, wheel := imgui.CurrentIO().MouseWheel(); t.hovered && wheel != 0 {
		v.camera.Zoom(float64(wheel))
	}
	e.workTrigger(t, area)
	p.list.AddImageV(imgui.TextureID(e.graphics.renderer.Texture()), imgui.Vec2(area.Min), imgui.Vec2(area.Max),
		imgui.Vec2{Y: 1}, imgui.Vec2{X: 1}, colorWhite.packed())
	e.planPicture()
	v.note = e.viewportNote()
	e.viewportCaptions(area.Inset(padding, 10), t.hovered && !t.held)
	e.paintBackendSwitch(choice)
}

// planPicture decides what the next draw shows.
func (e *editor) planPicture() {
	v, sprites := &e.viewport, 0
	next := picture{camera: v.camera, size: v.size, grid: v.grid, serial: v.wanted.serial, stride: v.wanted.stride}
	sameView := next == v.wanted
	if v.frame != nil {
		// Sprites on the GPU count as none here, and so are never thinned.
		next.serial, sprites = v.frame.Serial, len(v.frame.Records)
	}
	switch {
	case next == v.wanted:
	case sameView && e.lastInput.Equal(e.now) && e.now.Before(v.restUntil):
		e.redrawBy(v.restUntil) // input comes before a newer frame
	default:
		next.stride = v.budget.stride(sprites)
		v.wanted, v.changedAt = next, e.now
	}
	if v.wanted.stride == 1 || e.running() || e.status.Pending || imgui.IsAnyMouseDown() {
		return
	}
	if still := min(e.now.Sub(v.changedAt), e.now.Sub(e.lastInput)); still < idleDelay {
		e.redrawBy(e.now.Add(idleDelay - still))
	} else {
		v.wanted.stride = 1
	}
}

func (e *editor) viewportCaptions(area geom.Rect, hovered bool) {
	v, p, col := &e.viewport, paint(), column{area}
	particles := 0
	if v.frame != nil {
		particles = v.frame.Particles
	}
	withFont(e.fonts.medium[bodyText], func() { p.text(col.take(20), alignLeft, colorText, counted(particles, "particle")) })
	withFont(e.fonts.regular[smallText], func() {
		col.paragraph(e.stepCaption(), colorTextFaint)
		about := e.backendNote()
		col.paragraph(about.text, about.ink)
		if v.wanted.stride > 1 {
			p.text(col.take(18), alignLeft, colorTextSoft, fmt.Sprintf("Drawing 1 in %d to keep up; all when still", v.wanted.stride))
		}
		col.paragraph(v.note.text, v.note.ink)
		bottom, above := area.CutBottom(16)
		if hovered {
			p.text(bottom, alignRight, colorTextFaint, "Drag to orbit  ·  Right-drag to pan  ·  Scroll to zoom")
		}
		e.firingCaption(above)
	})
}

// caption is a line of text over the picture.
type caption struct {
	text string
	ink  color
}

// viewportNote says why the picture is not the document at the clock's frame, if it is not.
func (e *editor) viewportNote() caption {
	switch v := &e.viewport; {
	case v.failure != nil:
		return caption{sentence(v.failure.Error()), colorError}
	case len(e.session.Document().Nodes) == 0:
	case e.session.Effect == nil:
		return caption{"Nothing can play until the problems under the graph are mended", colorError}
	case e.status.Problems.Fatal() && !e.status.Pending && v.frame != nil && v.frame.Number < e.sought:
		return caption{fmt.Sprintf("The simulation stops at frame %d; see the problem under the graph", v.frame.Number), colorError}
	case e.session.Problems.Fatal() || e.status.Problems.Fatal():
		return caption{"Showing the last version that worked", colorWarning}
	case e.status.Pending && (!e.running() || v.frame == nil || e.status.Behind):
		return caption{"Simulating…", colorTextSoft}
	case v.frame != nil && v.frame.Particles > 0 && len(v.frame.Records) == 0 && v.frame.Device.Most == 0:
		return caption{"Nothing is drawn. Does the system have a renderer?", colorTextSoft}
	}
	return caption{}
}

// render brings the texture up to date. scale is the framebuffer's pixels to one of the interface.
func (v *viewport) render(renderer *render.Renderer, now time.Time, scale float32) {
	if v.wanted == v.shown && scale == v.scale {
		return
	}
	scene := render.Scene{
		Camera: v.lens(), Preview: true, Grid: v.grid, Background: viewportBackground,
		Width: max(int(v.size.X*scale), 1), Height: max(int(v.size.Y*scale), 1),
	}
	if v.frame != nil {
		scene.Content = v.frame.Content
		scene.Records = v.budget.thin(v.frame.Records, v.wanted.stride)
	}
	start := time.Now()
	v.shown, v.scale, v.failure = v.wanted, scale, renderer.Draw(scene)
	// GL draws later. The time would go uncounted, and the player, which takes the frame's buffer back at the
	// next call of Frame, would write to it during the draw.
	gl.Finish()
	took := time.Since(start)
	v.budget.record(len(scene.Records), took)
	v.restUntil = now.Add(took + min(took, 2*drawBudget))
}

// lens returns the camera to draw with. In a panel taller than it is wide, the field of view spans the
// width instead of the height, so that the sides of an effect are not cut off.
func (v *viewport) lens() render.Camera {
	camera := v.camera
	if tallness := float64(v.size.Y / max(v.size.X, 1)); tallness > 1 {
		camera.Ortho *= tallness
		camera.FOV = mgl64.RadToDeg(2 * math.Atan(tallness*math.Tan(mgl64.DegToRad(camera.FOV)/2)))
	}
	return camera
}

// effectCamera returns the view with numbers short enough to read in a file.
func (v *viewport) effectCamera() *effect.Camera {
	camera := v.camera.Effect()
	step := v.camera.Position.Sub(v.camera.Target).Len() / 1000
	for i := range 3 {
		camera.Position[i], camera.Target[i] = ramp.Round(camera.Position[i], step), ramp.Round(camera.Target[i], step)
	}
	return camera
}
