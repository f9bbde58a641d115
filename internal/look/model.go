package look

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/asset/mesh"
	"mote/internal/asset/texture"
	"mote/internal/sysmem"
)

// Model is a mesh made ready for drawing. It is never changed.
type Model struct {
	Name        string           // of its file, for messages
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

// Texture is the index of the vertex's colour texture in Model.Textures.
func (v *Vertex) Texture() int { return v.Image.slot() }

// NewModel prepares a mesh. It fails if decode does, or if the model will not fit in memory.
func NewModel(m *mesh.Mesh, decode ImageDecoder) (*Model, error) {
	corners := 3 * len(m.Triangles)
	if err := sysmem.Check(int64(corners) * int64(unsafe.Sizeof(Vertex{}))); err != nil {
		return nil, fmt.Errorf("%d triangles are too many to draw: %w", len(m.Triangles), err)
	}
	model := NewBlankModel(m)
	model.Vertices = make([]Vertex, 0, corners)
	textures := newModelTextures(m, decode)
	// A reference mesh is drawn in this order, so what blends goes last.
	var solid, blended []mesh.Part
	for _, part := range m.Parts {
		if part = withStatedAlpha(m, part, textures.base(&part)); part.Alpha == mesh.Blended {
			blended = append(blended, part)
		} else {
			solid = append(solid, part)
		}
	}
	for _, part := range slices.Concat(solid, blended) {
		base, glow := textures.base(&part), textures.sheet(part.GlowTexture, texture.Ignored)
		shared := Vertex{
			Image: newImageCode(textures.slot(base.sheet), base.sampler, part.Unlit), Cutoff: part.Cutoff,
			GlowImage: newImageCode(textures.slot(glow), part.GlowSampler, false),
		}
		if part.GlowTexture == nil || glow != nil {
			shared.Glow = part.Glow
		}
		model.Textures, part.Tiling = textures.sheets, base.tiling
		model.addPart(m, &part, &shared)
	}
	if textures.err != nil {
		return nil, textures.err
	}
	model.Closed = model.edgesCancel() && !slices.ContainsFunc(model.Vertices, model.mayBeCutAway)
	model.Overlaps = !model.flat() && (!model.Closed || !model.convex())
	return model, nil
}

// NewBlankModel returns a model with a mesh's bounds and no triangles, for work that draws nothing.
func NewBlankModel(m *mesh.Mesh) *Model {
	model := &Model{Textures: []*texture.Sheet{texture.BuiltIn("square")}}
	if len(m.Files) > 0 {
		model.Name = m.Files[0]
	}
	empty := true
	for _, corners := range m.Triangles {
		if !(faceNormal(m, corners).Len() > 0) {
			continue
		}
		for _, corner := range corners {
			position := mgl32.Vec3(m.Positions[corner])
			if empty {
				model.Low, model.High, empty = position, position, false
			}
			for axis, x := range position {
				model.Low[axis], model.High[axis] = min(model.Low[axis], x), max(model.High[axis], x)
			}
			model.Radius = max(model.Radius, float64(position.Len()))
		}
	}
	return model
}

func faceNormal(m *mesh.Mesh, corners [3]uint32) mgl32.Vec3 {
	return normalOf(m.Positions[corners[0]], m.Positions[corners[1]], m.Positions[corners[2]])
}

// withStatedAlpha takes a texture's alpha as a cut-out, unless the part's colours or its mask are translucent.
func withStatedAlpha(m *mesh.Mesh, part mesh.Part, base baseImage) mesh.Part {
	if part.Alpha != mesh.Unstated {
		return part
	}
	faint := func(vertex uint32) bool { return m.Colors != nil && m.Colors[vertex][3] < 1 }
	hasFaintCorner := func(corners [3]uint32) bool { return slices.ContainsFunc(corners[:], faint) }
	switch {
	case part.Color[3] < 1 || base.soft || slices.ContainsFunc(m.Triangles[part.First:][:part.Count], hasFaintCorner):
		part.Alpha = mesh.Blended
	case part.Texture != nil || part.Mask != nil:
		part.Alpha, part.Cutoff = mesh.Masked, 0.5
	}
	return part
}

func (m *Model) addPart(from *mesh.Mesh, part *mesh.Part, shared *Vertex) {
	glowUVs := from.GlowUVs
	if glowUVs == nil {
		glowUVs = from.UVs
	}
	for _, corners := range from.Triangles[part.First:][:part.Count] {
		face := faceNormal(from, corners)
		if !(face.Len() > 0) {
			continue
		}
		for _, corner := range corners {
			v := *shared
			v.Position, v.Normal, v.Color = from.Positions[corner], face.Normalize(), colorOf(from, part, corner)
			if from.Normals != nil {
				v.Normal = from.Normals[corner]
			}
			uv, glowUV := part.Tiling.Apply(uvOf(from.UVs, corner)), part.GlowTiling.Apply(uvOf(glowUVs, corner))
			v.U, v.V, v.GlowU, v.GlowV = uv[0], uv[1], glowUV[0], glowUV[1]
			m.Vertices = append(m.Vertices, v)
			m.Translucent = m.Translucent || (v.Cutoff == 0 && m.hasAlpha(&v))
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

func (m *Model) hasAlpha(v *Vertex) bool { return v.Color[3] < 1 || !m.Textures[v.Image.slot()].Opaque }

func (m *Model) mayBeCutAway(v Vertex) bool { return v.Cutoff > 0 && m.hasAlpha(&v) }
