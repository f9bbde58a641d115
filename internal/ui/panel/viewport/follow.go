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
	On     bool
	Sent   bool             // the player is previewing
	placed bool             // with the observer at the camera, and no longer where the document has it
	at     mgl64.Vec3       // where the player has the observer
	Take   []session.Sample // nil unless it is being recorded
}

func (v *Panel) toggleFollow() {
	if v.Follow.Take != nil {
		v.endTake()
	} else if v.Follow.On = !v.Follow.On; v.Follow.On && !v.model.Clock.Playing {
		v.model.Clock.Play(false)
	}
}

// toggleTake records from the playhead until playback stops or loops.
func (v *Panel) toggleTake() {
	if v.Follow.Take != nil {
		v.endTake()
		return
	}
	v.model.Clock.Play(false)
	v.Follow.On, v.Follow.Take = true, []session.Sample{
		{Time: float64(v.model.Clock.Frame) / v.model.Session.Document().FPS, At: v.Camera.Position},
	}
}

func (v *Panel) endTake() {
	count := v.model.Session.KeyObserver(v.Follow.Take)
	v.Follow.On, v.Follow.Take = false, nil
	v.model.Notify("The observer's path is now " + format.Counted(count, "key"))
}

// RecordTake notes the camera's place once a frame.
func (v *Panel) RecordTake() {
	f := &v.Follow
	if f.Take == nil {
		return
	}
	now, last := float64(v.model.Clock.Frame)/v.model.Session.Document().FPS, f.Take[len(f.Take)-1].Time
	if now > last {
		f.Take = append(f.Take, session.Sample{Time: now, At: v.Camera.Position})
	}
	if now < last || !v.model.Clock.Playing {
		v.endTake()
	}
}

// SyncFollow tells the player where the camera is. With replaced set, the player has just been given the effect itself.
func (v *Panel) SyncFollow(replaced bool) {
	f, camera := &v.Follow, v.Camera.Position
	f.Sent = f.Sent && !replaced
	// In playback the camera is read once a frame, since the clock waits for every request.
	due := !v.host.Running() || v.model.Sought != v.model.Clock.Position()
	late, busy := v.model.Session.LateVariant()
	if late != nil && f.On && f.Sent {
		v.model.Player.Preview(v.model.Session.Effect, late)
	}
	switch {
	case v.model.Session.Effect == nil, f.On && busy:
	case f.On && !f.Sent && !replaced && v.model.Clock.Frame > 0:
		// The preview starts from the particles that are on show, so the player must reach those first.
		v.model.Player.Preview(v.model.Session.Effect, v.model.Session.Effect)
		f.Sent, f.placed = true, false
	case f.On && f.Sent && !f.placed && v.model.Player.Status().Pending:
	case f.On && (!f.Sent || !f.placed || due && f.at != camera):
		if variant := v.model.Session.WithObserverAt(camera); variant != nil {
			v.model.Player.Preview(v.model.Session.Effect, variant)
		}
		f.Sent, f.placed, f.at = true, true, camera
	case !f.On && f.Sent:
		v.model.Player.SetEffect(v.model.Session.Effect)
		v.Freshness.Edit()
		f.Sent = false
	}
}

// FollowButtons go under the observer's row.
func (v *Panel) FollowButtons(row geom.Rect) {
	pair, following, recording, label := widget.Cells(row, 2, 6), theme.Field, theme.Field, "Record"
	if v.Follow.On {
		following = theme.Selection
	}
	if v.Follow.Take != nil {
		recording, label = theme.Error.Mix(theme.Panel, 0.45), "Stop"
	}
	if v.ui.Button("Follow camera", pair[0], following) {
		v.toggleFollow()
	}
	if v.ui.Button(label, pair[1], recording) {
		v.toggleTake()
	}
	if widget.Hovering(pair[0]) {
		v.ui.Tooltip("Preview the effect with the observer at the camera (V)")
	} else if widget.Hovering(pair[1]) {
		v.ui.Tooltip("Play from here, and make keys of the camera's path (Ctrl+R)")
	}
}

// markFollow frames a picture that is not the document's.
func (v *Panel) markFollow(area geom.Rect) {
	if !v.Follow.On {
		return
	}
	text, ink := "Observer follows the camera  ·  preview, not cached", theme.Observer
	if v.Follow.Take != nil {
		text, ink = "Recording the camera as the observer  ·  Ctrl+R stops", theme.Error
	}
	v.ui.Paint().Outline(area.Inset(1, 1), ink.Alpha(0.7), 0, 2)
	v.badge(area, 68, ink, text)
}
