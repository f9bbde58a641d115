package render

import (
	"cmp"
	"fmt"
	"slices"
	"unsafe"

	"mote/internal/asset/texture"
	"mote/internal/gl"
	"mote/internal/look"
	"mote/internal/render/texels"
)

// models holds the vertices of a scene's models, end to end, and then the poses of those that play a clip.
type models struct {
	wanted, uploaded []*look.Model
	facts            []modelFacts // of those uploaded
	vertices         texels.Buffer
}

type modelFacts struct {
	firstTriangle int
	poses         int // the texel at which they start, or 0 for none
	byTexture     []cut
	glowing       []bool // by texture: some part gives light through it
	forAllParts   cut    // of a texture that takes the place of the model's own
}

// cut gathers the alphas below which a model's vertices cut a texture away.
type cut struct {
	cutoff        float32 // the least
	some, blended bool    // whether any vertex cuts it, and whether any does not
}

func (c *cut) add(v *look.Vertex) {
	if v.Cutoff == 0 {
		c.blended = true
		return
	}
	// The cutoff applies to the texture's alpha times the vertex's.
	if cutoff := v.Cutoff / max(v.Color[3], v.Cutoff); !c.some || cutoff < c.cutoff {
		c.cutoff, c.some = cutoff, true
	}
}

// use leaves plain mipmaps to a sheet that some part blends.
func (c cut) use(sheet *texture.Sheet) sheetUse {
	if c.blended || sheet.Opaque {
		return sheetUse{Sheet: sheet}
	}
	return sheetUse{Sheet: sheet, cutoff: c.cutoff}
}

// set binds the materials' models. It uploads them first if they have changed.
func (m *models) set(materials []material) error {
	m.wanted = m.wanted[:0]
	for i := range materials {
		if model := materials[i].Model; model != nil && !slices.Contains(m.wanted, model) {
			m.wanted = append(m.wanted, model)
		}
	}
	if len(m.wanted) == 0 {
		return nil
	}
	if slices.Equal(m.wanted, m.uploaded) {
		m.vertices.Bind(verticesUnit)
		return nil
	}
	if err := m.upload(); err != nil {
		largest := slices.MaxFunc(m.wanted, func(a, b *look.Model) int { return len(a.Vertices) - len(b.Vertices) })
		return fmt.Errorf("loading the models, the largest being %s: %w", cmp.Or(largest.Name, "a built-in one"), err)
	}
	return nil
}

func (m *models) upload() error {
	m.uploaded, m.facts = nil, nil
	triangles := 0
	for _, model := range m.wanted {
		facts := modelFacts{firstTriangle: triangles, byTexture: make([]cut, len(model.Textures))}
		facts.glowing = make([]bool, len(model.Textures))
		for i := range model.Vertices {
			v := &model.Vertices[i]
			facts.byTexture[v.Texture()].add(v)
			facts.forAllParts.add(v)
			if v.Glow != [3]float32{} {
				facts.glowing[v.GlowImage.Texture()] = true
			}
		}
		m.facts = append(m.facts, facts)
		triangles += len(model.Vertices) / 3
	}
	// The table of materials counts triangles in floats.
	const mostTriangles = 1 << 24
	if triangles > mostTriangles {
		return fmt.Errorf("they have %d triangles, and at most %d can be drawn", triangles, mostTriangles)
	}
	const vertexSize = int(unsafe.Sizeof(look.Vertex{}))
	count := max(3*triangles, 1) * vertexSize / texelSize
	for i, model := range m.wanted {
		if model.Poses == nil {
			continue
		}
		if count > mostTriangles {
			return fmt.Errorf("they take more than %d MiB with their clips", mostTriangles*texelSize>>20)
		}
		m.facts[i].poses = count
		count += headTexels(model) + len(model.Poses.Words)/look.PosedWords
	}
	if err := m.vertices.Allocate(verticesUnit, texels.FourFloats, count*texelSize); err != nil {
		return err
	}
	for i, model := range m.wanted {
		if len(model.Vertices) > 0 {
			offset := 3 * m.facts[i].firstTriangle * vertexSize
			m.vertices.Write(offset, len(model.Vertices)*vertexSize, unsafe.Pointer(&model.Vertices[0]))
		}
		if model.Poses != nil {
			m.uploadPoses(model, m.facts[i].poses)
		}
	}
	m.uploaded = slices.Clone(m.wanted)
	return nil
}

const texelSize = 16

// headTexels come before a model's poses. The first has their count, the vertices in each, and this number. The rest hold
// the model's Sources.
func headTexels(model *look.Model) int { return 1 + (len(model.Sources)+3)/4 }

func (m *models) uploadPoses(model *look.Model, texel int) {
	poses, head := model.Poses, make([]float32, 4*headTexels(model))
	head[0], head[1], head[2] = float32(poses.Count), float32(poses.Vertices()), float32(headTexels(model))
	for i, source := range model.Sources {
		head[4+i] = float32(source)
	}
	m.vertices.Write(texel*texelSize, 4*len(head), gl.Ptr(head))
	m.vertices.Write(texel*texelSize+4*len(head), 4*len(poses.Words), gl.Ptr(poses.Words))
}

func (m *models) of(model *look.Model) *modelFacts { return &m.facts[slices.Index(m.uploaded, model)] }
