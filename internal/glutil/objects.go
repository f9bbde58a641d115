package glutil

import "mote/internal/gl"

// Generate makes one GL object with a function such as gl.GenBuffers.
func Generate(gen func(count int32, names *uint32)) uint32 {
	var name uint32
	gen(1, &name)
	return name
}

// Limit asks the driver for a number, such as gl.MAX_TEXTURE_SIZE.
func Limit(name uint32) int {
	var value int32
	gl.GetIntegerv(name, &value)
	return int(value)
}

// SetUnfiltered is for the bound 2D texture. WebGL reads nothing from one that asks for a filter which its format lacks.
func SetUnfiltered() {
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
}
