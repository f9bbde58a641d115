package render

import (
	"errors"
	"math"
	"unsafe"

	"mote/internal/gl"
	"mote/internal/glutil"
	"mote/internal/shaders"
)

// This file has what WebGL does in another way than OpenGL. driver.go says what each part is for.

const (
	dialect = shaders.Web
	// WebGL promises 16 samplers to a shader, and 32 texture units.
	textureSets            = 6
	sheetFormat, sheetKind = gl.RGBA16F, gl.HALF_FLOAT
	// A texture has only one sample for each pixel.
	sampledDepth = gl.TEXTURE_2D
)

func findAbilities() (abilities, error) {
	if glutil.ContextLost() {
		return abilities{}, glutil.ErrContextLost
	}
	if !gl.EnableExtension("EXT_color_buffer_float") {
		return abilities{}, errors.New("this browser's WebGL lacks EXT_color_buffer_float")
	}
	can := abilities{
		clipControl: gl.EnableExtension("EXT_clip_control"), twoSources: gl.EnableExtension("WEBGL_blend_func_extended"),
		blendsFloat: gl.EnableExtension("EXT_float_blend"), light: gl.RGBA16F,
	}
	if can.blendsFloat && filterable(gl.RGBA32F) && gl.MostSamples(gl.RGBA32F) >= samples {
		can.light = gl.RGBA32F
	}
	can.samples = min(gl.MostSamples(uint32(can.light)), samples)
	return can, nil
}

func filterable(format int32) bool {
	if format == gl.RGBA32F || format == gl.RG32F {
		return gl.EnableExtension("OES_texture_float_linear")
	}
	return format != depthFormat
}

// resetDriver also empties the texture units, since WebGL refuses to draw if even an unused sampler finds the wrong kind there.
func resetDriver() { gl.ResetState(unitCount) }

func sheetTexels(pixels []uint16) unsafe.Pointer {
	halves := make([]uint16, len(pixels))
	for i, value := range pixels {
		// The factor moves the exponent to where a half float has it, for the smallest numbers too.
		halves[i] = uint16((math.Float32bits(float32(value)/0xffff*0x1p-112) + 1<<12) >> 13)
	}
	return gl.Ptr(halves)
}

func allocateSampledDepth(width, height int32) {
	glutil.SetUnfiltered()
	gl.TexImage2D(sampledDepth, 0, depthFormat, width, height, 0, gl.DEPTH_COMPONENT, gl.FLOAT, nil)
}

// anyPixel skips nothing, which costs time and changes no picture.
type anyPixel struct{}

func (*anyPixel) beginCounting() {}
func (*anyPixel) endCounting()   {}
func (*anyPixel) beginSkipping() {}
func (*anyPixel) endSkipping()   {}
func (*anyPixel) close()         {}

// decalDepth has nothing to copy, since decals read the solids' plain depth.
type decalDepth struct{}

func (*decalDepth) copyFrom(t *target) error {
	t.copyDepth()
	return nil
}

func (*decalDepth) showTo(*program) {}
func (*decalDepth) close()          {}
