package look

import (
	"hash/maphash"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/mesh"
	"mote/internal/texture"
)

// Model is a mesh made ready for drawing. It is never changed.
type Model struct {
	Vertices    []Vertex         // three for each triangle
	Textures    []*texture.Sheet // the first is plain white
	Low, High   mgl32.Vec3
	Radius      float64 // about the origin
	Closed      bool    // its back faces are never seen
	Translucent bool    // some part's colour is
}

// Vertex is laid out as the shaders read it.
type Vertex struct {
	Position mgl32.Vec3
	U        float32
	Normal   mgl32.Vec3
	V        float32
	Color    [4]float32 // premultiplied
	Texture  float32    // an index into Model.Textures
	_        [3]float32
}

// NewModel prepares a mesh. decode returns nil for a texture that cannot be had.
func NewModel(m *mesh.Mesh, decode func(t *mesh.Texture) *texture.Sheet) *Model {
	model := &Model{Vertices: make([]Vertex, 0, 3*len(m.Triangles)), Textures: []*texture.Sheet{texture.BuiltIn("square")}}
	decoded := []*mesh.Texture{nil}
	for _, part := range m.Parts {
		slot := slices.Index(decoded, part.Texture)
		if slot < 0 {
			sheet := decode(part.Texture)
			if sheet == nil {
				sheet = model.Textures[0]
			}
			slot, decoded, model.Textures = len(decoded), append(decoded, part.Texture), append(model.Textures, sheet)
		}
		for _, corners := range m.Triangles[part.First:][:part.Count] {
			a, b, c := mgl32.Vec3(m.Positions[corners[0]]), mgl32.Vec3(m.Positions[corners[1]]), mgl32.Vec3(m.Positions[corners[2]])
			face := b.Sub(a).Cross(c.Sub(a))
			if !(face.Len() > 0) {
				continue
			}
			for _, corner := range corners {
				model.add(vertexOf(m, corner, face.Normalize(), part.Color, slot))
			}
		}
	}
	model.Closed = model.edgesCancel()
	return model
}

// edgesCancel reports whether each edge is met by one that runs the other way. It goes by rounded positions,
// since a seam of the texture or a crease splits the vertices.
func (m *Model) edgesCancel() bool {
	grain, seed := float64(m.High.Sub(m.Low).Len())*1e-5, maphash.MakeSeed()
	rounded := func(vertex int) (cell [3]int64) {
		for axis, x := range m.Vertices[vertex].Position {
			cell[axis] = int64(math.Round(float64(x) / grain))
		}
		return cell
	}
	var sum uint64
	for i := range m.Vertices {
		from, to := rounded(i), rounded(i-i%3+(i+1)%3)
		sum += maphash.Comparable(seed, [2][3]int64{from, to}) - maphash.Comparable(seed, [2][3]int64{to, from})
	}
	return sum == 0
}

func vertexOf(m *mesh.Mesh, index uint32, face mgl32.Vec3, color [4]float32, slot int) Vertex {
	v := Vertex{Position: m.Positions[index], Normal: face, Texture: float32(slot)}
	if m.Normals != nil {
		v.Normal = m.Normals[index]
	}
	if m.UVs != nil {
		v.U, v.V = m.UVs[index][0], m.UVs[index][1]
	}
	if m.Colors != nil {
		for i := range color {
			color[i] *= m.Colors[index][i]
		}
	}
	v.Color = [4]float32{color[0] * color[3], color[1] * color[3], color[2] * color[3], color[3]}
	return v
}

func (m *Model) add(v Vertex) {
	if len(m.Vertices) == 0 {
		m.Low, m.High = v.Position, v.Position
	}
	for axis, x := range v.Position {
		m.Low[axis], m.High[axis] = min(m.Low[axis], x), max(m.High[axis], x)
	}
	m.Vertices, m.Radius = append(m.Vertices, v), max(m.Radius, float64(v.Position.Len()))
	m.Translucent = m.Translucent || v.Color[3] < 1
}
