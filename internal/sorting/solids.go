package sorting

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/look"
)

// ThinnestSolid is the pixels that four samples a pixel can measure without flicker. Anything thinner is enlarged to
// this and blended, as enlarge.glsl says.
const ThinnestSolid = 2.0

// Rule says how a layer's solid and flat records are batched and ordered.
type Rule struct {
	Thickness float32      // of a record of size 1; 0 if none is ever too thin to be solid
	Batch     int          // 0 for the record's own
	Flat      bool         // several can lie in one plane, so they go by age alone
	Normal    NormalSource // of its transparent records
	Adds      bool         // its records only add light
	Covers    bool         // it has records, and they may do more
}

// AppendRules gives each layer its rule. Models with equally many triangles share a batch, and so an order.
// So do all lights, and all decals.
func AppendRules(rules []Rule, layers []look.Material) []Rule {
	for i := range layers {
		var rule Rule
		switch layer := &layers[i]; layer.Kind {
		case look.Billboard:
			if layer.Facing == look.Flat && Blends(layer) {
				rule.Normal = NormalInShape
			}
		case look.Tube:
			rule.Thickness = 1
		case look.Lamp, look.Decal:
			first := slices.IndexFunc(layers, func(m look.Material) bool { return m.Kind == layer.Kind })
			rule = Rule{Batch: first + 1, Flat: layer.Kind == look.Decal}
		case look.Mesh:
			if layer.Distorts || layer.Deforms() {
				break
			}
			sides := SidesOf(layer)
			slices.Sort(sides[:])
			rule = Rule{Thickness: sides[1], Batch: i + 1, Flat: sides[0] <= 1e-5*sides[1]}
			if rule.Flat {
				rule.Normal = thinAxisOf(layer)
			}
			for j, earlier := range rules {
				if earlier.Batch != 0 && layers[j].Kind == look.Mesh && earlier.Flat == rule.Flat && layers[j].Pieces() == layer.Pieces() {
					rule.Batch = earlier.Batch
					break
				}
			}
		default:
		}
		rule.Adds, rule.Covers = layers[i].OnlyAdds, !layers[i].OnlyAdds && layers[i].Count > 0
		rules = append(rules, rule)
	}
	return rules
}

// thinAxisOf finds the normal of a flat model, if its plane passes through the particle.
func thinAxisOf(m *look.Material) NormalSource {
	sides := SidesOf(m)
	axis := slices.Index(sides[:], slices.Min(sides[:]))
	if axis < 0 {
		return noNormal
	}
	offset := (m.Model.Low[axis] - m.Settings[look.CenterX:][axis]) * m.Settings[look.ScaleX:][axis]
	if abs(offset) > 1e-5*sides.Len() {
		return noNormal
	}
	return NormalSource(axis + 1)
}

// SidesOf gives the sides of the box around a material's model, as it is scaled.
func SidesOf(m *look.Material) mgl32.Vec3 {
	sides := m.Model.High.Sub(m.Model.Low)
	for axis, scale := range m.Settings[look.ScaleX:][:3] {
		sides[axis] *= abs(scale)
	}
	return sides
}

// batchOf is the batch that a record at some depth is drawn in.
func batchOf(r *look.Record, depth float32, view *Frustum, rules []Rule) int {
	if r.Style.Batch() == look.Blended {
		return look.Blended
	}
	rule := &rules[r.Style.Layer()]
	switch thickness := r.Size * rule.Thickness; {
	case thickness > 0 && thickness < view.Thinnest[0]+float32(depth*view.Thinnest[1]):
		return look.Blended
	case rule.Batch != 0:
		return rule.Batch
	}
	return r.Style.Batch()
}

// Blends reports whether a layer's records can be in the blended batch.
func Blends(m *look.Material) bool {
	return !m.Distorts && m.Kind != look.Metaball && m.Kind != look.Lamp && m.Kind != look.Decal
}

// onlyAdd reports whether entries do nothing but add light, so that their order cannot show.
func onlyAdd(entries []Entry, records []look.Record, rules []Rule) bool {
	if !slices.ContainsFunc(rules, func(rule Rule) bool { return rule.Adds }) {
		return false
	}
	if !slices.ContainsFunc(rules, func(rule Rule) bool { return rule.Covers }) {
		return true
	}
	// The other layers may be solid or out of view. If they are not, a sample usually tells.
	for _, step := range [...]int{64, 1} {
		for i := 0; i < len(entries); i += step {
			layer := records[entries[i].Index()].Style.Layer()
			if layer >= len(rules) || !rules[layer].Adds {
				return false
			}
		}
	}
	return true
}
