package triangles

import (
	"iter"
	"slices"

	"mote/internal/look"
	"mote/internal/triangles/atlas"
)

// cutter gathers a model's triangles into parts, and lets those of a part share corners.
type cutter struct {
	parts   []part
	corners []map[corner]int32 // by part
	indices map[finish]int
	sources []uint32 // those of the triangle at hand, or nil if the model has no poses
}

// partsOf cuts a material's model into a part for each texture. Those that add the model's own light come last.
func partsOf(m *look.Material) []part {
	c := cutter{indices: map[finish]int{}}
	for three := range c.each(m.Model) {
		c.addSurface(m, three)
	}
	for three := range c.each(m.Model) {
		// A light's texture goes with the model's others, when one takes their place.
		if three[0].Glow != [3]float32{} && (m.Texture == nil || three[0].GlowImage.Texture() == 0) {
			c.addGlow(m.Model, three)
		}
	}
	for i := range c.parts {
		c.parts[i].chooseSampler()
	}
	return c.parts
}

// each takes a model's triangles in hand, one after another.
func (c *cutter) each(model *look.Model) iter.Seq[[]look.Vertex] {
	return func(yield func([]look.Vertex) bool) {
		for i := 0; i+3 <= len(model.Vertices); i += 3 {
			if model.Poses != nil {
				c.sources = model.Sources[i:]
			}
			if !yield(model.Vertices[i : i+3]) {
				return
			}
		}
	}
}

func sourceOf(model *look.Model, image look.ImageCode) atlas.Source {
	source := atlas.Source{Sheet: white, Sampler: image.Sampler()}
	if slot := image.Texture(); slot > 0 && slot < len(model.Textures) {
		source.Sheet = model.Textures[slot]
	}
	return source
}

func (c *cutter) addSurface(m *look.Material, three []look.Vertex) {
	f, cutoff := finish{source: sourceOf(m.Model, three[0].Image), unlit: three[0].Image.Unlit()}, three[0].Cutoff
	if m.Texture != nil {
		f.source = atlas.Source{Sheet: m.Texture}
	}
	if cutoff > 0 {
		alpha := max(three[0].Color[3], three[1].Color[3], three[2].Color[3])
		if alpha < cutoff {
			return
		}
		// The cutoff applies to the texture's alpha times the vertex's. Each one costs a copy of the texture, so it is rounded.
		const steps = 16
		if !f.source.Sheet.Opaque {
			f.source.Cutoff = max(float32(int(steps*saturate(cutoff/alpha)+0.5)), 0.5) / steps
		}
	}
	c.add(f, three, func(v *look.Vertex) corner {
		paint := colorOf(&v.Color)
		if cutoff > 0 && paint.alpha > 0 {
			paint = paint.scale(1 / paint.alpha)
		}
		return corner{u: v.U, v: v.V, color: paint}
	})
}

func (c *cutter) addGlow(model *look.Model, three []look.Vertex) {
	c.add(finish{sourceOf(model, three[0].GlowImage), true, true}, three, func(v *look.Vertex) corner {
		return corner{u: v.GlowU, v: v.GlowV, color: color{rgb: vecOf(v.Glow).scale(v.Color[3])}}
	})
}

func (c *cutter) add(f finish, three []look.Vertex, painted func(v *look.Vertex) corner) {
	index, known := c.indices[f]
	if !known {
		index, c.indices[f] = len(c.parts), len(c.parts)
		c.parts, c.corners = append(c.parts, part{finish: f}), append(c.corners, map[corner]int32{})
	}
	p, t := &c.parts[index], triangle{}
	for i := range three {
		made := painted(&three[i])
		made.place, made.normal = vecOf(three[i].Position), vecOf(three[i].Normal)
		if c.sources != nil {
			made.source = c.sources[i]
		}
		t[i], known = c.corners[index][made]
		if !known {
			t[i], c.corners[index][made] = int32(len(p.corners)), int32(len(p.corners))
			p.corners = append(p.corners, made)
		}
	}
	p.triangles, p.mirrored = append(p.triangles, t), append(p.mirrored, triangle{t[2], t[1], t[0]})
}

// chooseSampler gives a part a page of its own if its picture repeats, or has sharp pixels. Any other shares one.
func (p *part) chooseSampler() {
	outside := func(c corner) bool { return max(abs(c.u-0.5), abs(c.v-0.5)) > 0.501 }
	if p.source.Sheet != white && (p.source.Sampler.Nearest || slices.ContainsFunc(p.corners, outside)) {
		p.source.Alone = true
		return
	}
	p.source = atlas.Source{Sheet: p.source.Sheet, Cutoff: p.source.Cutoff}
	for i := range p.corners {
		c := &p.corners[i]
		c.u, c.v = saturate(c.u), saturate(c.v)
	}
}
