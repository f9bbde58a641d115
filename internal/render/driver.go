//go:build !wasm

package render

import (
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/glutil"
	"mote/internal/shaders"
)

// This file has what OpenGL does in another way than WebGL, for which see driver_wasm.go.

const (
	dialect = shaders.Desktop
	// textureSets is how many texture arrays one draw call can sample.
	textureSets = 8
	// 8 bits of linear light would show rings in a bright sprite's halo.
	sheetFormat, sheetKind = gl.RGBA16, gl.UNSIGNED_SHORT
	// sampledDepth is the kind of texture that holds a depth with all its samples.
	sampledDepth = gl.TEXTURE_2D_MULTISAMPLE
)

func findAbilities() (abilities, error) {
	return abilities{
		clipControl: glutil.HasExtension("GL_ARB_clip_control"), twoSources: true, blendsFloat: true,
		light: gl.RGBA32F, samples: samples,
	}, nil
}

// filterable reports whether a surface of the format can be read between its pixels.
func filterable(int32) bool { return true }

func resetDriver() {}

// sheetTexels gives a sheet's pixels in the sheetKind.
func sheetTexels(pixels []uint16) unsafe.Pointer { return gl.Ptr(pixels) }

// allocateSampledDepth gives the bound sampledDepth its memory.
func allocateSampledDepth(width, height int32) {
	gl.TexImage2DMultisample(sampledDepth, samples, depthFormat, width, height, true)
}

// anyPixel is a query, which lets the GPU skip some draw calls if earlier ones drew nothing.
type anyPixel struct{ query uint32 }

func (a *anyPixel) beginCounting() {
	if a.query == 0 {
		a.query = generate(gl.GenQueries)
	}
	gl.BeginQuery(gl.ANY_SAMPLES_PASSED, a.query)
}

func (*anyPixel) endCounting()     { gl.EndQuery(gl.ANY_SAMPLES_PASSED) }
func (a *anyPixel) beginSkipping() { gl.BeginConditionalRender(a.query, gl.QUERY_WAIT) }
func (*anyPixel) endSkipping()     { gl.EndConditionalRender() }
func (a *anyPixel) close()         { release(gl.DeleteQueries, a.query) }
