package triangles

import (
	"mote/internal/asset/texture"
	"mote/internal/look"
	"mote/internal/triangles/atlas"
)

// Skins holds what the triangles of one effect need in every frame: its textures, and its models cut into parts.
type Skins struct {
	Pages  []*atlas.Page
	Layers []Skin // as the look's
}

// Skin is what one layer is drawn with. One with no parts draws nothing.
type Skin struct {
	parts   []part
	erosion *erosion // nil if it has none
}

// part is what a record draws with one texture. Only a model can have several.
type part struct {
	finish
	cells []atlas.Cell // by frame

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
	for i := range l.Layers {
		if layer := &l.Layers[i]; !layer.Head {
			skins.Layers[i] = skinOf(&layer.Material)
		}
		for _, p := range skins.Layers[i].parts {
			sources = append(sources, p.source)
		}
	}
	packed := atlas.Pack(sources)
	skins.Pages = packed.Pages
	for _, skin := range skins.Layers {
		for i := range skin.parts {
			skin.parts[i].cells = packed.Cells[skin.parts[i].source]
		}
	}
	return skins
}

func skinOf(m *look.Material) Skin {
	switch {
	case m.Distorts:
		return Skin{}
	case m.Kind == look.Mesh:
		return Skin{parts: partsOf(m)}
	case m.Texture == nil:
		return Skin{parts: []part{{finish: finish{source: atlas.Source{Sheet: white}}}}}
	}
	skin := Skin{parts: []part{{finish: finish{source: atlas.Source{Sheet: m.Texture}}}}}
	if m.Erodes {
		skin.erosion = erosionOf(m.Texture)
	}
	return skin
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
