package render

import (
	"errors"
	"fmt"
	"slices"

	"mote/internal/asset/texture"
	"mote/internal/look"
	"mote/internal/render/texels"
	"mote/internal/sorting"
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
	summableWord
	thicknessWord // this and the next three are a layer's solidRule
	batchWord
	flatWord
	normalWord
	blendWord
	sidesDrawnWord
	nearestWord
	ownUVWord
	flatCapsWord
	tiledWord
	linkPiecesWord
	posesWord       // see modelFacts
	sidesWord       // of a model's box, as scaled, and the box's middle; three words each
	middleWord      = sidesWord + 3
	firstStageWord  = middleWord + 3                        // for each stage of its shader, which of the scene's it is
	firstNumberWord = firstStageWord + int(look.StageCount) // see numbersAt in surface.glsl
	firstMapWord    = firstNumberWord + 3                   // see describeMaps

	materialWords = (firstMapWord + 2*int(look.MapCount) + 3) / 4 * 4
)

// materials is what shaders know of a scene's layers and props, with their textures and models.
type materials struct {
	all   []material // the layers, and then the props
	words []float32
	table texels.Buffer

	rules []sorting.Rule // by layer

	sheets   []sheetUse
	textures textures
	models   models
	surfaces surfaces
}

type material struct {
	*look.Material
	features features
	sets     setMask
}

func (m *materials) set(layers []look.Material, props []look.Prop) error {
	m.all, m.sheets, m.rules = m.all[:0], m.sheets[:0], sorting.AppendRules(m.rules[:0], layers)
	for i := range layers {
		m.all = append(m.all, material{Material: &layers[i], features: featuresOf(&layers[i])})
	}
	for i := range props {
		m.all = append(m.all, material{Material: &props[i].Material, features: featuresOf(&props[i].Material)})
	}
	if err := m.models.set(m.all); err != nil {
		return err
	}
	m.surfaces.begin(len(m.all))
	for i := range m.all {
		m.addSheets(&m.all[i])
	}
	if err := m.textures.set(m.sheets); err != nil {
		return fmt.Errorf("node %q: %w", m.readerOfLargest(), err)
	}
	m.words = slices.Grow(m.words[:0], len(m.all)*materialWords)[:len(m.all)*materialWords]
	for i := range m.all {
		m.describe(i)
	}
	return errors.Join(texels.Upload(&m.table, materialsUnit, texels.FourFloats, 0, m.words), m.surfaces.finish())
}

// readerOfLargest names the node that reads the largest texture.
func (m *materials) readerOfLargest() (node string) {
	largest := -1
	for i := range m.all {
		note := func(sheet *texture.Sheet, reader string) {
			if len(sheet.Pix) > largest {
				largest, node = len(sheet.Pix), reader
			}
		}
		m.eachSheet(m.all[i].Material, func(sheet sheetUse) { note(sheet.Sheet, m.all[i].Node) })
		eachMap(m.all[i].Material, func(_ look.Map, sheet sheetUse) { note(sheet.Sheet, m.all[i].Node) })
		for _, sampling := range m.all[i].Shader.Samplings() {
			note(sampling.Sheet, sampling.Node)
		}
	}
	return node
}

// eachSheet visits the textures that a material samples.
func (m *materials) eachSheet(of *look.Material, visit func(sheet sheetUse)) {
	if of.Shader.Writes(look.Shading, look.ShadeUV) {
		plain := visit
		visit = func(sheet sheetUse) {
			sheet.repeats = true
			plain(sheet)
		}
	}
	switch {
	case of.Model == nil && of.Texture != nil:
		visit(sheetUse{Sheet: of.Texture})
	case of.Texture != nil:
		visit(m.models.of(of.Model).forAllParts.use(of.Texture))
	case of.Model != nil:
		for i, cut := range m.models.of(of.Model).byTexture {
			visit(cut.use(of.Model.Textures[i]))
		}
	}
}

func (m *materials) addSheets(of *material) {
	m.eachSheet(of.Material, func(sheet sheetUse) {
		if !sheet.Opaque && of.Model != nil && m.models.of(of.Model).forAllParts.some {
			of.features |= cutOuts
		}
		m.addSheet(sheet)
	})
	eachMap(of.Material, func(_ look.Map, sheet sheetUse) { m.addSheet(sheet) })
	if of.Shader != nil {
		for _, sampling := range m.surfaces.of(of.Shader).samplings {
			m.addSheet(useOf(sampling))
		}
	}
}

func (m *materials) addSheet(sheet sheetUse) {
	if !slices.Contains(m.sheets, sheet) {
		m.sheets = append(m.sheets, sheet)
	}
}

func featuresOf(m *look.Material) features {
	when := func(condition bool, f features) features {
		if condition {
			return f
		}
		return 0
	}
	ofKind := [look.KindCount]features{look.Billboard: billboards, look.Mesh: meshes, look.Ribbon: ribbons,
		look.Tube: tubes, look.Faces: grids, look.Metaball: billboards, look.Decal: decals | asStrip}
	return ofKind[m.Kind] | when(m.Facing != look.ToCamera, turned) | when(m.Texture != nil && m.Texture.Frames > 1, flipbooks) |
		when(m.Erodes, erodes) | when(m.Settings[look.Lighting] > 0 || m.Settings[look.Gloss] > 0, lit) |
		when(m.Settings[look.Softness] > 0 || m.Shader.Reads(look.Shading, look.SurfaceGap), soft) |
		when(m.Shader.Has(look.Shading), shades) | when(m.Shader.Deforms(), deforms) | when(m.Sides != look.Outside, sided) |
		when(m.Strand.FlatCaps || m.Strand.Tiled, shapedStrands) | when(m.Strand.Pieces() > 1, curves) |
		when(m.HasAxis(), blades) | when(m.Kind == look.Ribbon && !m.HasAxis(), facingRibbons) |
		mapFeatures(m) | when(m.Nearest, sharp) | when(m.Settings[look.Cutoff] > 0, cutsOff) |
		when(m.Blend != look.Over, darkens) | when(m.Blend == look.Multiply, multiplies) | when(m.Posed(), posed)
}

