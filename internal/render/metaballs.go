package render

import (
	"mote/internal/gl"
	"mote/internal/look"
)

// metaballSurfaces hold what the passes of metaball.glsl find out about each pixel.
type metaballSurfaces struct {
	anchors surface
	hits    [2]surface // after each search
	nearest surface    // a depth; see findAnchors
	samples [4]surface // the first has the framebuffer of them all
}

func (m *metaballSurfaces) close() {
	m.anchors.close()
	m.hits[0].close()
	m.hits[1].close()
	m.nearest.close()
	for i := range m.samples {
		m.samples[i].close()
	}
}

func (m *metaballSurfaces) resize(width, height int32, blendsFloat bool) error {
	if err := m.anchors.resize(gl.RGBA32F, width, height); err != nil {
		return err
	}
	for i := range m.hits {
		if err := m.hits[i].resize(gl.RG32F, width, height); err != nil {
			return err
		}
	}
	sums := int32(gl.RGBA32F)
	if !blendsFloat {
		sums = gl.RGBA16F
		if err := m.nearest.resize(depthFormat, width, height); err != nil {
			return err
		}
		gl.BindFramebuffer(gl.FRAMEBUFFER, m.anchors.framebuffer)
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, m.nearest.texture, 0)
	}
	for i := range m.samples {
		if err := m.samples[i].resize(sums, width, height); err != nil {
			return err
		}
		gl.BindFramebuffer(gl.FRAMEBUFFER, m.samples[0].framebuffer)
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, attachments[i], gl.TEXTURE_2D, m.samples[i].texture, 0)
	}
	m.anchors.bind(anchorsUnit)
	bindTexture(hitsUnit, gl.TEXTURE_2D, 0)
	for i := range m.samples {
		m.samples[i].bind(samplesUnit + i)
	}
	return nil
}

var attachments = [4]uint32{gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT1, gl.COLOR_ATTACHMENT2, gl.COLOR_ATTACHMENT3}

// The passes of metaball_splat.frag.
const (
	blendAnchors = iota
	sumField
	sumSurface
	testAnchors
)

func splatProgram(pass, outputs int) variant {
	return variant{vertex: "metaball.vert", fragment: "metaball_splat.frag", pass: pass, outputs: outputs}
}

func (r *Renderer) splat(p *program, batch int) {
	r.stream.draw(p, gl.TRIANGLE_STRIP, batch)
	r.calls++
}

// findAnchors keeps the least of each channel. Half floats are too coarse for that, so if whole ones cannot be blended,
// the depth test finds one channel at a time.
func (r *Renderer) findAnchors(p *program, batch int) {
	const nothing = 1e30
	r.metaballs.anchors.begin()
	clearTo(nothing)
	if r.can.blendsFloat {
		blend(gl.MIN, gl.ONE, gl.ONE)
		r.splat(p, batch)
		return
	}
	gl.Disable(gl.BLEND)
	gl.DepthMask(true)
	for channel := range int32(4) {
		gl.Clear(gl.DEPTH_BUFFER_BIT)
		chooseChannel(p, channel)
		r.splat(p, batch)
	}
	gl.ColorMask(true, true, true, true)
}

// drawMetaballs splats the balls five times and covers their region four times, so its cost is a sum of the two.
func (r *Renderer) drawMetaballs(batch int, material *look.Material) error {
	m := &r.metaballs
	if err := m.resize(r.target.width, r.target.height, r.can.blendsFloat); err != nil {
		return err
	}
	reach := max(material.Settings[look.Reach], 1.01)
	within := r.regionOfBalls(batch, reach)
	within.limit()
	defer endLimit()
	var again bool
	use := func(v variant) (*program, error) {
		v.features |= r.aliasing()
		p, err := r.programs.use(v)
		if err == nil {
			gl.Uniform1f(p.at("reach"), reach)
			p.setBool("again", again)
		}
		return p, err
	}
	sum := func(pass, outputs int) error {
		p, err := use(splatProgram(pass, outputs))
		if err != nil {
			return err
		}
		m.samples[0].begin()
		gl.DrawBuffers(int32(outputs), &attachments[0])
		clearTo(0)
		blend(gl.FUNC_ADD, gl.ONE, gl.ONE)
		r.splat(p, batch)
		return nil
	}
	anchorPass := blendAnchors
	if !r.can.blendsFloat {
		anchorPass = testAnchors
	}
	for search := range m.hits {
		again = search > 0
		p, err := use(splatProgram(anchorPass, 1))
		if err != nil {
			return err
		}
		r.findAnchors(p, batch)
		if err := sum(sumField, 4); err != nil {
			return err
		}
		if _, err := use(screenProgram("metaball_find.frag")); err != nil {
			return err
		}
		m.hits[search].begin()
		gl.Disable(gl.BLEND)
		r.drawScreen()
		m.hits[search].bind(hitsUnit)
	}
	if err := sum(sumSurface, 2); err != nil {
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
	if err := r.prepass.beginLiquid(r.can.light, r.target.width, r.target.height, within); err != nil {
		return err
	}
	p.setBool("translucent", true)
	r.drawScreen()
	p.setBool("translucent", false)
	r.target.resumeScene()
	return nil
}
