package triangles

// dome is the half of a unit ball that lies towards +Z.
type dome struct {
	corners   []corner
	triangles []triangle
}

// newDome joins rings round a top. Each is a radius and a height, and the slope of its normals, as Z.
func newDome(spokes int32, rings ...[3]float32) (d dome) {
	d.corners = append(d.corners, corner{place: vec{0, 0, 1}, normal: vec{0, 0, 1}})
	for number, ring := range rings {
		first, across := int32(len(d.corners)), sqrt(1-ring[2]*ring[2])
		for i := range spokes {
			sin, cos := sincos(float32(i) / float32(spokes))
			place, normal := vec{ring[0] * cos, ring[0] * sin, ring[1]}, vec{across * cos, across * sin, ring[2]}
			d.corners = append(d.corners, corner{place: place, normal: normal})
			if a, b := first+i, first+(i+1)%spokes; number == 0 {
				d.triangles = append(d.triangles, triangle{0, a, b})
			} else {
				d.triangles = append(d.triangles, triangle{a - spokes, a, b}, triangle{a - spokes, b, b - spokes})
			}
		}
	}
	return d
}

// Their outlines have the area of the circle, and their normals lean as far as a ball's do on average.
var (
	largeDome = newDome(10, [3]float32{0.8, 0.6, 0.68}, [3]float32{1.035, 0, 0.15})
	smallDome = newDome(5, [3]float32{1.15, 0, 0.5})
)

// ball stands in for a metaball, whose merged surface is found for each pixel. Only the half that is seen is made.
func (b *Builder) ball(p *piece) {
	const smallRadius = 3 // in pixels
	center, c, shape := vecOf(p.Position), p.colorOf(p.Record), &largeDome
	if p.Size < smallRadius*b.view.metresPerPixel(center) {
		shape = &smallDome
	}
	z := b.view.towardsEye(center)
	x := b.view.up.cross(z).unitOr(b.view.right)
	turn, corners := axes{x, z.cross(x), z}, b.newCorners(len(shape.corners))
	for i := range corners {
		from, to := &shape.corners[i], &corners[i]
		to.place, to.normal = center.add(turn.apply(from.place).scale(p.Size)), turn.apply(from.normal)
		to.u, to.v, to.color, to.vertices = 0.5, 0.5, c, [2]uint32{}
	}
	b.addShell(p, shape.triangles, true)
}
