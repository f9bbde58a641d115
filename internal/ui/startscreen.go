package ui

import (
	"bytes"
	"image"
	"image/draw"
	"image/jpeg"

	"github.com/go-gl/gl/all-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/assets"
	"mote/internal/ui/dialog/recovery"
	"mote/internal/ui/dialog/start"
	"mote/internal/ui/widget"
)

func (e *Editor) showStartScreen() {
	e.UI.Dialog = &start.Screen{
		Model: e.Model, Picture: func(example string) uint32 { return e.graphics.examples[example] },
		New: e.files.newEffect, Browse: e.files.chooseAndOpen, Open: e.files.openOrReport, OpenExample: e.files.openExample,
	}
}

// dismissOpeningDialog closes the start screen or the offer of recovery, if the next event is meant for what is behind it.
func (e *Editor) dismissOpeningDialog() {
	next, key := e.UI.Input.NextKey()
	key = key && modifierOf(next.Key) == 0 && next.Key != glfw.KeyEscape
	switch d := e.UI.Dialog.(type) {
	case *start.Screen:
		if beside := e.UI.Input.NextIsClick() && !d.Area.Contains(widget.Pointer()); !key && !beside {
			return
		}
		if key && next.Key == glfw.KeySpace {
			e.Model.Clock.Playing = false // it looked paused, so Space should play it
		}
	case *recovery.Dialog:
		if !key || next.Mods&glfw.ModControl == 0 {
			return
		}
		d.Release()
	default:
		return
	}
	e.UI.Dialog = nil
	e.frame(0)
	e.frame(0) // imgui finds what is hovered from the frame before
}

// loadExamplePictures makes their textures when the start screen is first drawn. They last as long as the context.
func (e *Editor) loadExamplePictures() {
	if _, open := e.UI.Dialog.(*start.Screen); !open || e.graphics.examples != nil {
		return
	}
	e.graphics.examples = map[string]uint32{}
	for _, name := range assets.Examples() {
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
		width, height := int32(picture.Rect.Dx()), int32(picture.Rect.Dy())
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
		e.graphics.examples[name] = texture
	}
	e.Model.Wake()
}
