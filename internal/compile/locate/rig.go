package locate

import (
	"strings"

	"mote/internal/compile/lower"
	"mote/internal/compile/motion"
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/kernel"
	"mote/internal/look"
)

// rigOf adds the position and rotation that every emitter has.
func rigOf(def *lower.Definition) (r lower.Gizmo, ok bool) {
	if def.Gizmo != nil {
		r = *def.Gizmo
	}
	if def.Emitter != nil {
		r.Place, r.Turn = "position", "rotation"
	}
	return r, def.Gizmo != nil || def.Emitter != nil
}

func newGizmo(r lower.Gizmo, p *lower.Particle, standIn *resolve.Node, carried, quiet bool) *Gizmo {
	n, zero, one := p.Node, p.B.Vec(0, 0, 0), p.B.Vec(1, 1, 1)
	read := func(input string, fallback kernel.Vec3) kernel.Vec3 {
		if input == "" {
			return fallback
		}
		return p.VectorNamed(input)
	}
	s := &Gizmo{
		Node: standIn.OwnID(), Type: n.Type, Quiet: quiet || r.Place == "", outline: r.Outline,
		Place: handleOf(n, standIn, r.Place), Turn: handleOf(n, standIn, r.Turn), Aim: handleOf(n, standIn, r.Aim),
		Size: handleOf(n, standIn, r.Size), Points: handleOf(n, standIn, r.Points),
	}
	frame := motion.Transform{Origin: zero, Turn: motion.Stretch(one), Scale: p.B.Const(1)}
	if carried {
		frame = p.Space().Transform()
	}
	place, rotation, aim, size := read(r.Place, zero), read(r.Turn, zero), read(r.Aim, zero), read(r.Size, one)
	at, turn, reach, heading := place, kernel.Euler(rotation), one, aim
	if lower.CodeOf(n).Emitter != nil {
		at, heading = p.Birth.PlaceOfEmitter(p), turn.Apply(lower.EmitterInputs.Velocity.At(p))
	}
	if r.Aim != "" {
		up := aim.UnitOr(p.B.Vec(0, 1, 0))
		u, v := up.Basis()
		turn = kernel.Mat3{u, up, v}
	}
	if r.Reach != nil {
		reach = r.Reach(p)
	}
	if r.Points != "" {
		s.controls, _ = schema.ReadPoints(lower.Socket{Input: n.Type.Input(r.Points)}.Of(n))
		s.outline = look.CurveOutline(s.controls)
	}
	if bound := n.Inputs[n.Type.Input("mesh")]; bound != nil && bound.Mesh != nil && !n.Type.Scene {
		s.outline = bound.Mesh.Outline()
	}
	var words []kernel.Float
	for _, v := range [poseVectors]kernel.Vec3{
		frame.Point(at), frame.Direction(heading), frame.Direction(p.B.Vec(1, 0, 0)), frame.Direction(p.B.Vec(0, 1, 0)), frame.Direction(p.B.Vec(0, 0, 1)),
		frame.Direction(turn[0]), frame.Direction(turn[1]), frame.Direction(turn[2]), reach, place, rotation, aim, size,
	} {
		words = append(words, v[:]...)
	}
	s.pose = p.B.Extract(words...)
	return s
}

// handleOf finds the input of a stand-in that sets one of a node's: its own, or that of a group which exposes it.
func handleOf(n, standIn *resolve.Node, name string) Handle {
	in := n.Type.Input(name)
	if in == nil {
		return Handle{}
	}
	bound := n.Inputs[in]
	for ; n != standIn; n = n.Space.Owner {
		v := n.AsWritten(name)
		outer, exposed := strings.CutPrefix(v.Text, schema.GroupInputPrefix)
		if name = outer; v.Kind != effect.Link || !exposed {
			return Handle{}
		}
	}
	written, linked := n.AsWritten(name), bound != nil && len(bound.Links) > 0
	keyed := written.Kind == effect.Link && linked && bound.Links[0].Node.Type.Name == schema.KeyframesType && bound.Links[0].Node.Space == n.Space
	if !keyed && (linked || written.Kind == effect.Link) {
		return Handle{}
	}
	return Handle{Name: name, Input: in}
}
