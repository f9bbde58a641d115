package render

import (
	"errors"
	"fmt"
	"slices"

	"mote/internal/asset/texture"
	"mote/internal/gl"
	"mote/internal/glutil"
	"mote/internal/sysmem"
)

const (
	// poolSet stands for the texturePool, which takes the sheets that are left over.
	poolSet = textureSets + iota
	// whiteSet stands for the sheets that are plain white, which are never read.
	whiteSet
	setCount
)

// setMask has a bit for each set of textures that a draw call samples, for each reading. A shader has to hold the code for all
// the sets that a reading may meet, and some drivers run it all.
type setMask uint64

// reading is a place where particle.frag samples a texture.
type reading int

const (
	ofLayers     reading = iota // a record's own texture
	ofNextFrames                // the second of two frames that are blended
	ofBillboards                // again, for the slope of a lit cloud
	ofGlows                     // a model's own light
	ofMaps
	ofMaterials
)

var readingNames = [...]string{"LAYER_SETS", "NEXT_FRAME_SETS", "BILLBOARD_SETS", "GLOW_SETS", "MAP_SETS", "MATERIAL_SETS"}

func (m *setMask) add(r reading, set int) { *m |= 1 << (int(r)*setCount + set) }

// of has a bit for each set that one reading may meet.
func (m setMask) of(r reading) int { return int(m>>(int(r)*setCount)) & (1<<setCount - 1) }

// sheetUse is a sheet, and the alpha below which a model cuts it away, or 0.
// The mipmaps of a cut sheet hold the share of its texels that are kept, so it covers as much at any size.
type sheetUse struct {
	*texture.Sheet
	cutoff  float32
	repeats bool // it is filtered across its edges
}

// textures holds a scene's sheets in arrays, one for each size, with a layer for each frame. Frames
// therefore never bleed into each other, at any mipmap level.
type textures struct {
	sheets []sheetUse
	places []texturePlace // by sheet
	sets   []textureSet
	pool   texturePool
}

type texturePlace struct{ set, firstLayer int }

type textureSet struct {
	name                  uint32
	width, height, layers int
	repeats               bool
}

// set binds the sheets. It uploads them first if they have changed.
func (t *textures) set(sheets []sheetUse) error {
	if !slices.Equal(t.sheets, sheets) {
		t.close()
		if err := t.upload(sheets); err != nil {
			return fmt.Errorf("loading %s: %w", describe(sheets), err)
		}
		t.sheets = slices.Clone(sheets)
	}
	for i, set := range t.sets {
		bindTexture(texturesUnit+i, gl.TEXTURE_2D_ARRAY, set.name)
	}
	t.pool.bind()
	return nil
}

func describe(uses []sheetUse) string {
	sheets := make([]*texture.Sheet, len(uses))
	for i, use := range uses {
		sheets[i] = use.Sheet
	}
	return texture.Describe(sheets)
}

func (t *textures) upload(sheets []sheetUse) error {
	for _, sheet := range sheets {
		at := t.place(sheet)
		t.places = append(t.places, at)
		// The mipmaps of these are made from copies.
		if sheet.cutoff > 0 || at.set == poolSet {
			if err := sysmem.Check(3 * int64(len(sheet.Pix))); err != nil {
				return err
			}
		}
	}
	for i := range t.sets {
		if err := t.uploadSet(i, sheets); err != nil {
			return err
		}
	}
	return errors.Join(t.pool.upload(), glutil.TakeError())
}

// place finds a sheet room in an array of its size, or else in the pool.
func (t *textures) place(sheet sheetUse) texturePlace {
	if !slices.ContainsFunc(sheet.Pix, func(channel uint16) bool { return channel != texture.Full }) {
		return texturePlace{set: whiteSet}
	}
	mostLayers := limit(gl.MAX_ARRAY_TEXTURE_LAYERS)
	set := slices.IndexFunc(t.sets, func(set textureSet) bool {
		return set.width == sheet.Width && set.height == sheet.Height && set.repeats == sheet.repeats &&
			set.layers+sheet.Frames <= mostLayers
	})
	if set < 0 {
		fits := sheet.Frames <= mostLayers && max(sheet.Width, sheet.Height) <= limit(gl.MAX_TEXTURE_SIZE)
		if len(t.sets) == textureSets || !fits {
			return texturePlace{poolSet, t.pool.add(sheet)}
		}
		set = len(t.sets)
		t.sets = append(t.sets, textureSet{width: sheet.Width, height: sheet.Height, repeats: sheet.repeats})
	}
	at := texturePlace{set, t.sets[set].layers}
	t.sets[set].layers += sheet.Frames
	return at
}

