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

func (j *Job) lensOn(cell int) lens { return newLens(j.Camera(j.seconds(cell, 0))) }

// needsStillCamera names what holds the camera where it is in the first cell, or returns "" if it may follow its keys.
func (j *Job) needsStillCamera() string {
	switch {
	case j.Fit:
		return "fitting the effect needs"
	case j.Loop:
		return "a seamless loop needs"
	case j.Motion:
		return "motion vectors need"
	default:
		return ""
	}
}

// cameraWarnings says so if keys that would have moved the camera are passed over.
func (j *Job) cameraWarnings() []string {
	reason, first := j.needsStillCamera(), j.lensOn(0)
	for cell := 1; cell < j.Count && reason != ""; cell++ {
		if now := j.lensOn(cell); now.view != first.view || now.half != first.half {
			return []string{reason + " a still camera, so it stays where its keys have it on the first frame"}
		}
	}
	return nil
}
