package render

import (
	"errors"
	"slices"

	"mote/internal/gl"
	"mote/internal/look"
)

// depthPrepass handles the translucent surfaces that sorting cannot place: metaballs, and models that overlap themselves.
// Their nearest depth is drawn first. They are then drawn between the particles behind that depth and those in front.
type depthPrepass struct {
	hasModels   bool
	mayBeLiquid []bool // by batch
	liquids     []liquid
	liquidCount int // those drawn in this frame

	// The depth has several samples, so that a pixel on an outline counts as covered.
	depth, framebuffer uint32
	width, height      int32
	anyPixel           anyPixel
}

// liquid keeps the translucent pixels of one batch of metaballs.
type liquid struct {
	color, depth surface
	within       region // beyond it, the surfaces hold what earlier frames left
}

// plan notes what can be in the prepass. Of records on the GPU it has to assume that some are translucent.
func (d *depthPrepass) plan(s *Scene, records *stream) {
	d.hasModels, d.liquidCount = false, 0
	d.mayBeLiquid = slices.Grow(d.mayBeLiquid[:0], len(s.Materials)+1)[:len(s.Materials)+1]
	clear(d.mayBeLiquid)
	if s.View != Shaded {
		return
	}
	possible := false
	for i := range s.Materials {
		m := &s.Materials[i]
		possible = possible || m.Overlaps() || m.Kind == look.Metaball
		if records.onDevice {
			d.hasModels, d.mayBeLiquid[i+1] = d.hasModels || m.Overlaps(), m.Kind == look.Metaball
		}
	}
	for i := 0; possible && i < len(s.Records); i++ {
		switch r := &s.Records[i]; {
		case r.Radius <= 0:
		case r.Style.Batch() == look.Blended:
			d.hasModels = d.hasModels || s.Materials[r.Style.Layer()].Overlaps()
		case r.Color[3] < 1:
			d.mayBeLiquid[r.Style.Batch()] = true
		}
	}
}

// beginLiquid directs drawing to a cleared liquid.
func (d *depthPrepass) beginLiquid(format, width, height int32, within region) error {
	if d.liquidCount == len(d.liquids) {
		d.liquids = append(d.liquids, liquid{})
	}
	l := &d.liquids[d.liquidCount]
	if err := errors.Join(l.depth.resize(depthFormat, width, height), l.color.resize(format, width, height)); err != nil {
		return err
	}
	d.liquidCount++
	l.within = within
	l.color.begin()
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, l.depth.texture, 0)
	clearTo(0)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	return nil
}

// beginDepth directs drawing to the cleared depth.
func (d *depthPrepass) beginDepth(width, height int32) error {
	if d.depth == 0 {
		d.depth, d.framebuffer = generate(gl.GenTextures), generate(gl.GenFramebuffers)
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, d.framebuffer)
	if d.width != width || d.height != height {
		d.width, d.height = 0, 0
		bindTexture(prepassUnit, sampledDepth, d.depth)
		allocateSampledDepth(width, height)
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, sampledDepth, d.depth, 0)
		gl.DrawBuffer(gl.NONE)
		gl.ReadBuffer(gl.NONE)
		if err := checkFramebuffer(width, height); err != nil {
			return err
		}
		d.width, d.height = width, height
	}
	bindTexture(prepassUnit, sampledDepth, 0)
	gl.DepthMask(true)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	return nil
}

func (d *depthPrepass) close() {
	for i := range d.liquids {
		d.liquids[i].color.close()
		d.liquids[i].depth.close()
	}
	release(gl.DeleteTextures, d.depth)
	release(gl.DeleteFramebuffers, d.framebuffer)
	d.anyPixel.close()
}

// The passes of liquid.frag.
const (
	wholeLiquid = iota
	liquidBehind
	liquidNearest
)

// drawAroundPrepass draws the prepass's surfaces, and the blended batch too if some is set.
func (r *Renderer) drawAroundPrepass(f features, sets setMask, some bool) error {
	d := &r.prepass
	models := func() error {
		if !d.hasModels {
			return nil
		}
		gl.DepthMask(true)
		const ofStrands = ribbons | tubes | shapedStrands | curves | blades | facingRibbons
		const ofOthers = billboards | ofStrands | grids | turned | sided | darkens | multiplies | culls
		return r.drawBatch(look.Blended, f&^ofOthers|r.stream.blendedForm()|inPrepass, sets, noBias)
	}
	others := func(behind bool) error {
		if !some {
			return nil
		}
		p, err := r.useParticles(f|aroundPrepass, sets)
		if err != nil {
			return err
		}
		p.setBool("behindPrepass", behind)
		gl.DepthMask(false)
		return r.drawBatch(look.Blended, f|aroundPrepass, sets, r.materials.biasOverSolids())
	}

	if err := d.beginDepth(r.target.width, r.target.height); err != nil {
		return err
	}
	d.anyPixel.beginCounting()
	err := errors.Join(models(), r.drawLiquids(wholeLiquid))
	d.anyPixel.endCounting()
	if err != nil {
		return err
	}
	r.target.resumeScene()
	bindTexture(prepassUnit, sampledDepth, d.depth)

	// The GPU skips these if the prepass turns out to be empty.
	d.anyPixel.beginSkipping()
	err = errors.Join(others(true), r.drawLiquids(liquidBehind), models(), r.drawLiquids(liquidNearest))
	d.anyPixel.endSkipping()
	if err != nil {
		return err
	}
	return others(false)
}

func (r *Renderer) drawLiquids(pass int) error {
	gl.DepthMask(pass == wholeLiquid)
	for i := range r.prepass.liquidCount {
		if _, err := r.programs.use(variant{vertex: "screen.vert", fragment: "liquid.frag", pass: pass}); err != nil {
			return err
		}
		r.prepass.liquids[i].color.bind(liquidColorUnit)
		r.prepass.liquids[i].depth.bind(liquidDepthUnit)
		r.prepass.liquids[i].within.limit()
		r.drawScreen()
		endLimit()
	}
	return nil
}
