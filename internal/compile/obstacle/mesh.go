package obstacle

import (
	"slices"

	"mote/internal/compile/contact"
	"mote/internal/compile/lower"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/sweep"
)

// SweepMesh sweeps a path against an enlarged mesh. With no mesh, nothing is hit.
func SweepMesh(p *lower.Particle, w contact.Path, mesh *sweep.Hierarchy, enlarged kernel.Float) contact.Hit {
	b := p.B
	if mesh == nil {
		return contact.Plane(w, b.Vec(0, 1, 0), b.Const(0), b.Const(0)).ScreenedBy(b.Bool(false))
	}
	hit, _ := search(p, w, mesh, mesh.Magnitude, enlarged)
	return hit
}

// search calls a mesh's intrinsic with a path and any further arguments. It also returns any further results.
func search(p *lower.Particle, w contact.Path, mesh kernel.Intrinsic, magnitude float64, enlarged kernel.Float,
	further ...kernel.Float,
) (contact.Hit, []kernel.Float) {
	b := p.B
	// A large triangle rounds as its far corners do, if less than a far particle.
	skin, behind := w.SkinAround(b.Param(p.Node.ID+".mesh#size", magnitude/8).Mul(enlarged))
	behind = w.KeepingSide(behind, skin.MulConst(sweep.Sunk))
	args := wire.Value(slices.Concat(w.From[:], w.Move[:], w.Bend[:], []kernel.Float{w.Radius, skin, behind}))
	hit := b.Call(mesh, append(args.Each(enlarged.Inverse().Mul), further...)...)
	return contact.Hit{
		When: hit[0], May: hit[0].LessEq(b.Const(1)), Normal: kernel.Vec3(hit[1:4]),
		Gap: hit[4].Mul(enlarged), Touches: hit[5].Above(0), Curvature: b.Const(0), Skin: skin, Side: hit[6],
	}, hit[7:]
}

// SweepClip is SweepMesh for a mesh that plays a clip. laps gives the time as a number of the clip's durations, and may be wide.
func SweepClip(p *lower.Particle, w contact.Path, clip *sweep.Clip, enlarged kernel.Float,
	laps func(p *lower.Particle) kernel.Float,
) contact.Hit {
	b := p.B
	first, last := laps(p.AtPhase(b.Const(0))), laps(p.AtPhase(b.Const(1)))
	from, to := first.Sub(first.Floor()).Narrow(), last.Sub(last.Floor()).Narrow()
	if !clip.Seamless {
		// The jump back to the first pose is put between two steps, so that it strikes nothing on its way.
		lap := first.Add(last).MulConst(0.5).Floor()
		from, to = first.Sub(lap).Narrow(), last.Sub(lap).Narrow()
	}
	thickening := b.Param(p.Node.ID+".mesh#skin", clip.Magnitude*sweep.BendingSkin)
	w.Misfit = w.Misfit.Add(thickening.Mul(enlarged).AtMost(sweep.MostBendingSkin))
	hit, motion := search(p, w, clip, clip.Magnitude, enlarged, from, to, sim.PhaseAt(b.Const(0)), b.Load(sim.PortEnd))
	velocity := kernel.Vec3(motion).Scale(enlarged)
	hit.Own = &contact.Surface{
		Velocity: velocity, Acceleration: kernel.Vec3(motion[3:]).Scale(enlarged),
		Travel: velocity.Scale(hit.When.Saturate().OneMinus()),
	}
	return hit
}
