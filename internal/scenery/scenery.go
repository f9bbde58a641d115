// Package scenery gives a game's world what an exported effect leaves out: the reference meshes and the backplate.
// The editor's play-test and an exported web page both use it.
package scenery

import (
	"cmp"

	"mote/internal/look"
	"mote/internal/program"
	"mote/internal/sim"
	"mote/internal/sim/sweep"
	"mote/play"
)

// StageOf takes the stage from the editor's program, for the same effect as compiled for games.
func StageOf(editors *program.Program, playable *program.Playable) *program.Stage {
	return &program.Stage{
		Look: look.Look{Props: editors.Look.Props, Picture: editors.Look.Picture, Grades: editors.Look.Grades},
		FPS:  editors.Plan.FPS, Prewarm: editors.Prewarm, Solid: hitsWorld(playable),
	}
}

// hitsWorld reports whether an effect has a shape.world node. Colliders take time to build, so no other gets any.
func hitsWorld(p *program.Playable) bool {
	for k := range p.Kernels() {
		for _, call := range k.Calls {
			if _, is := call.Intrinsic.(*sweep.World); is {
				return true
			}
		}
	}
	return false
}

// Scenery is a stage at some time. It stays where it is when an instance moves. The zero value has no stage.
type Scenery struct {
	stage     *program.Stage
	seconds   float64 // since the effect was last played from its start
	content   look.Content
	obstacles []obstacle // one for each reference mesh, if the stage is solid
}

// Replace puts up another stage, at the same time.
func (s *Scenery) Replace(world *play.World, stage *program.Stage) error {
	s.stage = stage
	return s.Advance(world, 0)
}

// Rewind goes back to time 0.
func (s *Scenery) Rewind(world *play.World) error {
	s.seconds = 0
	return s.Advance(world, 0)
}

// Advance poses the reference meshes. With no seconds their colliders jump, and otherwise they glide.
func (s *Scenery) Advance(world *play.World, seconds float64) (err error) {
	if s.stage == nil {
		return nil
	}
	s.seconds += seconds
	frame, phase := sim.Locate(s.seconds, s.stage.FPS)
	s.stage.Look.Describe(&s.content, sim.Clock{Step: frame + s.stage.Prewarm, End: phase, FPS: s.stage.FPS}, nil)
	props := s.content.Props
	if !s.stage.Solid {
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

// AddTo completes a world's content. An instance grades the picture by its own parameters, so the scenery does that only alone.
func (s *Scenery) AddTo(c *look.Content, alone bool) {
	if s.stage == nil {
		return
	}
	c.Props = append(c.Props, s.content.Props...)
	if alone {
		c.Picture = s.content.Picture
	}
	c.Picture.Backplate, c.Picture.BackplateExported = s.content.Picture.Backplate, s.content.Picture.BackplateExported
}
