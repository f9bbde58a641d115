// Package showcase plays one effect on its stage, and draws it as `mote render` does. It is the player inside an exported
// web page, whose script keeps the time and works the controls.
package showcase

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/look"
	"mote/internal/playfile"
	"mote/internal/program"
	"mote/internal/render"
	"mote/internal/scenery"
	"mote/play"
)

// Show is an effect at some time, with the viewer's changes.
type Show struct {
	stage    *program.Stage
	world    *play.World
	effect   play.Effect
	instance play.Instance
	scenery  scenery.Scenery
	seconds  float64
	values   map[string][]float32 // the parameters that the viewer has set
	camera   *render.Camera       // nil until the viewer moves it

	renderer *render.Renderer // nil until the first draw in a context
	content  look.Content
	events   [64]play.Event
}

// Open loads a .moteplay file and its stage, and goes to time 0.
func Open(effect, stage []byte) (*Show, error) {
	world, err := play.NewWorld(play.Settings{Threads: 1})
	if err != nil {
		return nil, err
	}
	s := &Show{world: world, values: map[string][]float32{}}
	if err := s.load(effect, stage); err != nil {
		world.Close()
		return nil, err
	}
	return s, nil
}

func (s *Show) load(effect, stage []byte) (err error) {
	s.effect, err = s.world.Load(effect)
	if err != nil {
		return fmt.Errorf("cannot load the effect: %w", err)
	}
	s.stage, err = playfile.DecodeStage(stage)
	if err != nil {
		return fmt.Errorf("cannot load the scenery: %w", err)
	}
	return cmp.Or(s.scenery.Replace(s.world, s.stage), s.Restart())
}

// Seconds is the time that it has reached.
func (s *Show) Seconds() float64 { return s.seconds }

// Restart goes back to time 0, with the viewer's parameters.
func (s *Show) Restart() (err error) {
	_ = s.instance.Kill() // it may have ended
	s.seconds = 0
	s.instance, err = s.effect.Play(play.At(0, 0, 0), play.FileSeed)
	for name, value := range s.values {
		err = cmp.Or(err, s.instance.Set(name, value...))
	}
	// The update takes the prewarm, while the reference meshes stand still.
	return cmp.Or(err, s.scenery.Rewind(s.world), s.update(0))
}

// Approach plays on towards a later time by one stride, so that the caller can stop when it has no more time to spare.
// It does not seek, since the reference meshes must move with the particles that hit them.
func (s *Show) Approach(seconds float64) error {
	if !(seconds > s.seconds) {
		return nil
	}
	// A stride is whole steps, and about a frame of a screen.
	const frameRate, longest, rounding = 60, 0.2, 1e-6
	stride := min(math.Ceil(s.stage.FPS/frameRate)/s.stage.FPS, longest)
	next := min((math.Floor(s.seconds/stride+rounding)+1)*stride, seconds)
	passed := next - s.seconds
	s.seconds = next
	return cmp.Or(s.scenery.Advance(s.world, passed), s.update(passed))
}

func (s *Show) update(seconds float64) error {
	err := s.world.Update(seconds)
	for taken := s.world.Events(s.events[:]); taken > 0; taken = s.world.Events(s.events[:]) {
		for _, event := range s.events[:taken] {
			if event.Kind == play.Failed {
				err = errors.New(event.Name)
			}
		}
	}
	return err
}

// Set changes a parameter from now on, and in every later round.
func (s *Show) Set(name string, value []float32) error {
	if err := s.instance.Set(name, value...); err != nil && !errors.Is(err, play.ErrEnded) {
		return err
	}
	s.values[name] = slices.Clone(value)
	return nil
}

// ResetParameters gives them the file's values and keys, from the next restart.
func (s *Show) ResetParameters() { clear(s.values) }

// TakeCamera returns the camera for the viewer to move. It then follows its keys no longer.
func (s *Show) TakeCamera() *render.Camera {
	s.camera = new(s.view())
	return s.camera
}

// ResetCamera goes back to the effect's own.
func (s *Show) ResetCamera() { s.camera = nil }

func (s *Show) view() render.Camera {
	if s.camera != nil {
		return *s.camera
	}
	c := s.stage.CameraAt(s.seconds)
	return render.NewCamera(mgl64.Vec3(c[:3]), mgl64.Vec3(c[3:6]), c[6], c[7])
}

// Draw fills framebuffer 0 of the current context. The view takes in `wider` times as much as the camera's, each way.
func (s *Show) Draw(width, height int, wider float64) (err error) {
	if s.renderer == nil {
		s.renderer, err = render.New()
		if err != nil {
			return err
		}
	}
	ended, c := !s.instance.Alive(), &s.content
	if ended {
		// The materials stay, or the renderer would make their shaders and textures again in every round.
		c.Records, c.Props = c.Records[:0], c.Props[:0]
	} else {
		s.world.Content(c, nil)
	}
	s.scenery.AddTo(c, ended)
	camera := s.view()
	camera.Ortho *= wider
	camera.FOV = mgl64.RadToDeg(2 * math.Atan(wider*math.Tan(mgl64.DegToRad(camera.FOV)/2)))
	err = s.renderer.Draw(render.Scene{Content: *c, Camera: camera, Width: width, Height: height, Background: s.stage.Background})
	s.renderer.Present()
	return err
}

// DropGraphics forgets all that it made in a context that is lost. The next draw makes it again.
func (s *Show) DropGraphics() {
	if s.renderer != nil {
		s.renderer.Close()
		s.renderer = nil
	}
}
