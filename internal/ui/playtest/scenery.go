package playtest

import (
	"cmp"

	"mote/internal/look"
	"mote/internal/program"
	"mote/internal/sim"
	"mote/play"
)

// scenery is what an exported effect leaves out, and a game would have of its own: the reference meshes and the backplate.
// It stays where it is when the instance moves.
type scenery struct {
	program *program.Program // the editor's; nil until an effect is loaded
	seconds float64          // since the effect was last played from its start
	content look.Content

	solid     bool       // the effect collides with the world
	obstacles []obstacle // one for each reference mesh, if it does
}

func (s *scenery) replace(world *play.World, v *version) error {
	s.program, s.solid = v.editors, v.hitsWorld
	return s.advance(world, 0)
}

// advance poses the reference meshes. With no seconds their colliders jump, and otherwise they glide.
func (s *scenery) advance(world *play.World, seconds float64) (err error) {
	if s.program == nil {
		return nil
	}
	s.seconds += seconds
	fps := s.program.Plan.FPS
	frame, phase := sim.Locate(s.seconds, fps)
	// Only what stands still for all particles is wanted, so the layers and the guides are left out.
	still := look.Look{Props: s.program.Look.Props, Picture: s.program.Look.Picture, Grades: s.program.Look.Grades}
	still.Describe(&s.content, sim.Clock{Step: frame + s.program.Prewarm, End: phase, FPS: fps}, nil)
	props := s.content.Props
	if !s.solid {
		props = nil
	}
	for len(s.obstacles) > len(props) {
		s.obstacles[len(s.obstacles)-1].remove()
		s.obstacles = s.obstacles[:len(s.obstacles)-1]
	}
	s.obstacles = append(s.obstacles, make([]obstacle, len(props)-len(s.obstacles))...)
	for i := range props {
		err = cmp.Or(err, s.obstacles[i].follow(world, &props[i], seconds == 0))
	}
	return err
}

// addTo completes a world's content. An instance grades the picture by its own parameters, so the scenery does that only alone.
func (s *scenery) addTo(c *look.Content, alone bool) {
	if s.program == nil {
		return
	}
	c.Props = append(c.Props, s.content.Props...)
	if alone {
		c.Picture = s.content.Picture
	}
	c.Picture.Backplate = s.content.Picture.Backplate
}
