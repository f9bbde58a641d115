package glstate

import (
	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/render"
)

// Each save in this file also sets what the renderer takes for granted.

// mostIndexed is how many draw buffers and viewports are saved. No driver has more.
const mostIndexed = 16

// These two belong to compatibility profiles.
const (
	alphaTest      = 0x0BC0
	polygonStipple = 0x0B42
)

var capabilities = [...]uint32{
	gl.MULTISAMPLE, // the only one that is to be on
	gl.CULL_FACE, gl.DEPTH_TEST, gl.DEPTH_CLAMP, gl.STENCIL_TEST, gl.DITHER, gl.COLOR_LOGIC_OP, gl.FRAMEBUFFER_SRGB,
	gl.POLYGON_OFFSET_FILL, gl.POLYGON_SMOOTH, gl.RASTERIZER_DISCARD,
	gl.SAMPLE_ALPHA_TO_COVERAGE, gl.SAMPLE_ALPHA_TO_ONE, gl.SAMPLE_COVERAGE, gl.SAMPLE_MASK, gl.SAMPLE_SHADING,
	gl.CLIP_DISTANCE0, gl.CLIP_DISTANCE1, gl.CLIP_DISTANCE2, gl.CLIP_DISTANCE3,
	gl.CLIP_DISTANCE4, gl.CLIP_DISTANCE5, gl.CLIP_DISTANCE6, gl.CLIP_DISTANCE7,
	alphaTest, polygonStipple,
}

var unpacking = [...]struct {
	name  uint32
	usual int32
}{
	{gl.UNPACK_ALIGNMENT, 4}, {gl.UNPACK_ROW_LENGTH, 0}, {gl.UNPACK_IMAGE_HEIGHT, 0}, {gl.UNPACK_SWAP_BYTES, 0},
	{gl.UNPACK_SKIP_PIXELS, 0}, {gl.UNPACK_SKIP_ROWS, 0}, {gl.UNPACK_SKIP_IMAGES, 0},
}

// switches are the capabilities, and how pixels are unpacked.
type switches struct {
	on        [len(capabilities)]bool
	unpacking [len(unpacking)]int32
}

func (f *features) knows(capability uint32) bool {
	switch capability {
	case gl.SAMPLE_SHADING:
		return f.sampleShading
	case alphaTest, polygonStipple:
		return f.compatibility
	}
	return true
}

func turn(capability uint32, on bool) {
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
}

func (g *Guard) saveSwitches() {
	for i, capability := range capabilities {
		if g.has.knows(capability) {
			g.switches.on[i] = gl.IsEnabled(capability)
			turn(capability, capability == gl.MULTISAMPLE)
		}
	}
	for i, setting := range unpacking {
		g.switches.unpacking[i] = g.number(setting.name)
		gl.PixelStorei(setting.name, setting.usual)
	}
}

func (g *Guard) restoreSwitches() {
	for i, capability := range capabilities {
		if g.has.knows(capability) {
			turn(capability, g.switches.on[i])
		}
	}
	for i, setting := range unpacking {
		gl.PixelStorei(setting.name, g.switches.unpacking[i])
	}
}

// binding is a place where an object is bound, and the query that names the object there.
type binding struct{ target, query uint32 }

var (
	textureKinds = [...]binding{
		{gl.TEXTURE_2D, gl.TEXTURE_BINDING_2D}, {gl.TEXTURE_2D_ARRAY, gl.TEXTURE_BINDING_2D_ARRAY},
		{gl.TEXTURE_BUFFER, gl.TEXTURE_BINDING_BUFFER}, {gl.TEXTURE_2D_MULTISAMPLE, gl.TEXTURE_BINDING_2D_MULTISAMPLE},
	}
	bufferKinds = [...]binding{
		{gl.ARRAY_BUFFER, gl.ARRAY_BUFFER_BINDING}, {gl.UNIFORM_BUFFER, gl.UNIFORM_BUFFER_BINDING},
		{gl.TEXTURE_BUFFER, gl.TEXTURE_BUFFER}, {gl.PIXEL_UNPACK_BUFFER, gl.PIXEL_UNPACK_BUFFER_BINDING},
	}
)

