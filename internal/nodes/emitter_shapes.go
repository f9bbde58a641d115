package nodes

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/compile/contact"
	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/kernel"
	"mote/internal/look"
)

var _ = declare("emitter.box", "Box emitter", "Fills a box uniformly. One side of zero gives a plane, and two a line. "+
	"A plane's normal is its positive side, and a box's points out through the nearest face.", func(n *definition) {
	n.SearchWords = "spawn source cube volume area rectangle"
	n.Gizmo = &lower.Gizmo{Size: "extent", Outline: look.CubeOutline, Reach: halfSide}
	extent := n.Vector("extent", xyz{1, 1, 1}, "The full length of each side.", unit("m"), atLeast(0))
	n.Emits(lower.EmitterShape{Place: func(p *particle, _ kernel.Int) (kernel.Vec3, kernel.Vec3) {
		size := extent.At(p)
		share := kernel.Vec3{p.Random(shapeDraws), p.Random(shapeDraws + 1), p.Random(shapeDraws + 2)}.Sub(p.B.Vec(0.5, 0.5, 0.5))
		point := share.Mul(size)
		return point, normalOf(p, size, contact.OutOfBox(point, size.ScaleConst(0.5)), shapeDraws+3)
	}})
})

// normalOf gives a shape that may be flattened a normal: its own if it is solid, the flat axis for a
// plane, any way sideways for a line, and any way at all for a point. It uses two draws.
func normalOf(p *particle, size, solid kernel.Vec3, draw uint32) kernel.Vec3 {
	flat := size.Map(func(x kernel.Float) kernel.Float { return x.IsZero().Float() })
	thin := flat.Sum().Below(1.5).SelectVec(flat, randomDirection(p, draw).Mul(flat).UnitOr(flat.Unit()))
	return flat.Sum().IsZero().SelectVec(solid, thin)
}

var _ = declare("emitter.ellipsoid", "Ellipsoid emitter", "Fills a ball or an ellipsoid uniformly. One radius of zero gives a "+
	"disc, or with `surface` a circle. The normal points outwards; a disc's is its positive side.", func(n *definition) {
	n.SearchWords = "spawn source sphere ball disc circle ring"
	n.Gizmo = &lower.Gizmo{Size: "radii", Outline: look.SphereOutline}
	radii := n.Vector("radii", xyz{1, 1, 1}, "The radius along each axis.", unit("m"), atLeast(0))
	surface := n.Boolean("surface", false, "Emit from the surface or rim only.")
	hollow := n.Float("hollow", 0, "The share of the radius that is left empty, for a thick shell or a ring.", between(0, 1))
	n.Emits(lower.EmitterShape{Place: func(p *particle, _ kernel.Int) (kernel.Vec3, kernel.Vec3) {
		b, size, onSurface := p.B, radii.At(p), surface.At(p)
		open := size.Map(func(r kernel.Float) kernel.Float { return r.Above(0).Float() })
		inverse := size.Map(func(r kernel.Float) kernel.Float { return b.Const(1).DivOr(r, 0) })
		// Dropping the flat axes of a uniform direction leaves one that is uniform in the others.
		draw := func(n uint32) kernel.Vec3 {
			return randomDirection(p, shapeDraws+3+3*n).Mul(open).UnitOr(open.Unit())
		}

		// Stretching a sphere thins its points unevenly, which rejection undoes. At least half of the
		// tries are accepted, so ten leave an error of under a thousandth.
		const tries = 10
		evened := draw(0)
		for try := uint32(1); try < tries; try++ {
			density := draw(try).Mul(inverse).Length().Div(inverse.Largest())
			evened = p.Random(shapeDraws+5+3*try).Less(density).SelectVec(draw(try), evened)
		}
		round := size.Largest().Mul(inverse.Largest()).Below(1.00001)
		direction := onSurface.AndNot(round).SelectVec(evened, draw(0))

		dimensions := open.Sum().AtLeast(1)
		volume := hollow.At(p).Pow(dimensions).Lerp(b.Const(1), p.Random(shapeDraws))
		depth := onSurface.Select(b.Const(1), volume.Pow(dimensions.Inverse()).AtMost(1))
		outwards := direction.Mul(inverse).Unit()
		normal := onSurface.And(open.Sum().Above(0)).SelectVec(outwards, normalOf(p, size, outwards, shapeDraws+1))
		return direction.Mul(size).Scale(depth), normal
	}})
})

