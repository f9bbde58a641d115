package gpu

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"mote/internal/compile"
	"mote/internal/compile/resolve"
	"mote/internal/effect"
	"mote/internal/look"
	"mote/internal/nodes"
	"mote/internal/runner"
	"mote/internal/timeline"
)

// Each case makes something that a particle is born with depend on the observer, through the formula x.
var bornWith = map[string]struct{ emitter, system, more string }{
	"size":     {emitter: `"size": {"link": "x"},`},
	"lifetime": {emitter: `"lifetime": {"link": "x"},`},
	"colour":   {emitter: `"color": {"link": "x"},`},
	"place":    {emitter: `"position": {"link": "x"},`},
	"turn": {
		emitter: `"initializers": [{"link": "set"}],`,
		more:    `"set": {"type": "action.set", "inputs": {"attribute": "orientation", "value": {"link": "x"}}},`,
	},
	"system's turn": {system: `"rotation": {"link": "x"}, "scale": {"link": "x"},`},
	"system's script": {more: `"brain": {"type": "script", "inputs": {"source":
		"def update(time, observer, parameters):\n    return {'all.scale': observer[0]}\n"}},`},
	"limit": {
		system: `"limit": {"link": "many"},`,
		more:   `"many": {"type": "value.formula", "inputs": {"formula": "observer.x * 10"}},`,
	},
	"script": {more: `"brain": {"type": "script", "inputs": {"source":
		"def update(time, observer, parameters):\n    return {'jet.size': 3} if observer[0] < 3 else {}\n"}},`},
}

func TestAPreviewLeavesParticlesAsTheyWereBorn(t *testing.T) {
	for name, c := range bornWith {
		doc := must(effect.Parse(name, fmt.Appendf(nil, `{"format": 1, "duration": 1, "nodes": { %s
			"x": {"type": "value.formula", "inputs": {"formula": "observer.x"}},
			"jet": {"type": "emitter.point", "inputs": {%s "rate": 60, "speed": 0}},
			"left": {"type": "value.formula", "inputs": {"formula": "lifetime"}},
			"look": {"type": "render.mesh", "inputs": {"size": {"link": "left"}}},
			"all": {"type": "system", "inputs": {%s "emitters": [{"link": "jet"}], "renderers": [{"link": "look"}]}}}}`,
			c.more, c.emitter, c.system)))
		at := func(t *testing.T, x int) *compile.Effect {
			t.Helper()
			moved := must(resolve.Override(nodes.All, doc, "observer", fmt.Sprint(x, ",0,0")))
			e, problems := compile.Compile(nodes.All, moved, compile.Options{})
			if len(problems) > 0 {
				t.Fatal(problems)
			}
			return e
		}
		for _, onGPU := range []bool{false, true} {
			t.Run(fmt.Sprint(name, "/gpu=", onGPU), func(t *testing.T) {
				p := gpuPlayerWith(t, false, func(*Device) {})
				p.UseGPU(onGPU)
				followObserver(t, p, func(x int) *compile.Effect { return at(t, x) }, name != "limit")
				if status := p.Status(); status.OnGPU != onGPU {
					t.Errorf("the GPU failed: %s", status.GPUFailure)
				}
			})
		}
	}
}

// followObserver moves the observer every 20 frames. Each particle must be what the variant of its birth makes it.
func followObserver(t *testing.T, p *timeline.Player, at func(x int) *compile.Effect, unlimited bool) {
	t.Helper()
	original := at(5)
	p.SetEffect(original)
	born := map[[2]uint32]look.Record{}
	for i, variant := range []*compile.Effect{original, at(2), at(1), original, at(9)} {
		frame := 20 * (i + 1)
		p.Preview(original, variant)
		p.Seek(frame)
		got := byID(recordsOf(settled(t, p)))
		s := runner.NewSimulation(variant.Program, 1)
		var alone runner.Frame
		err := s.DrawAt(float64(frame)/60, &alone)
		s.Close()
		if err != nil {
			t.Fatal(err)
		}
		want := map[[2]uint32]look.Record{}
		if unlimited {
			want = byID(alone.Records)
		}
		maps.Copy(want, born)
		for id, record := range want {
			if _, alive := got[id]; !alive && i < 4 || alive && !sameBirth(got[id], record) {
				t.Fatalf("on frame %d a particle is %+v, want %+v", frame, got[id], record)
			}
		}
		born = got
	}
}

func byID(records []look.Record) map[[2]uint32]look.Record {
	all := map[[2]uint32]look.Record{}
	for _, record := range records {
		all[record.ID] = record
	}
	return all
}

func sameBirth(a, b look.Record) bool {
	near := func(x, y []float32) bool {
		return slices.EqualFunc(x, y, func(x, y float32) bool { return max(x-y, y-x) < 1e-4 })
	}
	return a.Size == b.Size && a.Color == b.Color && near(a.Position[:], b.Position[:]) && near(a.Shape[:], b.Shape[:])
}
