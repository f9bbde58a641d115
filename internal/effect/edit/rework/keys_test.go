package rework

import (
	"testing"

	"mote/internal/effect"
)

func TestACopyHasKeysOfItsOwn(t *testing.T) {
	g := Graph{Document: parse(t, `{"format": 1, "nodes": {
		"path": {"type": "value.keyframes", "inputs": {"keys": [[0, 1], [1, 2]]}},
		"sum": {"type": "value.formula", "inputs": {"formula": "t"}},
		"jet": {"type": "emitter.point", "inputs": {"rate": {"link": "path"}, "size": {"link": "sum"}},
		        "attributes": {"heat": {"link": "path"}}}}}`)}
	duplicate, duplicated := g.Duplicate([2]float64{}, "jet")
	paste, pasted := g.Paste(Graph{Document: g.Copy("jet")}, [2]float64{})
	for _, c := range []struct {
		edit effect.Edit
		ids  []string
		size string
	}{{duplicate, duplicated, "sum"}, {paste, pasted, ""}} {
		all := c.edit.Apply(g.Document).Nodes
		if len(c.ids) != 2 {
			t.Fatalf("%s adds %v", c.edit.Label, c.ids)
		}
		jet, keys := all[c.ids[0]], c.ids[1]
		if jet.Inputs["rate"].Text != keys || jet.Attributes["heat"].Text != keys || jet.Inputs["size"].Text != c.size {
			t.Errorf("%s links the copy to %v", c.edit.Label, links(jet))
		}
		if all["jet"].Inputs["rate"].Text != "path" || all[keys].Inputs["keys"].String() != all["path"].Inputs["keys"].String() {
			t.Errorf("%s changes the original, or the keys", c.edit.Label)
		}
	}
}
