package look

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/kernel"
)

// Guide is an outline in the viewport, placed anew for each frame.
type Guide struct {
	Outline   []Line
	Bent      func(share float32) []Line // if set, it takes the place of the Outline
	Placement *kernel.Kernel             // outputs a 3 by 4 matrix, column by column, and then any share for Bent
}

// Outline is a shape's lines, in its own coordinates.
type Outline struct {
	Lines []Line
	// A model that plays a clip has these two instead: its lines at any share of the clip, and the share that it is at.
	Bent  func(share float32) []Line
	Share kernel.Float
}

// NewGuide places an outline at origin + linear · point. It leaves the values' builder as it was.
func NewGuide(outline Outline, origin kernel.Vec3, linear kernel.Mat3) Guide {
	words := make([]kernel.Float, 0, 13)
	for _, column := range []kernel.Vec3{linear[0], linear[1], linear[2], origin} {
		words = append(words, column[:]...)
	}
	if outline.Bent != nil {
		words = append(words, outline.Share)
	}
	return Guide{outline.Lines, outline.Bent, origin[0].Builder().Extract(words...)}
}

// AppendLines appends the outline as placed with the given inputs.
func (g Guide) AppendLines(lines []Line, input func(port string) uint32) []Line {
	var matrix mgl32.Mat3x4
	words, outline := g.Placement.Eval(input), g.Outline
	for i := range matrix {
		matrix[i] = math.Float32frombits(words[i])
	}
	if g.Bent != nil {
		outline = g.Bent(math.Float32frombits(words[len(matrix)]))
	}
	for _, line := range outline {
		line.From, line.To = matrix.Mul4x1(mgl32.Vec3(line.From).Vec4(1)), matrix.Mul4x1(mgl32.Vec3(line.To).Vec4(1))
		lines = append(lines, line)
	}
	return lines
}

// Edge returns a line in the colour of colliders.
func Edge(from, to [3]float32) Line { return Line{from, to, [4]float32{0.15, 0.6, 0.45, 0.55}} }

// PlaneOutline is a patch of the plane y = 0, with a tick for its normal.
var PlaneOutline = []Line{
	Edge([3]float32{-2, 0, -2}, [3]float32{2, 0, -2}), Edge([3]float32{2, 0, -2}, [3]float32{2, 0, 2}),
	Edge([3]float32{2, 0, 2}, [3]float32{-2, 0, 2}), Edge([3]float32{-2, 0, 2}, [3]float32{-2, 0, -2}),
	Edge([3]float32{0, 0, 0}, [3]float32{0, 0.25, 0}),
}

// SphereOutline is three circles of radius 1.
var SphereOutline = func() (lines []Line) {
	const segments = 48
	for axis := range 3 {
		point := func(i int) (p [3]float32) {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / segments)
			p[(axis+1)%3], p[(axis+2)%3] = float32(cos), float32(sin)
			return p
		}
		for i := range segments {
			lines = append(lines, Edge(point(i), point(i+1)))
		}
	}
	return lines
}()

// BoxOutline is a cube of side 1.
var BoxOutline = func() (lines []Line) {
	for axis := range 3 {
		for corner := range 4 {
			var from [3]float32
			from[(axis+1)%3], from[(axis+2)%3] = float32(corner&1)-0.5, float32(corner>>1)-0.5
			to := from
			from[axis], to[axis] = -0.5, 0.5
			lines = append(lines, Edge(from, to))
		}
	}
	return lines
}()

// MeshEdges returns the pairs of vertices that a wireframe joins. Of a large mesh it takes an even sample of the triangles.
func MeshEdges(positions [][3]float32, triangles [][3]uint32) [][2]uint32 {
	const mostTriangles = 10_000
	var edges [][2]uint32
	drawn := map[[2][3]float32]bool{}
	for i := 0; i < len(triangles); i += 1 + len(triangles)/mostTriangles {
		for corner, index := range triangles[i] {
			next := triangles[i][(corner+1)%3]
			if from, to := positions[index], positions[next]; !drawn[[2][3]float32{to, from}] {
				drawn[[2][3]float32{from, to}] = true
				edges = append(edges, [2]uint32{index, next})
			}
		}
	}
	return edges
}

// Wireframe returns the lines for some edges, given where each vertex is.
func Wireframe(edges [][2]uint32, position func(vertex uint32) [3]float32) []Line {
	lines := make([]Line, len(edges))
	for i, edge := range edges {
		lines[i] = Edge(position(edge[0]), position(edge[1]))
	}
	return lines
}

// MeshOutline is the wireframe of a still mesh.
func MeshOutline(positions [][3]float32, triangles [][3]uint32) []Line {
	return Wireframe(MeshEdges(positions, triangles), func(vertex uint32) [3]float32 { return positions[vertex] })
}

// Line is a guide drawn in the viewport, such as a collider's outline.
type Line struct {
	From, To [3]float32
	Color    [4]float32
}