func (t *textures) uploadSet(index int, sheets []sheetUse) error {
	set := &t.sets[index]
	set.name = generate(gl.GenTextures)
	bindTexture(texturesUnit, gl.TEXTURE_2D_ARRAY, set.name)
	width, height := int32(set.width), int32(set.height)
	gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, sheetFormat, width, height, int32(set.layers), 0, gl.RGBA, sheetKind, nil)
	if err := glutil.TakeError(); err != nil {
		return err
	}
	write := func(sheet int, pixels []uint16) {
		first, frames := int32(t.places[sheet].firstLayer), int32(sheets[sheet].Frames)
		gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, 0, first, width, height, frames, gl.RGBA, sheetKind, sheetTexels(pixels))
	}
	for i, sheet := range sheets {
		if t.places[i].set == index {
			write(i, sheet.kept())
		}
	}
	gl.GenerateMipmap(gl.TEXTURE_2D_ARRAY)
	// Seen from close by, the sheet's own alpha gives a smoother outline than whole texels do.
	for i, sheet := range sheets {
		if t.places[i].set == index && sheet.cutoff > 0 {
			write(i, sheet.Pix)
		}
	}
	setSampling(gl.TEXTURE_2D_ARRAY, gl.LINEAR_MIPMAP_LINEAR)
	if set.repeats {
		gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_WRAP_S, gl.REPEAT)
		gl.TexParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_WRAP_T, gl.REPEAT)
	}
	return nil
}

// kept returns the pixels that mipmaps are made from: after a cut, each is solid or clear.
func (s sheetUse) kept() []uint16 {
	if s.cutoff == 0 {
		return s.Pix
	}
	const full = 0xffff
	pixels := make([]uint16, len(s.Pix))
	for at := 0; at < len(pixels); at += texelChannels {
		if alpha := uint32(s.Pix[at+3]); float32(alpha) >= s.cutoff*full {
			for i := at; i < at+texelChannels; i++ {
				pixels[i] = uint16(min(uint32(s.Pix[i])*full/alpha, full))
			}
		}
	}
	return pixels
}

func (t *textures) close() {
	for _, set := range t.sets {
		release(gl.DeleteTextures, set.name)
	}
	t.pool.buffer.Close()
	*t = textures{}
}

// backplate is the texture of the picture behind the effect.
type backplate struct {
	sheet *texture.Sheet
	name  uint32
}

func (b *backplate) bind(sheet *texture.Sheet) error {
	if b.name == 0 {
		b.name = generate(gl.GenTextures)
	}
	bindTexture(backplateUnit, gl.TEXTURE_2D, b.name)
	if b.sheet == sheet {
		return nil
	}
	// No picture that the driver can draw is larger than this.
	longest := limit(gl.MAX_TEXTURE_SIZE)
	fitted := sheet.Resized(min(sheet.Width, longest), min(sheet.Height, longest))
	width, height := int32(fitted.Width), int32(fitted.Height)
	gl.TexImage2D(gl.TEXTURE_2D, 0, sheetFormat, width, height, 0, gl.RGBA, sheetKind, sheetTexels(fitted.Pix))
	gl.GenerateMipmap(gl.TEXTURE_2D)
	setSampling(gl.TEXTURE_2D, gl.LINEAR_MIPMAP_LINEAR)
	if err := glutil.TakeError(); err != nil {
		return fmt.Errorf("loading the backplate %s: %w", sheet.Name, err)
	}
	b.sheet = sheet
	return nil
}

func (b *backplate) close() { release(gl.DeleteTextures, b.name) }
