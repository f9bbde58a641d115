package ui

import (
	"bytes"
	"image"
	"image/draw"
	"image/jpeg"

	"github.com/go-gl/gl/all-core/gl"

	"mote/assets"
)

// pictures are the textures of the examples and the templates. They are made when first shown, and last as long as the context.
type pictures struct {
	textures map[string]uint32
	wanted   []string
}

// picture returns a texture, or 0 until the next Draw has made it.
func (e *Editor) picture(name string) uint32 {
	p := &e.graphics.pictures
	texture, asked := p.textures[name]
	if !asked {
		p.textures[name], p.wanted = 0, append(p.wanted, name)
	}
	return texture
}

// load makes the textures that are wanted, and reports whether there were any.
func (p *pictures) load() bool {
	wanted := p.wanted
	p.wanted = nil
	for _, name := range wanted {
		data, _ := assets.Picture(name)
		decoded, err := jpeg.Decode(bytes.NewReader(data))
		if err != nil {
			continue // a new example has none until `make gallery`
		}
		picture := image.NewRGBA(decoded.Bounds())
		draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
		var texture uint32
		gl.GenTextures(1, &texture)
		gl.BindTexture(gl.TEXTURE_2D, texture)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
		width, height := int32(picture.Rect.Dx()), int32(picture.Rect.Dy())
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
		p.textures[name] = texture
	}
	return len(wanted) > 0
}
