package nodes_test

import (
	"reflect"
	"slices"
	"testing"

	"mote/internal/compile"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/look"
	"mote/internal/nodes"
	"mote/internal/runner"
)

func ranged(low, high any) in { return in{"random": list{low, high}} }

func TestEachRangeDrawsItsOwnValueAndKeepsIt(t *testing.T) {
	blend := in{"random": list{vec{0, 0, 0, 1}, vec{1, 2, 0, 1}}, "together": true}
	jet := burst(4000, in{"size": ranged(1, 3), "mass": ranged(3, 1), "velocity": ranged(0, vec{1, 1, 1}), "color": blend})
	text := file(system(jet.carrying(in{"heat": ranged(1, 3)}), n("modifier.set", in{"attribute": "kept", "value": ranged(1, 3)})))
	all := rows(t, text, 0.1)
	for _, name := range []string{"size", "mass", "heat", "kept"} {
		near(t, name+"'s lowest quarter", share(all, func(r row) bool { return r[name][0] < 1.5 }), 0.03, 0.25)
		near(t, name+"'s bounds", share(all, func(r row) bool { return r[name][0] >= 1 && r[name][0] <= 3 }), 0, 1)
		near(t, name+" against x", share(all, func(r row) bool { return r[name][0] > 2 == (r["velocity"][0] > 0.5) }), 0.03, 0.5)
	}
	near(t, "size against mass", share(all, func(r row) bool { return r["size"][0] > 2 == (r["mass"][0] > 2) }), 0.03, 0.5)
	near(t, "x against y", share(all, func(r row) bool { return r["velocity"][0] > r["velocity"][1] }), 0.03, 0.5)
	everyRow(t, "a blend", all, func(r row) bool { return r["color"][1] == 2*r["color"][0] })
	if !slices.Equal(column(all, "kept", 0), column(rows(t, text, 0.3), "kept", 0)) {
		t.Error("a particle's draw changed")
	}
}

func TestARangeOfWholeNumbersHoldsBothEnds(t *testing.T) {
	group := in{
		"inputs":  in{"count": in{"kind": "int", "default": ranged(1, 3)}},
		"nodes":   in{"f": in{"type": "value.formula", "inputs": in{"formula": "inputs.count"}}},
		"outputs": in{"out": to("f")},
	}
	all := rows(t, file(in{"groups": in{"dice": group}}, system(burst(3000, in{"size": n("group", in{"of": "dice"})}))), 0)
	for _, face := range []float64{1, 2, 3} {
		near(t, "a face's share", share(all, func(r row) bool { return r["size"][0] == face }), 0.03, 1.0/3)
	}
}

func TestAnInstanceDrawsAnewFromItsOriginalsRange(t *testing.T) {
	first := n("modifier.set", in{"attribute": "one", "value": ranged(0, 1)})
	all := rows(t, file(system(burst(2000), first, n("instance", in{"of": first, "attribute": "other"}))), 0.1)
	near(t, "the greater", share(all, func(r row) bool { return r["one"][0] > r["other"][0] }), 0.04, 0.5)
}

func TestAFaultyRangeNamesWhatWasWritten(t *testing.T) {
	for cause, inputs := range map[string]in{
		`{"random": [MIN, MAX]}`:  {"size": in{"random": 3}},
		"second end":              {"size": ranged(1, -1)},
		"expected a number":       {"size": ranged(to("jet"), 1)},
		"a whole number":          {"burst": ranged(1, 2.5)},
		"only a number, a vector": {"endless": ranged(0, 1)},
		"the same for all":        {"seed": ranged(0, 9)},
		`did you mean "random"`:   {"size": in{"randon": list{1, 2}}},
		`but not "seed"`:          {"size": in{"random": list{1, 2}, "seed": 1}},
		"can have a random range": {"behaviors": ranged(0, 1)},
	} {
		for input := range inputs {
			refused(t, file(system(burst(1, inputs).named("jet"))), "jet", input, cause)
		}
	}
	lit := n("render.billboard", in{"lighting": ranged(0, 1)}).named("look")
	refused(t, drawnBy(burst(1), lit), "look", "lighting", "same for all")
}

func TestTheEndsOfARangeAreNotCode(t *testing.T) {
	text := drawnBy(burst(1), n("render.billboard", in{"size": ranged(0.1, 0.2)}).named("look"))
	before := mustCompile(t, text).Look.Layers[0].Kernel
	after := overridden(t, text, "look.size", `{"random": [0, 1]}`).Look.Layers[0].Kernel
	if !reflect.DeepEqual(before.Code, after.Code) || reflect.DeepEqual(before.Params, after.Params) {
		t.Error("moving the ends must change the params alone")
	}
}

var overLife = in{"size_over_life": list{vec{0, 1}, vec{1, 0}}, "color_over_life": list{list{0, 1}, list{1, vec{0, 1, 1, 1}}}}

func TestEveryRendererMultipliesOverLife(t *testing.T) {
	cloth := grid(vec{2, 2, 1}, in{}, in{"lifetime": 1})
	for _, declared := range nodes.Types() {
		if !declared.HasOutput(schema.Renderer) {
			continue
		}
		plain, changed := drawnBy(cloth, n(declared.Name)), drawnBy(cloth, n(declared.Name, overLife))
		was := recordsAt(t, plain, 0.5)[0]
		sized := func(r look.Record) float32 { return r.Size * r.Aspect }
		if declared.Name != "render.faces" {
			sized = func(r look.Record) float32 { return r.Size }
		}
		for _, now := range []look.Record{recordsAt(t, changed, 0.5)[0], recordsFromCache(t, plain, changed, 0.5)[0]} {
			near(t, declared.Name, widened(sized(now)/sized(was), now.Color[0]/was.Color[0], now.Color[1]/was.Color[1]), 0.01, 0.5, 0.5, 1)
		}
		if !sameParticles(t, mustCompile(t, plain), mustCompile(t, changed)) {
			t.Errorf("%s simulates again", declared.Name)
		}
	}
}

func TestExportedPointsChangeOverLife(t *testing.T) {
	text := drawnBy(burst(1, in{"lifetime": 1, "size": 2}), n("render.metaballs", overLife, in{"radius": 3}))
	doc, err := effect.Parse("a", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	compiled, _ := compile.Compile(nodes.All, doc, compile.Options{Appearance: true})
	s := runner.NewSimulation(compiled.Program, 1)
	defer s.Close()
	point := finish(t, s, 0.5).systems["main"][0]
	near(t, "the size and colour", append(point["size"], point["color"]...), 1e-5, 3, 0.5, 1, 1, 1)
}

func TestScaleMultipliesACurveOrAGradient(t *testing.T) {
	curve, gradient := n("value.curve", in{"x": 0.5, "scale": vec{2, 4, 6}}), n("value.gradient", in{"x": 0.5, "scale": 3})
	got := only(t, file(system(burst(1, in{"velocity": curve, "color": gradient}))), 0)
	near(t, "the velocity and colour", append(got["velocity"], got["color"]...), 1e-6, 1, 2, 3, 3, 3, 3, 0.5)
}
