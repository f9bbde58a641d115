package playtestpanel_test

import "testing"

func TestAReferenceMeshThatPlaysAClipKicksParticles(t *testing.T) {
	// The dust hangs in front of the figure's legs, where its rest pose does not reach.
	const dust = `"dust": {"type": "emitter.box", "inputs": {"rate": 0, "burst": 100, "lifetime": 9, "size": 0.02,
			"position": [0, 0.25, 0.3], "extent": [0.4, 0.2, 0.1]}},
		"world": {"type": "shape.world"}, "end": {"type": "action.kill"}, "tell": {"type": "action.notify", "inputs": {"name": "kick"}},
		"hit": {"type": "event.collision", "inputs": {"shape": {"link": "world"}, "radius": 0,
			"actions": [{"link": "tell"}, {"link": "end"}]}},
		"look": {"type": "render.billboard"},
		"main": {"type": "system", "inputs": {"emitters": [{"link": "dust"}], "behaviors": [{"link": "hit"}],
			"renderers": [{"link": "look"}]}},
		"walker": {"type": "scene.reference", "inputs": {"mesh": "figure", "fit": false, "animation": "walk"}}`
	p := start(t, dust, false)
	p.play(1.5)
	if p.Log.Total < 20 {
		t.Errorf("%d of 100 particles were kicked", p.Log.Total)
	}
}
