package mesh

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

const circleSegments = 48

// shapes is in the order of menus.
var shapes = [...]struct {
	name string
	add  func(*Mesh)
}{
	{"cube", (*Mesh).addCube},
	{"sphere", func(m *Mesh) { m.addSphere(24, 14) }},
	{"fine_sphere", func(m *Mesh) { m.addSphere(64, 32) }},
	{"tetrahedron", (*Mesh).addTetrahedron},
	{"cylinder", (*Mesh).addCylinder},
	{"cone", (*Mesh).addCone},
	{"torus", (*Mesh).addTorus},
	{"hemisphere", (*Mesh).addHemisphere},
	{"triangle", func(m *Mesh) { m.addTriangle(mgl64.Ident3(), 0) }},
	{"quad", func(m *Mesh) { m.addSquare(mgl64.Ident3(), 0) }},
	{"disc", (*Mesh).addDisc},
	{"ring", (*Mesh).addRing},
	{"figure", (*Mesh).addFigure},
}

// BuiltIn makes the shape of that name, or returns nil. It is one unit across and centred on the origin,
// and has normals, UVs and one white part. Flat shapes lie in the XY plane and face +Z.
// Only the figure differs: it is life size, and stands on the origin.
func BuiltIn(name string) *Mesh {
	for _, shape := range shapes {
		if shape.name == name {
			m := &Mesh{}
			shape.add(m)
			m.cover(len(m.Triangles), plainMaterial)
			return m
		}
	}
	return nil
}

// BuiltInNames lists the built-in shapes, with "cube" first.
func BuiltInNames() []string {
	names := make([]string, len(shapes))
	for i, shape := range shapes {
		names[i] = shape.name
	}
	return names
}

func (m *Mesh) addVertex(position, normal mgl64.Vec3, u, v float64) {
	m.Positions = append(m.Positions, narrow(position))
	m.Normals = append(m.Normals, narrow(normal))
	m.UVs = append(m.UVs, [2]float32{float32(u), float32(v)})
}

// addFace adds a convex outline that faces +Z at the given depth, and then turns it.
// The picture covers the unit square round the outline's bounds.
func (m *Mesh) addFace(rotation mgl64.Mat3, depth float64, outline ...flatPoint) {
	bounds := flatBox{outline[0], outline[0]}
	for _, p := range outline {
		bounds = bounds.including(p)
	}
	middle := (bounds.low[1] + bounds.high[1]) / 2
	first := uint32(len(m.Positions))
	for i, p := range outline {
		m.addVertex(rotation.Mul3x1(mgl64.Vec3{p[0], p[1], depth}), rotation.Col(2), 0.5+p[0], 0.5+middle-p[1])
		if corner := first + uint32(i); i >= 2 {
			m.Triangles = append(m.Triangles, [3]uint32{first, corner - 1, corner})
		}
	}
}

func (m *Mesh) addSquare(rotation mgl64.Mat3, depth float64) {
	m.addFace(rotation, depth, flatPoint{-0.5, -0.5}, flatPoint{0.5, -0.5}, flatPoint{0.5, 0.5}, flatPoint{-0.5, 0.5})
}

// addTriangle puts the centroid on the axis, so that the triangle spins without wobbling.
func (m *Mesh) addTriangle(rotation mgl64.Mat3, depth float64) {
	inradius := math.Sqrt(3) / 6
	m.addFace(rotation, depth, flatPoint{-0.5, -inradius}, flatPoint{0.5, -inradius}, flatPoint{0, 2 * inradius})
}

func (m *Mesh) addCube() {
	for side := range 4 {
		m.addSquare(mgl64.Rotate3DY(float64(side)*math.Pi/2), 0.5)
	}
	m.addSquare(mgl64.Rotate3DX(-math.Pi/2), 0.5)
	m.addSquare(mgl64.Rotate3DX(math.Pi/2), 0.5)
}

// addTetrahedron stands it on a face, with another towards +Z.
func (m *Mesh) addTetrahedron() {
	inradius := math.Sqrt(6) / 12
	leaning := mgl64.Rotate3DX(-math.Asin(1.0 / 3))
	for side := range 3 {
		m.addTriangle(mgl64.Rotate3DY(float64(side)*2*math.Pi/3).Mul3(leaning), inradius)
	}
	m.addTriangle(mgl64.Rotate3DY(math.Pi).Mul3(mgl64.Rotate3DX(math.Pi/2)), inradius)
}

// addSphere wraps the picture as a map of the world, with its middle towards +Z and its seam behind.
func (m *Mesh) addSphere(segments, bands uint32) {
	columns := segments + 1
	for row := range bands + 1 {
		for column := range columns {
			u, v := float64(column)/float64(segments), float64(row)/float64(bands)
			if row == 0 || row == bands {
				if column == segments {
					continue
				}
				u += 0.5 / float64(segments) // a pole has a vertex above the middle of each triangle
			}
			girth, height := math.Sincos(math.Pi * v)
			east, front := math.Sincos(2 * math.Pi * (u - 0.5))
			normal := mgl64.Vec3{girth * east, height, girth * front}
			m.addVertex(normal.Mul(0.5), normal, u, v)
		}
	}
	for column := range segments {
		above := column + segments
		m.Triangles = append(m.Triangles, [3]uint32{column, above, above + 1})
		for range bands - 2 {
			below := above + columns
			m.Triangles = append(m.Triangles, [3]uint32{above, below, below + 1}, [3]uint32{above, below + 1, above + 1})
			above = below
		}
		m.Triangles = append(m.Triangles, [3]uint32{above, above + columns, above + 1})
	}
}

func (m *Mesh) addFlatVertex(x, y float64) {
	m.addVertex(mgl64.Vec3{x, y, 0}, mgl64.Vec3{0, 0, 1}, 0.5+x, 0.5-y)
}

func (m *Mesh) addCircle(diameter float64) {
	for i := range circleSegments {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / circleSegments)
		m.addFlatVertex(cos*diameter/2, sin*diameter/2)
	}
}

func (m *Mesh) addDisc() {
	const centre = circleSegments
	m.addCircle(1)
	m.addFlatVertex(0, 0)
	for i := range uint32(circleSegments) {
		m.Triangles = append(m.Triangles, [3]uint32{centre, i, (i + 1) % circleSegments})
	}
}

func (m *Mesh) addRing() {
	const inner = circleSegments
	m.addCircle(1)
	m.addCircle(0.75)
	for i := range uint32(circleSegments) {
		next := (i + 1) % circleSegments
		m.Triangles = append(m.Triangles, [3]uint32{inner + i, i, next}, [3]uint32{inner + i, next, inner + next})
	}
}
