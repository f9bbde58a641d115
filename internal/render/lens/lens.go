// Package lens takes a host's view and projection matrices apart, into a camera that the renderer's shaders can use.
package lens

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/sorting"
)

// DepthRange says where a host's projection puts its near and far planes.
type DepthRange uint8

// The ranges.
const (
	UsualDepth     DepthRange = iota // from -1 to 1, as OpenGL has it
	ZeroToOneDepth                   // from 0 to 1, with clip control
	ReversedDepth                    // from 1 to 0, with clip control
)

// Lens is a host's camera, in the form that the shaders take: right-handed, in metres, and with square pixels.
// So the renderer draws a picture of its own, which may be the mirror image of the host's, or of another width.
type Lens struct {
	Eye, Forward  mgl64.Vec3
	Near, Far     float64
	Ortho         bool
	Width, Height int        // of the renderer's picture
	Mirror        mgl64.Vec2 // -1 where the host's picture runs the other way
	Depths        DepthRange
	// ToView leads from a pixel of the renderer's picture, and the nearness of host.glsl, to the space of View.
	ToView mgl64.Mat4

	right, up mgl64.Vec3
	// A point x to the right, at depth d, is at zoom·x/d + shift in a picture that runs from -1 to 1. In an ortho view d is 1.
	zoom, shift mgl64.Vec2
}

// New takes a view matrix from Mote's world, a projection, and the size of the host's viewport.
func New(view, projection mgl64.Mat4, depths DepthRange, width, height int) (Lens, error) {
	if depths > ReversedDepth {
		return Lens{}, fmt.Errorf("there is no depth range numbered %d", depths)
	}
	if min(width, height) < 1 {
		return Lens{}, fmt.Errorf("the viewport is %d by %d pixels, and each must be at least 1", width, height)
	}
	toClip := projection.Mul4(view)
	for _, number := range toClip {
		if !(math.Abs(number) <= math.MaxFloat32) {
			return Lens{}, errors.New("the view or the projection holds a number that is not finite")
		}
	}
	l := Lens{Depths: depths, Height: height}
	// Scaled so, W is a point's depth in metres, or else 1.
	w := toClip.Row(3)
	l.Ortho = w.Vec3().Len() <= 1e-12*math.Abs(w[3])
	if l.Ortho {
		toClip = toClip.Mul(1 / w[3])
	} else {
		toClip = toClip.Mul(1 / w.Vec3().Len())
	}
	if err := l.aim(&toClip, &view); err != nil {
		return Lens{}, err
	}
	if err := l.findPlanes(toClip.Row(2)); err != nil {
		return Lens{}, err
	}

	const mostStretch = 8
	square := float64(height) * l.zoom[1] / l.zoom[0]
	if !(square < mostStretch*float64(width) && square > float64(width)/mostStretch) {
		return Lens{}, fmt.Errorf("the projection is %.3g times as wide as high, which does not suit a viewport of %d by %d",
			l.zoom[1]/l.zoom[0], width, height)
	}
	l.Width = width
	if math.Abs(square-float64(width)) > 1 {
		l.Width = max(int(math.Round(square)), 1)
	}

	nearness := [...]mgl64.Vec4{UsualDepth: {0, 0, -0.5, 0.5}, ZeroToOneDepth: {0, 0, -1, 1}, ReversedDepth: {0, 0, 1, 0}}
	toPixels := mgl64.Mat4FromRows(mgl64.Vec4{l.Mirror[0], 0, 0, 1}.Mul(float64(l.Width)/2),
		mgl64.Vec4{0, l.Mirror[1], 0, 1}.Mul(float64(l.Height)/2), nearness[depths], mgl64.Vec4{0, 0, 0, 1})
	l.ToView = toPixels.Mul4(toClip).Mul4(l.View().Inv()).Inv()
	return l, nil
}

// aim finds the camera's place, its axes and the picture's extent.
func (l *Lens) aim(toClip, view *mgl64.Mat4) error {
	x, y, z, w := toClip.Rows()
	l.Forward = w.Vec3()
	along := -w[3]
	if l.Ortho {
		l.Forward = x.Vec3().Cross(y.Vec3()).Normalize()
		if (z.Vec3().Dot(l.Forward) < 0) != (l.Depths == ReversedDepth) {
			l.Forward = l.Forward.Mul(-1)
		}
		along = view.Inv().Col(3).Vec3().Dot(l.Forward)
	}
	// The view says which way is up, since a projection may turn the picture upside down.
	l.up = y.Vec3().Sub(l.Forward.Mul(y.Vec3().Dot(l.Forward))).Normalize()
	if l.up.Dot(view.Row(1).Vec3()) < 0 {
		l.up = l.up.Mul(-1)
	}
	l.right = l.Forward.Cross(l.up)
	l.Eye = l.Forward.Mul(along)
	for axis, unit := range [...]mgl64.Vec3{l.right, l.up} {
		row := toClip.Row(axis)
		zoom, shift := row.Vec3().Dot(unit), row.Vec3().Dot(l.Forward)
		if !(math.Abs(zoom) > 1e-12) {
			return errors.New("the view and the projection make no picture; they are read by columns")
		}
		l.Eye = l.Eye.Sub(unit.Mul((row[3] + shift*along) / zoom))
		l.Mirror[axis] = math.Copysign(1, zoom)
		l.zoom[axis], l.shift[axis] = math.Abs(zoom), shift*l.Mirror[axis]
	}
	if math.Abs(x.Vec3().Dot(l.up)) > 1e-2*l.zoom[0] {
		return errors.New("the view and the projection shear the picture; they are read by columns")
	}
	return nil
}

