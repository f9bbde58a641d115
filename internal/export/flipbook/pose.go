package flipbook

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/look"
)

// axes is the most that a drawn shape has: a billboard has two, and a mesh three.
const axes = 3

// pose is how a record is seen, in shares of the frame, right and down. First comes the corner of the box around
// its shape, and then the box's edges from there. The difference of two poses is the motion of all its points.
type pose [1 + axes]mgl32.Vec2

func (p pose) minus(other pose) pose {
	for i := range p {
		p[i] = p[i].Sub(other[i])
	}
	return p
}

// pose is false for a record that is behind the camera. Perspective within one record is taken as even.
func (l *lens) pose(r *look.Record, m *look.Material, aspect float64) (p pose, inFront bool) {
	middle, edges := l.place(r), [axes]mgl64.Vec3{}
	switch m.Kind {
	case look.Billboard:
		edges[0], edges[1] = l.billboardEdges(r, m.Facing, middle)
		middle = middle.Sub(edges[0].Mul(float64(m.Settings[look.PivotX]))).Sub(edges[1].Mul(float64(m.Settings[look.PivotY])))
	case look.Mesh:
		middle, edges = l.meshBox(r, m, middle)
	default:
		// A strand or a face takes its motion from the records at its corners.
	}
	if !(middle.Z() < 0) {
		return p, false
	}
	seen := func(at mgl64.Vec3) mgl64.Vec2 {
		point := l.project(at)
		return mgl64.Vec2{point.X() / aspect, -point.Y()}
	}
	const nudge = 1e-6
	center := seen(middle)
	corner := center
	for i, edge := range edges {
		along := seen(middle.Add(edge.Mul(nudge))).Sub(center).Mul(1 / nudge)
		p[1+i], corner = mgl32.Vec2{float32(along.X()), float32(along.Y())}, corner.Sub(along.Mul(0.5))
	}
	p[0] = mgl32.Vec2{float32(corner.X()), float32(corner.Y())}
	return p, true
}

func widened(v []float32) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func across(v, unit mgl64.Vec3) mgl64.Vec3 { return v.Sub(unit.Mul(v.Dot(unit))) }

func unitOr(v, fallback mgl64.Vec3) mgl64.Vec3 {
	if v.LenSqr() > 1e-20 {
		return v.Normalize()
	}
	return fallback
}

// billboardEdges returns the whole width and height, in the camera's space. It follows billboard.glsl.
func (l *lens) billboardEdges(r *look.Record, facing look.Facing, at mgl64.Vec3) (x, y mgl64.Vec3) {
	right, up, toEye := mgl64.Vec3{1, 0, 0}, mgl64.Vec3{0, 1, 0}, mgl64.Vec3{0, 0, 1}
	if l.Ortho == 0 {
		toEye = unitOr(at.Mul(-1), toEye)
	}
	given := widened(r.Shape[:])
	vector := l.view.Mat3().Mul3x1(given)
	width, height := float64(r.Size), float64(r.Size*r.Aspect)
	s, c := math.Sincos(2 * math.Pi * float64(r.Shape[3]))
	switch facing {
	case look.AlongVelocity:
		up = unitOr(across(vector, toEye), unitOr(across(up, toEye), up))
		wide, long := up.Cross(toEye).Mul(width), up.Mul(height).Add(vector)
		return wide.Mul(c).Add(long.Mul(s)), long.Mul(c).Sub(wide.Mul(s))
	case look.AboutAxis:
		up, right = vector, unitOr(vector.Cross(toEye), right)
	case look.Flat:
		up = l.view.Mat3().Mul3x1(unitOr(across(up, given), mgl64.Vec3{0, 0, -math.Copysign(1, given.Y())}))
		right = up.Cross(vector)
	case look.ToCamera:
	}
	return right.Mul(c * width).Add(up.Mul(s * width)), up.Mul(c * height).Sub(right.Mul(s * height))
}

// meshBox returns the middle and the edges of a model's bounds, in the camera's space. It follows mesh.glsl.
func (l *lens) meshBox(r *look.Record, m *look.Material, at mgl64.Vec3) (middle mgl64.Vec3, edges [axes]mgl64.Vec3) {
	turn := mgl64.Quat{V: widened(r.Shape[:]), W: float64(r.Shape[3])}
	low, high := widened(m.Model.Low[:]), widened(m.Model.High[:])
	scale, center := widened(m.Settings[look.ScaleX:]), widened(m.Settings[look.CenterX:])
	middle = at
	for i := range edges {
		var unit mgl64.Vec3
		unit[i] = scale[i] * float64(r.Size)
		unit = l.view.Mat3().Mul3x1(turn.Rotate(unit))
		middle, edges[i] = middle.Add(unit.Mul((low[i]+high[i])/2-center[i])), unit.Mul(high[i]-low[i])
	}
	return middle, edges
}
