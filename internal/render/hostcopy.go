package render

import (
	"errors"
	"fmt"

	"mote/internal/gl"
	"mote/internal/glutil"
	"mote/internal/render/lens"
)

// This file copies a host's colour and depth, since a shader cannot read the framebuffer that it draws into.
// A copy must have the format of what it is made from.

// pixelFormat is what TexImage2D takes.
type pixelFormat struct {
	name         int32
	layout, kind uint32
}

var (
	depth16          = pixelFormat{gl.DEPTH_COMPONENT16, gl.DEPTH_COMPONENT, gl.UNSIGNED_SHORT}
	depth24          = pixelFormat{gl.DEPTH_COMPONENT24, gl.DEPTH_COMPONENT, gl.UNSIGNED_INT}
	depth32          = pixelFormat{gl.DEPTH_COMPONENT32, gl.DEPTH_COMPONENT, gl.UNSIGNED_INT}
	depth24Stencil   = pixelFormat{gl.DEPTH24_STENCIL8, gl.DEPTH_STENCIL, gl.UNSIGNED_INT_24_8}
	floatDepth       = pixelFormat{gl.DEPTH_COMPONENT32F, gl.DEPTH_COMPONENT, gl.FLOAT}
	floatWithStencil = pixelFormat{gl.DEPTH32F_STENCIL8, gl.DEPTH_STENCIL, gl.FLOAT_32_UNSIGNED_INT_24_8_REV}
)

// hostFormat describes a host's framebuffer.
type hostFormat struct {
	color              pixelFormat
	srgb, multisampled bool
	depthBits          int32 // 0 if it has no depth
	depthIsFloat       bool
	stencil            bool
}

// hostCopy is a texture with the host's pixels, at the same places.
type hostCopy struct {
	surface
	of hostFormat // from which it has been seen to copy
}

// inspect finds the format of the host's framebuffer.
func (h *hosting) inspect() error {
	const mostKept = 64
	format, known := h.formats[h.FormatKey]
	if !known {
		gl.BindFramebuffer(gl.FRAMEBUFFER, h.Framebuffer)
		if status := gl.CheckFramebufferStatus(gl.FRAMEBUFFER); status != gl.FRAMEBUFFER_COMPLETE {
			return fmt.Errorf("the framebuffer is not complete (status 0x%04X)", status)
		}
		if h.answer == nil {
			h.answer, h.formats = new(int32), map[uint32]hostFormat{}
		}
		format = hostFormat{multisampled: h.number(gl.SAMPLES) > 0}
		h.inspectDepth(&format)
		if err := h.inspectColor(&format); err != nil {
			return err
		}
		if len(h.formats) == mostKept {
			clear(h.formats)
		}
		if h.FormatKey != 0 {
			h.formats[h.FormatKey] = format
		}
	}
	h.format = format
	if h.Depth == FramebufferDepth && format.depthBits == 0 {
		h.Depth = NoHostDepth
	}
	return nil
}

func (h *hosting) number(name uint32) int32 {
	gl.GetIntegerv(name, h.answer)
	return *h.answer
}

func (h *hosting) about(attachment, name uint32) int32 {
	gl.GetFramebufferAttachmentParameteriv(gl.FRAMEBUFFER, attachment, name, h.answer)
	return *h.answer
}