// findPlanes takes the row that gives a point's Z in clip space.
func (l *Lens) findPlanes(z mgl64.Vec4) error {
	const nearest, farthest = 0.01, 1e12
	ends := [...][2]float64{UsualDepth: {-1, 1}, ZeroToOneDepth: {0, 1}, ReversedDepth: {1, 0}}[l.Depths]
	atEye, rise := z.Dot(l.Eye.Vec4(1)), z.Vec3().Dot(l.Forward)
	tilt := math.Hypot(z.Vec3().Dot(l.right), z.Vec3().Dot(l.up))
	switch {
	case l.Ortho:
		l.Near, l.Far = (ends[0]-atEye)/rise, (ends[1]-atEye)/rise
		if !(l.Far-l.Near < farthest) {
			return errors.New("the projection gives every point the same depth")
		}
		// Shaders take it that nothing is seen behind the camera.
		back := min(l.Near, 0)
		l.Eye, l.Near, l.Far = l.Eye.Add(l.Forward.Mul(back)), l.Near-back, l.Far-back
	case tilt > 1e-3*(math.Abs(atEye)+math.Abs(rise)): // as for a mirror, whose own plane clips the scene
		l.Near, l.Far = nearest, farthest
	default:
		l.Near, l.Far = atEye/(ends[0]-rise), atEye/(ends[1]-rise)
		if !(l.Near > 0 && l.Near < farthest) || (atEye > 0) != (l.Depths == ReversedDepth) {
			return errors.New("the projection does not have the depth range that is given with it")
		}
		if !(l.Far > l.Near && l.Far < farthest) {
			l.Far = farthest
		}
	}
	return nil
}

// View transforms Mote's world to the camera's space, in which it looks down -Z.
func (l *Lens) View() mgl64.Mat4 {
	row := func(axis mgl64.Vec3) mgl64.Vec4 { return axis.Vec4(-axis.Dot(l.Eye)) }
	return mgl64.Mat4FromRows(row(l.right), row(l.up), row(l.Forward.Mul(-1)), mgl64.Vec4{0, 0, 0, 1})
}

// Projection is for the renderer's picture. In perspective it has no far plane, and its Z only clips.
func (l *Lens) Projection() mgl64.Mat4 {
	if l.Ortho {
		return mgl64.Ortho(-1/l.zoom[0], 1/l.zoom[0], -1/l.zoom[1], 1/l.zoom[1], l.Near, l.Far)
	}
	return mgl64.Mat4FromRows(mgl64.Vec4{l.zoom[0], 0, -l.shift[0], 0}, mgl64.Vec4{0, l.zoom[1], -l.shift[1], 0},
		mgl64.Vec4{0, 0, 0, -l.Near}, mgl64.Vec4{0, 0, -1, 0})
}

// Frustum holds all that is seen within a distance, or at any if that is 0. It is centred, so off centre it holds more.
func (l *Lens) Frustum(farthest float32) sorting.Frustum {
	var view mgl32.Mat4
	for i, number := range l.View() {
		view[i] = float32(number)
	}
	f := sorting.Frustum{
		Right: view.Row(0), Up: view.Row(1), Forward: view.Row(2).Mul(-1), Near: float32(l.Near), Far: float32(l.Far),
	}
	var half mgl32.Vec2
	for axis, pixels := range [...]int{l.Width, l.Height} {
		half[axis] = float32((1 + math.Abs(l.shift[axis]) + 2/float64(pixels)) / l.zoom[axis])
	}
	thinnest := float32(sorting.ThinnestSolid * 2 / (l.zoom[1] * float64(l.Height)))
	if l.Ortho {
		f.Eye, f.HalfSize, f.Thinnest[0] = view.Row(2).Vec3().Vec4(0), half, thinnest
	} else {
		f.Eye, f.Spread, f.Thinnest[1] = mgl32.Vec4{float32(l.Eye[0]), float32(l.Eye[1]), float32(l.Eye[2]), 1}, half, thinnest
	}
	f.Complete(farthest)
	return f
}