func (m *materials) describe(index int) {
	of := &m.all[index]
	var words [materialWords]float32
	copy(words[:], of.Settings[:])
	words[kindWord], words[facingWord], words[pieceCountWord] = float32(of.Kind), float32(of.Facing), float32(of.BlendedPieces())
	words[firstTextureWord], words[linkedWord] = float32(len(m.words)/4), truth(of.Kind.Linked())
	if of.Model != nil {
		words[closedWord], words[ownTexturesWord] = truth(of.Model.Closed), truth(of.Texture == nil)
		words[overlapsWord], words[firstTriangleWord] = truth(of.Overlaps()), float32(m.models.of(of.Model).firstTriangle)
		words[summableWord], words[posesWord] = truth(summable(of.Material)), float32(m.models.of(of.Model).poses)
		sides, middle := sorting.SidesOf(of.Material), of.Model.Low.Add(of.Model.High).Mul(0.5)
		copy(words[sidesWord:], sides[:])
		copy(words[middleWord:], middle[:])
	}
	if index < len(m.rules) {
		rule := m.rules[index]
		words[thicknessWord], words[batchWord], words[flatWord] = rule.Thickness, float32(rule.Batch), truth(rule.Flat)
		words[normalWord] = float32(rule.Normal)
	}
	words[blendWord], words[sidesDrawnWord], words[nearestWord] = float32(of.Blend), float32(of.Sides), truth(of.Nearest)
	words[flatCapsWord], words[tiledWord] = truth(of.Strand.FlatCaps), truth(of.Strand.Tiled)
	words[linkPiecesWord] = float32(of.Strand.Pieces())
	placeFor := func(r reading) func(sheetUse) texturePlace {
		return func(sheet sheetUse) texturePlace {
			at := m.textures.places[slices.Index(m.sheets, sheet)]
			of.sets.add(r, at.set)
			return at
		}
	}
	if of.Shader != nil {
		words[ownUVWord] = truth(of.Shader.Writes(look.Shading, look.ShadeUV))
		m.surfaces.add(of.Material, words[:], placeFor(ofMaterials))
	}
	describeMaps(of.Material, words[firstMapWord:], placeFor(ofMaps))
	copy(m.words[index*materialWords:], words[:])
	m.describeSheets(of)
}

// describeSheets adds a texel for each of a material's own textures, and notes the readings that can meet it.
func (m *materials) describeSheets(of *material) {
	var glowing []bool
	if of.Model != nil {
		glowing = m.models.of(of.Model).glowing
	}
	slot := 0
	m.eachSheet(of.Material, func(sheet sheetUse) {
		at := m.textures.places[slices.Index(m.sheets, sheet)]
		m.words = append(m.words, float32(at.set), float32(at.firstLayer), float32(sheet.Frames), 0)
		of.sets.add(ofLayers, at.set)
		if sheet.Frames > 1 {
			of.sets.add(ofNextFrames, at.set)
		}
		switch {
		case of.Kind == look.Billboard:
			of.sets.add(ofBillboards, at.set)
		case of.Model == nil || !glowing[slot]:
		case of.Texture != nil: // it takes the place of the model's colours, and not of its light
			of.sets.add(ofGlows, whiteSet)
		default:
			of.sets.add(ofGlows, at.set)
		}
		slot++
	})
}

// drawnIn is what a draw call of a batch of solids needs.
func (m *materials) drawnIn(batch int) (f features, sets setMask) {
	first := &m.all[batch-1]
	f, sets = first.features, first.sets
	for i := batch; i < len(m.rules) && (first.Kind == look.Mesh || first.Kind == look.Decal); i++ {
		if m.rules[i].Batch == batch {
			f, sets = f|m.all[i].features, sets|m.all[i].sets
		}
	}
	return f, sets
}

// drawsOneSide reports whether all of a layer's transparent triangles are drawn from one side, which particle.vert can turn
// to the front. A model that shows both comes twice.
func drawsOneSide(m *look.Material) bool {
	switch m.Kind {
	case look.Billboard:
		return !m.Deforms()
	case look.Mesh:
		return m.Sides != look.Outside || m.Model.Closed
	default:
		return m.Kind == look.Tube
	}
}

// summable reports whether speck.glsl can find a model's area and colour by adding up its triangles.
func summable(m *look.Material) bool {
	const mostTriangles = 4096 // one vertex loops over them all
	plain := m.Shader == nil && !m.Erodes && m.Sides == look.Outside
	return plain && m.Texture == nil && len(m.Model.Textures) == 1 && !m.Model.Overlaps && m.Pieces() <= mostTriangles
}

func truth(condition bool) float32 {
	if condition {
		return 1
	}
	return 0
}

func (m *materials) close() {
	m.table.Close()
	m.textures.close()
	m.surfaces.numbers.Close()
	m.models.vertices.Close()
}
