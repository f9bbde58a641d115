package collider

import (
	"errors"
	"fmt"
	"slices"

	"mote/internal/instance"
	"mote/internal/sim/sweep"
)

// bending is what a mesh has once its vertices have been placed anew. It remembers its forms as a collider does its poses.
type bending struct {
	mesh   *sweep.Bending
	forms  []timedForm  // never empty
	target sweep.Pose   // nil unless a glide is to come
	spare  []sweep.Pose // forgotten ones, to be used again
}

// timedForm is a place for each vertex, and the times between which they hold still there. The last form is never left.
type timedForm struct {
	sweep.Pose
	reached, left float64
}

// Bend has a mesh's vertices glide to new places over the next update, or jump there at once. Before the collider's first update
// they always jump. The positions are copied.
func (c *Collider) Bend(positions [][3]float32, teleport bool) error {
	s, shape := c.set, &c.shape
	switch {
	case shape.vertices == 0:
		return errors.New("only a collider that was added as a mesh has vertices to move")
	case len(positions) != shape.vertices:
		return fmt.Errorf("there are %d positions, but the mesh was added with %d", len(positions), shape.vertices)
	}
	if c.bending == nil {
		mesh := sweep.NewBending(shape.positions, shape.triangles)
		c.bending = &bending{mesh: mesh, forms: []timedForm{{Pose: mesh.Fit(nil, shape.positions), reached: s.now}}}
		shape.mesh, shape.positions, shape.triangles = nil, nil, nil
	}
	b := c.bending
	if last := len(b.spare) - 1; b.target == nil && last >= 0 {
		b.target, b.spare = b.spare[last], b.spare[:last]
	}
	b.target = b.mesh.Fit(b.target, positions)
	c.loosen()
	if teleport || c.since == s.updates {
		b.drop(len(b.forms))
		b.forms, b.target = append(b.forms, timedForm{Pose: b.target, reached: s.now}), nil
		c.measure()
		return nil
	}
	c.startMoving()
	return nil
}

// drop forgets the oldest forms.
func (b *bending) drop(count int) {
	for _, form := range b.forms[:count] {
		b.spare = append(b.spare, form.Pose)
	}
	b.forms = slices.Delete(b.forms, 0, count)
}

// skip jumps over the first share of the glide. A blend of two boxes holds the same blend of their vertices.
func (b *bending) skip(share float64) {
	if b.target == nil {
		return
	}
	b.drop(len(b.forms) - 1)
	pose := b.forms[0].Pose
	for i := range pose {
		pose[i] += float32((b.target[i] - pose[i]) * float32(share))
	}
}

// advance drops the forms that matter only before a time, and starts the glide over an update.
func (b *bending) advance(before, start, end float64) {
	old := 0
	for old+1 < len(b.forms) && b.forms[old+1].reached <= before {
		old++
	}
	b.drop(old)
	if b.target != nil {
		b.forms[len(b.forms)-1].left = start
		b.forms, b.target = append(b.forms, timedForm{Pose: b.target, reached: end}), nil
	}
}

// at returns the mesh's form at a time.
func (b *bending) at(time float64) sweep.Blend {
	next := len(b.forms)
	for next > 1 && b.forms[next-1].reached > time {
		next--
	}
	from := &b.forms[next-1]
	if next == len(b.forms) || time <= from.left {
		return sweep.Blend{Before: from.Pose, After: from.Pose}
	}
	to := &b.forms[next]
	return sweep.Blend{Before: from.Pose, After: to.Pose, Share: float32((time - from.left) / (to.reached - from.left))}
}

// bounds returns a box round all the forms that are remembered.
func (b *bending) bounds() box {
	all := emptyBox
	for _, form := range b.forms {
		low, high := b.mesh.Bounds(form.Pose)
		all.include(box{low, high})
	}
	return all
}

// sweepBending sweeps the particle against a mesh that bends, and notes how the surface moves where it is hit.
func (q *query) sweepBending(b *bending, path *sweep.Path, e *encounter) {
	time := q.now + q.number(sweep.WorldStepEnd)
	from, to := b.at(time-q.number(sweep.WorldStepLength)), b.at(time)
	hit, velocity, acceleration := b.mesh.Sweep(path, &from, &to, q.arg(sweep.WorldFromPhase), q.arg(sweep.WorldToPhase))
	e.Hit, e.ownVelocity, e.ownAcceleration = hit, instance.Widen(velocity), instance.Widen(acceleration)
}

// motion returns how the surface moves where it is hit, with the collider and within it, as sweep.World gives it.
func (e *encounter) motion(world *parabola) (velocity, acceleration, travel vec) {
	share := float64(e.When)
	if e.moves {
		velocity, acceleration, travel = e.surface(world, share)
	}
	if !e.bends() {
		return velocity, acceleration, travel
	}
	then, end := e.poseAt(share), e.poseAt(1)
	return velocity.Add(then.Turn.Rotate(e.ownVelocity.Mul(then.Scale))),
		acceleration.Add(then.Turn.Rotate(e.ownAcceleration.Mul(then.Scale))),
		travel.Add(end.Turn.Rotate(e.ownVelocity.Mul(end.Scale * (1 - share))))
}

func (e *encounter) bends() bool { return e.ownVelocity != vec{} || e.ownAcceleration != vec{} }
