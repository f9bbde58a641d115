package render

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/look"
)

// thinnestSolid, in pixels, is what four samples a pixel can measure without flicker. Anything thinner is enlarged to
// this and blended, as enlarge.glsl says.
const thinnestSolid = 2.0

// solidRule says how a layer's solid and flat records are batched and ordered.
type solidRule struct {
	thickness float32      // of a record of size 1; 0 if none is ever too thin to be solid
	batch     int          // 0 for the record's own
	flat      bool         // several can lie in one plane, so they go by age alone
	normal    normalSource // of its transparent records
}

// appendSolidRules gives each layer its rule. Models with equally many triangles share a batch, and so an order.
func appendSolidRules(rules []solidRule, layers []look.Material) []solidRule {
	for i := range layers {
		var rule solidRule
		switch layer := &layers[i]; layer.Kind {
		case look.Billboard:
			if layer.Facing == look.Flat && blends(layer) {
				rule.normal = normalInShape
			}
		case look.Tube:
			rule.thickness = 1
		case look.Mesh:
			sides := sidesOf(layer)
			slices.Sort(sides[:])
			rule = solidRule{thickness: sides[1], batch: i + 1, flat: sides[0] <= 1e-5*sides[1]}
			if rule.flat {
				rule.normal = thinAxisOf(layer)
			}
			for j, earlier := range rules {
				if earlier.batch != 0 && earlier.flat == rule.flat && layers[j].Pieces() == layer.Pieces() {
					rule.batch = earlier.batch
					break
				}
			}
		default:
		}
		rules = append(rules, rule)
	}
	return rules
}

// summable reports whether speck.glsl can find a model's area and colour by adding up its triangles.
func summable(m *look.Material) bool {
	const mostTriangles = 4096 // one vertex loops over them all
	return m.Texture == nil && len(m.Model.Textures) == 1 && !m.Model.Overlaps && m.Pieces() <= mostTriangles
}

// thinAxisOf finds the normal of a flat model, if its plane passes through the particle.
func thinAxisOf(m *look.Material) normalSource {
	sides := sidesOf(m)
	axis := slices.Index(sides[:], slices.Min(sides[:]))
	if axis < 0 {
		return noNormal
	}
	offset := (m.Model.Low[axis] - m.Settings[look.CenterX:][axis]) * m.Settings[look.ScaleX:][axis]
	if abs(offset) > 1e-5*sides.Len() {
		return noNormal
	}
	return normalSource(axis + 1)
}

// sidesOf gives the sides of the box around a material's model, as it is scaled.
func sidesOf(m *look.Material) mgl32.Vec3 {
	sides := m.Model.High.Sub(m.Model.Low)
	for axis, scale := range m.Settings[look.ScaleX:][:3] {
		sides[axis] *= abs(scale)
	}
	return sides
}

// batchOf is the batch that a record at some depth is drawn in.
func batchOf(r *look.Record, depth float32, view *frustum, rules []solidRule) int {
	if r.Style.Batch() == look.Blended {
		return look.Blended
	}
	rule := &rules[r.Style.Layer()]
	switch thickness := r.Size * rule.thickness; {
	case thickness > 0 && thickness < view.thinnest[0]+float32(depth*view.thinnest[1]):
		return look.Blended
	case rule.batch != 0:
		return rule.batch
	}
	return r.Style.Batch()
}
