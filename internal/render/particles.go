package render

import (
	"mote/internal/gl"
	"mote/internal/look"
	"mote/internal/render/texels"
	"mote/internal/sorting"
)

// useParticles makes current the program for some features, as the scene's view changes them.
func (r *Renderer) useParticles(f features, sets setMask) (*program, error) {
	if r.target.depth == noDepth {
		f &^= soft
	}
	if r.depth.clipControl {
		f |= clipControl
	} else if r.target.depth != noDepth {
		f |= writesDepth
	}
	if r.scene.View != Shaded && f&isProp == 0 {
		if f&deforms == 0 {
			sets = 0
		}
		f = f&^(warpsFrames|normalMaps|sixWays|flipbooks|erodes|lit|soft|distorts|cutOuts|shades|darkens|multiplies) | diagnostic
		if r.scene.View == Wireframe {
			f |= wireframe
		}
	}
	if !r.can.twoSources {
		f &^= multiplies
	}
	if r.scene.Motion {
		f |= showsMotion
	}
	if f&(lit|normalMaps|sixWays) != 0 {
		f |= r.lights.features
	}
	v := variant{vertex: "particle.vert", fragment: "particle.frag", features: f | r.aliasing(), sets: sets}
	if f&deforms != 0 {
		v.code.vertex = r.materials.surfaces.code.vertex
	}
	if f&shades != 0 {
		v.code.fragment = r.materials.surfaces.code.fragment
	}
	p, err := r.programs.use(v)
	if err == nil {
		r.lights.showTo(p, f)
	}
	return p, err
}

func (r *Renderer) aliasing() features {
	if r.scene.Picture.Aliased {
		return aliased
	}
	return 0
}

func (r *Renderer) drawBatch(batch int, f features, sets setMask, bias depthBias) error {
	p, err := r.useParticles(f, sets)
	if err != nil {
		return err
	}
	if r.scene.View == Wireframe {
		gl.PolygonMode(gl.FRONT_AND_BACK, gl.LINE)
		defer gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
	}
	twoFactors := f&multiplies != 0 && r.scene.View == Shaded
	if twoFactors && r.can.twoSources {
		blend(gl.FUNC_ADD, gl.ONE, gl.ONE_MINUS_SRC1_COLOR)
		defer blendPremultiplied()
	}
	if f&culls != 0 {
		gl.CullFace(gl.BACK)
		gl.Enable(gl.CULL_FACE)
		defer gl.Disable(gl.CULL_FACE)
	}
	mode := uint32(gl.TRIANGLES)
	if f&asStrip != 0 {
		mode = gl.TRIANGLE_STRIP
	}
	if r.scene.Motion {
		gl.Uniform1i(p.at("toTarget"), int32(len(r.scene.Records)/2))
	}
	r.depth.begin(p, bias)
	if twoFactors && !r.can.twoSources {
		r.drawEachChannel(p, mode, batch)
	} else {
		r.stream.draw(p, mode, batch)
		r.calls++
	}
	r.depth.end()
	return nil
}

// drawEachChannel is for a blend that takes no second colour. Alpha then carries the factor of one channel at a time.
func (r *Renderer) drawEachChannel(p *program, mode uint32, batch int) {
	for channel := range int32(4) {
		chooseChannel(p, channel)
		r.stream.draw(p, mode, batch)
		r.calls++
	}
	gl.ColorMask(true, true, true, true)
}

func chooseChannel(p *program, channel int32) {
	gl.ColorMask(channel == 0, channel == 1, channel == 2, channel == 3)
	gl.Uniform1i(p.at("channel"), channel)
}

// drawProps draws the props as particles are drawn, with the props' records bound in place of the particles'.
func (r *Renderer) drawProps() error {
	s := &r.scene
	if len(s.Props) == 0 {
		return nil
	}
	r.propWords = r.propWords[:0]
	for i := range s.Props {
		record := s.Props[i].Record
		record.Style = look.Style(len(s.Materials) + i)
		r.propWords = append(r.propWords, record.Words()[:]...)
	}
	if err := texels.Upload(&r.props, recordsUnit, texels.FourWords, headerBytes, r.propWords); err != nil {
		return err
	}
	defer r.stream.records.Bind(recordsUnit)
	defer gl.ColorMask(true, true, true, true)
	// A holdout goes first, as it also has to hide the other props.
	for _, seen := range [...]bool{false, true} {
		gl.ColorMask(seen, seen, seen, seen)
		for i := range s.Props {
			prop, m := &s.Props[i], &r.materials.all[len(s.Materials)+i]
			shown := (s.Preview || prop.Role == look.Seen) && s.View != Overdraw
			if shown != seen || prop.Record.Radius == 0 || (prop.Role == look.LeftOut && !s.Preview) {
				continue
			}
			p, err := r.useParticles(m.features|isProp, m.sets)
			if err != nil {
				return err
			}
			gl.Uniform1i(p.at("prop"), int32(i))
			r.depth.begin(p, noBias)
			gl.DrawArrays(gl.TRIANGLES, 0, int32(len(m.Model.Vertices)))
			r.depth.end()
			r.calls++
		}
	}
	return nil
}

