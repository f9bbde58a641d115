package render

import (
	"math"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/look"
)

const textureSide = 256

// painters has the built-in texture of each layer. A painter returns premultiplied linear colour at a
// point of the square from -1 to 1. Being premultiplied, it filters with no dark fringe.
var painters = [...]func(x, y float64) [4]float32{
	look.Soft:   softDot,
	look.Square: func(_, _ float64) [4]float32 { return white(1) },
}

// softDot is a bell under a window that reaches zero, with no slope, at the rim.
// sRGB brightens faint light so much that a bell merely cut off would show an edge.
func softDot(x, y float64) [4]float32 {
	squared := x*x + y*y
	window := max(0, 1-squared)
	return white(math.Exp(-2*squared) * window * window * window)
}

func white(alpha float64) [4]float32 {
	a := float32(alpha)
	return [4]float32{a, a, a, a}
}

// newTextureArray uses half floats, since 8 bits of linear alpha show rings in a bright sprite's halo.
func newTextureArray() uint32 {
	texels := make([][4]float32, 0, len(painters)*textureSide*textureSide)
	centre := func(i int) float64 { return float64(2*i+1)/textureSide - 1 }
	for _, paint := range painters {
		for row := range textureSide {
			for column := range textureSide {
				texels = append(texels, paint(centre(column), centre(row)))
			}
		}
	}
	texture := generate(gl.GenTextures)
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, texture)
	gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, gl.RGBA16F, textureSide, textureSide, int32(len(painters)), 0,
		gl.RGBA, gl.FLOAT, gl.Ptr(&texels[0][0]))
	gl.GenerateMipmap(gl.TEXTURE_2D_ARRAY)
	setSampling(gl.TEXTURE_2D_ARRAY, gl.LINEAR_MIPMAP_LINEAR)
	return texture
}
