package render

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/glutil"
	"mote/internal/texture"
)

// textureSets is how many sizes of texture one draw call can sample. Any others are resized.
const textureSets = 8

// textures holds a scene's sheets in arrays, one for each size, with a layer for each frame. Frames
// therefore never bleed into each other, at any mipmap level.
type textures struct {
	sheets []*texture.Sheet
	places []texturePlace // by sheet
	sets   []textureSet
}

type texturePlace struct{ set, firstLayer int }

type textureSet struct {
	name                  uint32
	width, height, layers int
}

// set uploads the sheets, unless they are those that it has, and binds them.
func (t *textures) set(sheets []*texture.Sheet) error {
	if !slices.Equal(t.sheets, sheets) {
		t.close()
		if err := t.upload(sheets); err != nil {
			return fmt.Errorf("loading %s: %w", texture.Describe(sheets), err)
		}
		t.sheets = slices.Clone(sheets)
	}
	for i, set := range t.sets {
		bindTexture(texturesUnit+i, gl.TEXTURE_2D_ARRAY, set.name)
	}
	return nil
}

func (t *textures) upload(sheets []*texture.Sheet) error {
	mostLayers := limit(gl.MAX_ARRAY_TEXTURE_LAYERS)
	for _, sheet := range sheets {
		set := t.setFor(sheet, mostLayers)
		if set < 0 {
			return fmt.Errorf("one has %d frames, which is more than this graphics driver has room for", sheet.Frames)
		}
		t.places = append(t.places, texturePlace{set, t.sets[set].layers})
		t.sets[set].layers += sheet.Frames
	}
	for i := range t.sets {
		set := &t.sets[i]
		set.name = generate(gl.GenTextures)
		bindTexture(texturesUnit, gl.TEXTURE_2D_ARRAY, set.name)
		// 8 bits of linear light would show rings in a bright sprite's halo.
		gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, gl.RGBA16, int32(set.width), int32(set.height), int32(set.layers), 0, gl.RGBA, gl.UNSIGNED_SHORT, nil)
		if err := glutil.TakeError(); err != nil {
			return err
		}
		for j, sheet := range sheets {
			if at := t.places[j]; at.set == i {
				gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, 0, int32(at.firstLayer), int32(set.width), int32(set.height), int32(sheet.Frames),
					gl.RGBA, gl.UNSIGNED_SHORT, gl.Ptr(sized(sheet, set.width, set.height).Pix))
			}
		}
		gl.GenerateMipmap(gl.TEXTURE_2D_ARRAY)
		setSampling(gl.TEXTURE_2D_ARRAY, gl.LINEAR_MIPMAP_LINEAR)
	}
	return glutil.TakeError()
}

// setFor returns the set of a sheet's size, or once there can be no more, the nearest; or -1 if none has room.
func (t *textures) setFor(sheet *texture.Sheet, mostLayers int) int {
	width, height := allowedSize(sheet)
	best, least := -1, math.Inf(1)
	for i, set := range t.sets {
		misfit := math.Abs(math.Log(float64(set.width)/float64(width))) + math.Abs(math.Log(float64(set.height)/float64(height)))
		if misfit < least && set.layers+sheet.Frames <= mostLayers {
			best, least = i, misfit
		}
	}
	if least > 0 && len(t.sets) < textureSets && sheet.Frames <= mostLayers {
		t.sets = append(t.sets, textureSet{width: width, height: height})
		return len(t.sets) - 1
	}
	return best
}

func allowedSize(sheet *texture.Sheet) (width, height int) {
	longest := limit(gl.MAX_TEXTURE_SIZE)
	return min(sheet.Width, longest), min(sheet.Height, longest)
}

func sized(sheet *texture.Sheet, width, height int) *texture.Sheet {
	if sheet.Width == width && sheet.Height == height {
		return sheet
	}
	return sheet.Resized(width, height)
}

func (t *textures) close() {
	for _, set := range t.sets {
		release(gl.DeleteTextures, set.name)
	}
	*t = textures{}
}

// plate is the backplate's texture.
type plate struct {
	sheet *texture.Sheet
	name  uint32
}

func (p *plate) bind(sheet *texture.Sheet) error {
	if p.name == 0 {
		p.name = generate(gl.GenTextures)
	}
	if bindTexture(backplateUnit, gl.TEXTURE_2D, p.name); p.sheet == sheet {
		return nil
	}
	width, height := allowedSize(sheet)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA16, int32(width), int32(height), 0, gl.RGBA, gl.UNSIGNED_SHORT, gl.Ptr(sized(sheet, width, height).Pix))
	gl.GenerateMipmap(gl.TEXTURE_2D)
	setSampling(gl.TEXTURE_2D, gl.LINEAR_MIPMAP_LINEAR)
	if err := glutil.TakeError(); err != nil {
		return fmt.Errorf("loading the backplate %s: %w", sheet.Name, err)
	}
	p.sheet = sheet
	return nil
}

func (p *plate) close() { release(gl.DeleteTextures, p.name) }
