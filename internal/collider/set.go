// Package collider holds the planes, spheres, boxes and meshes that a game registers, and sweeps particles against them
// for the node shape.world. All of it is in Mote's own coordinates.
//
// A collider glides over an update, but an instance's step may have begun several updates earlier. So a collider remembers
// where it has been. Within a step it goes straight from its pose at the step's start to that at its end, which makes its
// motion continuous from one step to the next, whatever the game's frame rate.
package collider

import (
	"slices"
	"sync"

	"mote/internal/instance"
	"mote/internal/program"
	"mote/internal/sim/sweep"
)

// longestMemory is the most seconds for which poses are kept. An instance that is so slow that one step takes longer
// sees colliders jump.
const longestMemory = 2

// Set is one world's colliders. Its zero value is empty. Nothing may change it during a step.
type Set struct {
	planes []*Collider
	// Those that have never moved have a tree of their own, so that it is seldom built.
	fixed, mobile tree
	moving        []*Collider // those with a glide to come, or with more than one pose in memory

	now     float64 // the time at the end of the latest update, which may be under way
	updates int
	added   int
	// building is held while the trees are brought up to date, which the first sweep after a change does.
	building sync.Mutex
}

// Collider is a shape at a place in the world.
type Collider struct {
	// Layers has a bit for each layer that it is on.
	Layers uint32

	set    *Set
	shape  Shape
	serial int // its place in the order of adding
	since  int // the set's count of updates when it was added
	tree   *tree
	bounds box // round all that it has been in, within its memory

	poses  []timedPose // never empty; it holds still before the first and after the last
	target instance.Pose
	moving bool // it is in the set's list of that name

	bending *bending // nil until its vertices are moved
}

type timedPose struct {
	instance.Pose
	time float64
}

// Bind has an effect's shape.world nodes collide with the set.
func (s *Set) Bind(p *program.Playable) {
	for k := range p.Kernels() {
		for _, call := range k.Calls {
			if world, ok := call.Intrinsic.(*sweep.World); ok {
				world.Colliders = s
			}
		}
	}
}

// Add makes a collider.
func (s *Set) Add(shape Shape, pose instance.Pose) *Collider {
	c := &Collider{set: s, shape: shape, serial: s.added, since: s.updates, poses: []timedPose{{pose, s.now}}, target: pose}
	s.added++
	if shape.isPlane() {
		s.planes = append(s.planes, c)
	} else {
		s.fixed.add(c)
	}
	c.measure()
	return c
}

// Remove takes the collider out of its set. It must not be used again.
func (c *Collider) Remove() {
	if c.tree != nil {
		c.tree.remove(c)
	}
	c.set.planes, c.set.moving = without(c.set.planes, c), without(c.set.moving, c)
}

func without(colliders []*Collider, c *Collider) []*Collider {
	if i := slices.Index(colliders, c); i >= 0 {
		return slices.Delete(colliders, i, i+1)
	}
	return colliders
}

// Move has the collider glide to a pose over the next update, or jump there at once. Before its first update it always jumps.
func (c *Collider) Move(to instance.Pose, teleport bool) {
	s := c.set
	if to == c.target && (!teleport || len(c.poses) == 1 && to == c.poses[0].Pose) {
		return
	}
	c.target = to
	c.loosen()
	if teleport || c.since == s.updates {
		c.poses = append(c.poses[:0], timedPose{to, s.now})
		c.measure()
		return
	}
	c.startMoving()
}

// loosen takes a collider that is about to change out of the tree that is seldom built.
func (c *Collider) loosen() {
	if s := c.set; c.tree == &s.fixed && c.since != s.updates {
		s.fixed.remove(c)
		s.mobile.add(c)
	}
}

func (c *Collider) startMoving() {
	if !c.moving {
		c.moving, c.set.moving = true, append(c.set.moving, c)
	}
}

// Skip teleports each collider over the first share of its glide.
func (s *Set) Skip(share float64) {
	for _, c := range s.moving {
		if last := c.poses[len(c.poses)-1].Pose; last != c.target {
			c.poses = append(c.poses[:0], timedPose{last.Towards(&c.target, share), s.now})
		}
		if c.bending != nil {
			c.bending.skip(share)
		}
	}
}

// Advance starts an update. lookBack is the most seconds before it that a step which is yet to be taken has begun.
func (s *Set) Advance(seconds, lookBack float64) {
	start := s.now
	s.now += seconds
	s.updates++
	// With no time for them, glides wait for the next update.
	if s.now == start {
		return
	}
	forgotten := start - min(lookBack, longestMemory)
	for _, c := range s.moving {
		c.forget(forgotten)
		c.glide(start, s.now)
		c.moving = len(c.poses) > 1
		if c.bending != nil {
			c.bending.advance(forgotten, start, s.now)
			c.moving = c.moving || len(c.bending.forms) > 1
		}
		c.measure()
	}
	s.moving = slices.DeleteFunc(s.moving, func(c *Collider) bool { return !c.moving })
}

// forget drops the poses that matter only before a time.
func (c *Collider) forget(before float64) {
	old := 0
	for old+1 < len(c.poses) && c.poses[old+1].time <= before {
		old++
	}
	c.poses = slices.Delete(c.poses, 0, old)
}

func (c *Collider) glide(start, end float64) {
	last := c.poses[len(c.poses)-1]
	if last.Pose == c.target {
		return
	}
	if last.time < start {
		c.poses = append(c.poses, timedPose{last.Pose, start})
	}
	c.poses = append(c.poses, timedPose{c.target, end})
}

// poseAt returns where the collider was at a time.
func (c *Collider) poseAt(time float64) instance.Pose {
	next := len(c.poses)
	for next > 0 && c.poses[next-1].time > time {
		next--
	}
	if next == 0 || next == len(c.poses) {
		return c.poses[max(next-1, 0)].Pose
	}
	from, to := &c.poses[next-1], &c.poses[next]
	return from.Towards(&to.Pose, (time-from.time)/(to.time-from.time))
}

// measure renews the bounds.
func (c *Collider) measure() {
	if c.tree == nil {
		return
	}
	if c.bending != nil {
		c.shape.enclose(c.bending.bounds())
	}
	turns := slices.ContainsFunc(c.poses, func(p timedPose) bool { return p.Turn != c.poses[0].Turn })
	c.bounds, c.tree.stale = emptyBox, true
	for i := range c.poses {
		c.bounds.include(c.shape.boundsAt(&c.poses[i].Pose, turns))
	}
}

// number tells it from other colliders in a kernel. Two may share one, which matters only to a particle crushed by both.
func (c *Collider) number() float32 { return float32(1 + c.serial%(sweep.PartLimit-1)) }
