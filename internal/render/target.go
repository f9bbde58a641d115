package render

import (
	"fmt"
	"image"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/glutil"
)

// surface is a texture that can be drawn into.
type surface struct {
	texture, framebuffer uint32
	format               int32
}

func newSurface(format int32) surface {
	return surface{texture: generate(gl.GenTextures), framebuffer: generate(gl.GenFramebuffers), format: format}
}

func (s surface) allocate(width, height int32) error {
	gl.BindTexture(gl.TEXTURE_2D, s.texture)
	setSampling(gl.TEXTURE_2D, gl.LINEAR)
	gl.TexImage2D(gl.TEXTURE_2D, 0, s.format, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	if err := glutil.TakeError(); err != nil {
		return err
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, s.framebuffer)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, s.texture, 0)
	if status := gl.CheckFramebufferStatus(gl.FRAMEBUFFER); status != gl.FRAMEBUFFER_COMPLETE {
		return fmt.Errorf("the graphics driver refuses the framebuffer (status 0x%04X)", status)
	}
	return nil
}

func (s surface) close() {
	release(gl.DeleteFramebuffers, s.framebuffer)
	release(gl.DeleteTextures, s.texture)
}

// target is where a frame is drawn: first as premultiplied linear light, then as the 8-bit picture.
type target struct {
	light, picture surface
	width, height  int32
	longestSide    int
}

func newTarget() target {
	var texture int32
	var viewport [2]int32
	gl.GetIntegerv(gl.MAX_TEXTURE_SIZE, &texture)
	gl.GetIntegerv(gl.MAX_VIEWPORT_DIMS, &viewport[0])
	return target{
		// Half floats would do for range, but a sum in them stops growing after about 2,000 equal sprites.
		light:       newSurface(gl.RGBA32F),
		picture:     newSurface(gl.RGBA8),
		longestSide: int(min(texture, viewport[0], viewport[1])),
	}
}

func (t *target) resize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > t.longestSide {
		return fmt.Errorf("cannot draw a picture of %dx%d: with this graphics driver a side must be 1 to %d pixels",
			width, height, t.longestSide)
	}
	if int32(width) == t.width && int32(height) == t.height {
		return nil
	}
	t.width, t.height = 0, 0
	for _, s := range [...]surface{t.light, t.picture} {
		if err := s.allocate(int32(width), int32(height)); err != nil {
			return fmt.Errorf("cannot draw a picture of %dx%d: %w", width, height, err)
		}
	}
	t.width, t.height = int32(width), int32(height)
	return nil
}

// beginLight directs drawing to the linear surface, and clears it to a colour with straight alpha.
func (t *target) beginLight(background [4]float32) {
	if !finite(background[:]...) {
		background = [4]float32{}
	}
	alpha := min(max(background[3], 0), 1)
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.light.framebuffer)
	gl.Viewport(0, 0, t.width, t.height)
	gl.ClearColor(max(background[0], 0)*alpha, max(background[1], 0)*alpha, max(background[2], 0)*alpha, alpha)
	gl.Clear(gl.COLOR_BUFFER_BIT)
}

// beginResolve directs drawing to the picture, with the linear surface as the texture to read.
func (t *target) beginResolve() {
	gl.Disable(gl.BLEND)
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.picture.framebuffer)
	gl.BindTexture(gl.TEXTURE_2D, t.light.texture)
}

func (t *target) read() (*image.NRGBA, error) {
	picture := image.NewNRGBA(image.Rect(0, 0, int(t.width), int(t.height)))
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.picture.framebuffer)
	gl.ReadPixels(0, 0, t.width, t.height, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
	if err := glutil.TakeError(); err != nil {
		return nil, fmt.Errorf("reading the picture: %w", err)
	}
	flipRows(picture)
	return picture, nil
}

func flipRows(picture *image.NRGBA) {
	row := func(y int) []byte { return picture.Pix[y*picture.Stride:][:picture.Stride] }
	spare := make([]byte, picture.Stride)
	for top, bottom := 0, picture.Rect.Dy()-1; top < bottom; top, bottom = top+1, bottom-1 {
		copy(spare, row(top))
		copy(row(top), row(bottom))
		copy(row(bottom), spare)
	}
}

func (t *target) close() {
	t.light.close()
	t.picture.close()
}
