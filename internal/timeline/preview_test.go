package timeline

import (
	"reflect"
	"testing"
)

func TestAPreviewKeepsItsParticlesAndCachesNothing(t *testing.T) {
	const text = `{"format": 1, "duration": 2, "nodes": {
		"near": {"type": "value.formula", "inputs": {"formula": "observer.x"}},
		"jet": {"type": "emitter.point", "inputs": {"rate": {"link": "near"}, "lifetime": 9}},
		"look": {"type": "render.billboard"},
		"all": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "renderers": [{"link": "look"}]}}}}`
	p, original := newPlayer(t), compiled(t, text, "observer=10,0,0")
	p.SetEffect(original)
	before := p.filled(t)
	fast := compiled(t, text, "observer=1000,0,0")
	p.Preview(original, compiled(t, text, "observer=100,0,0"))
	p.Seek(60)
	p.settled(t)
	p.Preview(original, fast)
	p.Seek(90)
	if got := p.settled(t).Particles; got != 601 {
		t.Errorf("a second at 100 and half a second at 1000 made %d particles", got)
	}
	if status := p.filled(t); status.Memory != before.Memory || len(status.Cached) > 0 {
		t.Errorf("the cache went from %d bytes to %d, and %d stretches of the preview",
			before.Memory, status.Memory, len(status.Cached))
	}
	p.SetEffect(fast)
	if got := p.settled(t).Particles; got != 1501 {
		t.Errorf("the last variant, as an effect of its own, has %d particles", got)
	}
	p.SetEffect(original)
	p.settled(t)
	if !reflect.DeepEqual(p.Status().Cached, before.Cached) {
		t.Error("the original's cache is gone")
	}
}
