package render

import (
	"fmt"
	"slices"
	"unsafe"

	"mote/internal/look"
	"mote/internal/texture"
)

// The table has these words for each layer and prop, after its settings. A texel for each texture follows.
const (
	kindWord = int(look.SettingCount) + iota
	facingWord
	firstTextureWord // a texel of the table
	firstTriangleWord
	pieceCountWord
	closedWord
	ownTexturesWord
	linkedWord
	overlapsWord
	materialWords
)

// materials is what shaders know of a scene's layers and props, with their textures and models.
type materials struct {
	all   []material // the layers, and then the props
	words []float32
	table bufferTexture

	sheets   []*texture.Sheet
	textures textures

	models, uploaded []*look.Model
	vertices         bufferTexture
}

type material struct {
	*look.Material
	features features
	sets     uint8
}

func (m *materials) set(layers []look.Material, props []look.Prop) error {
	m.all, m.sheets, m.models = m.all[:0], m.sheets[:0], m.models[:0]
	for i := range layers {
		m.add(&layers[i])
	}
	for i := range props {
		m.add(&props[i].Material)
	}
	if err := m.textures.set(m.sheets); err != nil {
		return err
	}
	if err := m.uploadModels(); err != nil {
		return fmt.Errorf("loading the models: %w", err)
	}
	m.words = slices.Grow(m.words[:0], len(m.all)*materialWords)[:len(m.all)*materialWords]
	for i := range m.all {
		m.describe(i)
	}
	return upload(&m.table, materialsUnit, fourFloats, 0, m.words)
}

// eachSheet visits the textures that a material samples.
func eachSheet(m *look.Material, visit func(sheet *texture.Sheet)) {
	if m.Texture != nil {
		visit(m.Texture)
	} else if m.Model != nil {
		for _, sheet := range m.Model.Textures {
			visit(sheet)
		}
	}
}

func (m *materials) add(of *look.Material) {
	m.all = append(m.all, material{Material: of, features: featuresOf(of)})
	eachSheet(of, func(sheet *texture.Sheet) {
		if !slices.Contains(m.sheets, sheet) {
			m.sheets = append(m.sheets, sheet)
		}
	})
	if of.Model != nil && !slices.Contains(m.models, of.Model) {
		m.models = append(m.models, of.Model)
	}
}

func featuresOf(m *look.Material) features {
	when := func(condition bool, f features) features {
		if condition {
			return f
		}
		return 0
	}
	ofKind := [look.KindCount]features{look.Billboard: billboards, look.Mesh: meshes, look.Ribbon: ribbons, look.Tube: tubes, look.Faces: grids, look.Metaball: billboards}
	return ofKind[m.Kind] | when(m.Facing != look.ToCamera, turned) | when(m.Texture != nil && m.Texture.Frames > 1, flipbooks) |
		when(m.Erodes, erodes) | when(m.Settings[look.Lighting] > 0 || m.Settings[look.Gloss] > 0, lit) | when(m.Settings[look.Softness] > 0, soft)
}

func (m *materials) describe(index int) {
	of := &m.all[index]
	var words [materialWords]float32
	copy(words[:], of.Settings[:])
	words[kindWord], words[facingWord], words[pieceCountWord] = float32(of.Kind), float32(of.Facing), float32(of.BlendedPieces())
	words[firstTextureWord], words[linkedWord] = float32(len(m.words)/4), truth(of.Kind.Linked())
	if of.Model != nil {
		words[closedWord], words[ownTexturesWord] = truth(of.Model.Closed), truth(of.Texture == nil)
		words[overlapsWord] = truth(of.Overlaps())
		for _, before := range m.models[:slices.Index(m.models, of.Model)] {
			words[firstTriangleWord] += float32(len(before.Vertices) / 3)
		}
	}
	copy(m.words[index*materialWords:], words[:])
	eachSheet(of.Material, func(sheet *texture.Sheet) {
		at := m.textures.places[slices.Index(m.sheets, sheet)]
		m.words, of.sets = append(m.words, float32(at.set), float32(at.firstLayer), float32(sheet.Frames), 0), of.sets|1<<at.set
	})
}

func truth(condition bool) float32 {
	if condition {
		return 1
	}
	return 0
}

func (m *materials) uploadModels() error {
	// The table counts triangles in floats.
	const mostTriangles = 1 << 24
	vertices := 0
	for _, model := range m.models {
		vertices += len(model.Vertices)
	}
	if vertices/3 > mostTriangles {
		return fmt.Errorf("they have %d triangles, and at most %d can be drawn", vertices/3, mostTriangles)
	}
	if len(m.models) == 0 {
		return nil
	}
	if slices.Equal(m.models, m.uploaded) {
		return m.vertices.show(verticesUnit, fourFloats, m.vertices.buffer, vertices*int(unsafe.Sizeof(look.Vertex{})))
	}
	all := make([]look.Vertex, 0, vertices)
	for _, model := range m.models {
		all = append(all, model.Vertices...)
	}
	m.uploaded = nil
	err := upload(&m.vertices, verticesUnit, fourFloats, 0, all)
	if err == nil {
		m.uploaded = slices.Clone(m.models)
	}
	return err
}

func (m *materials) close() {
	m.table.close()
	m.textures.close()
	m.vertices.close()
}
