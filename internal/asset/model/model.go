// Package model makes a mesh ready for drawing: it lays out the vertices, and gathers the textures of the materials.
package model

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/asset/imagefile"
	"mote/internal/asset/mesh"
	"mote/internal/asset/texture"
	"mote/internal/look"
	"mote/internal/sysmem"
)

// New prepares a mesh. It fails if decode does, or if the model will not fit in memory.
func New(m *mesh.Mesh, decode ImageDecoder) (*look.Model, error) {
	corners := 3 * len(m.Triangles)
	if err := sysmem.Check(int64(corners) * int64(unsafe.Sizeof(look.Vertex{}))); err != nil {
		return nil, fmt.Errorf("%d triangles are too many to draw: %w", len(m.Triangles), err)
	}
	model := NewBlank(m)
	model.Vertices = make([]look.Vertex, 0, corners)
	textures := newModelTextures(m, decode)
	// A reference mesh is drawn in this order, so what blends goes last.
	var solid, blended []mesh.Part
	for _, part := range m.Parts {
		part = withStatedAlpha(m, part, textures.base(&part))
		if part.Alpha == mesh.Blended {
			blended = append(blended, part)
		} else {
			solid = append(solid, part)
		}
	}
	for _, part := range slices.Concat(solid, blended) {
		base, glow := textures.base(&part), textures.sheet(part.GlowTexture, imagefile.Ignored)
		shared := look.Vertex{
			Image: look.NewImageCode(textures.slot(base.sheet), base.sampler, part.Unlit), Cutoff: part.Cutoff,
			GlowImage: look.NewImageCode(textures.slot(glow), part.GlowSampler, false),
		}
		if part.GlowTexture == nil || glow != nil {
			shared.Glow = part.Glow
		}
		model.Textures, part.Tiling = textures.sheets, base.tiling
		addPart(model, m, &part, &shared)
	}
	if textures.err != nil {
		return nil, textures.err
	}
	mayBeCutAway := func(v look.Vertex) bool { return v.Cutoff > 0 && hasAlpha(model, &v) }
	model.Closed = edgesCancel(model) && !slices.ContainsFunc(model.Vertices, mayBeCutAway)
	model.Overlaps = !flat(model) && (!model.Closed || !convex(model))
	return model, nil
}

// NewBlank returns a model with a mesh's bounds and no triangles, for work that draws nothing.
func NewBlank(m *mesh.Mesh) *look.Model {
	model := &look.Model{Textures: []*texture.Sheet{texture.BuiltIn("square")}}
	if len(m.Files) > 0 {
		model.Name = m.Files[0].String()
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

func addPart(m *look.Model, from *mesh.Mesh, part *mesh.Part, shared *look.Vertex) {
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
			if from.Rig != nil {
				m.Sources = append(m.Sources, corner)
			}
			m.Translucent = m.Translucent || (v.Cutoff == 0 && hasAlpha(m, &v))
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

func hasAlpha(m *look.Model, v *look.Vertex) bool {
	return v.Color[3] < 1 || !m.Textures[v.Texture()].Opaque
}
