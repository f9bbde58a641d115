package render

import (
	"errors"
	"slices"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/look"
)

// veil is the translucent surfaces that no order of records can place: metaballs, and models that overlap
// themselves. They are drawn with depth, between what is behind the nearest of them and what is in front.
type veil struct {
	hasModels   bool
	mayBeLiquid []bool // by batch
	liquids     []liquid
	liquidCount int // those drawn in this frame

	// The depth has several samples, so that a pixel on an outline counts as veiled.
	depth, framebuffer uint32
	width, height      int32
	anyPixel           uint32 // a query
}

// liquid keeps the translucent pixels of one batch of metaballs.
type liquid struct{ color, depth surface }

// plan notes what can be in the veil. Of records on the GPU it has to assume that some are translucent.
func (v *veil) plan(s *Scene, records *stream) {
	v.hasModels, v.liquidCount = false, 0
	v.mayBeLiquid = slices.Grow(v.mayBeLiquid[:0], len(s.Materials)+1)[:len(s.Materials)+1]
	clear(v.mayBeLiquid)
	if s.View != Shaded {
		return
	}
	possible := false
	for i := range s.Materials {
		m := &s.Materials[i]
		possible = possible || m.Overlaps() || m.Kind == look.Metaball
		if records.onDevice {
			v.hasModels, v.mayBeLiquid[i+1] = v.hasModels || m.Overlaps(), m.Kind == look.Metaball
		}
	}
	for i := 0; possible && i < len(s.Records); i++ {
		switch r := &s.Records[i]; {
		case r.Radius == 0:
		case r.Style.Batch() == look.Blended:
			v.hasModels = v.hasModels || s.Materials[r.Style.Layer()].Overlaps()
		case r.Color[3] < 1:
			v.mayBeLiquid[r.Style.Batch()] = true
		}
	}
}

// beginLiquid directs drawing to a cleared liquid.
func (v *veil) beginLiquid(width, height int32) error {
	if v.liquidCount == len(v.liquids) {
		v.liquids = append(v.liquids, liquid{})
	}
	l := &v.liquids[v.liquidCount]
	if err := errors.Join(l.depth.resize(depthFormat, width, height), l.color.resize(lightFormat, width, height)); err != nil {
		return err
	}
	v.liquidCount++
	l.color.begin()
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, l.depth.texture, 0)
	clearTo(0)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	return nil
}

// beginDepth directs drawing to the cleared depth.
func (v *veil) beginDepth(width, height int32) error {
	if v.depth == 0 {
		v.depth, v.framebuffer, v.anyPixel = generate(gl.GenTextures), generate(gl.GenFramebuffers), generate(gl.GenQueries)
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, v.framebuffer)
	if v.width != width || v.height != height {
		v.width, v.height = 0, 0
		bindTexture(veilUnit, gl.TEXTURE_2D_MULTISAMPLE, v.depth)
		gl.TexImage2DMultisample(gl.TEXTURE_2D_MULTISAMPLE, samples, depthFormat, width, height, true)
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D_MULTISAMPLE, v.depth, 0)
		gl.DrawBuffer(gl.NONE)
		gl.ReadBuffer(gl.NONE)
		if err := checkFramebuffer(width, height); err != nil {
			return err
		}
		v.width, v.height = width, height
	}
	bindTexture(veilUnit, gl.TEXTURE_2D_MULTISAMPLE, 0)
	gl.DepthMask(true)
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	return nil
}

func (v *veil) close() {
	for i := range v.liquids {
		v.liquids[i].color.close()
		v.liquids[i].depth.close()
	}
	release(gl.DeleteTextures, v.depth)
	release(gl.DeleteFramebuffers, v.framebuffer)
	release(gl.DeleteQueries, v.anyPixel)
}

// The passes of liquid.frag.
const (
	wholeLiquid = iota
	liquidBehind
	liquidNearest
)

// drawAroundVeil draws the veil and the blended batch, which has some records or none.
func (r *Renderer) drawAroundVeil(f features, sets setMask, some bool) error {
	v := &r.veil
	models := func() error {
		if !v.hasModels {
			return nil
		}
		gl.DepthMask(true)
		return r.drawBatch(look.Blended, f&(meshes|lit|cutOuts)|r.stream.blendedForm()|asVeil, sets, unlifted)
	}
	others := func(behind bool) error {
		if !some {
			return nil
		}
		p, err := r.useParticles(f|besideVeil, sets)
		if err != nil {
			return err
		}
		p.setBool("behindVeil", behind)
		gl.DepthMask(false)
		return r.drawBatch(look.Blended, f|besideVeil, sets, r.materials.overAll())
	}

	if err := v.beginDepth(r.target.width, r.target.height); err != nil {
		return err
	}
	gl.BeginQuery(gl.ANY_SAMPLES_PASSED, v.anyPixel)
	err := errors.Join(models(), r.drawLiquids(wholeLiquid))
	gl.EndQuery(gl.ANY_SAMPLES_PASSED)
	if err != nil {
		return err
	}
	r.target.resumeScene()
	bindTexture(veilUnit, gl.TEXTURE_2D_MULTISAMPLE, v.depth)

	// The GPU skips these if the veil turns out to be empty.
	gl.BeginConditionalRender(v.anyPixel, gl.QUERY_WAIT)
	err = errors.Join(others(true), r.drawLiquids(liquidBehind), models(), r.drawLiquids(liquidNearest))
	gl.EndConditionalRender()
	if err != nil {
		return err
	}
	return others(false)
}

func (r *Renderer) drawLiquids(pass int) error {
	gl.DepthMask(pass == wholeLiquid)
	for i := range r.veil.liquidCount {
		if _, err := r.programs.use(variant{vertex: "screen.vert", fragment: "liquid.frag", pass: pass}); err != nil {
			return err
		}
		r.veil.liquids[i].color.bind(liquidColorUnit)
		r.veil.liquids[i].depth.bind(liquidDepthUnit)
		r.drawScreen()
	}
	return nil
}
