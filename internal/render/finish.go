package render

import (
	"math"

	"mote/internal/gl"
	"mote/internal/look"
)

func (r *Renderer) exposure() float32 {
	return float32(math.Exp2(float64(r.scene.Picture.Grades[look.Exposure])))
}

func (r *Renderer) bloomStrength() float32 {
	if r.scene.View != Shaded {
		return 0
	}
	return r.scene.Picture.Grades[look.Bloom]
}

// drawBloom halves the bright light again and again, and blends the levels back up.
func (r *Renderer) drawBloom() error {
	if !(r.bloomStrength() > 0) {
		return nil
	}
	p, err := r.programs.use(screenProgram("bloom.frag"))
	if err != nil {
		return err
	}
	filter := func(from, to *surface, radius float32) {
		to.begin()
		from.bind(glowUnit)
		gl.Uniform2f(p.at("pixel"), 1/float32(to.width), 1/float32(to.height))
		gl.Uniform1f(p.at("radius"), radius)
		r.drawScreen()
		gl.Uniform2f(p.at("brightPass"), 1, 0)
	}
	// The last level is about this high, so the glow spans the same share of a picture of any size.
	const lowest = 6
	levels := max(int(math.Round(math.Log2(float64(r.target.height)/lowest))), 1)
	for len(r.bloom) < levels {
		r.bloom = append(r.bloom, surface{})
	}
	gl.Disable(gl.BLEND)
	grades := &r.scene.Picture.Grades
	gl.Uniform2f(p.at("brightPass"), r.exposure(), grades[look.BloomThreshold])
	from := &r.target.light
	for i := range levels {
		if err := r.bloom[i].resize(gl.RGBA16F, (from.width+1)/2, (from.height+1)/2); err != nil {
			return err
		}
		filter(from, &r.bloom[i], 0.75)
		from = &r.bloom[i]
	}
	blend(gl.FUNC_ADD, gl.CONSTANT_ALPHA, gl.ONE_MINUS_CONSTANT_ALPHA)
	for i := levels - 1; i > 0; i-- {
		// Levels finer than those of a picture 720 high add no glow of their own.
		const shaping = 7
		share := 0.3 + 0.65*grades[look.BloomSpread]
		if i <= levels-shaping {
			share = 1
		}
		gl.BlendColor(0, 0, 0, share)
		filter(&r.bloom[i], &r.bloom[i-1], 1.5)
	}
	r.bloom[0].bind(glowUnit)
	return nil
}

func (r *Renderer) resolve() error {
	s := &r.scene
	if s.lens != nil {
		return r.resolveForHost()
	}
	p, err := r.programs.use(screenProgram("resolve.frag"))
	if err != nil {
		return err
	}
	// The backplate covers the picture, and loses its sides or its top and bottom.
	var spanX, spanY float32
	if sheet := s.Picture.Backplate; sheet != nil && (s.Preview || s.Picture.BackplateExported) {
		if err := r.backplate.bind(sheet); err != nil {
			return err
		}
		wider := float32(s.Width*sheet.Height) / float32(s.Height*sheet.Width)
		spanX, spanY = min(wider, 1), min(1/wider, 1)
	}
	background := s.Background
	if !finite(background[:]...) {
		background = [4]float32{}
	}
	alpha := min(max(background[3], 0), 1)
	gl.Uniform4f(p.at("background"), max(background[0], 0)*alpha, max(background[1], 0)*alpha, max(background[2], 0)*alpha, alpha)
	gl.Uniform2f(p.at("backplateSpan"), spanX, spanY)
	p.setBool("checkered", s.Checker)
	p.setBool("overdraw", s.View == Overdraw)
	p.setBool("linear", s.Output != Encoded)
	p.setBool("unclamped", s.Output == UnclampedLight)
	gl.Disable(gl.BLEND)
	if err := r.target.beginOutput(s.Output); err != nil {
		return err
	}
	r.showLight(p)
	r.drawScreen()
	return nil
}

// showLight gives the current program what finish.glsl reads.
func (r *Renderer) showLight(p *program) {
	gl.Uniform2f(p.at("gains"), r.exposure(), r.bloomStrength())
	gl.Uniform1i(p.at("toneMap"), int32(r.scene.Picture.ToneMap))
	p.setBool("warped", r.target.warped)
	p.setBool("filtered", r.target.filtered)
	r.target.light.bind(sceneUnit)
	r.target.warp.bind(warpUnit)
	r.target.tints.bind(tintsUnit)
}
