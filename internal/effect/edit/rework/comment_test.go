package rework

import "testing"

func TestUngroupingKeepsTheGroupNodesComment(t *testing.T) {
	doc := parse(t, `{"format": 1, "groups": {
		"spray": {"nodes": {"a": {"type": "emitter.point"},
			// Inner.
			"drops": {"type": "system", "inputs": {"emitters": [{"link": "a"}]}}}},
		"sum": {"nodes": {"b": {"type": "value.constant"}, "total": {"type": "value.math", "inputs": {"a": {"link": "b"}}}}}},
		"nodes": {
		// Outer.
		"first": {"type": "group", "inputs": {"of": "spray"}},
		"second": {"type": "group", "inputs": {"of": "spray"}},
		// Adds.
		"third": {"type": "group", "inputs": {"of": "sum"}}}}`)
	for _, id := range []string{"first", "third"} {
		edit, _, err := Graph{Document: doc}.Ungroup(id)
		if err != nil {
			t.Fatal(err)
		}
		doc = parse(t, string(edit.Apply(doc).Marshal()))
	}
	if doc.Nodes["drops"].Comment != " Outer.\n Inner." || doc.Nodes["total"].Comment != " Adds." ||
		doc.Groups["spray"].Nodes["drops"].Comment != " Inner." {
		t.Errorf("the file is\n%s", doc.Marshal())
	}
}
