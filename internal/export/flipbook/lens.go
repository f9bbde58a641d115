package flipbook

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/effect"
	"mote/internal/look"
)

// lens is a camera's geometry. Its space has X to the right and Y up, and it looks down -Z.
type lens struct {
	effect.Camera
	view mgl64.Mat4
	half float64 // of the view's height: in metres if it is orthographic, and otherwise a metre away
}

func newLens(c effect.Camera) lens {
	back := mgl64.Vec3(c.Position).Sub(c.Target)
	right := mgl64.Vec3{back.Z(), 0, -back.X()}
	if right.Len() == 0 {
		right = mgl64.Vec3{1, 0, 0}
	}
	l := lens{c, mgl64.LookAtV(c.Position, c.Target, back.Cross(right)), c.Ortho / 2}
	if c.Ortho == 0 {
		l.half = math.Tan(mgl64.DegToRad(c.FOV) / 2)
	}
	return l
}

func (l *lens) place(r *look.Record) mgl64.Vec3 {
	return mgl64.TransformCoordinate(mgl64.Vec3{float64(r.Position[0]), float64(r.Position[1]), float64(r.Position[2])}, l.view)
}

func (l *lens) inWorld(x, y, z float64) mgl64.Vec3 {
	return mgl64.TransformCoordinate(mgl64.Vec3{x, y, z}, l.view.Inv())
}

// project says where a point of its space is seen, from the middle, in heights of the view.
func (l *lens) project(at mgl64.Vec3) mgl64.Vec2 {
	if l.Ortho > 0 {
		return at.Vec2().Mul(0.5 / l.half)
	}
	return at.Vec2().Mul(-0.5 / (l.half * at.Z()))
}
