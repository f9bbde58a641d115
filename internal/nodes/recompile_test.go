package nodes_test

import (
	"fmt"
	"strings"
	"testing"

	"mote/internal/effect"
	"mote/internal/nodes"
)

// BenchmarkRecompile edits and compiles 500 nodes, in 50 systems.
func BenchmarkRecompile(b *testing.B) {
	const ten = `"life#": {"type": "value.random", "inputs": {"min": 1, "max": 2}},
		"up#": {"type": "value.formula", "inputs": {"formula": "vec(0, 4 + sin(t), #)"}},
		"size#": {"type": "value.formula", "inputs": {"formula": "0.1 * (1 - life)"}},
		"pull#": {"type": "value.random"}, "gravity#": {"type": "force.gravity"}, "drag#": {"type": "force.drag"},
		"jet#": {"type": "emitter.point", "inputs": {"lifetime": {"link": "life#"}, "velocity": {"link": "up#"}, "spread": {"link": "pull#"}}},
		"look#": {"type": "render.billboard", "inputs": {"size": {"link": "size#"}}}, "wind#": {"type": "force.turbulence"},
		"drops#": {"type": "system", "inputs": {"emitters": [{"link": "jet#"}], "renderers": [{"link": "look#"}],
			"behaviors": [{"link": "gravity#"}, {"link": "drag#"}, {"link": "wind#"}]}},`
	var text strings.Builder
	for i := range 50 {
		text.WriteString(strings.ReplaceAll(ten, "#", fmt.Sprint(i)))
	}
	doc, err := effect.Parse("bench", []byte(`{"format": 1, "nodes": {`+text.String()+`}}`))
	if err != nil {
		b.Fatal(err)
	}
	for rate := 1.0; b.Loop(); rate++ {
		if compiled, problems := nodes.Compile(effect.SetInput("jet7", "rate", effect.NumberOf(rate)).Apply(doc), nodes.Options{}); compiled == nil {
			b.Fatal(problems)
		}
	}
}
