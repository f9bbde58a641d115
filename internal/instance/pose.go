package instance

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Pose is a move, a turn and an even scale, in Mote's own coordinates.
type Pose struct {
	Origin mgl64.Vec3
	Turn   mgl64.Quat
	Scale  float64
}

// Identity is the pose that changes nothing.
var Identity = Pose{Turn: mgl64.QuatIdent(), Scale: 1}

// turned scales a vector, and turns it by the pose's quaternion with another W: its own, or the negative for the inverse.
// A game moves many instances in each frame, and this is several times as fast as mathgl's arrays.
func (p *Pose) turned(x, y, z, w, scale float64) (float64, float64, float64) {
	i, j, k := p.Turn.V[0], p.Turn.V[1], p.Turn.V[2]
	a, b, c := 2*(times(j, z)-times(k, y)), 2*(times(k, x)-times(i, z)), 2*(times(i, y)-times(j, x))
	return times(scale, x+times(w, a)+times(j, c)-times(k, b)),
		times(scale, y+times(w, b)+times(k, a)-times(i, c)),
		times(scale, z+times(w, c)+times(i, b)-times(j, a))
}

// times rounds a product, which keeps Go from fusing it with a sum on ARM.
func times(a, b float64) float64 { return float64(a * b) }

// Direction transforms an offset.
func (p *Pose) Direction(v mgl64.Vec3) mgl64.Vec3 {
	x, y, z := p.turned(v[0], v[1], v[2], p.Turn.W, p.Scale)
	return mgl64.Vec3{x, y, z}
}

// Point transforms a point.
func (p *Pose) Point(v mgl64.Vec3) mgl64.Vec3 { return p.Direction(v).Add(p.Origin) }

// UndoDirection is the inverse of Direction.
func (p *Pose) UndoDirection(v mgl64.Vec3) mgl64.Vec3 {
	x, y, z := p.undo(v[0], v[1], v[2])
	return mgl64.Vec3{x, y, z}
}

func (p *Pose) undo(x, y, z float64) (float64, float64, float64) {
	return p.turned(x, y, z, -p.Turn.W, 1/p.Scale)
}

// UndoPoint is the inverse of Point.
func (p *Pose) UndoPoint(v mgl64.Vec3) mgl64.Vec3 {
	x, y, z := p.undo(v[0]-p.Origin[0], v[1]-p.Origin[1], v[2]-p.Origin[2])
	return mgl64.Vec3{x, y, z}
}

// Towards returns the pose at a share of the way to another. It turns the short way round.
func (p *Pose) Towards(to *Pose, share float64) Pose {
	if share >= 1 || *p == *to {
		return *to
	}
	between := Pose{p.Origin, p.Turn, p.Scale + times(to.Scale-p.Scale, share)}
	for axis := range between.Origin {
		between.Origin[axis] += times(to.Origin[axis]-p.Origin[axis], share)
	}
	if p.Turn != to.Turn {
		between.Turn = mgl64.QuatSlerp(p.Turn, nearest(to.Turn, p.Turn), share).Normalize()
	}
	return between
}

// nearest picks, of the two quaternions for one turn, that which is nearer to another.
func nearest(q, to mgl64.Quat) mgl64.Quat {
	if q.Dot(to) < 0 {
		return q.Scale(-1)
	}
	return q
}

// seenFrom returns the pose that takes p's coordinates to those of another frame.
func (p *Pose) seenFrom(frame *Pose) Pose {
	seen := Pose{frame.UndoPoint(p.Origin), Identity.Turn, p.Scale / frame.Scale}
	if p.Turn != frame.Turn {
		seen.Turn = nearest(frame.Turn.Conjugate().Mul(p.Turn), Identity.Turn)
	}
	return seen
}

// Box is an axis-aligned box.
type Box struct{ Low, High mgl32.Vec3 }

func (b *Box) include(center mgl32.Vec3, radius float32) {
	for axis, x := range center {
		if x-radius < b.Low[axis] {
			b.Low[axis] = x - radius
		}
		if x+radius > b.High[axis] {
			b.High[axis] = x + radius
		}
	}
}

// Narrow rounds a vector to float32.
func Narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

// Widen is the inverse of Narrow.
func Widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
