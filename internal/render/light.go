package render

import (
	"errors"
	"fmt"

	"mote/internal/gl"
	"mote/internal/glutil"
)

// Output is the form of a finished picture.
type Output uint8

// The outputs. Image and Texture give the first, and Light the others.
const (
	Encoded        Output = iota // 8-bit sRGB with straight alpha
	DisplayedLight               // the same picture before alpha is made straight, so added light has no alpha
	UnclampedLight               // with neither tone mapping nor a limit at 1
)

// Light reads the last picture back as premultiplied linear RGBA, top row first. Its scene must have asked for light.
func (r *Renderer) Light() ([]float32, error) {
	if !r.drawn || r.output == Encoded {
		return nil, errors.New("no light has been drawn")
	}
	defer unbind()
	t := &r.target
	if err := checkMemory(t.width, t.height, lightBytes); err != nil {
		return nil, err
	}
	pixels := make([]float32, 4*int(t.width)*int(t.height))
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.finished.framebuffer)
	gl.ReadPixels(0, 0, t.width, t.height, gl.RGBA, gl.FLOAT, gl.Ptr(pixels))
	if err := glutil.TakeError(); err != nil {
		return nil, fmt.Errorf("reading the picture: %w", err)
	}
	flipRows(pixels, 4*int(t.width))
	return pixels, nil
}

// beginOutput directs drawing to the finished picture.
func (t *target) beginOutput(output Output) error {
	if output == Encoded {
		t.picture.begin()
		return nil
	}
	if err := t.finished.resize(gl.RGBA32F, t.width, t.height); err != nil {
		return err
	}
	t.finished.begin()
	return nil
}
