package render

import (
	"fmt"
	"image"

	"mote/internal/gl"
	"mote/internal/glutil"
)

// depthKind is what a scene needs for its solids.
type depthKind uint8

const (
	noDepth           depthKind = iota
	plainDepth                  // metaballs smooth their own edges, as sprites do
	multisampledDepth           // triangles do not
)

const (
	depthFormat = gl.DEPTH_COMPONENT32F
	samples     = 4
)

// target is where a frame is drawn: first as premultiplied linear light, then as the 8-bit picture.
type target struct {
	light, picture   surface
	finished         surface // in place of picture, for an Output of light
	tints            surface // see drawFilters
	warp, solidDepth surface
	width, height    int32
	longestSide      int
	format, samples  int32 // of the light

	// A scene with solids is drawn here, and then copied to light.
	depth                    depthKind
	framebuffer              uint32
	colorBuffer, depthBuffer uint32

	warped, filtered, depthCopied bool // in this frame
}

func newTarget(can abilities) target {
	var viewport [2]int32
	gl.GetIntegerv(gl.MAX_VIEWPORT_DIMS, &viewport[0])
	t := target{
		format: can.light, samples: can.samples,
		longestSide: min(limit(gl.MAX_TEXTURE_SIZE), int(viewport[0]), int(viewport[1])),
		framebuffer: generate(gl.GenFramebuffers), colorBuffer: generate(gl.GenRenderbuffers),
		depthBuffer: generate(gl.GenRenderbuffers),
	}
	t.picture.open()
	return t
}

func (t *target) resize(width, height int, depth depthKind) error {
	if min(width, height) < 1 || max(width, height) > t.longestSide {
		return fmt.Errorf("cannot draw a picture of %dx%d: with this graphics driver a side must be 1 to %d pixels",
			width, height, t.longestSide)
	}
	w, h := int32(width), int32(height)
	if w == t.width && h == t.height && depth == t.depth {
		return nil
	}
	t.width, t.height = 0, 0
	if err := t.light.resize(t.format, w, h); err != nil {
		return err
	}
	if err := t.picture.resize(gl.RGBA8, w, h); err != nil {
		return err
	}
	t.depth = depth
	if depth != noDepth {
		if err := t.allocateSolids(w, h); err != nil {
			return err
		}
	}
	t.width, t.height = w, h
	return nil
}

func (t *target) allocateSolids(width, height int32) error {
	if err := t.solidDepth.resize(depthFormat, width, height); err != nil {
		return err
	}
	count := int32(0)
	if t.depth == multisampledDepth {
		count = t.samples
	}
	if err := checkMemory(width, height, sampleBytes*int64(max(count, 1))); err != nil {
		return err
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	attach := func(buffer, format, attachment uint32) {
		gl.BindRenderbuffer(gl.RENDERBUFFER, buffer)
		gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, count, format, width, height)
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer)
	}
	attach(t.colorBuffer, uint32(t.format), gl.COLOR_ATTACHMENT0)
	attach(t.depthBuffer, depthFormat, gl.DEPTH_ATTACHMENT)
	return checkFramebuffer(width, height)
}

// beginScene clears the light, and directs drawing there.
func (t *target) beginScene() {
	t.warped, t.filtered, t.depthCopied = false, false, false
	t.resumeScene()
	gl.DepthMask(true)
	clearTo(0)
	if t.depth != noDepth {
		gl.Clear(gl.DEPTH_BUFFER_BIT)
	}
}

func (t *target) resumeScene() {
	t.light.begin()
	if t.depth != noDepth {
		gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
		gl.Enable(gl.DEPTH_TEST)
	}
	blendPremultiplied()
}

func (t *target) copyTo(to *surface, buffers uint32) {
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, t.framebuffer)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, to.framebuffer)
	gl.BlitFramebuffer(0, 0, t.width, t.height, 0, 0, t.width, t.height, buffers, gl.NEAREST)
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
}

// copyDepth lets shaders read the depth of the solids.
func (t *target) copyDepth() {
	if t.depth != noDepth && !t.depthCopied {
		t.copyTo(&t.solidDepth, gl.DEPTH_BUFFER_BIT)
		t.solidDepth.bind(depthUnit)
		t.depthCopied = true
	}
}

func (t *target) endScene() {
	if t.depth != noDepth {
		t.copyTo(&t.light, gl.COLOR_BUFFER_BIT)
		gl.Disable(gl.DEPTH_TEST)
	}
}

// beginTints directs drawing to the product of the layers that multiply.
func (t *target) beginTints() error {
	if err := t.tints.resize(gl.RGBA16F, t.width, t.height); err != nil {
		return err
	}
	t.tints.begin()
	if !t.filtered {
		clearTo(1)
	}
	blend(gl.FUNC_ADD, gl.ZERO, gl.SRC_COLOR)
	t.filtered = true
	return nil
}

// beginWarp directs drawing to the sum of the distortions.
func (t *target) beginWarp() error {
	if t.warped {
		return nil
	}
	t.copyDepth()
	if err := t.warp.resize(gl.RG16F, t.width, t.height); err != nil {
		return err
	}
	t.warp.begin()
	clearTo(0)
	blend(gl.FUNC_ADD, gl.ONE, gl.ONE)
	t.warped = true
	return nil
}

func (t *target) read() (*image.NRGBA, error) {
	picture := image.NewNRGBA(image.Rect(0, 0, int(t.width), int(t.height)))
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.picture.framebuffer)
	gl.ReadPixels(0, 0, t.width, t.height, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
	if err := glutil.TakeError(); err != nil {
		return nil, fmt.Errorf("reading the picture: %w", err)
	}
	flipRows(picture.Pix, picture.Stride)
	return picture, nil
}

func flipRows[T byte | float32](pixels []T, stride int) {
	row := func(y int) []T { return pixels[y*stride:][:stride] }
	spare := make([]T, stride)
	for top, bottom := 0, len(pixels)/stride-1; top < bottom; top, bottom = top+1, bottom-1 {
		copy(spare, row(top))
		copy(row(top), row(bottom))
		copy(row(bottom), spare)
	}
}

func (t *target) close() {
	t.light.close()
	t.picture.close()
	t.finished.close()
	t.warp.close()
	t.tints.close()
	t.solidDepth.close()
	release(gl.DeleteFramebuffers, t.framebuffer)
	release(gl.DeleteRenderbuffers, t.colorBuffer)
	release(gl.DeleteRenderbuffers, t.depthBuffer)
}
