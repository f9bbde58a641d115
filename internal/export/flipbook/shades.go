package flipbook

import (
	"slices"

	"mote/internal/asset/texture"
	"mote/internal/look"
)

// shades makes materials that keep their shape and coverage, and have no colour of their own. Each term of a pose has
// its shade: the first is white, and the others go from black to white along one edge of the box.
type shades struct {
	textures map[shaded[texture.Sheet]]*texture.Sheet
	models   map[shaded[look.Model]]*look.Model
}

type shaded[T any] struct {
	original *T
	term     int
}

func newShades() shades {
	return shades{map[shaded[texture.Sheet]]*texture.Sheet{}, map[shaded[look.Model]]*look.Model{}}
}

func (s shades) apply(material *look.Material, term int) {
	material.Settings[look.Lighting], material.Settings[look.Gloss] = 0, 0
	if material.Model != nil {
		material.Model = s.model(material.Model, term)
	}
	switch {
	case material.Texture == nil:
	case material.Kind == look.Billboard && term < axes:
		material.Texture = s.texture(material.Texture, term)
	default:
		material.Texture = s.texture(material.Texture, 0)
	}
}

func (s shades) model(model *look.Model, term int) *look.Model {
	key := shaded[look.Model]{model, term}
	if s.models[key] != nil {
		return s.models[key]
	}
	plain := *model
	plain.Vertices, plain.Textures = slices.Clone(model.Vertices), slices.Clone(model.Textures)
	for i := range plain.Vertices {
		v := &plain.Vertices[i]
		grey := v.Color[3]
		if axis := term - 1; axis >= 0 && model.High[axis] > model.Low[axis] {
			grey *= (v.Position[axis] - model.Low[axis]) / (model.High[axis] - model.Low[axis])
		}
		v.Color, v.Glow = [4]float32{grey, grey, grey, v.Color[3]}, [3]float32{}
	}
	for i, sheet := range plain.Textures {
		plain.Textures[i] = s.texture(sheet, 0)
	}
	s.models[key] = &plain
	return &plain
}

func (s shades) texture(sheet *texture.Sheet, term int) *texture.Sheet {
	key := shaded[texture.Sheet]{sheet, term}
	if s.textures[key] != nil {
		return s.textures[key]
	}
	// A slope needs some texels, which a plain square lacks.
	const leastSide = 64
	plain := *sheet
	plain.Width, plain.Height = sheet.Width*max(leastSide/sheet.Width, 1), sheet.Height*max(leastSide/sheet.Height, 1)
	plain.Pix = make([]uint16, 0, 4*plain.Width*plain.Height*plain.Frames)
	for row := range plain.Frames * plain.Height {
		from := sheet.Pix[4*sheet.Width*(row*sheet.Height/plain.Height):]
		for x := range plain.Width {
			texel := from[4*(x*sheet.Width/plain.Width):][:4]
			right, down := (float32(x)+0.5)/float32(plain.Width), (float32(row%plain.Height)+0.5)/float32(plain.Height)
			grey := uint16(float32(slices.Max(texel)) * [...]float32{1, right, 1 - down}[term])
			plain.Pix = append(plain.Pix, grey, grey, grey, texel[3])
		}
	}
	s.textures[key] = &plain
	return &plain
}
