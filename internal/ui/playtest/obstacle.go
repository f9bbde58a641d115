package playtest

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/look"
	"mote/internal/program"
	"mote/internal/sim/sweep"
	"mote/play"
)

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

// obstacle is a reference mesh, registered as a game would register a mesh of its own.
type obstacle struct {
	collider play.Collider
	form     form
}

// form is what a collider's transform cannot change.
type form struct {
	model           *look.Model
	center, stretch mgl32.Vec3
}

func (o *obstacle) remove() {
	_ = o.collider.Remove() // there may be none
	*o = obstacle{}
}

// follow puts the collider where a reference mesh is drawn.
func (o *obstacle) follow(world *play.World, prop *look.Prop, jump bool) error {
	r, settings := &prop.Record, prop.Material.Settings[:]
	wanted := form{prop.Material.Model, mgl32.Vec3(settings[look.CenterX:]), mgl32.Vec3(settings[look.ScaleX:])}
	if r.Radius == 0 { // it has shrunk to nothing
		o.remove()
		return nil
	}
	turn := mgl32.Quat{V: mgl32.Vec3(r.Shape[:]), W: r.Shape[3]}
	transform := mgl32.Translate3D(mgl32.Vec3(r.Position).Elem()).Mul4(turn.Mat4()).Mul4(mgl32.Scale3D(r.Size, r.Size, r.Size))
	switch {
	case wanted != o.form:
		o.remove()
		return o.add(world, wanted, transform)
	case jump:
		return o.collider.Teleport(transform)
	default:
		return o.collider.Move(transform)
	}
}

func (o *obstacle) add(world *play.World, f form, transform play.Transform) error {
	positions, indices := make([]play.Vec3, len(f.model.Vertices)), make([]uint32, len(f.model.Vertices))
	for i := range positions {
		p := f.model.Vertices[i].Position.Sub(f.center)
		positions[i], indices[i] = play.Vec3{p[0] * f.stretch[0], p[1] * f.stretch[1], p[2] * f.stretch[2]}, uint32(i)
	}
	collider, err := world.AddMesh(transform, positions, indices)
	if err != nil {
		return fmt.Errorf("nothing collides with one of the reference meshes: %w", err)
	}
	*o = obstacle{collider, f}
	return nil
}
