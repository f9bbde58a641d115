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

// declaredGizmo returns a type's gizmo, with the position and rotation that every emitter has. It reports false if it has none.
func declaredGizmo(def *lower.Definition) (inputs lower.Gizmo, ok bool) {
	if def.Gizmo != nil {
		inputs = *def.Gizmo
	}
	if def.Emitter != nil {
		inputs.Place, inputs.Turn = "position", "rotation"
	}
	return inputs, def.Gizmo != nil || def.Emitter != nil
}

// newGizmo compiles the pose of the current node. visible is the node that represents it in the graph being edited.
func newGizmo(inputs lower.Gizmo, p *lower.Particle, visible *resolve.Node, inSystemFrame, quiet bool) *Gizmo {
	p.Typical = true
	n, zero, one := p.Node, p.B.Vec(0, 0, 0), p.B.Vec(1, 1, 1)
	vector := func(input string, fallback kernel.Vec3) kernel.Vec3 {
		if input == "" {
			return fallback
		}
		return p.VectorNamed(input)
	}
	g := &Gizmo{
		Node: visible.OwnID(), Type: n.Type, Quiet: quiet || inputs.Place == "", outline: inputs.Outline,
		Place: targetOf(n, visible, inputs.Place), Turn: targetOf(n, visible, inputs.Turn), Aim: targetOf(n, visible, inputs.Aim),
		Size: targetOf(n, visible, inputs.Size), Points: targetOf(n, visible, inputs.Points),
	}
	frame := motion.Transform{Origin: zero, Turn: motion.Stretch(one), Scale: p.B.Const(1)}
	if inSystemFrame {
		frame = p.Space().Transform()
	}
	place, rotation := vector(inputs.Place, zero), vector(inputs.Turn, zero)
	aim, size := vector(inputs.Aim, zero), vector(inputs.Size, one)
	origin, heading := place, aim
	turn := kernel.Euler(rotation)
	reach := one
	if lower.CodeOf(n).Emitter != nil {
		origin, heading = p.Birth.PlaceOfEmitter(p), turn.Apply(lower.EmitterInputs.Velocity.At(p))
	}
	if inputs.Aim != "" {
		up := aim.UnitOr(p.B.Vec(0, 1, 0))
		u, v := up.Basis()
		turn = kernel.Mat3{u, up, v}
	}
	if inputs.Reach != nil {
		reach = inputs.Reach(p)
	}
	if inputs.Points != "" {
		g.controls, _ = schema.ReadPoints(n.Literal(n.Type.Input(inputs.Points)))
		g.outline = look.CurveOutline(g.controls)
	}
	for _, in := range n.Type.Inputs {
		if bound := n.Inputs[in]; in.Kind == schema.MeshPath && bound != nil && bound.Mesh != nil && !n.Type.Scene {
			g.outline = bound.Mesh.Outline()
		}
	}
	var words []kernel.Float
	for _, v := range [poseVectors]kernel.Vec3{
		frame.Point(origin), frame.Direction(heading),
		frame.Direction(p.B.Vec(1, 0, 0)), frame.Direction(p.B.Vec(0, 1, 0)), frame.Direction(p.B.Vec(0, 0, 1)),
		frame.Direction(turn[0]), frame.Direction(turn[1]), frame.Direction(turn[2]), reach, place, rotation, aim, size,
	} {
		words = append(words, v[:]...)
	}
	var points []kernel.Vec3
	g.form, points = newForm(inputs, p, visible)
	for _, v := range points {
		words = append(words, v[:]...)
	}
	for _, grip := range g.form.grips {
		if !g.Size.Free() {
			g.Size = grip.Target
		}
	}
	g.pose = p.B.Extract(words...)
	return g
}

// targetOf finds the input of visible that sets one of n's: n's own, or that of a group which exposes it.
func targetOf(n, visible *resolve.Node, name string) Target {
	in := n.Type.Input(name)
	if in == nil {
		return Target{}
	}
	bound := n.Inputs[in]
	for ; n != visible; n = n.Space.Owner {
		v := n.AsWritten(name)
		outer, exposed := strings.CutPrefix(v.Text, schema.GroupInputPrefix)
		if v.Kind != effect.Link || !exposed {
			return Target{}
		}
		name = outer
	}
	written, linked := n.AsWritten(name), bound != nil && len(bound.Links) > 0
	keyed := false
	if written.Kind == effect.Link && linked {
		from := bound.Links[0].Node
		keyed = from.Type.Name == schema.KeyframesType && from.Space == n.Space
	}
	if given := n.Inputs[n.Type.Input(name)]; given != nil && given.WrittenRange().IsRange() {
		return Target{Name: name, Input: in}
	}
	if !keyed && (linked || written.Kind == effect.Link) {
		return Target{}
	}
	return Target{Name: name, Input: in}
}
