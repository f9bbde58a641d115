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

// sharedPlane holds several transparent records. They sort at one depth, and so by age.
type sharedPlane struct {
	plane     mgl32.Vec4 // positive on the camera's side
	middle    [3]float32
	near, far float32 // the depths that its records span
	depth     float32 // at which they sort
	hash      uint32
}

// planes finds a frame's shared planes.
type planes struct {
	buckets []planeBucket
	filled  []*planeBucket // with two records or more
	shared  []sharedPlane
}

// SomeLieFlat reports whether any layer's records can share a plane.
func SomeLieFlat(rules []Rule) bool {
	return slices.ContainsFunc(rules, func(rule Rule) bool { return rule.Normal != noNormal })
}

func (p *planes) find(records []look.Record, view *Frustum, rules []Rule) {
	p.filled, p.shared = p.filled[:0], p.shared[:0]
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
			p.gather(r, planeOf(r, source), view)
		}
	}
	p.choose(view)
}

func (p *planes) gather(r *look.Record, plane mgl32.Vec4, view *Frustum) {
	hash := hashOf(plane)
	slot := hash % (PlaneBuckets / 2)
	if max(abs(plane[0]), abs(plane[1]), abs(plane[2])) < 1 {
		slot += PlaneBuckets / 2
	}
	// Seen head-on a record has one depth, which it can share with those that face the camera.
	reach := float32(r.Radius * (abs(dot(&plane, &view.Right)) + abs(dot(&plane, &view.Up))))
	depth, position := distanceFrom(&view.Forward, &r.Position), mgl32.Vec3(r.Position)
	low, high := position.Vec4(depth-reach), position.Vec4(depth+reach)

	b := &p.buckets[slot]
	if b.count == 0 {
		*b = planeBucket{hash: hash, plane: plane, low: low, high: high}
	}
	b.count++
	b.mixed = b.mixed || hash != b.hash
	for i := range low {
		b.low[i], b.high[i] = min(b.low[i], low[i]), max(b.high[i], high[i])
	}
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
		hash := hashOf(planeOf(r, source))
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

// planeOf gives the same numbers for records in one plane, whichever way they face.
func planeOf(r *look.Record, source NormalSource) mgl32.Vec4 {
	normal := mgl32.Vec4{r.Shape[0], r.Shape[1], r.Shape[2]}
	if source != NormalInShape {
		q, a, b, c := &r.Shape, source-1, source%3, (source+1)%3
		normal[a] = 1 - 2*(float32(q[b]*q[b])+float32(q[c]*q[c]))
		normal[b] = 2 * (float32(q[a]*q[b]) + float32(q[c]*q[3]))
		normal[c] = 2 * (float32(q[a]*q[c]) - float32(q[b]*q[3]))
	}
	plane := mgl32.Vec4{
		rounded(normal[0], NormalSteps), rounded(normal[1], NormalSteps), rounded(normal[2], NormalSteps),
		rounded(-distanceFrom(&normal, &r.Position), OffsetSteps),
	}
	if cmp.Or(plane[0], plane[1], plane[2]) < 0 {
		return plane.Mul(-1)
	}
	return plane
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
