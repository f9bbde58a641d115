package nodes_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/nodes"
)

func TestDynamicAttributesFlowFromTypeToInstanceToParticle(t *testing.T) {
	torch := burst(1, in{"size": attribute("drift"), "speed": 1e-3}).carrying(in{"drift": 3, "heat": 1})
	second := n("instance", in{"of": torch, "position": vec{10, 0, 0}}).carrying(in{"drift": 5})
	third := n("instance", in{"of": second, "position": vec{20, 0, 0}}).carrying(in{"heat": 2})
	lift := n("force.field", in{"formula": "vec(0, drift * gain + base, 0)"}).carrying(in{"gain": 1})
	lifted := n("instance", in{"of": lift}).carrying(in{"gain": attribute("heat")})
	s := system(list{torch, second, third}, lifted).carrying(in{"base": 100})
	all := rows(t, file(s), 1)
	near(t, "the speeds", column(all, "velocity", 1), 0.01, 103, 105, 110)
	near(t, "the sizes", column(all, "size", 0), 0, 3, 5, 5)
	if drift := column(all, "velocity", 2); drift[0] == drift[1] || drift[1] == drift[2] {
		t.Error("instances share their random numbers")
	}
}

func TestAnInstanceIsDescribedByItsOriginal(t *testing.T) {
	copied := n("instance", in{"of": n("force.drag", in{"coefficient": 7})}).named("copy")
	doc, _ := effect.Parse("", []byte(file(copied, n("instance").named("blank"))))
	described := resolve.Describe(nodes.All, doc, "copy", resolve.Settings{})
	if described.Input("coefficient").Default.Number != 7 || described.Outputs[0].Kind != schema.Behavior ||
		len(resolve.Describe(nodes.All, doc, "blank", resolve.Settings{}).Inputs) != 1 {
		t.Errorf("got %+v", described)
	}
	refused(t, file(system(n("instance").named("blank"))), `"blank", input "of"`)
	refused(t, file(system(n("instance", in{"of": gravity(), "rate": 1}))), "force.gravity has no such input", "takes an emitter")
}

func placing(name string, inputs in) in {
	return in{"type": "group", "inputs": n("", inputs, in{"of": name}).inputs}
}
func to(target string) in { return in{"link": target} }

func document(groups, placed in) string {
	text, _ := json.MarshalIndent(in{"format": 1, "groups": groups, "nodes": placed}, "", " ")
	return string(text)
}

var groups = in{
	"double": in{
		"inputs": in{"x": 1}, "outputs": in{"result": to("sum")},
		"nodes": in{"sum": in{"type": "value.formula", "inputs": in{"formula": "2 * inputs.x"}}},
	},
	"spray": in{
		"inputs":  in{"count": in{"default": 2, "max": 50}, "life": in{"kind": "float"}, "more": in{"kind": "behavior"}},
		"outputs": in{"forces": list{to("fall"), to("inputs.more")}},
		"nodes": in{
			"twice": placing("double", in{"x": to("inputs.count")}),
			"jet": in{
				"type": "emitter.point", "inputs": in{"rate": 0, "burst": 1, "batch": to("twice"), "lifetime": to("inputs.life"), "speed": 1},
			},
			"fall":  in{"type": "force.gravity"},
			"pop":   in{"type": "action.spawn", "inputs": in{"system": "bits", "emitter": to("jet")}},
			"end":   in{"type": "event.age", "inputs": in{"age": 0.5, "actions": to("pop")}},
			"drops": in{"type": "system", "inputs": in{"emitters": to("jet"), "behaviors": to("end")}},
			"bits":  in{"type": "system"},
		},
	},
}

