package triangles

// ballSpokes is the number of corners round a ball's outline.
const ballSpokes = 10

// dome is the half of a unit ball that lies towards +Z: its top, a ring half way down, and its rim.
var dome, domeTriangles = func() (points []vec, triangles []triangle) {
	points = append(points, vec{0, 0, 1})
	for i := range int32(ballSpokes) {
		sin, cos := sincos(float32(i) / ballSpokes)
		points = append(points, vec{0.8 * cos, 0.8 * sin, 0.6}, vec{cos, sin, 0})
		a, b := 1+2*i, 1+2*((i+1)%ballSpokes)
		triangles = append(triangles, triangle{0, a, b}, triangle{a, a + 1, b + 1}, triangle{a, b + 1, b})
	}
	return points, triangles
}()

// ball stands in for a metaball, whose merged surface is found for each pixel. Only the half that is seen is made.
func (b *Builder) ball(p *piece) {
	center, c := vecOf(p.Position), p.colorOf(p.Record)
	z := b.view.towardsEye(center)
	x := b.view.up.cross(z).unitOr(b.view.right)
	y, corners := z.cross(x), b.newCorners(len(dome))
	for i, point := range dome {
		normal := x.scale(point.x).add(y.scale(point.y)).add(z.scale(point.z))
		corners[i] = corner{place: center.add(normal.scale(p.Size)), normal: normal, u: 0.5, v: 0.5, color: c}
	}
	b.addShell(p, domeTriangles, true)
}
