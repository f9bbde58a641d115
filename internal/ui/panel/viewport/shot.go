package viewport

import (
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/render"
	"mote/internal/ui/format"
)

// shot is the effect's own camera, and whether the view looks through it.
type shot struct {
	of *effect.Camera
	at func(seconds float64) effect.Camera

	through bool
	given   render.Camera // to the view, last; a view that differs has been moved by the user
}

// shotAt returns the effect's camera at a time, in frames.
func (s *stage) shotAt(frame float64) render.Camera {
	doc := s.model.Session.Document()
	if s.shot.at == nil || s.shot.of != doc.Camera {
		s.shot.of, s.shot.at = doc.Camera, schema.CameraOverTime(doc.Camera)
	}
	now := s.shot.at(frame / doc.FPS)
	return render.NewCamera(now.Values())
}

func (s *stage) lookingThrough() bool { return s.shot.through && s.camera.Camera == s.shot.given }

func (s *stage) lookThroughAt(frame float64) {
	s.camera.Camera, s.camera.autoOrtho = s.shotAt(frame), false
	s.shot.through, s.shot.given = true, s.camera.Camera
}

// LookThroughCamera sets the view to the effect's camera, which it then follows until the user moves it.
func (s *stage) LookThroughCamera() { s.lookThroughAt(s.model.Clock.Position()) }

// followCamera keeps the view with the effect's camera, at the time of the particles that are on show.
func (v *Panel) followCamera() {
	v.shot.through = v.lookingThrough()
	switch frame := v.Picture.Frame; {
	case !v.shot.through:
	case frame != nil && (v.model.Status.Pending || v.host.Running()):
		v.lookThroughAt(float64(frame.Number) + frame.Phase)
	default:
		v.LookThroughCamera()
	}
}

// KeepViewAsCamera sets the effect's camera to the view. If the camera has keys, it sets keys at the playhead.
func (s *stage) KeepViewAsCamera() {
	if s.model.PlayTest != nil {
		s.model.Warn("A play-test changes nothing in the effect. Leave it to set the camera.")
		return
	}
	doc, kept := s.model.Session.Document(), s.camera.effectCamera()
	if !doc.Camera.IsKeyed() {
		kept.Extra = doc.Camera.OrDefault().Extra
		s.model.Session.History.Do(effect.SetCamera(kept))
		s.model.Notify("This view is now the effect's camera")
		s.LookThroughCamera()
		return
	}
	edit, err := keys.KeyView(doc, kept, s.model.Clock.Frame)
	if err != nil {
		s.model.Warn(format.Sentence(err.Error()) + ". Press 5 to switch the view.")
		return
	}
	s.model.Clock.Step(0)
	s.model.Session.History.Do(edit)
	s.model.Notify("The camera has a key for this view")
	s.LookThroughCamera()
}
