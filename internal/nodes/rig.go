package nodes

import (
	"strings"

	"mote/internal/effect"
	"mote/internal/kernel"
	"mote/internal/look"
)

// rig names the inputs that put a type of node in space. Any may be empty.
type rig struct {
	place, turn string
	aim         string // a direction, for a node with no rotation
	size        string
	points      string
	outline     []look.Line
	// reach is how far the outline's 1 is along each axis for a size of 1. It is 1 if this is nil.
	reach func(p *particle) kernel.Vec3
}

func halfSide(p *particle) kernel.Vec3 { return p.b.Vec(0.5, 0.5, 0.5) }

// rigs leaves out the position and rotation that every emitter has.
var rigs = map[string]rig{
	systemType:          {place: "position", turn: "rotation", size: "scale"},
	"emitter.box":       {size: "extent", outline: look.CubeOutline, reach: halfSide},
	"emitter.ellipsoid": {size: "radii", outline: look.SphereOutline},
	"emitter.grid": {size: "spacing", outline: look.CubeOutline, reach: func(p *particle) kernel.Vec3 {
		return p.vectorNamed("counts").Map(kernel.Float.Floor).Sub(p.b.Vec(1, 1, 1)).ScaleConst(0.5)
	}},
	"emitter.bezier":   {points: "points"},
	"emitter.mesh":     {size: "scale"},
	"force.gravity":    {aim: "acceleration"},
	"force.wind":       {aim: "force"},
	"force.attractor":  {place: "center"},
	"force.pulsar":     {place: "center"},
	"force.black_hole": {place: "center", size: "radius", outline: look.SphereOutline},
	"force.vortex":     {place: "center", aim: "axis", size: "radius", outline: look.RingOutline},
	"cull.box":         {place: "center", size: "extent", outline: look.CubeOutline, reach: halfSide},
	"shape.plane":      {place: "point", aim: "normal", outline: look.PlaneOutline},
	"shape.sphere":     {place: "center", size: "radius", outline: look.SphereOutline},
	"shape.box":        {place: "center", turn: "rotation", size: "extent", outline: look.CubeOutline, reach: halfSide},
	"shape.mesh":       {place: "position", turn: "rotation", size: "scale"},
	"scene.reference":  {place: "position", turn: "rotation", size: "size", reach: halfSide},
}

func rigOf(def *definition) (rig, bool) {
	r, ok := rigs[def.Name]
	if def.emitter != nil {
		r.place, r.turn, ok = "position", "rotation", true
	}
	return r, ok
}

// vectorNamed reads an input of the node in hand as a vector.
func (p *particle) vectorNamed(input string) kernel.Vec3 {
	return p.input(p.node.def.Input(input), 3).vec()
}

func (r rig) site(p *particle, standIn *node, carried, quiet bool) *Site {
	n, zero, one := p.node, p.b.Vec(0, 0, 0), p.b.Vec(1, 1, 1)
	read := func(input string, fallback kernel.Vec3) kernel.Vec3 {
		if input == "" {
			return fallback
		}
		return p.vectorNamed(input)
	}
	s := &Site{
		Node: standIn.ownID(), Type: &n.def.Type, Quiet: quiet || r.place == "", outline: r.outline,
		Place: gripOf(n, standIn, r.place), Turn: gripOf(n, standIn, r.turn), Aim: gripOf(n, standIn, r.aim),
		Size: gripOf(n, standIn, r.size), Points: gripOf(n, standIn, r.points),
	}
	frame := placement{zero, stretch(one), p.b.Const(1)}
	if carried {
		frame = p.system.placement(p)
	}
	place, rotation, aim, size := read(r.place, zero), read(r.turn, zero), read(r.aim, zero), read(r.size, one)
	at, turn, reach, heading := place, kernel.Euler(rotation), one, aim
	if n.def.emitter != nil {
		at, heading = p.birth.placeOfEmitter(p), turn.Apply(emitterInputs.velocity.At(p))
	}
	if r.aim != "" {
		up := aim.UnitOr(p.b.Vec(0, 1, 0))
		u, v := up.Basis()
		turn = kernel.Mat3{u, up, v}
	}
	if r.reach != nil {
		reach = r.reach(p)
	}
	if r.points != "" {
		s.controls, _ = readPoints(socket{n.def.Input(r.points)}.of(n))
		s.outline = look.CurveOutline(s.controls)
	}
	if bound := n.inputs[n.def.Input("mesh")]; bound != nil && bound.mesh != nil && n.def.scene == nil {
		s.outline = bound.mesh.outline()
	}
	var words []kernel.Float
	for _, v := range [poseVectors]kernel.Vec3{
		frame.point(at), frame.direction(heading), frame.direction(p.b.Vec(1, 0, 0)), frame.direction(p.b.Vec(0, 1, 0)), frame.direction(p.b.Vec(0, 0, 1)),
		frame.direction(turn[0]), frame.direction(turn[1]), frame.direction(turn[2]), reach, place, rotation, aim, size,
	} {
		words = append(words, v[:]...)
	}
	s.pose = p.b.Extract(words...)
	return s
}

// gripOf finds the input of a stand-in that sets one of a node's: its own, or that of a group which exposes it.
func gripOf(n, standIn *node, name string) Grip {
	in := n.def.Input(name)
	if in == nil {
		return Grip{}
	}
	bound := n.inputs[in]
	for ; n != standIn; n = n.space.owner {
		v := n.asWritten(name)
		outer, exposed := strings.CutPrefix(v.Text, groupInputPrefix)
		if name = outer; v.Kind != effect.Link || !exposed {
			return Grip{}
		}
	}
	written, linked := n.asWritten(name), bound != nil && len(bound.links) > 0
	keyed := written.Kind == effect.Link && linked && bound.links[0].node.def.Name == KeyframesType && bound.links[0].node.space == n.space
	if !keyed && (linked || written.Kind == effect.Link) {
		return Grip{}
	}
	return Grip{Name: name, Input: in}
}
