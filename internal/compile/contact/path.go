// Package contact sweeps a ball's path against planes, boxes and spheres, as code for kernels. Meshes are in package sweep.
package contact

import (
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/sweep"
)

// Resized undoes a change of size along one coordinate. It adds no code for a size that is not animated.
func Resized(x, now, start kernel.Float) kernel.Float {
	if now == start {
		return x
	}
	return now.Mul(start).Above(0).Select(x.Mul(start.Div(now)), x)
}

// Path is a ball's way through the rest of the step, as a parabola in a share from 0 to 1.
type Path struct {
	From, Move, Bend kernel.Vec3
	Radius           kernel.Float
	Magnitude        kernel.Vec3  // of the coordinates at its start, which bounds their rounding
	Misfit           kernel.Float // how far the true path may be from the parabola
	Side             kernel.Float // as Hit.Side: where it belongs if the shape has sunk into it, or else 0
	Animated         bool         // the shape moves, turns or grows
}

// Moved returns how far the ball has gone after a share of the path.
func (w Path) Moved(share kernel.Float) kernel.Vec3 {
	return sim.Offsets{Move: w.Move, Bend: w.Bend}.Moved(share)
}

// At returns where the ball is after a share of the path.
func (w Path) At(share kernel.Float) kernel.Vec3 { return w.From.Add(w.Moved(share)) }

// nears reports whether the path can reach a surface that its start is some distance from.
func (w Path) nears(distance, skin kernel.Float) kernel.Mask {
	return distance.Abs().Sub(w.Move.Length().Add(w.Bend.Abs().Sum().MulConst(0.25))).LessEq(w.Radius.Add(skin))
}

// Skin returns how far short of a surface the ball stops, and the height below which its start is behind a surface.
// The second ignores speed, or a particle that speeds up could change sides. measure turns coordinates'
// sizes into the size of what the shape computes from them.
func (w Path) Skin(measure func(kernel.Vec3) kernel.Float) (skin, behind kernel.Float) {
	thickness := func(v kernel.Vec3) kernel.Float {
		return measure(v).MulConst(sweep.SkinPerMeter).AtLeast(sweep.ThinnestSkin)
	}
	return thickness(w.Magnitude.Add(w.Move.Abs())).Add(w.Misfit), thickness(w.Magnitude).MulConst(-sweep.OnTheFront)
}

// SkinAround is Skin for a shape that reaches some way from its anchor.
func (w Path) SkinAround(size kernel.Float) (skin, behind kernel.Float) {
	return w.Skin(func(v kernel.Vec3) kernel.Float { return v.Largest().Add(size).Add(w.Radius) })
}

// KeepingSide moves the height below which the start is behind a surface, so that a particle into which the shape
// has sunk keeps its side until its centre is some depth beyond.
func (w Path) KeepingSide(behind, depth kernel.Float) kernel.Float {
	return w.Side.IsZero().Select(behind, w.Side.Neg().Mul(depth))
}
