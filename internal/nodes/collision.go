package nodes

import (
	"mote/internal/compile/collide"
	"mote/internal/compile/schema"
)

var _ = declare("event.collision", "Collision", "Bounces particles off a shape, and runs actions at each impact. "+
	"The actions can read `hit_point`, `hit_normal` and `hit_speed`. A particle that has come to rest on the "+
	"surface slides along it, and runs no actions.", func(n *definition) {
	n.SearchWords = "trigger collide collider bounce hit impact"
	c := collide.Collider{
		Obstacle: n.Part("shape", schema.Shape, "What is hit."),
		Bounce:   n.Float("bounce", 0.5, "The share of the speed into the surface that is kept.", atLeast(0), slider(0, 1)),
		Friction: n.Float("friction", 0,
			"The share of the speed along the surface that an impact takes, and Coulomb's coefficient when sliding.",
			atLeast(0), slider(0, 1)),
		Radius:  n.Float("radius", 0, "Each particle collides as a ball of this radius.", unit("m"), atLeast(0), slider(0, 1)),
		Actions: n.Parts("actions", schema.Action, "Run after each bounce."),
	}
	n.Behaves(c.Behavior())
})
