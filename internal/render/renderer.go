// Package render draws one frame of an effect, on OpenGL 3.3. Only sprites that stay on the GPU need 4.3.
//
// Passes blend premultiplied linear light into a floating-point target, which is then resolved to
// 8-bit sRGB. The editor shows that texture and the command line reads it back, so both see the same picture:
//
//	renderer, err := render.New()
//	err = renderer.Draw(render.Scene{Camera: render.CameraOf(nil), Width: 640, Height: 360, Sprites: sprites})
//	picture, err := renderer.Image()
//
// A Renderer belongs to the context that was current when it was made, and keeps no history.
package render

import (
	"errors"
	"fmt"
	"image"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/glutil"
	"mote/internal/look"
)

// Scene is everything that a picture depends on.
type Scene struct {
	Camera        Camera
	Width, Height int // in pixels
	Sprites       []look.Sprite
	Device        look.DeviceSprites // when set, drawn in place of Sprites; it needs OpenGL 4.3
	Lines         []look.Line
	Grid          bool
	Background    [4]float32 // linear, straight alpha
}

// Renderer holds the GL objects and the buffers that are reused from frame to frame.
type Renderer struct {
	frame   frameUniforms
	target  target
	grid    screenPass
	lines   linePass
	sprites spritePass
	resolve screenPass
	drawn   bool // the target holds a whole picture
	closed  bool
}

// New compiles the shaders and builds the textures in the current context.
func New() (*Renderer, error) {
	r := &Renderer{frame: newFrameUniforms(), target: newTarget()}
	err := errors.Join(
		r.grid.open("grid.vert", "grid.frag"),
		r.lines.open(),
		r.sprites.open(),
		r.resolve.open("screen.vert", "resolve.frag"),
		glutil.TakeError(),
	)
	if err != nil {
		r.Close()
		return nil, fmt.Errorf("cannot start the renderer: %w", err)
	}
	return r, nil
}

// Draw replaces the picture with the scene's, and changes none of the scene's slices.
// It sets the GL state that it needs, and leaves framebuffer 0 bound with blending off.
func (r *Renderer) Draw(scene Scene) error {
	if r.closed {
		return errors.New("the renderer is closed")
	}
	r.drawn = false
	defer unbind()
	if err := r.target.resize(scene.Width, scene.Height); err != nil {
		return err
	}
	view := r.frame.set(scene.Camera, scene.Width, scene.Height)
	blendPremultiplied()

	r.target.beginLight(scene.Background)
	if scene.Grid {
		r.grid.draw()
	}
	if err := r.lines.draw(scene.Lines); err != nil {
		return fmt.Errorf("drawing %d lines: %w", len(scene.Lines), err)
	}
	if scene.Device.Buffer != 0 {
		if err := r.sprites.drawDevice(scene.Device, &view); err != nil {
			return fmt.Errorf("drawing up to %d sprites from the GPU: %w", scene.Device.Most, err)
		}
	} else if err := r.sprites.draw(scene.Sprites, &view); err != nil {
		return fmt.Errorf("drawing %d sprites: %w", len(scene.Sprites), err)
	}

	r.target.beginResolve()
	r.resolve.draw()
	r.drawn = true
	return nil
}

// Texture is the last picture as a GL texture: 8 bits, sRGB-encoded, straight alpha, bottom row first.
// Sampling does not decode it. Its name stays the same when the size changes.
func (r *Renderer) Texture() uint32 { return r.target.picture.texture }

// Image reads the last picture back: 8-bit sRGB, straight alpha, top row first.
func (r *Renderer) Image() (*image.NRGBA, error) {
	if !r.drawn {
		return nil, errors.New("no picture has been drawn")
	}
	defer unbind()
	return r.target.read()
}

// Close frees the GL objects. A second call does nothing.
func (r *Renderer) Close() {
	if r.closed {
		return
	}
	r.frame.close()
	r.target.close()
	r.grid.close()
	r.lines.close()
	r.sprites.close()
	r.resolve.close()
	*r = Renderer{closed: true}
}

// blendPremultiplied also turns off what other users of the context, such as the editor's panels, may leave on.
func blendPremultiplied() {
	for _, capability := range [...]uint32{gl.SCISSOR_TEST, gl.DEPTH_TEST, gl.CULL_FACE, gl.DITHER} {
		gl.Disable(capability)
	}
	gl.ActiveTexture(gl.TEXTURE0)
	gl.Enable(gl.BLEND)
	gl.BlendEquation(gl.FUNC_ADD)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
}

func unbind() {
	gl.Disable(gl.BLEND)
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	gl.BindVertexArray(0)
	gl.UseProgram(0)
}
