package viewport

import (
	"fmt"
	"time"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/look"
	"mote/internal/render"
	"mote/internal/runner"
	"mote/internal/ui/drawthread"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
)

// Picture is the image of the effect: which frame it shows, when it is drawn again, and how far it can be trusted.
type Picture struct {
	*stage
	Freshness Freshness

	drawing
}

// drawing is the part of the picture that goes with the player.
type drawing struct {
	Frame   *runner.Frame // nil until the player has one
	failure error         // of the last draw

	wanted, shown pictureKey
	scale         float32 // of the picture shown; 0 if there is none
	onDevice      bool    // its records were on the GPU
	budget        budget
	changedAt     time.Time // when wanted last changed

	begun struct { // the picture that is under way, or else the last
		key      pictureKey
		scale    float32
		onDevice bool
	}

	// These are the drawing thread's while a picture is under way, as are the budget's buffers.
	thinned      look.Content
	thinnedOf    uint64 // the frame's serial
	thinningTook time.Duration
}

// pictureKey is all that the picture depends on. It is drawn again only when this changes.
type pictureKey struct {
	camera  render.Camera
	size    geom.Point
	options options
	serial  uint64 // the frame's; 0 for no frame
	frame   int
	phase   float64
	stride  int // one in this many of the thinnable records is drawn
}

// idleDelay is how long all must be still before a fuller picture is drawn.
const idleDelay = 600 * time.Millisecond

// plan decides what the next draw shows.
func (pic *Picture) plan() {
	records := 0
	next := pic.wanted
	next.camera, next.size, next.options = pic.camera.Camera, pic.camera.size, pic.options
	if pic.Frame != nil {
		next.serial, records = pic.Frame.Serial, thinnableCount(&pic.Frame.Content)
		next.frame, next.phase = pic.Frame.Number, pic.Frame.Phase
	}
	if next != pic.wanted {
		next.stride = pic.budget.stride(records)
		pic.wanted, pic.changedAt = next, pic.ui.Now
	}
	finest := pic.budget.stillStride(records)
	if pic.wanted.stride <= finest || pic.host.Running() || pic.model.Status.Pending || imgui.IsAnyMouseDown() {
		return
	}
	if still := min(pic.ui.Now.Sub(pic.changedAt), pic.ui.Now.Sub(pic.ui.LastInput)); still < idleDelay {
		pic.ui.RedrawBy(pic.ui.Now.Add(idleDelay - still))
	} else {
		pic.wanted.stride = finest
	}
}

// mark badges a picture that is not of the document at the playhead, and greys it if that lasts.
func (pic *Picture) mark(area geom.Rect) {
	f, p := &pic.Freshness, pic.ui.Paint()
	var serial uint64
	if pic.Frame != nil {
		serial = pic.Frame.Serial
	}
	shown := pic.wanted.serial
	if pic.lagging() {
		shown = pic.shown.serial
	}
	newest := f.showsEdit(!pic.Drawing(), serial, shown)
	if again := f.judge(pic.ui.Now, pic.model.Status, serial, newest, pic.host.Running()); !again.IsZero() {
		pic.ui.RedrawBy(again)
	}
	if pic.host.Starting() || pic.model.Session.Effect == nil && pic.model.Session.Compiling() {
		pic.badge(area, 100, theme.Accent, "Loading…")
		return
	}
	if f.mark == current && !pic.model.Session.Compiling() {
		pic.markSlowDrawing(area)
		return
	}
	text := "Updating…"
	if f.dimmed {
		p.Fill(area, theme.Panel.Alpha(0.55), 0)
		text = "Simulating to " + pic.model.TimeText(pic.model.Sought)
		if pic.model.InFrames {
			text = "Simulating to frame " + pic.model.TimeText(pic.model.Sought)
		}
		if pic.model.Status.Behind && pic.Frame != nil && pic.Frame.Number > 0 {
			text += "  ·  at " + pic.model.TimeText(float64(pic.Frame.Number))
		}
	}
	pic.badge(area, 100, theme.Warning, text)
}

// markSlowDrawing badges a picture whose successor is long in coming.
func (pic *Picture) markSlowDrawing(area geom.Rect) {
	switch due := pic.rendering.began.Add(playPatience); {
	case !pic.Drawing():
	case pic.ui.Now.Before(due):
		pic.ui.RedrawBy(due)
	default:
		pic.badge(area, 100, theme.Warning, "Drawing…")
	}
}

// note says what is wrong with the picture, other than that a newer one is on its way.
func (pic *Picture) note() caption {
	switch status := &pic.model.Status; {
	case pic.failure != nil:
		return caption{format.Sentence(pic.failure.Error()), theme.Error}
	case len(pic.model.Session.Document().Nodes) == 0,
		pic.model.Session.Effect == nil && pic.model.Session.Compiling() && !pic.model.Session.Problems.Fatal():
	case pic.model.Session.Effect == nil:
		return caption{"Nothing can play until the problems under the graph are mended", theme.Error}
	case status.Problems.Fatal() && !status.Pending && pic.Frame != nil && pic.Frame.Number < int(pic.model.Sought):
		return caption{fmt.Sprintf("The simulation stops at frame %d; see the problem under the graph", pic.Frame.Number), theme.Error}
	case pic.model.Session.Problems.Fatal() || status.Problems.Fatal():
		return caption{"Showing the last version that worked", theme.Warning}
	case pic.Frame != nil && pic.Frame.Particles > 0 && len(pic.Frame.Records) == 0 && pic.Frame.Device.Most == 0:
		return caption{"Nothing is drawn. Does the system have a renderer?", theme.TextSoft}
	}
	return caption{}
}

func (pic *Picture) upToDate(scale float32) bool {
	return pic.wanted == pic.shown && scale == pic.scale
}

// begin notes that the wanted picture is under way, and returns what makes its scene on the drawing thread.
// scale is the framebuffer's pixels to a unit of layout.
func (pic *Picture) begin(scale float32) func() render.Scene {
	scene := render.Scene{
		Camera: pic.camera.lens(), Preview: true, AnyOrder: true,
		Grid: pic.options.grid, Checker: pic.options.checker, View: pic.options.view,
		Background: pic.options.background.Linear(),
	}
	scene.Width, scene.Height = pic.pixels(scale)
	frame, key := pic.Frame, pic.wanted
	// Thinning reads every record, which a move of the camera need not repeat.
	thin := frame != nil && (frame.Serial != pic.thinnedOf || key.stride != pic.shown.stride)
	pic.begun.key, pic.begun.scale, pic.begun.onDevice = key, scale, frame != nil && frame.Device.Buffer != 0
	return func() render.Scene {
		start := time.Now()
		if thin {
			pic.thinned, pic.thinnedOf = pic.budget.thin(frame.Content, key.stride), frame.Serial
		} else if frame == nil {
			pic.thinned, pic.thinnedOf = look.Content{}, 0
		}
		scene.Content, pic.thinningTook = pic.thinned, time.Since(start)
		return scene
	}
}

// finish makes the picture that was under way the one that is shown.
func (pic *Picture) finish(result drawthread.Result) {
	pic.shown, pic.scale, pic.onDevice, pic.failure = pic.begun.key, pic.begun.scale, pic.begun.onDevice, result.Failure
	took := result.Took
	if pic.comparing {
		took *= seedCount // the next picture waits for the other three too
	}
	pic.budget.record(thinnableCount(&pic.thinned), took)
}
