package nodes_test

import (
	"math"
	"testing"
)

// valueOf is what a value node gives a particle at its birth.
func valueOf(t *testing.T, value *node, settings ...any) vec {
	t.Helper()
	return only(t, file(append(settings, system(burst(1, in{"initializers": list{set("result", value)}})))...), 0)["result"]
}

func TestRandomIsUniformIndependentAndStable(t *testing.T) {
	draw := func(extra ...any) []row {
		random := n("value.random", in{"min": vec{0, 10, -1}, "max": vec{1, 20, 1}}).named("dice")
		return rows(t, file(append(extra, system(burst(20000, in{"position": random}).named("jet")))...), 0)
	}
	all := draw()
	near(t, "the range", column(all, "position", 1).ends(), 0.01, 10, 20)
	near(t, "the share in one corner", share(all, func(r row) bool {
		return r["position"][0] < 0.5 && r["position"][2] < -0.5
	}), 0.01, 0.125)
	another := n("value.random").named("another")
	near(t, "the draw with another node in the file", draw(another)[7]["position"], 0, all[7]["position"]...)
	if draw(in{"seed": 2})[7]["position"].minus(all[7]["position"]).length() == 0 {
		t.Error("the seed changes nothing")
	}
	blend := valueOf(t, n("value.random", in{"min": 0, "max": vec{1, 2, 3}, "together": true}))
	near(t, "a blend", blend, 1e-6, blend[0], 2*blend[0], 3*blend[0])
}

func TestCurvesAndGradients(t *testing.T) {
	keys := list{vec{1, 4}, vec{0, 0}, vec{0.5, 4}}
	for interpolation, want := range map[string]vec{"linear": {0, 1, 4, 4}, "smooth": {0, 0.625, 4, 4}, "step": {0, 0, 4, 4}} {
		for i, x := range []float64{-1, 0.125, 0.75, 2} {
			near(t, interpolation, valueOf(t, n("value.curve", in{"keys": keys, "x": x, "interpolation": interpolation})), 1e-6, want[i])
		}
	}
	stops := list{list{0, vec{1, 0, 0}}, list{1, vec{0, 0, 3, 0}}}
	near(t, "the colour", valueOf(t, n("value.gradient", in{"keys": stops, "x": 0.25})), 1e-6, 0.75, 0, 0.75, 0.75)
}

func TestAttributesAndParametersAreReadByName(t *testing.T) {
	power := n("value.parameter", in{"name": "power"})
	near(t, "a parameter", valueOf(t, power, in{"parameters": in{"power": in{"value": 6}}}), 0, 6)
	near(t, "the observer", valueOf(t, n("value.parameter")), 0, 0, 0, 0)
	emitter := burst(1, in{
		"velocity": vec{3, 4, 0}, "lifetime": attribute("speed"), "size": attribute("remaining"), "mass": attribute("velocity.y"),
	})
	particle := only(t, file(system(emitter)), 0)
	near(t, "inputs that read each other", vec{particle["lifetime"][0], particle["size"][0], particle["mass"][0]}, 1e-6, 5, 5, 4)
}

func TestAttributeKinds(t *testing.T) {
	typed := func(name, kind string, v any) *node {
		return n("action.set", in{"attribute": name, "value": v, "kind": kind})
	}
	particle := only(t, file(system(burst(1, in{"initializers": list{
		typed("small", "byte", 300), typed("whole", "int", -2.5), typed("tint", "color", vec{1, 2, 3}),
		typed("way", "vector", 2), set("way.y", math.Pi),
	}}))), 0)
	near(t, "the byte", particle["small"], 0, 255)
	near(t, "the int", particle["whole"], 0, -3)
	near(t, "the colour", particle["tint"], 0, 1, 2, 3, 1)
	near(t, "the vector", particle["way"], 1e-6, 2, math.Pi, 2)
}

func TestValueNodes(t *testing.T) {
	split := n("value.split", in{"value": vec{1, 2, 3}}).named("parts")
	for name, c := range map[string]struct {
		node *node
		want vec
	}{
		"constant": {n("value.constant", in{"value": vec{1, 2, 3}}), vec{1, 2, 3}},
		"math":     {n("value.math", in{"operation": "mix", "a": vec{0, 2, 4}, "b": 8, "c": 0.5}), vec{4, 5, 6}},
		"vector":   {n("value.vector", in{"x": in{"link": "parts.z"}, "y": split, "z": in{"link": "parts.w"}}), vec{3, 1, 1}},
		"color":    {n("value.color", in{"color": vec{1, 2, 3}, "brightness": 2, "opacity": 0.5}), vec{2, 4, 6, 0.5}},
		"compare":  {n("value.compare", in{"a": 2, "operation": ">=", "b": 2}), vec{1}},
		"switch":   {n("value.switch", in{"condition": n("value.compare"), "if_true": 1, "if_false": vec{4, 5, 6}}), vec{4, 5, 6}},
		"remap": {n("value.remap", in{"value": vec{3, 9, 0}, "from_min": 2, "from_max": 6, "to_min": 10, "to_max": 30}),
			vec{15, 30, 10}},
		"unclamped": {n("value.remap", in{"value": 3, "clamp": false, "to_max": 2}), vec{6}},
	} {
		near(t, name, valueOf(t, c.node), 1e-6, c.want...)
	}
}

func TestNoiseIsCentredSmoothAndScaled(t *testing.T) {
	sampled := func(spacing, size float64) []row {
		noise := n("value.noise", in{"size": size, "octaves": 2}).named("noise")
		setters := list{set("one", noise), set("three", in{"link": "noise.vector"})}
		line := shaped("grid", 1, in{"counts": vec{20000, 1, 1}, "spacing": spacing, "initializers": setters})
		return rows(t, file(system(line)), 0)
	}
	all := sampled(1.0/64, 1)
	near(t, "the share above zero", share(all, func(r row) bool { return r["one"][0] > 0 }), 0.05, 0.5)
	near(t, "the share where two components agree in sign", share(all, func(r row) bool {
		return r["three"][1]*r["three"][2] > 0
	}), 0.05, 0.5)
	near(t, "a neighbour", all[501]["one"], 0.1, all[500]["one"]...)
	near(t, "the same place at four times the size", sampled(1.0/16, 4)[500]["one"], 1e-5, all[500]["one"]...)
}
