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

// Direction transforms an offset.
func (p *Pose) Direction(v mgl64.Vec3) mgl64.Vec3 { return p.Turn.Rotate(v).Mul(p.Scale) }

// Point transforms a point.
func (p *Pose) Point(v mgl64.Vec3) mgl64.Vec3 { return p.Direction(v).Add(p.Origin) }

// UndoDirection is the inverse of Direction.
func (p *Pose) UndoDirection(v mgl64.Vec3) mgl64.Vec3 {
	return p.Turn.Conjugate().Rotate(v).Mul(1 / p.Scale)
}

// UndoPoint is the inverse of Point.
func (p *Pose) UndoPoint(v mgl64.Vec3) mgl64.Vec3 { return p.UndoDirection(v.Sub(p.Origin)) }

// Towards returns the pose at a share of the way to another. It turns the short way round.
func (p *Pose) Towards(to *Pose, share float64) Pose {
	if share >= 1 || *p == *to {
		return *to
	}
	between := Pose{p.Origin.Add(to.Origin.Sub(p.Origin).Mul(share)), p.Turn, p.Scale + (to.Scale-p.Scale)*share}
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
