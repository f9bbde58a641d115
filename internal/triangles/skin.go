package triangles

import (
	"cmp"
	"math"

	"mote/internal/asset/texture"
	"mote/internal/look"
	"mote/internal/sim/vm"
	"mote/internal/triangles/atlas"
)

// Skins holds what the triangles of one effect need in every frame: its textures, and its models cut into parts.
type Skins struct {
	Pages  []*atlas.Page
	Layers []Skin // as the look's
	// MaterialPages are those that only a host with shaders needs.
	MaterialPages []*atlas.Page
}

// Skin is what one layer is drawn with. One with no parts draws nothing.
type Skin struct {
	parts   []part
	erosion *erosion // nil if it has none
	// Material is nil if the plain shader draws the layer as well as any could.
	Material *Material
	stages   [look.StageCount]*vm.Program // each is made when it is first run
}

// part is what a record draws with one texture. Only a model can have several.
type part struct {
	finish
	cells []atlas.Cell // by frame
	uncut []atlas.Cell // the same without the layer's cutoff, which a material applies itself

	// These are for a model. The mirrored triangles are the same ones, wound the other way.
	corners             []corner
	triangles, mirrored []triangle
}

// finish is what the triangles of one part have in common.
type finish struct {
	source atlas.Source
	unlit  bool
	glows  bool // it adds a model's own light, over another part
}

// white is the texture of what has none.
var white = &texture.Sheet{
	Width: 1, Height: 1, Frames: 1, Opaque: true, Pix: []uint16{texture.Full, texture.Full, texture.Full, texture.Full},
}

// NewSkins prepares a look, whose sheets must have their pixels.
func NewSkins(l *look.Look) *Skins {
	skins := &Skins{Layers: make([]Skin, len(l.Layers))}
	var sources []atlas.Source
	cutoffs := make([]float32, len(l.Layers))
	for i := range l.Layers {
		if layer := &l.Layers[i]; !layer.Head {
			skins.Layers[i], cutoffs[i] = skinOf(&layer.Material), steadyCutoff(layer)
		}
		for _, p := range skins.Layers[i].parts {
			sources = append(sources, p.source, p.cutAt(cutoffs[i]))
		}
	}
	packed := atlas.Pack(sources)
	skins.Pages = packed.Pages
	extra := extraPages{}
	for i := range skins.Layers {
		skin := &skins.Layers[i]
		for j := range skin.parts {
			p := &skin.parts[j]
			p.cells, p.uncut = packed.Cells[p.cutAt(cutoffs[i])], packed.Cells[p.source]
		}
		if len(skin.parts) > 0 && needsMaterial(&l.Layers[i]) {
			skin.Material = newMaterial(&l.Layers[i].Material, &extra)
		}
	}
	skins.MaterialPages = extra.pages
	return skins
}

// steadyCutoff is a layer's cutoff, or a half if that can change, as plain triangles have it cut into their texture.
func steadyCutoff(l *look.Layer) float32 {
	if !sets(l, look.Cutoff) {
		return 0
	}
	if k := outputOf(l.Settings, int(look.Cutoff)); len(k.Inputs) == 0 {
		return saturate(math.Float32frombits(k.Eval(nil)[0]))
	}
	return 0.5
}

func (p *part) cutAt(cutoff float32) atlas.Source {
	source := p.source
	if !p.glows && !source.Sheet.Opaque {
		source.Cutoff = max(source.Cutoff, cutoff)
	}
	return source
}

func skinOf(m *look.Material) (skin Skin) {
	sheet := cmp.Or(m.Texture, white)
	switch {
	case m.Distorts || m.Kind == look.Lamp:
		return Skin{}
	case m.Kind == look.Mesh:
		skin.parts = partsOf(m)
	default:
		skin.parts = []part{{finish: finish{source: atlas.Source{Sheet: sheet}}}}
	}
	for i := range skin.parts {
		if p := &skin.parts[i]; p.source.Sheet != white && !p.glows {
			p.source = readBy(m, p.source)
		}
	}
	if m.Erodes {
		skin.erosion = erosionOf(sheet)
	}
	return skin
}

// readBy gives a picture the layer's filter, and a page of its own if a material can read beyond its edges.
func readBy(m *look.Material, source atlas.Source) atlas.Source {
	source.Sampler.Nearest = source.Sampler.Nearest || m.Nearest
	switch {
	case source.Sheet.Frames > 1:
	case m.Shader.Writes(look.Shading, look.ShadeUV):
		source.Alone, source.Sampler.WrapU, source.Sampler.WrapV = true, texture.Repeat, texture.Repeat
	case m.Shader != nil && m.Kind.Strand():
		source.Alone, source.Sampler.WrapU, source.Sampler.WrapV = true, texture.Repeat, texture.Clamp
	}
	return source
}

// cell is that of the frame which is nearest to a record's.
func (p *part) cell(r *look.Record) *atlas.Cell {
	if len(p.cells) == 1 {
		return &p.cells[0]
	}
	return &p.cells[int(r.Progress.Frame()+0.5)%len(p.cells)]
}

// erosion fades a whole sprite by as much as the shader would eat away. It holds the share of a sheet's alpha that lies in
// each of equal ranges of alpha.
type erosion [16]float32

func erosionOf(sheet *texture.Sheet) *erosion {
	var sums [len(erosion{})]float64
	total := 1e-9
	for i := 3; i < len(sheet.Pix); i += texture.Channels {
		sums[int(sheet.Pix[i])*len(sums)/(texture.Full+1)] += float64(sheet.Pix[i])
		total += float64(sheet.Pix[i])
	}
	var e erosion
	for i, sum := range sums {
		e[i] = float32(sum / total)
	}
	return &e
}

// left is the share of the sheet that particle.frag keeps.
func (e *erosion) left(threshold, edge float32) (share float32) {
	for i, weight := range e {
		density := (float32(i) + 0.5) / float32(len(e))
		share += weight * saturate((density-threshold)/(edge*density))
	}
	return share
}
