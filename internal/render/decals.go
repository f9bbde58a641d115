package render

import (
	"mote/internal/gl"
	"mote/internal/look"
)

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
		gl.TexImage2DMultisample(gl.TEXTURE_2D_MULTISAMPLE, samples, depthFormat, t.width, t.height, true)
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

func (d *decalDepth) close() {
	release(gl.DeleteTextures, d.texture)
	release(gl.DeleteFramebuffers, d.framebuffer)
}

// decalBatch is 0 unless there can be both decals and solids to put them on.
func (r *Renderer) decalBatch() (batch int, f features, sets setMask) {
	batch = batchOfKind(r.scene.Materials, look.Decal)
	if batch == 0 || r.scene.View != Shaded || r.target.depth == noDepth || !r.stream.mayHave(batch) {
		return 0, 0, 0
	}
	f, sets = r.materials.drawnIn(batch)
	return batch, f, sets
}

// drawDecals paints all the decals over the solids in one call, from the oldest on.
func (r *Renderer) drawDecals() error {
	batch, f, sets := r.decalBatch()
	if batch == 0 {
		return nil
	}
	if f&soft != 0 || r.target.depth == plainDepth {
		r.target.copyDepth()
	}
	if r.target.depth == multisampledDepth {
		if err := r.decals.copyFrom(&r.target); err != nil {
			return err
		}
	}
	gl.Disable(gl.DEPTH_TEST)
	defer gl.Enable(gl.DEPTH_TEST)
	return r.projectDecals(batch, f, sets)
}

// drawDecalFilters is drawFilters for decals, which reach the background where they lie on a holdout.
func (r *Renderer) drawDecalFilters() error {
	batch, f, sets := r.decalBatch()
	if f&multiplies == 0 {
		return nil
	}
	if err := r.target.beginTints(); err != nil {
		return err
	}
	return r.projectDecals(batch, f&^multiplies|filters, sets)
}

func (r *Renderer) projectDecals(batch int, f features, sets setMask) error {
	p, err := r.useParticles(f, sets)
	if err != nil {
		return err
	}
	if r.target.depth == multisampledDepth {
		gl.Uniform2fv(p.at("samplePlaces"), samples, &r.decals.places[0])
	}
	return r.drawBatch(batch, f, sets, noBias)
}
