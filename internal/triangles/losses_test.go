package triangles_test

import (
	"strings"
	"testing"

	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/triangles"
)

func TestLossesNameWhatIsUsedOnce(t *testing.T) {
	const billboard = `"render.billboard", "inputs": `
	for _, c := range []struct{ renderer, more, want string }{
		{billboard + `{}`, ``, ``},
		{billboard + `{"softness": 0, "lighting": 0}`, ``, ``},
		{billboard + `{"softness": 0.2, "erosion": 0.5, "lighting": 1}`, ``, `softness, erosion, cloud lighting`},
		{billboard + `{"softness": {"link": "later"}}`, `"later": {"type": "value.formula", "inputs": {"formula": "t"}},`, `softness`},
		{billboard + `{"blend": "distort", "softness": 1}`, ``, `distortion`},
		{billboard + `{"texture": "smoke_animated"}`, ``, `frame blending`},
		{billboard + `{"texture": "smoke_animated", "frame_blend": false}`, ``, ``},
		{`"render.mesh"`, ``, ``},
		{`"render.ring"`, ``, ``},
		{`"render.ring", "inputs": {"soft_outer": 0.5}`, ``, `materials`},
		{`"render.light"`, ``, `lights`},
		{`"render.decal"`, `"p": {"type": "scene.picture", "inputs": {"antialias": false}},`, `decals, hard edges`},
		{`"render.metaballs"`, ``, `gloss, metaballs`},
		{`"render.ribbon"`, `"p": {"type": "scene.picture", "inputs": {"bloom": 0.5, "exposure": 1, "tone_map": "filmic"}},`,
			`bloom, exposure, tone mapping`},
	} {
		doc, err := effect.Parse("test.mote", []byte(`{"format": 1, "nodes": {`+c.more+`
			"jet": {"type": "emitter.point"}, "a": {"type": `+c.renderer+`}, "b": {"type": `+c.renderer+`},
			"main": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "renderers": [{"link": "a"}, {"link": "b"}]}}}}`))
		if err != nil {
			t.Fatal(err)
		}
		playable, problems := compile.Playable(nodes.All, doc, compile.Options{})
		if playable == nil {
			t.Fatal(problems)
		}
		var features []string
		for _, loss := range triangles.Losses(&playable.Look) {
			features = append(features, loss.Feature)
		}
		if got := strings.Join(features, ", "); got != c.want {
			t.Errorf("%s loses %q, want %q", c.renderer, got, c.want)
		}
	}
}
