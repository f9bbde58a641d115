package triangles

import (
	"math"
	"slices"

	"mote/internal/asset/texture"
	"mote/internal/look"
	"mote/internal/shaders"
	"mote/internal/triangles/atlas"
)

// Material is what a host with shaders draws a layer with. It never changes.
type Material struct {
	ID       uint64 // its owner's to set
	Node     string
	Textures []*atlas.Page
	Numbers  []uint32 // in whole rows of shaders.HostRow texels
	Code     shaders.HostMaterial
}

// needsMaterial reports whether a layer has anything that differs from one pixel to the next, besides its texture.
func needsMaterial(l *look.Layer) bool {
	m := &l.Material
	set := func(s look.Setting) bool { return sets(l, s) }
	return m.Kind != look.Metaball && (m.Shader.Has(look.Shading) || m.Erodes || m.Kind == look.Decal || m.Maps != look.Maps{} ||
		blendsFrames(l) || slices.ContainsFunc([]look.Setting{look.Softness, look.Cutoff, look.Lighting, look.Gloss}, set))
}

// extraPages holds the textures that only materials read, each once.
type extraPages struct {
	pages []*atlas.Page
	cells map[atlas.Source][]atlas.Cell
}

// cellsOf lays out a sheet by itself. One that is Alone has only its first frame.
func (e *extraPages) cellsOf(source atlas.Source) []atlas.Cell {
	if e.cells == nil {
		e.cells = map[atlas.Source][]atlas.Cell{}
	}
	if e.cells[source] == nil {
		packing := source
		if sheet := *source.Sheet; source.Alone {
			sheet.Frames, packing.Sheet = 1, &sheet
		}
		packed := atlas.Pack([]atlas.Source{packing})
		e.pages, e.cells[source] = append(e.pages, packed.Pages...), packed.Cells[packing]
	}
	return e.cells[source]
}

func newMaterial(m *look.Material, extra *extraPages) *Material {
	made := &Material{Node: m.Node, Code: shaders.HostMaterial{Kind: m.Kind, Facing: m.Facing, Nearest: m.Nearest}}
	// add appends whole texels, and returns the first.
	add := func(words ...float32) int {
		first := len(made.Numbers) / 4
		made.Numbers = appendFloats(made.Numbers, words...)
		made.Numbers = append(made.Numbers, make([]uint32, -len(made.Numbers)&3)...)
		return first
	}
	made.Numbers = slices.Clone(m.Shared)
	add()
	if m.Shader.Has(look.Shading) {
		// The other stages are run before the host sees a vertex.
		shader := &look.Shader{Carried: m.Shader.Carried, Shared: m.Shader.Shared}
		shader.Stages[look.Shading], made.Code.Shader = m.Shader.Stages[look.Shading], shader
	}
	for _, table := range made.Code.Shader.Tables() {
		made.Code.Tables = append(made.Code.Tables, add(table.Words...))
	}
	for _, s := range made.Code.Shader.Samplings() {
		sampler := texture.Sampler{WrapU: s.Wrap, WrapV: s.Wrap, Nearest: s.Nearest}
		made.Textures = append(made.Textures, extra.cellsOf(atlas.Source{Sheet: s.Sheet, Alone: true, Sampler: sampler})[0].Page)
	}
	for which, sheet := range m.Maps {
		if sheet == nil {
			continue
		}
		cells := extra.cellsOf(atlas.Source{Sheet: sheet, Sampler: texture.Sampler{Nearest: m.Nearest}})
		if slices.ContainsFunc(cells, func(c atlas.Cell) bool { return c.Page != cells[0].Page }) {
			continue // it is too large for one texture
		}
		made.Code.Maps[which] = shaders.HostMap{Texture: len(made.Textures), FirstCell: len(made.Numbers) / 4, Frames: len(cells)}
		made.Textures = append(made.Textures, cells[0].Page)
		for _, c := range cells {
			add(c.Corner[0], c.Corner[1], c.Size[0], c.Size[1])
		}
	}
	made.Code.Textures = len(made.Textures)
	made.Numbers = inWholeRows(made.Numbers)
	return made
}

func appendFloats(words []uint32, floats ...float32) []uint32 {
	for _, x := range floats {
		words = append(words, math.Float32bits(x))
	}
	return words
}

// inWholeRows pads words to one row at least.
func inWholeRows(words []uint32) []uint32 {
	const row = 4 * shaders.HostRow
	used, whole := len(words), max((len(words)+row-1)/row, 1)*row
	words = slices.Grow(words, whole-used)[:whole]
	clear(words[used:])
	return words
}
