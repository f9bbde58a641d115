package play

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"mote/internal/asset/texture"
	"mote/internal/triangles"
	"mote/internal/triangles/atlas"
)

// ErrNoTexture is the error for a texture whose effect has been unloaded or reloaded, or that was never of that world.
var ErrNoTexture = errors.New("the texture is not of an effect that is loaded in this world")

// Wrap is what lies beyond a texture's edge.
type Wrap int

// The wraps.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Texture describes one that batches are drawn with. An effect's pictures are packed together, so most effects have just one.
// It never changes, and lasts until its effect is unloaded or reloaded.
type Texture struct {
	ID            ID
	Width, Height int
	WrapU, WrapV  Wrap
	// Nearest says that enlarged pixels are to stay sharp.
	Nearest bool
}

// PixelFormat is a form of red, green, blue and alpha. All are premultiplied.
type PixelFormat int

// The formats.
const (
	// SRGB8 has a byte for each channel. It is for a texture that the graphics card decodes, such as GL_SRGB8_ALPHA8.
	SRGB8 PixelFormat = iota
	// Gamma8 has a byte for each channel, as an image.RGBA does. It goes with [DrawOptions.GammaBlending].
	Gamma8
	// Linear16 has two bytes for each channel, in the processor's order. It holds just what the editor draws.
	Linear16
)

// skins lays out an effect's textures and names them, on first use. A host that draws no triangles never pays for that.
func (l *loaded) skins() *triangles.Skins {
	if l.laidOut != nil {
		return l.laidOut
	}
	skins := triangles.NewSkins(&l.pool.Program.Look)
	l.laidOut = skins
	for _, page := range slices.Concat(skins.Pages, skins.MaterialPages) {
		page.ID = uint64(NewID())
	}
	for _, skin := range skins.Layers {
		if skin.Material != nil {
			skin.Material.ID = uint64(NewID())
		}
	}
	return skins
}

// Textures lists all that the effect's batches can name, so that a game can upload them when it loads the effect.
// Each [Material] lists any further ones that it reads.
func (e Effect) Textures() ([]Texture, error) {
	l, err := e.find()
	if err != nil {
		return nil, err
	}
	var textures []Texture
	for _, page := range l.skins().Pages {
		textures = append(textures, textureOf(page))
	}
	return textures, nil
}

// Texture describes the one that has an ID.
func (w *World) Texture(id ID) (Texture, error) {
	page, err := w.page(id)
	if err != nil {
		return Texture{}, err
	}
	return textureOf(page), nil
}

func textureOf(p *atlas.Page) Texture {
	return Texture{ID(p.ID), p.Width, p.Height, Wrap(p.Sampler.WrapU), Wrap(p.Sampler.WrapV), p.Sampler.Nearest}
}

func (w *World) page(id ID) (*atlas.Page, error) {
	for _, e := range w.effects {
		for _, pages := range [][]*atlas.Page{e.skins().Pages, e.skins().MaterialPages} {
			if i := slices.IndexFunc(pages, func(p *atlas.Page) bool { return ID(p.ID) == id }); i >= 0 {
				return pages[i], nil
			}
		}
	}
	return nil, ErrNoTexture
}

// Pixels appends a texture's, in rows from the top with no gaps. They are made on each call, so upload them once.
func (w *World) Pixels(pixels []byte, id ID, format PixelFormat) ([]byte, error) {
	page, err := w.page(id)
	if err != nil {
		return pixels, err
	}
	if format < SRGB8 || format > Linear16 {
		return pixels, fmt.Errorf("there is no pixel format numbered %d", format)
	}
	pixelSize := texture.Channels
	if format == Linear16 {
		pixelSize *= 2
	}
	first, size := len(pixels), page.Width*page.Height*pixelSize
	pixels = slices.Grow(pixels, size)[:first+size]
	clear(pixels[first:])
	page.EachTexel(func(index int, color [4]uint16) { format.write(pixels[first+index*pixelSize:], color) })
	return pixels, nil
}

func (f PixelFormat) write(into []byte, color [4]uint16) {
	if f == Linear16 {
		for i, channel := range color {
			binary.NativeEndian.PutUint16(into[2*i:], channel)
		}
		return
	}
	var c [4]float32
	for i, channel := range color {
		c[i] = float32(channel) / texture.Full
	}
	if f == Gamma8 {
		c = triangles.ForGammaBlending(c)
	} else {
		c = [4]float32{triangles.ToSRGB(c[0]), triangles.ToSRGB(c[1]), triangles.ToSRGB(c[2]), c[3]}
	}
	for i, channel := range c {
		into[i] = uint8(255*channel + 0.5)
	}
}
