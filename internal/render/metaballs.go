package render

import (
	"mote/internal/gl"
	"mote/internal/look"
)

// metaballSurfaces hold what the passes of metaball.glsl find out about each pixel.
type metaballSurfaces struct {
	anchors, hits surface
	samples       [4]surface // the first has the framebuffer of them all
}

func (m *metaballSurfaces) close() {
	m.anchors.close()
	m.hits.close()
	for i := range m.samples {
		m.samples[i].close()
	}
}

func (m *metaballSurfaces) resize(width, height int32) error {
	if err := m.anchors.resize(gl.RGBA32F, width, height); err != nil {
		return err
	}
	if err := m.hits.resize(gl.RG32F, width, height); err != nil {
		return err
	}
	for i := range m.samples {
		if err := m.samples[i].resize(gl.RGBA32F, width, height); err != nil {
			return err
		}
		gl.BindFramebuffer(gl.FRAMEBUFFER, m.samples[0].framebuffer)
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, attachments[i], gl.TEXTURE_2D, m.samples[i].texture, 0)
	}
	m.anchors.bind(anchorsUnit)
	m.hits.bind(hitsUnit)
	for i := range m.samples {
		m.samples[i].bind(samplesUnit + i)
	}
	return nil
}

var attachments = [4]uint32{gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT1, gl.COLOR_ATTACHMENT2, gl.COLOR_ATTACHMENT3}

// drawMetaballs splats the balls five times and covers the screen four times, so its cost is a sum of the two.
func (r *Renderer) drawMetaballs(batch int, material *look.Material) error {
	const nothing = 1e30
	m := &r.metaballs
	if err := m.resize(r.target.width, r.target.height); err != nil {
		return err
	}
	var again bool
	use := func(v variant) (*program, error) {
		v.features |= r.aliasing()
		p, err := r.programs.use(v)
		if err == nil {
			gl.Uniform1f(p.at("reach"), max(material.Settings[look.Reach], 1.01))
			p.setBool("again", again)
		}
		return p, err
	}
	splat := func(pass, outputs int, onto *surface, equation uint32, cleared float32) error {
		p, err := use(variant{vertex: "metaball.vert", fragment: "metaball_splat.frag", pass: pass, outputs: outputs})
		if err != nil {
			return err
		}
		onto.begin()
		gl.DrawBuffers(int32(outputs), &attachments[0])
		clearTo(cleared)
		blend(equation, gl.ONE, gl.ONE)
		r.stream.draw(p, gl.TRIANGLE_STRIP, batch)
		r.calls++
		return nil
	}
	m.hits.begin()
	clearTo(nothing)
	for _, again = range [...]bool{false, true} {
		if err := splat(0, 1, &m.anchors, gl.MIN, nothing); err != nil {
			return err
		}
		if err := splat(1, 4, &m.samples[0], gl.FUNC_ADD, 0); err != nil {
			return err
		}
		if _, err := use(screenProgram("metaball_find.frag")); err != nil {
			return err
		}
		m.hits.begin()
		blend(gl.MIN, gl.ONE, gl.ONE)
		r.drawScreen()
	}
	if err := splat(2, 2, &m.samples[0], gl.FUNC_ADD, 0); err != nil {
		return err
	}
	p, err := use(variant{vertex: "screen.vert", fragment: "metaball_shade.frag", features: r.lights.features})
	if err != nil {
		return err
	}
	r.lights.showTo(p, r.lights.features)
	gl.Uniform2f(p.at("shading"), material.Settings[look.Lighting], material.Settings[look.Gloss])
	r.target.resumeScene()
	// Depth on the outline would hide the glow behind its pixels, and leave a dark line.
	for _, outline := range [...]bool{true, false} {
		p.setBool("outline", outline)
		gl.DepthMask(!outline)
		r.drawScreen()
	}
	if !r.prepass.mayBeLiquid[batch] {
		return nil
	}
	if err := r.prepass.beginLiquid(r.target.width, r.target.height); err != nil {
		return err
	}
	p.setBool("translucent", true)
	r.drawScreen()
	p.setBool("translucent", false)
	r.target.resumeScene()
	return nil
}