// notOfSolids are the features of layers whose records are never solid, though they may share a batch with some that are.
const notOfSolids = soft | darkens | multiplies

// drawSolids draws what writes depth. The other views draw every batch here, and write none.
func (r *Renderer) drawSolids() (err error) {
	shaded := r.scene.View == Shaded
	gl.DepthMask(shaded)
	for i := 0; i < len(r.scene.Materials) && err == nil; i++ {
		m := &r.materials.all[i]
		switch batch := i + 1; {
		case !r.stream.mayHave(batch) || m.Kind == look.Ribbon || m.Kind == look.Lamp:
		case m.Distorts && shaded: // drawDistortion draws these
		case r.materials.rules[i].Batch != 0 && r.materials.rules[i].Batch != batch:
		case r.materials.rules[i].Flat && shaded: // drawFlats and drawDecals draw these
		case m.Kind == look.Metaball && shaded:
			err = r.drawMetaballs(batch, m.Material)
		case m.Kind == look.Metaball:
			err = r.drawBatch(batch, m.features|asStrip, m.sets, noBias)
		case m.Kind == look.Faces:
			err = r.drawBatch(batch, m.features, m.sets, flatBias)
		case m.Kind != look.Billboard || m.Distorts:
			f, sets := r.materials.drawnIn(batch)
			err = r.drawBatch(batch, f&^notOfSolids, sets, noBias)
		}
	}
	return err
}

// drawFlats draws opaque flat models for their depth, and then for their colour with more bias. Of those in one
// plane, all then pass the depth test, and the newest is drawn last.
func (r *Renderer) drawFlats() error {
	if r.scene.View != Shaded {
		return nil
	}
	for _, bias := range [...]depthBias{flatBias, flatBias + 1} {
		seen := bias != flatBias
		gl.ColorMask(seen, seen, seen, seen)
		gl.DepthMask(!seen)
		for i, rule := range r.materials.rules {
			if !rule.Flat || rule.Batch != i+1 || r.materials.all[i].Kind == look.Decal || !r.stream.mayHave(rule.Batch) {
				continue
			}
			f, sets := r.materials.drawnIn(rule.Batch)
			f &^= notOfSolids
			if !seen {
				f &^= lit
			}
			if err := r.drawBatch(rule.Batch, f, sets, bias); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Renderer) drawBlended() error {
	f, sets, oneSided := blended, setMask(0), true
	for _, m := range r.materials.all[:len(r.scene.Materials)] {
		if sorting.Blends(m.Material) {
			f, sets, oneSided = f|m.features, sets|m.sets, oneSided && drawsOneSide(m.Material)
		}
	}
	// The other views show both sides, and a billboard may have turned over between the two frames of a motion.
	if oneSided && f&(meshes|tubes) != 0 && r.scene.View == Shaded && !r.scene.Motion {
		f |= culls
	}
	if !r.stream.mayHave(look.Blended) {
		f = blended
	}
	some := f != blended
	f |= r.stream.blendedForm()
	// Distortion also reads the solids' depth, so copy it before the prepass adds its own.
	if f&soft != 0 || r.prepass.hasModels {
		r.target.copyDepth()
	}
	gl.DepthMask(false)
	switch {
	case r.prepass.hasModels || r.prepass.liquidCount > 0:
		return r.drawAroundPrepass(f, sets, some)
	case some:
		return r.drawBatch(look.Blended, f, sets, r.materials.biasOverSolids())
	}
	return nil
}

// drawFilters multiplies together all that multiplies, for the background, which comes in last. Their order cannot matter.
func (r *Renderer) drawFilters() error {
	r.target.endScene()
	f, sets := features(0), setMask(0)
	for _, m := range r.materials.all[:len(r.scene.Materials)] {
		if m.Blend == look.Multiply && m.Kind != look.Decal {
			f, sets = f|m.features, sets|m.sets
		}
	}
	if f == 0 || r.scene.View != Shaded || !r.stream.mayHave(look.Blended) {
		return nil
	}
	if err := r.target.beginTints(); err != nil {
		return err
	}
	return r.drawBatch(look.Blended, f&^multiplies|filters|r.stream.blendedForm(), sets, noBias)
}

// drawDistortion sums, for each pixel, how far the picture is to be shifted there.
func (r *Renderer) drawDistortion() error {
	for i := range r.scene.Materials {
		m := &r.materials.all[i]
		if !m.Distorts || r.scene.View != Shaded || !r.stream.mayHave(i+1) {
			continue
		}
		if err := r.target.beginWarp(); err != nil {
			return err
		}
		if err := r.drawBatch(i+1, m.features&^lit|distorts|soft, m.sets, noBias); err != nil {
			return err
		}
	}
	return nil
}
