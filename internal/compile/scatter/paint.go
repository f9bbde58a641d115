package scatter

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math"

	"mote/internal/asset"
	"mote/internal/asset/mesh"
	"mote/internal/asset/texture"
	"mote/internal/kernel"
)

// Detail is something that a mesh has at each point.
type Detail uint8

// The details.
const (
	UV Detail = iota
	VertexColor
	TextureColor // its material's base colour, times its texture
)

// Paint holds one detail of a whole mesh.
type Paint struct {
	Warnings []string // of the textures that could not be read

	detail Detail
	rows   kernel.Table // for each triangle, three words at each corner, and for TextureColor a material's
	texels kernel.Table // of all textures, after a white one
}

// The words of a material, which follow a triangle's corners.
const (
	firstTexelWord = iota
	widthWord
	heightWord
	wrapUWord
	wrapVWord
	nearestWord
	colorWord
	materialWords = colorWord + 3
	cornerWords   = 9
)

type paintKey struct {
	mesh   *asset.Mesh
	detail Detail
}

var paints memo[paintKey, *Paint]

// PaintOf returns one of a mesh's details. A mesh that lacks it is white, with a UV of 0, 0.
func PaintOf(m *asset.Mesh, detail Detail) (*Paint, error) {
	return paints.get(paintKey{m, detail}, func() (*Paint, error) {
		if err := roomFor(m, 4*(cornerWords+materialWords)); err != nil {
			return nil, err
		}
		paint := &Paint{detail: detail, texels: kernel.Table{Words: []float32{word(1<<(3*channelBits) - 1)}}}
		placed := map[*mesh.Texture][3]float32{nil: {word(0), 1, 1}}
		for _, part := range m.Mesh.Parts {
			var material []float32
			if detail == TextureColor {
				var err error
				material, err = paint.materialOf(m, &part, placed)
				if err != nil {
					return nil, err
				}
			}
			for _, corners := range m.Mesh.Triangles[part.First:][:part.Count] {
				for _, corner := range corners {
					at := cornerOf(m, &part, corner, detail)
					paint.rows.Words = append(paint.rows.Words, at[:]...)
				}
				paint.rows.Words = append(paint.rows.Words, material...)
			}
		}
		return paint, nil
	})
}

func cornerOf(m *asset.Mesh, part *mesh.Part, vertex uint32, detail Detail) [3]float32 {
	uv := uvOf(m, vertex)
	switch {
	case detail == TextureColor:
		uv = part.Tiling.Apply(uv)
	case detail == VertexColor && m.Mesh.Colors == nil:
		return [3]float32{1, 1, 1}
	case detail == VertexColor:
		return [3]float32(m.Mesh.Colors[vertex][:3])
	}
	return [3]float32{uv[0], uv[1]}
}

// materialOf adds a part's texture to the texels, unless placed has its first texel, its width and its height.
func (paint *Paint) materialOf(m *asset.Mesh, part *mesh.Part, placed map[*mesh.Texture][3]float32) ([]float32, error) {
	if _, known := placed[part.Texture]; !known {
		sheet, err := m.DecodeTexture(part.Texture)
		switch {
		case errors.Is(err, texture.ErrNoRoom):
			return nil, err
		case err != nil:
			paint.Warnings = append(paint.Warnings, err.Error()+"; that part emits without it")
			placed[part.Texture] = placed[nil]
		default:
			placed[part.Texture] = [3]float32{word(len(paint.texels.Words)), float32(sheet.Width), float32(sheet.Height)}
			paint.addTexels(sheet)
		}
	}
	at, how, nearest := placed[part.Texture], part.Sampler, float32(0)
	if how.Nearest {
		nearest = 1
	}
	return append([]float32{at[0], at[1], at[2], float32(how.WrapU), float32(how.WrapV), nearest}, part.Color[:3]...), nil
}

// A texel takes one word. Each channel is kept as its square root, which suits the eye.
const channelBits, channelFull = 10, 1<<10 - 1

func (paint *Paint) addTexels(sheet *texture.Sheet) {
	for i := 0; i < len(sheet.Pix); i += texture.Channels {
		packed := 0
		for channel, x := range sheet.Pix[i:][:3] {
			packed |= int(math.Round(math.Sqrt(float64(x)/texture.Full)*channelFull)) << (channel * channelBits)
		}
		paint.texels.Words = append(paint.texels.Words, word(packed))
	}
}

// Digest identifies the content.
func (paint *Paint) Digest() [sha256.Size]byte {
	return sha256.Sum256(fmt.Appendf(nil, "%x %x", paint.rows.Digest(), paint.texels.Digest()))
}

// At reads the detail on a triangle, given the weights of its corners.
func (paint *Paint) At(triangle kernel.Int, weights kernel.Vec3) kernel.Vec3 {
	width := cornerWords
	if paint.detail == TextureColor {
		width += materialWords
	}
	row := gather(&paint.rows, triangle.MulConst(uint32(width)), width)
	first := kernel.Vec3(row)
	at := first.Add(kernel.Vec3(row[3:]).Sub(first).Scale(weights[1])).Add(kernel.Vec3(row[6:]).Sub(first).Scale(weights[2]))
	switch paint.detail {
	case UV:
		at[2] = at[0].Builder().Const(0)
	case TextureColor:
		return paint.sample(at, row[cornerWords:])
	}
	return at
}

// sample reads a material's texture as it is drawn. Sizes and wraps are data here, since they differ from part to part.
func (paint *Paint) sample(uv kernel.Vec3, material []kernel.Float) kernel.Vec3 {
	b, nearest := uv[0].Builder(), material[nearestWord].Above(0)
	texel := func(x, y kernel.Float) (color kernel.Vec3) {
		index := y.ToInt().Mul(material[widthWord].ToInt()).Add(x.ToInt()).Add(material[firstTexelWord].Bits())
		packed := b.Gather(&paint.texels, index).Bits()
		for channel := range color {
			root := packed.ShiftRight(uint32(channel * channelBits)).And(b.Int(channelFull))
			color[channel] = root.ToFloat().Div(b.Const(channelFull)).Square()
		}
		return color
	}
	left, right, across := wrappedAround(uv[0], material[widthWord], material[wrapUWord], nearest)
	top, bottom, down := wrappedAround(uv[1], material[heightWord], material[wrapVWord], nearest)
	blended := texel(left, top).Lerp(texel(right, top), across).Lerp(texel(left, bottom).Lerp(texel(right, bottom), across), down)
	return blended.Mul(kernel.Vec3(material[colorWord:]))
}

// wrappedAround is texelsAround for a size and a wrap that are not known while compiling.
func wrappedAround(x, size, wrap kernel.Float, nearest kernel.Mask) (first, second, share kernel.Float) {
	repeats, mirrors := wrap.AddConst(-float64(texture.Repeat)).IsZero(), wrap.AddConst(-float64(texture.Mirror)).IsZero()
	mirrored := x.MulConst(0.5).Fract().MulConst(2).AddConst(-1).Abs().OneMinus()
	x = repeats.Select(x.Fract(), mirrors.Select(mirrored, x)).Saturate().Mul(size)
	last := size.AddConst(-1)
	x = nearest.Select(x.Floor().Min(last), x.AddConst(-0.5))
	first, second = x.Floor(), x.Floor().AddConst(1)
	return first.Below(0).Select(repeats.Keep(last), first), second.Less(size).Select(second, repeats.Not().Keep(last)), x.Sub(first)
}
