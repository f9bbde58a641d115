package viewport

import (
	"time"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/drawthread"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// rendering is the pictures' way through the thread that draws them.
//
// While they are quick, the interface waits for each, and shows it in the same frame as the input that led to it. Once one
// is slow, the interface goes on with the last that was finished, and lays the handles over it as its camera saw them.
// Only one batch is under way at a time, and the next is of whatever is wanted by then.
type rendering struct {
	thread   *drawthread.Thread
	underWay []*Picture // their frames must not go back to the players
	began    time.Time
	slow     bool
}

// Drawing reports whether a picture is under way. Its frame must be left alone meanwhile.
func (s *stage) Drawing() bool { return s.rendering.underWay != nil }

// lagging reports that the pictures on show may be older than the interface around them.
func (s *stage) lagging() bool { return s.Drawing() || s.rendering.slow }

// HoldsPlayback reports that the clock should wait, for the other seeds or because the next frame cannot be drawn yet.
func (v *Panel) HoldsPlayback() bool {
	return v.Seeds.Pending() || v.Drawing() && v.model.Player.HasNewFrame()
}

// Render starts the pictures that are out of date, and waits for them if they are likely to be quick. scale is the
// framebuffer's pixels to a unit of layout. It returns the failure of the last draw of the document's own picture, and
// whether the panel has to be shown again, since its handles were laid out for a picture that has not come in time.
func (v *Panel) Render(thread *drawthread.Thread, scale float32) (repaint bool, err error) {
	r := &v.rendering
	if v.Drawing() || v.Seeds.painted != v.Seeds.On() {
		return false, v.Picture.failure // in the second case, the panel is about to be shown again
	}
	pictures := []*Picture{&v.Picture}
	if v.Seeds.On() {
		all := v.Seeds.pictures()
		pictures = all[:]
	}
	thread.Keep(len(pictures))
	var orders []drawthread.Order
	for slot, picture := range pictures {
		if !picture.upToDate(scale) {
			orders = append(orders, drawthread.Order{Slot: slot, Scene: picture.begin(scale)})
			r.underWay = append(r.underWay, picture)
		}
	}
	if orders == nil {
		return false, v.Picture.failure
	}
	r.thread, r.began = thread, v.ui.Now
	thread.Start(orders)
	switch {
	case v.Patience == 0 || thread.Inline():
		v.FinishDrawing()
	case r.slow:
		thread.Leave() // the handles are laid out for the picture before this one
	default:
		v.takeResults(v.Patience)
		repaint = v.Drawing() && v.Picture.shown.camera != v.Picture.wanted.camera
	}
	if v.Drawing() {
		v.ui.RedrawBy(r.began.Add(playPatience)) // for the badge
	}
	return repaint, v.Picture.failure
}

// FinishDrawing waits for the pictures that are under way.
func (v *Panel) FinishDrawing() { v.takeResults(drawthread.Forever) }

// Collect takes the pictures that have been finished. Call it before Show.
func (v *Panel) Collect() {
	v.takeResults(0)
	v.camera.pictured = nil
	if pictured := v.Picture.shown; v.lagging() && v.Picture.scale != 0 {
		v.camera.pictured = &pictured
	}
}

func (v *Panel) takeResults(patience time.Duration) {
	r := &v.rendering
	if !v.Drawing() {
		return
	}
	results := r.thread.Wait(patience)
	if results == nil {
		return
	}
	var took time.Duration
	for i, result := range results {
		r.underWay[i].finish(result)
		took += result.Took + r.underWay[i].thinningTook
	}
	// The margin keeps pictures near the limit from being now waited for and now not.
	limit := v.Patience
	if r.slow {
		limit = limit * 2 / 3
	}
	r.underWay, r.slow = nil, v.Patience > 0 && !r.thread.Inline() && took > limit
}

// shownTime is the time at which handles are shown: the playhead's, or in playback that of a picture which lags behind it.
func (s *stage) shownTime() (frame int, phase float64) {
	if pictured := s.camera.pictured; pictured != nil && pictured.serial != 0 && s.host.Running() {
		return pictured.frame, pictured.phase
	}
	return s.model.Clock.Frame, s.model.Clock.Phase
}

// paint shows the picture in an area. One that was drawn for another size keeps its shape, so that handles still fit it.
func (pic *Picture) paint(slot int, area geom.Rect) {
	p, place := pic.ui.Paint(), area
	if drawn := pic.shown.size; pic.lagging() && pic.scale != 0 && drawn != area.Size() {
		// The field of view spans the shorter side.
		size := drawn.Scale(min(area.Width(), area.Height()) / max(min(drawn.X, drawn.Y), 1))
		place = geom.Sized(area.Center().Sub(size.Scale(0.5)), size.X, size.Y)
	}
	if place != area || pic.scale == 0 {
		p.Fill(area, pic.options.background, 0)
	}
	p.Clipped(area, func() {
		p.List.AddImageV(widget.PictureTexture(slot), imgui.Vec2(place.Min), imgui.Vec2(place.Max),
			imgui.Vec2{Y: 1}, imgui.Vec2{X: 1}, widget.Packed(theme.White))
	})
}
