package render

import (
	"mote/internal/gl"
	"mote/internal/glutil"
)

const wordBytes = 4

var generate, limit = glutil.Generate, glutil.Limit

// release frees one GL object with a function such as gl.DeleteBuffers. GL ignores the name 0.
func release(del func(count int32, names *uint32), name uint32) { del(1, &name) }

func bindTexture(unit int, kind, texture uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
	gl.BindTexture(kind, texture)
}

// setSampling sets the bound texture's filters, and clamps it at its edges.
func setSampling(kind uint32, minify int32) {
	gl.TexParameteri(kind, gl.TEXTURE_MIN_FILTER, minify)
	gl.TexParameteri(kind, gl.TEXTURE_MAG_FILTER, gl.LINEAR)
	gl.TexParameteri(kind, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(kind, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
}

func divideUp(dividend, divisor int) int { return (dividend + divisor - 1) / divisor }
