package render

import (
	"fmt"

	"mote/internal/gl"
	"mote/internal/glutil"
)

// surface is a texture that can be drawn into. Its GL objects are made when it is first given a size.
type surface struct {
	texture, framebuffer uint32
	width, height        int32
}

func (s *surface) open() {
	if s.texture == 0 {
		s.texture, s.framebuffer = generate(gl.GenTextures), generate(gl.GenFramebuffers)
	}
}

func (s *surface) resize(format, width, height int32) error {
	if s.width == width && s.height == height {
		return nil
	}
	if err := checkMemory(width, height, surfaceBytes); err != nil {
		return err
	}
	s.open()
	s.width, s.height = 0, 0
	// Other surfaces may be attached to the old framebuffer, and WebGL refuses one whose attachments differ in size.
	release(gl.DeleteFramebuffers, s.framebuffer)
	s.framebuffer = generate(gl.GenFramebuffers)
	layout, kind, attachment := uint32(gl.RGBA), uint32(gl.FLOAT), uint32(gl.COLOR_ATTACHMENT0)
	gl.BindFramebuffer(gl.FRAMEBUFFER, s.framebuffer)
	switch format {
	case gl.RGBA8:
		kind = gl.UNSIGNED_BYTE
	case gl.RG16F, gl.RG32F:
		layout = gl.RG
	case depthFormat:
		layout, attachment = gl.DEPTH_COMPONENT, gl.DEPTH_ATTACHMENT
		gl.DrawBuffer(gl.NONE)
		gl.ReadBuffer(gl.NONE)
	}
	s.bind(sceneUnit)
	setSampling(gl.TEXTURE_2D, gl.LINEAR)
	if !filterable(format) {
		glutil.SetUnfiltered()
	}
	gl.TexImage2D(gl.TEXTURE_2D, 0, format, width, height, 0, layout, kind, nil)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, s.texture, 0)
	if err := checkFramebuffer(width, height); err != nil {
		return err
	}
	s.width, s.height = width, height
	return nil
}

func checkFramebuffer(width, height int32) error {
	err := glutil.TakeError()
	if status := gl.CheckFramebufferStatus(gl.FRAMEBUFFER); err == nil && status != gl.FRAMEBUFFER_COMPLETE {
		err = fmt.Errorf("the graphics driver refuses the framebuffer (status 0x%04X)", status)
	}
	if err != nil {
		return fmt.Errorf("cannot draw a picture of %dx%d: %w", width, height, err)
	}
	return nil
}

// begin directs drawing to the surface.
func (s *surface) begin() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, s.framebuffer)
	gl.Viewport(0, 0, s.width, s.height)
}

func (s *surface) bind(unit int) { bindTexture(unit, gl.TEXTURE_2D, s.texture) }

func (s *surface) close() {
	release(gl.DeleteFramebuffers, s.framebuffer)
	release(gl.DeleteTextures, s.texture)
}

func clearTo(value float32) {
	gl.ClearColor(value, value, value, value)
	gl.Clear(gl.COLOR_BUFFER_BIT)
}
