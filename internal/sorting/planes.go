package sorting

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/look"
)

// shaders/sort/planes.glsl does all that this file does, and rounds alike.
const (
	MostPlanes   = 8    // that are sorted as wholes; each record is tested against them all
	PlaneBuckets = 4096 // half for planes that face along an axis, so that tumbling confetti cannot crowd out a floor

	NormalSteps    = 1 << 14 // a plane's normal is rounded to so many in a unit
	OffsetSteps    = 1 << 12 // and its offset to so many in a metre
	PlaneThickness = 2.0 / OffsetSteps
	// Squeeze scales down the depths of records that are moved behind a plane, so that they keep their order and stay near it.
	Squeeze = 1.0 / 16
)

// NormalSource says how to find the plane that a layer's record lies in. From 1 to 3 it is an axis of its model.
type NormalSource uint8

// The sources that are no axis.
const (
	noNormal      NormalSource = 0
	NormalInShape NormalSource = 4 // the first three words of the record's Shape
)

// planeBucket gathers the records whose planes hash to it.
type planeBucket struct {
	count     int
	hash      uint32
	mixed     bool // it has met several planes, and is not used
	plane     mgl32.Vec4
	low, high mgl32.Vec4 // the bounds of their positions, and then of their depths
}

func (b *planeBucket) widen(axis int, low, high float32) {
	within := low >= b.low[axis] && high <= b.high[axis] // which is faster to test than min and max are
	if !within {
		b.low[axis], b.high[axis] = min(b.low[axis], low), max(b.high[axis], high)
	}
}

// sharedPlane holds several transparent records. They sort at one depth, and so by age.
type sharedPlane struct {
	plane     mgl32.Vec4 // positive on the camera's side
	middle    [3]float32
	near, far float32 // the depths that its records span
	depth     float32 // at which they sort
	hash      uint32
}

// foundPlane is a record's. The next record is likely to lie in it too, which spares most of the work.
type foundPlane struct {
	normal [3]float32 // as the record gives it
	offset float32    // along that, rounded
	plane  mgl32.Vec4 // the same for all records in it, whichever way they face
	hash   uint32
}

// planes finds a frame's shared planes.
type planes struct {
	buckets []planeBucket
	filled  []*planeBucket // with two records or more
	shared  []sharedPlane
	last    foundPlane
}

// SomeLieFlat reports whether any layer's records can share a plane.
func SomeLieFlat(rules []Rule) bool {
	return slices.ContainsFunc(rules, func(rule Rule) bool { return rule.Normal != noNormal })
}

func (p *planes) find(records []look.Record, view *Frustum, rules []Rule) {
	p.filled, p.shared, p.last.offset = p.filled[:0], p.shared[:0], float32(math.NaN())
	if !SomeLieFlat(rules) {
		return
	}
	if p.buckets == nil {
		p.buckets = make([]planeBucket, PlaneBuckets)
	}
	clear(p.buckets)
	for i := range records {
		r := &records[i]
		if source := normalSourceOf(r, rules); source != noNormal && r.Radius > 0 {
			p.gather(r, p.planeOf(r, source), view)
		}
	}
	p.choose(view)
}

func (p *planes) gather(r *look.Record, found *foundPlane, view *Frustum) {
	plane, slot := &found.plane, found.hash%(PlaneBuckets/2)
	if abs(plane[0]) < 1 && abs(plane[1]) < 1 && abs(plane[2]) < 1 {
		slot += PlaneBuckets / 2
	}
	// Seen head-on a record has one depth, which it can share with those that face the camera.
	reach := float32(r.Radius * (abs(dot(plane, &view.Right)) + abs(dot(plane, &view.Up))))
	depth, b := distanceFrom(&view.Forward, &r.Position), &p.buckets[slot]
	if b.count == 0 {
		position := mgl32.Vec3(r.Position)
		*b = planeBucket{hash: found.hash, plane: *plane, low: position.Vec4(depth - reach), high: position.Vec4(depth + reach)}
	}
	b.count++
	b.mixed = b.mixed || found.hash != b.hash
	for axis, x := range &r.Position {
		b.widen(axis, x, x)
	}
	b.widen(3, depth-reach, depth+reach)
	if b.count == 2 {
		p.filled = append(p.filled, b)
	}
}

