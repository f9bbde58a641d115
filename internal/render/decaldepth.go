//go:build !wasm

package render

import "github.com/go-gl/gl/all-core/gl"

// decalDepth is a copy of the solids' depth with all its samples, so that a decal ends as smoothly as the solid under it.
type decalDepth struct {
	texture, framebuffer uint32
	width, height        int32
	places               *[2 * samples]float32 // of the samples in a pixel
}

func (d *decalDepth) copyFrom(t *target) error {
	if d.texture == 0 {
		d.texture, d.framebuffer, d.places = generate(gl.GenTextures), generate(gl.GenFramebuffers), new([2 * samples]float32)
	}
	bindTexture(solidSamplesUnit, gl.TEXTURE_2D_MULTISAMPLE, d.texture)
	if d.width != t.width || d.height != t.height {
		d.width, d.height = 0, 0
		if err := checkMemory(t.width, t.height, samples*wordBytes); err != nil {
			return err
		}
		gl.BindFramebuffer(gl.FRAMEBUFFER, d.framebuffer)
		allocateSampledDepth(t.width, t.height)
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D_MULTISAMPLE, d.texture, 0)
		gl.DrawBuffer(gl.NONE)
		gl.ReadBuffer(gl.NONE)
		if err := checkFramebuffer(t.width, t.height); err != nil {
			return err
		}
		for i := range uint32(samples) {
			gl.GetMultisamplefv(gl.SAMPLE_POSITION, i, &d.places[2*i])
		}
		d.width, d.height = t.width, t.height
	}
	t.copyTo(&surface{framebuffer: d.framebuffer}, gl.DEPTH_BUFFER_BIT)
	return nil
}

func (d *decalDepth) showTo(p *program) { gl.Uniform2fv(p.at("samplePlaces"), samples, &d.places[0]) }

func (d *decalDepth) close() {
	release(gl.DeleteTextures, d.texture)
	release(gl.DeleteFramebuffers, d.framebuffer)
}
