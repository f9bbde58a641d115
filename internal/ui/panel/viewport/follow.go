package viewport

import (
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/session"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// Follow is the preview in which the observer is the viewport's camera. The document knows nothing of it.
type Follow struct {
	*stage
	picture *Picture

	on       bool
	sent     bool             // the player is previewing
	placed   bool             // with the observer at the camera, and no longer where the document has it
	at       mgl64.Vec3       // where the player has the observer
	recorded []session.Sample // the camera's path; nil unless it is being recorded
}

// On reports whether the observer follows the camera.
func (f *Follow) On() bool { return f.on }

// Toggle holds the observer at the camera, or lets it go.
func (f *Follow) Toggle() {
	if f.recorded != nil {
		f.EndRecording()
		return
	}
	f.on = !f.on
	if f.on && !f.model.Clock.Playing && f.model.PlayTest == nil {
		f.model.Clock.Play(false)
	}
}

// toggleRecording records from the playhead until playback stops or loops.
func (f *Follow) toggleRecording() {
	if f.recorded != nil {
		f.EndRecording()
		return
	}
	if f.model.PlayTest != nil {
		f.model.Warn("A play-test changes nothing in the effect. Leave it to record.")
		return
	}
	f.model.Clock.Play(false)
	f.on, f.recorded = true, []session.Sample{
		{Time: float64(f.model.Clock.Frame) / f.model.Session.Document().FPS, At: f.camera.Position},
	}
}

// EndRecording makes keys of the camera's path, if that is being recorded.
func (f *Follow) EndRecording() {
	if f.recorded == nil {
		return
	}
	count := f.model.Session.KeyObserver(f.recorded)
	f.on, f.recorded = false, nil
	f.model.Notify("The observer's path is now " + format.Counted(count, "key"))
}

// Record notes the camera's place once a frame.
func (f *Follow) Record() {
	if f.recorded == nil {
		return
	}
	now, last := float64(f.model.Clock.Frame)/f.model.Session.Document().FPS, f.recorded[len(f.recorded)-1].Time
	if now > last {
		f.recorded = append(f.recorded, session.Sample{Time: now, At: f.camera.Position})
	}
	if now < last || !f.model.Clock.Playing {
		f.EndRecording()
	}
}

// Sync tells the player where the camera is. With replaced set, the player has just been given the effect itself.
func (f *Follow) Sync(replaced bool) {
	camera := f.camera.Position
	f.sent = f.sent && !replaced
	// In playback the camera is read once a frame, since the clock waits for every request.
	due := !f.host.Running() || f.model.Sought != f.model.Clock.Position()
	late, busy := f.model.Session.LateVariant()
	if late != nil && f.on && f.sent {
		f.model.Player.Preview(f.model.Session.Effect, late)
	}
	switch {
	case f.model.Session.Effect == nil, f.on && busy:
	case f.on && !f.sent && !replaced && f.model.Clock.Frame > 0:
		// The preview starts from the particles that are on show, so the player must reach those first.
		f.model.Player.Preview(f.model.Session.Effect, f.model.Session.Effect)
		f.sent, f.placed = true, false
	case f.on && f.sent && !f.placed && f.model.Player.Status().Pending:
	case f.on && (!f.sent || !f.placed || due && f.at != camera):
		if variant := f.model.Session.WithObserverAt(camera); variant != nil {
			f.model.Player.Preview(f.model.Session.Effect, variant)
		}
		f.sent, f.placed, f.at = true, true, camera
	case !f.on && f.sent:
		f.model.Player.SetEffect(f.model.Session.Effect)
		f.picture.Freshness.Edit()
		f.sent = false
	}
}

// Buttons draws the buttons that go under the observer's row.
func (f *Follow) Buttons(row geom.Rect) {
	pair, following, recording, label := widget.Cells(row, 2, 6), theme.Field, theme.Field, "Record"
	if f.on {
		following = theme.Selection
	}
	if f.recorded != nil {
		recording, label = theme.Error.Mix(theme.Panel, 0.45), "Stop"
	}
	if f.ui.Button("Follow camera", pair[0], following) {
		f.Toggle()
	}
	if f.ui.Button(label, pair[1], recording) {
		f.toggleRecording()
	}
	if widget.Hovering(pair[0]) {
		f.ui.Tooltip("Preview the effect with the observer at the camera (V)")
	} else if widget.Hovering(pair[1]) {
		f.ui.Tooltip("Play from here, and make keys of the camera's path (Ctrl+R)")
	}
}

// mark frames a picture that is not the document's.
func (f *Follow) mark(area geom.Rect) {
	if !f.on {
		return
	}
	text, ink := "Observer follows the camera  ·  preview, not cached", theme.Observer
	if f.recorded != nil {
		text, ink = "Recording the camera as the observer  ·  Ctrl+R stops", theme.Error
	}
	f.ui.Paint().Outline(area.Inset(1, 1), ink.Alpha(0.7), 0, 2)
	f.badge(area, 68, ink, text)
}
