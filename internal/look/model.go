package look

import (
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
	Overlaps    bool    // one of the faces that are seen can hide another
	Translucent bool    // some part is
}

// Vertex is laid out as the shaders read it.
type Vertex struct {
	Position mgl32.Vec3
	U        float32
	Normal   mgl32.Vec3
	V        float32
	Color    [4]float32 // premultiplied

	Image, GlowImage imageCode
	GlowU, GlowV     float32
	Glow             [3]float32
	Cutoff           float32 // the least alpha that is drawn, and as solid; 0 if alpha blends
}

// imageCode is a whole number. From its lowest, it has two bits for each wrap, one for the filter, one that is set
// if the part is unlit, and then an index into Model.Textures.
type imageCode float32

const (
	nearestBit = 1 << 4
	unlitBit   = 1 << 5
	slotShift  = 6
)

func newImageCode(slot int, s mesh.Sampler, unlit bool) imageCode {
	code := slot<<slotShift | int(s.WrapU|s.WrapV<<2)
	if s.Nearest {
		code |= nearestBit
	}
	if unlit {
		code |= unlitBit
	}
	return imageCode(code)
}

func (c imageCode) slot() int { return int(c) >> slotShift }

// NewModel prepares a mesh. decode returns nil for a texture that cannot be had, and drops its alpha if it is to be opaque.
func NewModel(m *mesh.Mesh, decode func(t *mesh.Texture, opaque bool) *texture.Sheet) *Model {
	model := &Model{Vertices: make([]Vertex, 0, 3*len(m.Triangles)), Textures: []*texture.Sheet{texture.BuiltIn("square")}}
	type use struct {
		image  *mesh.Texture
		opaque bool
	}
	slots := map[use]int{}
	slotOf := func(image *mesh.Texture, opaque bool) int {
		slot, known := slots[use{image, opaque}]
		if image != nil && !known {
			if sheet := decode(image, opaque); sheet != nil {
				slot, model.Textures = len(model.Textures), append(model.Textures, sheet)
			}
			slots[use{image, opaque}] = slot
		}
		return slot
	}
	// A reference mesh is drawn in this order, so what blends goes last.
	var solid, blended []mesh.Part
	for _, part := range m.Parts {
		if part = withStatedAlpha(m, part); part.Alpha == mesh.Blended {
			blended = append(blended, part)
		} else {
			solid = append(solid, part)
		}
	}
	for _, part := range slices.Concat(solid, blended) {
		shared := Vertex{
			Image: newImageCode(slotOf(part.Texture, part.Alpha == mesh.Opaque), part.Sampler, part.Unlit), Cutoff: part.Cutoff,
			GlowImage: newImageCode(slotOf(part.GlowTexture, true), part.GlowSampler, false),
		}
		if part.GlowTexture == nil || shared.GlowImage.slot() > 0 {
			shared.Glow = part.Glow
		}
		model.addPart(m, &part, &shared)
	}
	model.Closed = model.edgesCancel() && !slices.ContainsFunc(model.Vertices, model.mayBeCutAway)
	model.Overlaps = !model.flat() && (!model.Closed || !model.convex())
	return model
}

// withStatedAlpha takes a texture's alpha as a cut-out, unless the part's colours are translucent.
func withStatedAlpha(m *mesh.Mesh, part mesh.Part) mesh.Part {
	if part.Alpha != mesh.Unstated {
		return part
	}
	faint := func(vertex uint32) bool { return m.Colors != nil && m.Colors[vertex][3] < 1 }
	switch {
	case part.Color[3] < 1 || slices.ContainsFunc(m.Triangles[part.First:][:part.Count], func(t [3]uint32) bool { return slices.ContainsFunc(t[:], faint) }):
		part.Alpha = mesh.Blended
	case part.Texture != nil:
		part.Alpha, part.Cutoff = mesh.Masked, 0.5
	}
	return part
}

func (m *Model) addPart(from *mesh.Mesh, part *mesh.Part, shared *Vertex) {
	for _, corners := range from.Triangles[part.First:][:part.Count] {
		face := normalOf(from.Positions[corners[0]], from.Positions[corners[1]], from.Positions[corners[2]])
		if !(face.Len() > 0) {
			continue
		}
		for _, corner := range corners {
			v := *shared
			v.Position, v.Normal, v.Color = from.Positions[corner], face.Normalize(), colorOf(from, part, corner)
			if from.Normals != nil {
				v.Normal = from.Normals[corner]
			}
			if from.UVs != nil {
				v.U, v.V = from.UVs[corner][0], from.UVs[corner][1]
			}
			v.GlowU, v.GlowV = v.U, v.V
			m.add(&v)
		}
	}
}

func colorOf(m *mesh.Mesh, part *mesh.Part, vertex uint32) [4]float32 {
	color := part.Color
	if m.Colors != nil {
		for i := range color {
			color[i] *= m.Colors[vertex][i]
		}
	}
	if part.Alpha == mesh.Opaque {
		color[3] = 1
	}
	return [4]float32{color[0] * color[3], color[1] * color[3], color[2] * color[3], color[3]}
}

func (m *Model) add(v *Vertex) {
	if len(m.Vertices) == 0 {
		m.Low, m.High = v.Position, v.Position
	}
	for axis, x := range v.Position {
		m.Low[axis], m.High[axis] = min(m.Low[axis], x), max(m.High[axis], x)
	}
	m.Vertices, m.Radius = append(m.Vertices, *v), max(m.Radius, float64(v.Position.Len()))
	m.Translucent = m.Translucent || (v.Cutoff == 0 && m.hasAlpha(v))
}

func (m *Model) hasAlpha(v *Vertex) bool { return v.Color[3] < 1 || !m.Textures[v.Image.slot()].Opaque }

func (m *Model) mayBeCutAway(v Vertex) bool { return v.Cutoff > 0 && m.hasAlpha(&v) }