func TestGroupsNestAndEachPlacingIsItsOwn(t *testing.T) {
	result := simulate(t, document(groups, in{
		"a": placing("spray", in{"more": list{to("wind"), to("wind")}}), "b": placing("spray", in{"count": to("five"), "life": 7}),
		"five": in{"type": "value.constant", "inputs": in{"value": 5}}, "wind": in{"type": "force.wind"},
		"jet":  in{"type": "emitter.point", "inputs": in{"rate": 0, "burst": 1}},
		"main": in{"type": "system", "inputs": in{"emitters": to("jet"), "behaviors": list{to("a.forces"), to("b.forces")}}},
	}), 1)
	for id, want := range map[string]int{"a/drops": 4, "a/bits": 16, "b/drops": 10, "b/bits": 100} {
		if got := len(result.systems[id]); got != want {
			t.Errorf("%s has %d particles, want %d", id, got, want)
		}
	}
	a, b := result.systems["a/drops"][0], result.systems["b/drops"][0]
	near(t, "the lifetimes", append(a["lifetime"], b["lifetime"]...), 0, 2, 7)
	near(t, "the spliced forces", result.systems["main"][0]["velocity"], 1e-4, 2, -19.62, 0)
	if a["velocity"][0] == b["velocity"][0] {
		t.Error("two placings share their random numbers")
	}
}

func TestAGroupCostsNothing(t *testing.T) {
	drag := in{"type": "force.drag", "inputs": in{"coefficient": to("inputs.k")}}
	wrapped := in{"air": in{"inputs": in{"k": 1}, "outputs": in{"force": to("drag")}, "nodes": in{"drag": drag}}}
	size := func(force in) int {
		main := in{"type": "system", "inputs": in{"emitters": to("jet"), "behaviors": to("force")}}
		text := document(wrapped, in{"force": force, "jet": in{"type": "emitter.point"}, "main": main})
		return len(mustCompile(t, text).Plan.Types[0].Integrator.Kernel.Code)
	}
	if grouped, plain := size(placing("air", in{"k": 3})), size(in{"type": "force.drag"}); grouped != plain {
		t.Errorf("%d instructions, and %d without the group", grouped, plain)
	}
}

func TestAGroupLivesInAFileOfItsOwn(t *testing.T) {
	library := written(t, "library.mote", document(in{"skin": in{"nodes": in{
		"jet":  in{"type": "emitter.mesh", "inputs": in{"mesh": `meshes\flat.obj`}},
		"dust": in{"type": "system", "inputs": in{"emitters": to("jet")}},
	}}}, in{}))
	folder := filepath.Join(filepath.Dir(library), "meshes")
	for _, height := range []float64{3, 10.5} {
		if err := os.MkdirAll(folder, 0o755); err != nil {
			t.Fatal(err)
		}
		triangle := fmt.Appendf(nil, "v 0 %v 0\nv 1 %[1]v 0\nv 0 %[1]v 1\nf 1 2 3\n", height)
		if err := os.WriteFile(filepath.Join(folder, "flat.obj"), triangle, 0o644); err != nil {
			t.Fatal(err)
		}
		near(t, "the height", only(t, document(in{}, in{"g": placing(library, nil)}), 0, "g/dust")["position"][1:2], 0, height)
	}
	refused(t, document(in{}, in{"g": placing(library+"#skim", nil)}), "there is no group", `did you mean "skin"`)
	refused(t, document(in{}, in{"g": placing("absent.mote", nil)}), "absent.mote: no such file")
}

func TestFaultyGroupsAreRefused(t *testing.T) {
	holding := func(names ...string) in {
		inner := in{}
		for i, name := range names {
			inner[fmt.Sprint("in", i)] = placing(name, nil)
		}
		return in{"nodes": inner}
	}
	refused(t, document(in{"a": holding("b"), "b": holding("a")}, in{}), `group "a" contains itself: a → b → a`)
	refused(t, document(groups, in{"g": placing("spray", in{"count": 51, "lief": 1})}), "at most 50", `did you mean "life"`)
	refused(t, document(groups, in{"g": placing("spray", in{"life": -1})}), `node "g/jet", input "lifetime"`)
	doubling := in{"g40": in{"nodes": in{}}}
	for i := range 40 {
		doubling[fmt.Sprint("g", i)] = holding(fmt.Sprint("g", i+1), fmt.Sprint("g", i+1))
	}
	refused(t, document(doubling, in{"g": placing("g0", nil)}), "at most 100000 nodes")
}