// bindings are the objects in use.
type bindings struct {
	textures                           [render.TextureUnits][len(textureKinds)]uint32
	samplers                           [render.TextureUnits]uint32
	activeUnit                         uint32
	buffers                            [len(bufferKinds)]uint32
	block                              int32 // the buffer of the first uniform block
	blockStart, blockSize              int64
	program, vertexArray, renderbuffer uint32
	drawingTo, readingFrom             uint32
}

func (g *Guard) saveBindings() {
	b := &g.bindings
	b.activeUnit = g.name(gl.ACTIVE_TEXTURE)
	for unit := range uint32(render.TextureUnits) {
		gl.ActiveTexture(gl.TEXTURE0 + unit)
		for i, kind := range textureKinds {
			b.textures[unit][i] = g.name(kind.query)
		}
		b.samplers[unit] = g.name(gl.SAMPLER_BINDING)
		gl.BindSampler(unit, 0)
	}
	for i, kind := range bufferKinds {
		b.buffers[i] = g.name(kind.query)
	}
	gl.BindBuffer(gl.PIXEL_UNPACK_BUFFER, 0)
	gl.GetIntegeri_v(gl.UNIFORM_BUFFER_BINDING, 0, &b.block)
	gl.GetInteger64i_v(gl.UNIFORM_BUFFER_START, 0, &b.blockStart)
	gl.GetInteger64i_v(gl.UNIFORM_BUFFER_SIZE, 0, &b.blockSize)
	b.program, b.vertexArray = g.name(gl.CURRENT_PROGRAM), g.name(gl.VERTEX_ARRAY_BINDING)
	b.renderbuffer = g.name(gl.RENDERBUFFER_BINDING)
	b.drawingTo, b.readingFrom = g.name(gl.DRAW_FRAMEBUFFER_BINDING), g.name(gl.READ_FRAMEBUFFER_BINDING)
}

func (g *Guard) restoreBindings() {
	b := &g.bindings
	for unit := range uint32(render.TextureUnits) {
		gl.ActiveTexture(gl.TEXTURE0 + unit)
		for i, kind := range textureKinds {
			gl.BindTexture(kind.target, b.textures[unit][i])
		}
		gl.BindSampler(unit, b.samplers[unit])
	}
	gl.ActiveTexture(b.activeUnit)
	if b.block != 0 && b.blockSize > 0 {
		gl.BindBufferRange(gl.UNIFORM_BUFFER, 0, uint32(b.block), int(b.blockStart), int(b.blockSize))
	} else {
		gl.BindBufferBase(gl.UNIFORM_BUFFER, 0, uint32(b.block))
	}
	for i, kind := range bufferKinds {
		gl.BindBuffer(kind.target, b.buffers[i])
	}
	// A program that was deleted while in use is gone by now.
	if !gl.IsProgram(b.program) {
		b.program = 0
	}
	gl.UseProgram(b.program)
	gl.BindVertexArray(b.vertexArray)
	gl.BindRenderbuffer(gl.RENDERBUFFER, b.renderbuffer)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, b.drawingTo)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, b.readingFrom)
}

// target is what a framebuffer itself remembers.
type target struct {
	readBuffer  uint32
	drawBuffers [mostIndexed]uint32
}

func (g *Guard) saveTarget(framebuffer uint32) {
	t := &g.target
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	t.readBuffer = g.name(gl.READ_BUFFER)
	for i := range uint32(g.drawBuffers) {
		t.drawBuffers[i] = g.name(gl.DRAW_BUFFER0 + i)
	}
	gl.ReadBuffer(t.drawBuffers[0])
	if framebuffer != 0 {
		gl.DrawBuffers(1, &t.drawBuffers[0])
	}
}

func (g *Guard) restoreTarget(framebuffer uint32) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	gl.ReadBuffer(g.target.readBuffer)
	if framebuffer != 0 {
		gl.DrawBuffers(g.drawBuffers, &g.target.drawBuffers[0])
	}
}