// choose keeps the fullest planes, and puts each behind those that hide it.
func (p *planes) choose(view *Frustum) {
	p.filled = slices.DeleteFunc(p.filled, func(b *planeBucket) bool { return b.mixed })
	slices.SortFunc(p.filled, func(a, b *planeBucket) int { return cmp.Or(b.count-a.count, cmp.Compare(b.hash, a.hash)) })
	for _, b := range p.filled[:min(len(p.filled), MostPlanes)] {
		plane := b.plane
		if dot(&plane, &view.Eye)+float32(plane[3]*view.Eye[3]) < 0 {
			plane = plane.Mul(-1)
		}
		middle := b.low.Add(b.high).Mul(0.5).Vec3()
		p.shared = append(p.shared, sharedPlane{plane, middle, b.low[3], b.high[3], b.high[3], b.hash})
	}
	for range p.shared {
		for i := range p.shared {
			own := &p.shared[i]
			own.depth = p.behindPlanes(&own.middle, own.far, 0, i)
		}
	}
}

// sortingDepth is the depth at which a transparent record sorts.
func (p *planes) sortingDepth(r *look.Record, depth float32, rules []Rule) float32 {
	if source := normalSourceOf(r, rules); source != noNormal {
		hash := p.planeOf(r, source).hash
		for i := range p.shared {
			if p.shared[i].hash == hash {
				return p.shared[i].depth - r.Bias
			}
		}
	}
	return p.behindPlanes(&r.Position, depth-r.Bias, r.Bias, -1)
}

// behindPlanes moves a depth behind each shared plane that can hide its point, except the one at the given index.
func (p *planes) behindPlanes(point *[3]float32, depth, bias float32, except int) float32 {
	moved := depth
	for i := range p.shared {
		s := &p.shared[i]
		if i != except && depth > s.near && distanceFrom(&s.plane, point)+bias < -PlaneThickness {
			moved = max(moved, s.depth+float32((depth-s.near)*Squeeze))
		}
	}
	return moved
}

func normalSourceOf(r *look.Record, rules []Rule) NormalSource {
	if r.Style.Batch() != look.Blended {
		return noNormal
	}
	return rules[r.Style.Layer()].Normal
}

// planeOf's result is valid until its next call.
func (p *planes) planeOf(r *look.Record, source NormalSource) *foundPlane {
	x, y, z := r.Shape[0], r.Shape[1], r.Shape[2]
	if source != NormalInShape {
		x, y, z = turnedAxis(&r.Shape, source)
	}
	offset, last := -(float32(x*r.Position[0]) + float32(y*r.Position[1]) + float32(z*r.Position[2])), &p.last
	if x == last.normal[0] && y == last.normal[1] && z == last.normal[2] && abs(offset-last.offset) < 0.5/OffsetSteps {
		return last
	}
	offset = rounded(offset, OffsetSteps)
	plane := mgl32.Vec4{rounded(x, NormalSteps), rounded(y, NormalSteps), rounded(z, NormalSteps), offset}
	if cmp.Or(plane[0], plane[1], plane[2]) < 0 {
		plane = plane.Mul(-1)
	}
	*last = foundPlane{[3]float32{x, y, z}, offset, plane, hashOf(plane)}
	return last
}

// turnedAxis is an axis of a model, as a quaternion turns it.
func turnedAxis(q *[4]float32, axis NormalSource) (x, y, z float32) {
	var turned [3]float32
	a, b, c := axis-1, axis%3, (axis+1)%3
	turned[a] = 1 - 2*(float32(q[b]*q[b])+float32(q[c]*q[c]))
	turned[b] = 2 * (float32(q[a]*q[b]) + float32(q[c]*q[3]))
	turned[c] = 2 * (float32(q[a]*q[c]) - float32(q[b]*q[3]))
	return turned[0], turned[1], turned[2]
}

func rounded(x, steps float32) float32 { return float32(math.RoundToEven(float64(x*steps))) / steps }

func hashOf(plane mgl32.Vec4) (hash uint32) {
	for _, x := range plane {
		bits := math.Float32bits(x)
		if x == 0 {
			bits = 0 // of either sign
		}
		hash = scramble(hash + bits + 1)
	}
	return hash
}

// dot takes the first three components.
func dot(a, b *mgl32.Vec4) float32 {
	return float32(a[0]*b[0]) + float32(a[1]*b[1]) + float32(a[2]*b[2])
}
