package model

import (
	"math"

	"mote/internal/asset/imagefile"
	"mote/internal/asset/mesh"
	"mote/internal/asset/texture"
)

// ImageDecoder gives a mesh's image. It returns nil, and no error, for one that the model is to be drawn without.
type ImageDecoder func(image *mesh.Texture, alpha imagefile.Alpha) (*texture.Sheet, error)

// modelTextures gathers the sheets of a model, and decodes each image once for each way that it is used.
type modelTextures struct {
	mesh   *mesh.Mesh
	decode ImageDecoder
	err    error // the first

	sheets  []*texture.Sheet // the first is plain white
	decoded map[imageUse]*texture.Sheet
	slots   map[*texture.Sheet]int
	masked  map[maskedImage]baseImage
}

type imageUse struct {
	image *mesh.Texture
	alpha imagefile.Alpha
}

// placedImage is an image, which may be nil, as a material lays it over the UVs.
type placedImage struct {
	image   *mesh.Texture
	sampler texture.Sampler
	tiling  mesh.Tiling
}

type maskedImage struct{ color, mask placedImage }

// baseImage is what multiplies a part's colour and alpha.
type baseImage struct {
	sheet   *texture.Sheet // nil for none
	sampler texture.Sampler
	tiling  mesh.Tiling
	soft    bool // a mask makes much of it translucent
}

func newModelTextures(m *mesh.Mesh, decode ImageDecoder) *modelTextures {
	return &modelTextures{
		mesh: m, decode: decode, sheets: []*texture.Sheet{texture.BuiltIn("square")},
		decoded: map[imageUse]*texture.Sheet{}, slots: map[*texture.Sheet]int{nil: 0}, masked: map[maskedImage]baseImage{},
	}
}

func (t *modelTextures) sheet(image *mesh.Texture, alpha imagefile.Alpha) *texture.Sheet {
	use := imageUse{image, alpha}
	if _, known := t.decoded[use]; !known && image != nil && t.err == nil {
		t.decoded[use], t.err = t.decode(image, alpha)
	}
	return t.decoded[use]
}

func (t *modelTextures) slot(sheet *texture.Sheet) int {
	if _, known := t.slots[sheet]; !known {
		t.slots[sheet] = len(t.sheets)
		t.sheets = append(t.sheets, sheet)
	}
	return t.slots[sheet]
}

func imagesOf(part *mesh.Part) maskedImage {
	return maskedImage{
		color: placedImage{part.Texture, part.Sampler, part.Tiling},
		mask:  placedImage{part.Mask, part.MaskSampler, part.MaskTiling},
	}
}

func (t *modelTextures) base(part *mesh.Part) baseImage {
	if part.Mask == nil {
		alpha := imagefile.Straight
		if part.Alpha == mesh.Opaque {
			alpha = imagefile.Ignored
		}
		return baseImage{sheet: t.sheet(part.Texture, alpha), sampler: part.Sampler, tiling: part.Tiling}
	}
	images := imagesOf(part)
	base, known := t.masked[images]
	if !known {
		base = t.combine(images)
		t.masked[images] = base
	}
	return base
}

// combine makes one sheet of a colour and a mask, so that the shaders need not read two.
func (t *modelTextures) combine(images maskedImage) baseImage {
	base := baseImage{sampler: images.color.sampler, tiling: images.color.tiling}
	base.sheet = t.sheet(images.color.image, imagefile.Straight)
	// Exporters name the colour's own picture as the mask to say that its alpha counts.
	if images.mask.image == images.color.image {
		base.soft = base.sheet != nil && !base.sheet.IsCutOut()
		return base
	}
	mask := t.sheet(images.mask.image, imagefile.Mask)
	if mask == nil {
		return base
	}
	base.soft = !mask.IsCutOut()
	switch {
	case base.sheet == nil:
		base.sheet, base.sampler, base.tiling = mask, images.mask.sampler, images.mask.tiling
	case images.mask.tiling == base.tiling && images.mask.sampler == base.sampler:
		once := [2]float32{1, 1}
		base.sheet, t.err = texture.Masked(texture.Tiled{Sheet: base.sheet, Scale: once}, texture.Tiled{Sheet: mask, Scale: once})
	default: // they repeat differently, so the sheet spans all the UVs that show them
		low, size := t.uvBounds(images)
		base.sheet, t.err = texture.Masked(images.color.within(base.sheet, low, size), images.mask.within(mask, low, size))
		base.sampler = texture.Sampler{WrapU: texture.Clamp, WrapV: texture.Clamp}
		for axis := range size {
			base.tiling.Growth[axis], base.tiling.Offset[axis] = 1/size[axis]-1, -low[axis]/size[axis]
		}
	}
	return base
}

// within lays the image over a square that stands for a rectangle of UVs.
func (p *placedImage) within(sheet *texture.Sheet, low, size [2]float32) texture.Tiled {
	return texture.Tiled{
		Sheet: sheet, Offset: p.tiling.Apply(low), Clamped: p.sampler.WrapU == texture.Clamp,
		Scale: [2]float32{size[0] * (1 + p.tiling.Growth[0]), size[1] * (1 + p.tiling.Growth[1])},
	}
}

// uvBounds returns a rectangle, with some area, round the UVs of all parts that have these images.
func (t *modelTextures) uvBounds(images maskedImage) (low, size [2]float32) {
	const thinnest, farthest = 1e-3, 1e6
	low = [2]float32{math.MaxFloat32, math.MaxFloat32}
	high := [2]float32{-math.MaxFloat32, -math.MaxFloat32}
	for _, part := range t.mesh.Parts {
		if imagesOf(&part) != images {
			continue
		}
		for _, corners := range t.mesh.Triangles[part.First:][:part.Count] {
			for _, corner := range corners {
				for axis, x := range uvOf(t.mesh.UVs, corner) {
					x = min(max(x, -farthest), farthest)
					low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
				}
			}
		}
	}
	return low, [2]float32{max(high[0]-low[0], thinnest), max(high[1]-low[1], thinnest)}
}

func uvOf(uvs [][2]float32, vertex uint32) [2]float32 {
	if uvs == nil {
		return [2]float32{}
	}
	return uvs[vertex]
}
