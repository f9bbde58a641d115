package render

import (
	"mote/internal/gl"
	"mote/internal/look"
)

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
		r.decals.showTo(p)
	}
	return r.drawBatch(batch, f, sets, noBias)
}
