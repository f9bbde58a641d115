package ui

import (
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/session"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// follow is the preview in which the observer is the viewport's camera. The document knows nothing of it.
type follow struct {
	on     bool
	sent   bool             // the player is previewing
	placed bool             // with the observer at the camera, and no longer where the document has it
	at     mgl64.Vec3       // where the player has the observer
	take   []session.Sample // nil unless it is being recorded
}

func (e *editor) toggleFollow() {
	if e.follow.take != nil {
		e.endTake()
	} else if e.follow.on = !e.follow.on; e.follow.on && !e.model.Clock.Playing {
		e.model.Clock.Play(false)
	}
}

// toggleTake records from the playhead until playback stops or loops.
func (e *editor) toggleTake() {
	if e.follow.take != nil {
		e.endTake()
		return
	}
	e.model.Clock.Play(false)
	e.follow.on, e.follow.take = true, []session.Sample{{Time: float64(e.model.Clock.Frame) / e.model.Session.Document().FPS, At: e.viewport.camera.Position}}
}

func (e *editor) endTake() {
	count := e.model.Session.KeyObserver(e.follow.take)
	e.follow.on, e.follow.take = false, nil
	e.model.Notify("The observer's path is now " + format.Counted(count, "key"))
}

// recordTake notes the camera's place once a frame.
func (e *editor) recordTake() {
	f := &e.follow
	if f.take == nil {
		return
	}
	now, last := float64(e.model.Clock.Frame)/e.model.Session.Document().FPS, f.take[len(f.take)-1].Time
	if now > last {
		f.take = append(f.take, session.Sample{Time: now, At: e.viewport.camera.Position})
	}
	if now < last || !e.model.Clock.Playing {
		e.endTake()
	}
}

// syncFollow tells the player where the camera is. With replaced set, the player has just been given the effect itself.
func (e *editor) syncFollow(replaced bool) {
	f, camera := &e.follow, e.viewport.camera.Position
	f.sent = f.sent && !replaced
	// In playback the camera is read once a frame, since the clock waits for every request.
	due := !e.running() || e.sought != e.model.Clock.Position()
	late, busy := e.model.Session.LateVariant()
	if late != nil && f.on && f.sent {
		e.model.Player.Preview(e.model.Session.Effect, late)
	}
	switch {
	case e.model.Session.Effect == nil, f.on && busy:
	case f.on && !f.sent && !replaced && e.model.Clock.Frame > 0:
		// The preview starts from the particles that are on show, so the player must reach those first.
		e.model.Player.Preview(e.model.Session.Effect, e.model.Session.Effect)
		f.sent, f.placed = true, false
	case f.on && f.sent && !f.placed && e.model.Player.Status().Pending:
	case f.on && (!f.sent || !f.placed || due && f.at != camera):
		if variant := e.model.Session.WithObserverAt(camera); variant != nil {
			e.model.Player.Preview(e.model.Session.Effect, variant)
		}
		f.sent, f.placed, f.at = true, true, camera
	case !f.on && f.sent:
		e.model.Player.SetEffect(e.model.Session.Effect)
		e.freshness.edit()
		f.sent = false
	}
}

// followButtons go under the observer's row.
func (e *editor) followButtons(row geom.Rect) {
	pair, following, recording, label := widget.Cells(row, 2, 6), theme.Field, theme.Field, "Record"
	if e.follow.on {
		following = theme.Selection
	}
	if e.follow.take != nil {
		recording, label = theme.Error.Mix(theme.Panel, 0.45), "Stop"
	}
	if e.ui.Button("Follow camera", pair[0], following) {
		e.toggleFollow()
	}
	if e.ui.Button(label, pair[1], recording) {
		e.toggleTake()
	}
	if widget.Hovering(pair[0]) {
		e.ui.Tooltip("Preview the effect with the observer at the camera (V)")
	} else if widget.Hovering(pair[1]) {
		e.ui.Tooltip("Play from here, and make keys of the camera's path (Ctrl+R)")
	}
}

// markFollow frames a picture that is not the document's.
func (e *editor) markFollow(area geom.Rect) {
	if !e.follow.on {
		return
	}
	text, ink := "Observer follows the camera  ·  preview, not cached", colorObserver
	if e.follow.take != nil {
		text, ink = "Recording the camera as the observer  ·  Ctrl+R stops", theme.Error
	}
	e.ui.Paint().Outline(area.Inset(1, 1), ink.Alpha(0.7), 0, 2)
	e.badge(area, 68, ink, text)
}
