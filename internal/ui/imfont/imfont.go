// Package imfont reaches the few font functions of Dear ImGui that its Go binding compiles but does not offer.
package imfont

// #include "imfont.h"
import "C"

import (
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
)

// Clear removes every font from an atlas. Call it between frames.
func Clear(atlas imgui.FontAtlas) { C.mote_clear_atlas(C.uintptr_t(atlas)) }

// Current returns the font that text is being drawn in.
func Current() imgui.Font { return imgui.Font(C.mote_current_font()) }

// AddGlyph gives a built font one more character, which must be below U+10000.
// The quad is in the font's pixels from the top left of the line, and uv is its place in the texture.
func AddGlyph(font imgui.Font, char rune, quad, uv geom.Rect, advance float32) {
	corners := func(r geom.Rect) *C.float {
		return &(&[4]C.float{C.float(r.Min.X), C.float(r.Min.Y), C.float(r.Max.X), C.float(r.Max.Y)})[0]
	}
	C.mote_add_glyph(C.uintptr_t(font), C.ushort(char), corners(quad), corners(uv), C.float(advance))
}
