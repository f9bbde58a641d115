package nodes_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"mote/internal/compile"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/runner"
)

// drawnAndSimulated is all that an effect gives at a time, as text.
func drawnAndSimulated(t *testing.T, e *compile.Effect, seconds float64) string {
	t.Helper()
	s := runner.NewSimulation(e.Program, 1)
	defer s.Close()
	result := finish(t, s, seconds)
	var frame runner.Frame
	if err := s.Draw(&frame); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(result.systems, frame.Records)
}

// An input whose driver holds one value for the whole run must act as that value written out.
func TestEveryValueInputCanBeAnimated(t *testing.T) {
	var constant []string
	for _, declared := range nodes.Types() {
		text := exercise(t, declared, 100)
		if declared.Name == "system" {
			text = strings.Replace(text, `"main"`, `"subject"`, 1)
		}
		doc, err := effect.Parse("test.mote", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		for _, input := range declared.Inputs {
			if !input.Kind.IsValue() || doc.Nodes["subject"] == nil {
				continue
			}
			held := min(max(input.Min, 0)+1, input.Max)
			keys := asValue(t, keyList(5, held, 6, max(held-0.5, input.Min)))
			if input.Kind == schema.Int || input.Kind == schema.Bool {
				keys = asValue(t, keyList(5, held, 6, held+1))
			}
			fixed := effect.SetInput("subject", input.Name, effect.NumberOf(held)).Apply(doc)
			want, _ := compile.Compile(nodes.All, fixed, compile.Options{})
			for kind, inputs := range map[string]map[string]effect.Value{
				"value.keyframes": {"keys": keys}, "value.parameter": {"name": effect.TextOf("keyed")},
				"value.formula": {"formula": effect.TextOf(fmt.Sprint(held, " + max(t - 5, 0)"))},
			} {
				link := effect.SetInput("subject", input.Name, effect.LinkTo("driver"))
				driven := effect.Together("", link, effect.SetParameterKeys("keyed", keys, "smooth")).Apply(doc)
				driven.Nodes["driver"] = &effect.Node{Type: kind, Inputs: inputs}
				got, problems := compile.Compile(nodes.All, driven, compile.Options{})
				switch name := declared.Name + "." + input.Name; {
				case got == nil && strings.Contains(problems.Error(), input.Name) && strings.Contains(problems.Error(), "at all times"):
					constant = append(constant, input.Name)
				case got == nil:
					t.Errorf("%s from %s: %v", name, kind, problems)
				case kind == "value.keyframes" && drawnAndSimulated(t, got, 0.1) != drawnAndSimulated(t, want, 0.1):
					t.Errorf("%s acts otherwise when it is keyed", name)
				}
			}
		}
	}
	slices.Sort(constant)
	constant = slices.Compact(constant)
	want := []string{
		"antialias", "columns", "data", "keep_normal", "keep_uv", "limit", "max_radius", "posed_by_game",
		"rows", "rows_across", "seed", "segments", "smooth", "solver_rate", "texture_color", "thickness", "vertex_color",
	}
	if !slices.Equal(constant, want) {
		t.Errorf("these cannot be animated: %v", constant)
	}
}

func TestAFastKeyedEmitterLeavesAnEvenTrail(t *testing.T) {
	for _, start := range []float64{0, 100} {
		path := keyed("linear", start, vec{0, 0, 0}, start+1, vec{200, 0, 0})
		comet := n("emitter.point", in{"rate": 1000, "start": start, "position": path})
		evenlySpaced(t, column(rows(t, file(system(comet), in{"fps": 10}), start+1), "position", 0), 0.2, 1e-4)
	}
}

func TestParticlesInheritTheSlopeOfKeysAndNothingFromAJump(t *testing.T) {
	velocities := func(position *node) vec {
		emitter := n("emitter.point", in{"rate": 2, "inherit_velocity": 1, "position": position})
		return column(rows(t, file(system(emitter)), 1.5), "velocity", 0)
	}
	near(t, "from linear keys", velocities(keyed("linear", 0.5, 0, 1, 3, 1.5, 2)), 1e-3, -2, 0, 0, 6)
	near(t, "from step keys", velocities(keyed("step", 0.5, 0, 1, 3, 1.5, 2)), 0, 0, 0, 0, 0)
}

func TestAKeyedRateIsIntegrated(t *testing.T) {
	// Each integral is 1000.5, and emission n comes when it reaches n.
	for name, rate := range map[string]*node{
		"a ramp":     keyed("linear", 0.013, 0, 0.337, 2001, 1.013, 0),
		"a swell":    keyed("smooth", 0.013, 0, 0.337, 2001, 1.013, 0),
		"a step":     keyed("step", 0, 0, 0.213, 2001, 0.713, 0),
		"a short on": keyed("step", 0, 0, 0.5013, 1000500, 0.5023, 0),
	} {
		for _, fps := range []int{7, 60} {
			t.Run(fmt.Sprint(name, " at ", fps), func(t *testing.T) {
				jet := n("emitter.point", in{"rate": rate, "lifetime": 9})
				count(t, file(system(jet), in{"fps": fps, "prewarm": 1}), 1.5, 1001)
				if name == "a short on" || (name == "a swell" && fps < 60) {
					return // a carried emitter is sampled twice in a step
				}
				trace := n("modifier.trace", in{"rate": rate, "lifetime": 9})
				for _, carried := range []*node{n("modifier.sub_emitter", in{"emitter": jet}), trace} {
					count(t, file(system(burst(1), carried.with(in{"system": "child"})), empty("child"), in{"fps": fps}), 1.5, 1001, "child")
				}
			})
		}
	}
}

func TestKeyedShapesPushParticlesAndLetNoneThrough(t *testing.T) {
	ahead := func(r row) bool { return r["position"][0] > 5 }
	outside := func(r row) bool { p := r["position"]; return max(math.Abs(p[0]), math.Abs(p[1]), math.Abs(p[2])) > 3 }
	inside := func(r row) bool { return r["position"].minus(vec{5, 0, 0}).length() < 1.75 }
	for _, interpolation := range effect.Interpolations {
		// It starts and stops within a step.
		keys := func(from, to any) *node { return keyed(interpolation, 0.107, from, 0.313, to) }
		sweep, carry, turn := keys(vec{-2, 0, 0}, vec{5, 0, 0}), keys(vec{0, 0, 0}, vec{5, 0, 0}), keys(vec{0, 0, 0}, vec{20, 0, 70})
		for name, c := range map[string]struct {
			shape *node
			from  float64
			kept  func(r row) bool
		}{
			"sweeping plane": {n("shape.plane", in{"point": sweep, "normal": vec{1, 0, 0}}), 0, ahead},
			"sweeping box":   {n("shape.box", in{"center": sweep, "extent": vec{0.02, 50, 50}}), 0, ahead},
			"turning plane": {n("shape.plane", in{"normal": keys(vec{1, 1, 0}, vec{-1, 2, 0})}), 1,
				func(r row) bool { return 2*r["position"][1] > r["position"][0] }},
			"carried sphere": {n("shape.sphere", in{"center": carry}), 0, inside},
			"carried box":    {n("shape.box", in{"center": carry, "extent": 2, "rotation": turn}), 0, inside},
			"carried mesh":   {n("shape.mesh", in{"mesh": cubeMesh(t), "position": carry, "rotation": turn}), 0, inside},
			"growing sphere": {n("shape.sphere", in{"radius": keys(0.2, 3)}), 1, func(r row) bool { return r["position"].length() > 3 }},
			"growing box":    {n("shape.box", in{"extent": keys(0.4, 6)}), 1, outside},
			"growing mesh":   {n("shape.mesh", in{"mesh": cubeMesh(t), "scale": keys(0.2, 3)}), 1, outside},
		} {
			for _, fps := range []int{24, 60} {
				t.Run(fmt.Sprint(interpolation, " ", name, " at ", fps), func(t *testing.T) {
					dust := shaped("box", 40, in{"extent": 0.8, "position": vec{c.from, 0, 0}})
					all := simulate(t, file(system(dust, collide(c.shape, in{"bounce": 0})), in{"fps": fps}), 0.5).systems["main"]
					near(t, "the share kept", share(all, c.kept), 0, 1)
				})
			}
		}
	}
}

func TestTheGPUFollowsKeys(t *testing.T) {
	var path []any
	for i := range 12 {
		path = append(path, float64(i)/11, vec{float64(i % 3), 0, float64(i % 2)})
	}
	rate := keyed("step", 0, 100, 0.505, 300)
	jet := n("emitter.point", in{"rate": rate, "position": attribute("observer"), "inherit_velocity": 0.1})
	lift := collide(n("shape.plane", in{"point": keyed("linear", 0, vec{0, -1, 0}, 1, vec{0, -0.1, 0})}))
	observer := in{"keys": keyList(path...), "interpolation": "smooth"}
	text := file(system(jet, gravity(), lift), in{"prewarm": 0.25, "parameters": in{"observer": observer}})
	if got := onBoth(t, openGPU(t), mustCompile(t, text), 1).count(); got != 225 {
		t.Errorf("%d particles, want 25 + 50.5 + 148.5 and the first", got)
	}
}

func TestKeyedShapesGiveParticlesTheirOwnSpeed(t *testing.T) {
	swelling := collide(n("shape.sphere", in{"radius": keyed("linear", 0, 0.1, 1, 10.1)}), in{"bounce": 1})
	resting := burst(1, in{"position": vec{1, 0, 0}})
	near(t, "off a growing sphere", only(t, file(system(resting, swelling)), 0.5)["velocity"], 0.3, 20, 0, 0)
	lift := collide(n("shape.plane", in{"point": keyed("smooth", 0.51, 0, 2, vec{0, 1, 0}, 3.5, vec{0, 1.5, 0})}), in{"bounce": 0})
	rider := only(t, file(system(burst(1, in{"position": vec{0, 0.1, 0}}), gravity(), lift)), 2)
	near(t, "the position on a lift", rider["position"], 1e-3, 0, 1, 0)
}
