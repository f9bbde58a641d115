package robustness

import (
	"testing"

	"mote/internal/compile/preview"
	"mote/internal/effect"
	"mote/internal/nodes"
)

// The editor reads every value node for its previews, in places where the compiler never would.
func TestRandomGraphsCanBePreviewed(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		doc := randomDocument(seed)
		// A formula that adds the surface to a value makes the preview run that value's code.
		for _, id := range doc.IDs() {
			if declared := nodes.Lookup(doc.Nodes[id].Type); declared != nil && declared.GivesValue() {
				inputs := map[string]effect.Value{"formula": effect.TextOf("a + surface.gap"), "a": effect.LinkTo(id)}
				doc = effect.AddNode("preview of "+id, effect.Node{Type: "value.formula", Inputs: inputs}).Apply(doc)
			}
		}
		set := preview.NewSet(nodes.All, preview.Source{Doc: doc})
		for id, outputs := range set.Nodes {
			for _, value := range outputs {
				if !set.Faulty[id] && value.Paint(8, set.Clock(20, 0.5)).NRGBAAt(4, 4).A != 255 {
					t.Errorf("seed %d: %s shows nothing", seed, id)
				}
			}
		}
	}
}