func (h *hosting) has(attachment uint32) bool {
	return h.about(attachment, gl.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != gl.NONE
}

func (h *hosting) inspectDepth(f *hostFormat) {
	depth, stencil := uint32(gl.DEPTH_ATTACHMENT), uint32(gl.STENCIL_ATTACHMENT)
	if h.Framebuffer == 0 {
		depth, stencil = gl.DEPTH, gl.STENCIL
	}
	if h.has(depth) {
		f.depthBits, f.stencil = h.about(depth, gl.FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE), h.has(stencil)
		f.depthIsFloat = f.depthBits == 32 && h.about(depth, gl.FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == gl.FLOAT
	}
}

func (h *hosting) inspectColor(f *hostFormat) error {
	f.color = pixelFormat{gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE}
	// OpenGL converts a window's pixels as it copies them.
	if h.Framebuffer == 0 && !gl.WebGL {
		return nil
	}
	attachment := uint32(h.number(gl.READ_BUFFER))
	if attachment == gl.NONE || !h.has(attachment) {
		return errors.New("the framebuffer has no colour that can be read")
	}
	red, alpha := h.about(attachment, gl.FRAMEBUFFER_ATTACHMENT_RED_SIZE), h.about(attachment, gl.FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE)
	kind := h.about(attachment, gl.FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE)
	f.srgb = h.about(attachment, gl.FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == gl.SRGB
	switch {
	case kind == gl.INT || kind == gl.UNSIGNED_INT:
		return errors.New("the framebuffer holds integers, and not colours")
	case f.srgb:
		f.color.name = gl.SRGB8_ALPHA8
	case kind == gl.FLOAT && red == 11:
		f.color = pixelFormat{gl.R11F_G11F_B10F, gl.RGB, gl.FLOAT}
	case kind == gl.FLOAT && red == 16:
		f.color = pixelFormat{gl.RGBA16F, gl.RGBA, gl.FLOAT}
	case kind == gl.FLOAT:
		f.color = pixelFormat{gl.RGBA32F, gl.RGBA, gl.FLOAT}
	case red == 16:
		f.color = pixelFormat{gl.RGBA16, gl.RGBA, gl.UNSIGNED_SHORT}
	case red == 10:
		f.color = pixelFormat{gl.RGB10_A2, gl.RGBA, gl.UNSIGNED_INT_2_10_10_10_REV}
	case alpha == 0:
		f.color = pixelFormat{gl.RGB8, gl.RGB, gl.UNSIGNED_BYTE}
	}
	return nil
}

// depthGrain is the most by which the host's rounding can have changed a depth.
func (h *hosting) depthGrain() float32 {
	switch {
	case h.format.depthBits == 16:
		return 0x1p-15
	case h.Lens.Depths == lens.ReversedDepth && (h.format.depthIsFloat || h.format.depthBits == 0):
		return 0
	}
	return 0x1p-22
}

func (h *hosting) copyColor() error {
	return h.copyInto(&h.color, gl.COLOR_BUFFER_BIT, h.format.color, h.format.color)
}

// copyDepth may have to try twice, since a driver does not tell of stencil bits that were never asked for.
func (h *hosting) copyDepth() error {
	bare, packed := depth24, depth24Stencil
	switch f := &h.format; {
	case f.depthIsFloat:
		bare, packed = floatDepth, floatWithStencil
	case f.depthBits == 16:
		bare = depth16
	case f.depthBits == 32:
		bare = depth32
	}
	if h.format.stencil || gl.WebGL && h.Framebuffer == 0 {
		bare, packed = packed, bare
	}
	return h.copyInto(&h.depth, gl.DEPTH_BUFFER_BIT, bare, packed)
}

func (h *hosting) copyInto(c *hostCopy, buffer uint32, likely, other pixelFormat) (err error) {
	right, top := h.Viewport[0]+h.Viewport[2], h.Viewport[1]+h.Viewport[3]
	if c.of == h.format && right <= c.width && top <= c.height {
		h.transfer(c, buffer)
		return nil
	}
	for _, format := range [...]pixelFormat{likely, other} {
		err = c.allocate(format, max(right, c.width, 1), max(top, c.height, 1))
		if err == nil {
			h.transfer(c, buffer)
			err = glutil.TakeError()
		}
		if err == nil {
			c.of = h.format
			return nil
		}
	}
	if buffer == gl.DEPTH_BUFFER_BIT {
		return fmt.Errorf("cannot copy the framebuffer's depth, so give a depth texture: %w", err)
	}
	return fmt.Errorf("cannot copy the framebuffer's picture: %w", err)
}

func (h *hosting) transfer(c *hostCopy, buffer uint32) {
	left, bottom := max(h.Viewport[0], 0), max(h.Viewport[1], 0)
	right, top := max(h.Viewport[0]+h.Viewport[2], left), max(h.Viewport[1]+h.Viewport[3], bottom)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, h.Framebuffer)
	// This way forgives more differences of format, but takes several samples only from a window.
	if buffer == gl.COLOR_BUFFER_BIT && (h.Framebuffer == 0 || !h.format.multisampled) {
		c.bind(hostUnit)
		gl.CopyTexSubImage2D(gl.TEXTURE_2D, 0, left, bottom, left, bottom, right-left, top-bottom)
		return
	}
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, c.framebuffer)
	gl.BlitFramebuffer(left, bottom, right, top, left, bottom, right, top, buffer, gl.NEAREST)
}

func (c *hostCopy) allocate(format pixelFormat, width, height int32) error {
	if err := checkMemory(width, height, surfaceBytes); err != nil {
		return err
	}
	c.close()
	*c = hostCopy{}
	c.open()
	c.bind(hostUnit)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	gl.TexImage2D(gl.TEXTURE_2D, 0, format.name, width, height, 0, format.layout, format.kind, nil)
	gl.BindFramebuffer(gl.FRAMEBUFFER, c.framebuffer)
	attachment := uint32(gl.COLOR_ATTACHMENT0)
	if format.layout == gl.DEPTH_COMPONENT || format.layout == gl.DEPTH_STENCIL {
		attachment = gl.DEPTH_ATTACHMENT
		gl.DrawBuffer(gl.NONE)
		gl.ReadBuffer(gl.NONE)
	}
	if format.layout == gl.DEPTH_STENCIL {
		attachment = gl.DEPTH_STENCIL_ATTACHMENT
	}
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, c.texture, 0)
	if err := checkFramebuffer(width, height); err != nil {
		return err
	}
	c.width, c.height = width, height
	return nil
}

// plainSampler reads texels as they are.
func (h *hosting) plainSampler() uint32 {
	if h.sampler == 0 {
		h.sampler = generate(gl.GenSamplers)
		gl.SamplerParameteri(h.sampler, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
		gl.SamplerParameteri(h.sampler, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	}
	return h.sampler
}

func (h *hosting) close() {
	h.color.close()
	h.depth.close()
	release(gl.DeleteSamplers, h.sampler)
}
