package nodes

import (
	"slices"

	"mote/internal/compile/contact"
	"mote/internal/compile/lower"
	"mote/internal/compile/motion"
	"mote/internal/compile/obstacle"
	"mote/internal/kernel"
	"mote/internal/look"
)

var _ = declare("shape.sphere", "Sphere", "The surface of a ball: "+
	"an obstacle from outside, a bowl from within.", func(n *definition) {
	n.SearchWords = "collider ball"
	n.Gizmo = &lower.Gizmo{Place: "center", Size: "radius", Outline: look.SphereOutline}
	center := n.Vector("center", xyz{}, "Its middle.", unit("m"))
	radius := n.Float("radius", 1, "Its radius.", unit("m"), atLeast(0), slider(0, 10))
	obstacle.Define(n, obstacle.Shape{
		Frame: obstacle.Frame{Anchor: center.At, Into: func(now, start *particle, v kernel.Vec3) kernel.Vec3 {
			return v.Map(func(x kernel.Float) kernel.Float { return contact.Resized(x, radius.At(now), radius.At(start)) })
		}, Size: func(p *particle) kernel.Vec3 { return radius.At(p).Splat() }},
		Sweep: func(p *particle, w contact.Path) contact.Hit { return contact.Sphere(w, radius.At(p)) },
		Outline: func(p *particle) (look.Outline, kernel.Mat3) {
			return look.Outline{Lines: look.SphereOutline}, motion.Stretch(radius.At(p).Splat())
		},
	})
})

var _ = declare("shape.box", "Box", "The surface of a box: an obstacle from outside, a room from within.", func(n *definition) {
	n.SearchWords = "collider cube wall"
	n.Gizmo = &lower.Gizmo{Place: "center", Turn: "rotation", Size: "extent", Outline: look.CubeOutline, Reach: halfSide}
	center := n.Vector("center", xyz{}, "Its middle.", unit("m"))
	extent := n.Vector("extent", xyz{1, 1, 1}, "The full length of each side.", unit("m"), atLeast(0))
	rotation := n.Vector("rotation", xyz{}, "Turns it about X, then Y, then Z.", unit("°"))
	obstacle.Define(n, obstacle.Shape{
		Frame: obstacle.Turned(center.At, rotation.At, extent.At),
		Sweep: func(p *particle, w contact.Path) contact.Hit {
			return contact.Box(w, extent.At(p).ScaleConst(0.5))
		},
		Outline: func(p *particle) (look.Outline, kernel.Mat3) {
			linear := kernel.Euler(rotation.At(p))
			for i, side := range extent.At(p) {
				linear[i] = linear[i].Scale(side)
			}
			return look.Outline{Lines: look.BoxOutline}, linear
		},
	})
})

var _ = declare("shape.plane", "Plane", "An endless flat surface.", func(n *definition) {
	n.SearchWords = "collider ground floor wall"
	n.Gizmo = &lower.Gizmo{Place: "point", Aim: "normal", Outline: look.PlaneOutline}
	point := n.Vector("point", xyz{}, "Any point on it.", unit("m"))
	normal := n.Vector("normal", xyz{0, 1, 0}, "The way that it faces.")
	facing := func(p *particle) kernel.Vec3 { return normal.At(p).UnitOr(p.B.Vec(0, 1, 0)) }
	tilt := func(now, start *particle) kernel.Vec3 {
		return facing(now).Zip(facing(start), kernel.Float.Change)
	}
	obstacle.Define(n, obstacle.Shape{
		// A plane that tilts is sheared back, which leaves its own coordinates the world's.
		Frame: obstacle.Frame{
			Anchor: point.At,
			Into: func(now, start *particle, v kernel.Vec3) kernel.Vec3 {
				return v.Add(facing(start).Scale(tilt(now, start).Dot(v)))
			},
			OutOf: func(now, start *particle, v kernel.Vec3) kernel.Vec3 {
				return v.Add(tilt(now, start).Scale(facing(start).Dot(v)))
			},
		},
		Sweep: func(p *particle, w contact.Path) contact.Hit {
			if numbers, _ := normal.Literal(p).Numbers(); slices.Max(numbers) == 0 && slices.Min(numbers) == 0 {
				p.Fail(normal.Input, "a normal cannot be zero")
			}
			front := facing(p)
			height := front.Dot(w.From)
			skin, behind := w.Skin(front.Abs().Dot)
			side := height.Less(behind).Select(p.B.Const(-1), p.B.Const(1))
			side = w.Side.IsZero().Select(side, w.Side)
			hit := contact.Plane(w, front.Scale(side), height.Mul(side).Sub(w.Radius), skin)
			hit.Side = side
			// The path stays within a quarter of its bend of the chord.
			end := height.Add(front.Dot(w.Move))
			clearance := height.Min(end).Max(height.Max(end).Neg()).Sub(front.Dot(w.Bend).Abs().MulConst(0.25))
			hit.May = clearance.LessEq(w.Radius.Add(skin))
			return hit
		},
		Outline: func(p *particle) (look.Outline, kernel.Mat3) {
			u, v := facing(p).Basis()
			return look.Outline{Lines: look.PlaneOutline}, kernel.Mat3{u, facing(p), v}
		},
	})
})