var _ = declare("emitter.grid", "Grid emitter", "Emits a whole dotted line, raster or lattice at once, centred on its position. "+
	"It sets the attribute `cell` to each point's (i, j, k). Normals are those of a box.", func(n *definition) {
	n.SearchWords = "spawn source lattice array sheet"
	grid := &lower.Grid{
		Points:  n.Vector("counts", xyz{10, 1, 10}, "The points along each axis.", atLeast(1)),
		Spacing: n.Vector("spacing", xyz{0.1, 0.1, 0.1}, "The distance between neighbours.", unit("m"), atLeast(0)),
	}
	// middle is the cell at the grid's centre.
	middle := func(p *particle) kernel.Vec3 { return grid.Counts(p).Sub(p.B.Vec(1, 1, 1)).ScaleConst(0.5) }
	n.Gizmo = &lower.Gizmo{Size: "spacing", Outline: look.CubeOutline, Reach: middle}
	n.Emits(lower.EmitterShape{
		Grid: grid,
		Place: func(p *particle, member kernel.Int) (kernel.Vec3, kernel.Vec3) {
			half := middle(p)
			offset := grid.Cell(p, member).Sub(half)
			return offset.Mul(grid.Spacing.At(p)), normalOf(p, half, contact.OutOfBox(offset, half), shapeDraws)
		},
	})
})

var _ = declare("emitter.bezier", "Bézier emitter", "Emits along a chain of cubic curves, uniformly by length. "+
	"The normal is any direction at right angles to the curve.", func(n *definition) {
	n.SearchWords = "spawn source path spline line curve"
	n.Gizmo = &lower.Gizmo{Points: "points"}
	arch := effect.ListOf(
		effect.NumbersOf(-1, 0, 0), effect.NumbersOf(-1, 1, 0), effect.NumbersOf(1, 1, 0), effect.NumbersOf(1, 0, 0),
	)
	points := n.AddInput("points", schema.Points, arch, "4, 7, 10… control points. Each curve starts where the last one ends.",
		[]schema.Option{unit("m")})
	along := n.Float("along", 0, "Where on the curve, from 0 to 1 by length.", slider(0, 1), optional("at random"))
	n.Emits(lower.EmitterShape{Place: func(p *particle, _ kernel.Int) (kernel.Vec3, kernel.Vec3) {
		controls, _ := schema.ReadPoints(points.Literal(p))
		share := along.Or(p, func() kernel.Float { return p.Random(shapeDraws) })
		row := flatten(controls).Find(p.Node.ID+".points", share)
		start, chord := kernel.Vec3(row[2:5]), kernel.Vec3(row[5:8])
		point := start.Add(chord.Scale(share.Sub(row[0]).Mul(row[1]).Saturate()))
		return point, p.RandomAround(chord.UnitOr(p.B.Vec(0, 1, 0)), shapeDraws+1)
	}})
})

// flatten returns a row for each short chord: the share of the length at which it starts, the inverse of its
// own share, its start and its vector.
func flatten(controls []mgl64.Vec3) kernel.Rows {
	const chordsPerCurve = 256 // a quarter circle is then within 5 µm a metre
	points, lengths := []mgl64.Vec3{controls[0]}, []float64{0}
	for c := controls; len(c) > 1; c = c[3:] {
		for i := 1; i <= chordsPerCurve; i++ {
			next := mgl64.CubicBezierCurve3D(float64(i)/chordsPerCurve, c[0], c[1], c[2], c[3])
			lengths = append(lengths, lengths[len(lengths)-1]+next.Sub(points[len(points)-1]).Len())
			points = append(points, next)
		}
	}
	rows, total := kernel.Rows{Width: 8, Table: &kernel.Table{}}, max(lengths[len(lengths)-1], math.SmallestNonzeroFloat32)
	for i, start := range points[:len(points)-1] {
		chord := points[i+1].Sub(start)
		row := []float64{lengths[i] / total, min(total/chord.Len(), 1e30), start[0], start[1], start[2], chord[0], chord[1], chord[2]}
		for _, number := range row {
			rows.Table.Words = append(rows.Table.Words, float32(number))
		}
	}
	return rows
}

// halfSide is the reach of a gizmo whose size is a full side.
func halfSide(p *particle) kernel.Vec3 { return p.B.Vec(0.5, 0.5, 0.5) }
