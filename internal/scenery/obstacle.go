package scenery

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/look"
	"mote/internal/sim/sweep"
	"mote/play"
)

// obstacle is a reference mesh, registered as a game would register a mesh of its own.
type obstacle struct {
	collider play.Collider
	form     form

	// These are for a model that plays a clip.
	positions []play.Vec3
	share     float32 // how far through it the positions are
	seamless  bool    // it ends in the pose that it starts in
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
		return o.add(world, wanted, transform, r.Aspect)
	case jump:
		return cmp.Or(o.collider.Teleport(transform), o.pose(r.Aspect, true))
	default:
		return cmp.Or(o.collider.Move(transform), o.pose(r.Aspect, false))
	}
}

// pose takes the collider's vertices to a share of its model's clip, if it has one.
func (o *obstacle) pose(share float32, jump bool) error {
	if o.form.model.Poses == nil || share == o.share && !jump {
		return nil
	}
	// As in the editor, the jump back to a clip's first pose strikes nothing.
	loops := mgl32.Abs(share-o.share) > 0.5
	o.positions, o.share = o.form.appendPositions(o.positions[:0], share), share
	if jump || loops && !o.seamless {
		return o.collider.TeleportVertices(o.positions)
	}
	return o.collider.MoveVertices(o.positions)
}

// appendPositions appends those of a model's clip at a share of it, or one for each corner of a still model.
func (f *form) appendPositions(positions []play.Vec3, share float32) []play.Vec3 {
	add := func(position mgl32.Vec3) {
		p := position.Sub(f.center)
		positions = append(positions, play.Vec3{p[0] * f.stretch[0], p[1] * f.stretch[1], p[2] * f.stretch[2]})
	}
	if poses := f.model.Poses; poses != nil {
		for vertex := range poses.Vertices() {
			position, _ := poses.At(share, uint32(vertex))
			add(position)
		}
		return positions
	}
	for i := range f.model.Vertices {
		add(f.model.Vertices[i].Position)
	}
	return positions
}

func (f *form) indices() []uint32 {
	if f.model.Poses != nil {
		return f.model.Sources
	}
	indices := make([]uint32, len(f.model.Vertices))
	for i := range indices {
		indices[i] = uint32(i)
	}
	return indices
}

// seamless reports whether the model plays a clip that ends in the pose that it starts in.
func (f *form) seamless() bool {
	if f.model.Poses == nil {
		return false
	}
	first, last := f.appendPositions(nil, 0), f.appendPositions(nil, 1)
	var reach, jump float32
	for i := range first {
		reach, jump = max(reach, mgl32.Vec3(first[i]).Len()), max(jump, mgl32.Vec3(first[i]).Sub(last[i]).Len())
	}
	return jump <= sweep.UnseenJump*reach
}

func (o *obstacle) add(world *play.World, f form, transform play.Transform, share float32) error {
	collider, err := world.AddMesh(transform, f.appendPositions(nil, share), f.indices())
	if err != nil {
		return fmt.Errorf("nothing collides with one of the reference meshes: %w", err)
	}
	*o = obstacle{collider: collider, form: f, share: share, seamless: f.seamless()}
	return nil
}
