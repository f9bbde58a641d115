package nodes_test

import (
	"math"
	"testing"
)

func TestEmissionByDistanceCountsTravelThroughTheWorld(t *testing.T) {
	sliding := func() *node { return keyed("linear", 0, vec{0, 0, 0}, 3, vec{6, 0, 0}) }
	turning := keyed("linear", 0, vec{0, 0, 0}, 4, vec{0, 360, 0})
	jumping := keyed("linear", 0, vec{0, 0, 0}, 1.004, vec{1.004, 0, 0}, 1.004, vec{51.004, 0, 0}, 3, vec{53, 0, 0})
	for name, c := range map[string]struct {
		placing, parent in
		metres          float64
	}{
		"moved":     {in{"position": sliding()}, nil, 4.04},
		"cancelled": {in{"position": sliding()}, in{"velocity": vec{-1, 0, 0}}, 2.02},
		"turned":    {in{"rotation": turning}, in{"position": vec{2, 0, 0}}, 2.02 * math.Pi},
		"grown":     {in{"scale": keyed("linear", 0, 1, 4, 5)}, in{"position": vec{2, 0, 0}}, 4.04},
		"scaled":    {in{"scale": 2}, in{"velocity": vec{1, 0, 0}}, 4.04},
		"jumping":   {in{"position": jumping}, nil, 2.02},
	} {
		t.Run(name, func(t *testing.T) {
			timing := in{"rate": 0, "per_meter": 10, "lifetime": 9}
			for _, leaving := range []*node{
				n("modifier.trace", timing, in{"system": "marks"}),
				n("modifier.sub_emitter", in{"system": "marks", "emitter": n("emitter.point", timing)}),
			} {
				text := file(system(burst(1, c.parent), leaving).with(in{"space": "local"}).with(c.placing), empty("marks"))
				count(t, text, 2.02, int(10*c.metres)+1, "marks")
			}
		})
	}
	own := n("emitter.point", in{"rate": 0, "per_meter": 10, "lifetime": 9, "motion": vec{2, 0, 0}})
	carrying := n("modifier.sub_emitter", in{"system": "marks", "emitter": own})
	count(t, file(system(burst(1), carrying), empty("marks")), 2.02, 41, "marks")
}

func TestATurningEmitterHandsOnEachPointsVelocity(t *testing.T) {
	// A quarter turn a second about Z.
	spin := func() *node { return formula("vec(0, 0, 90 * t)") }
	rim := func(inputs in) *node {
		return shaped("grid", 1, in{"counts": vec{2, 1, 1}, "spacing": 4, "start": 0.5, "inherit_velocity": 1}, inputs)
	}
	carrying := func(emitter *node, placing in) string {
		carrier := system(burst(1), n("modifier.sub_emitter", in{"system": "main", "emitter": emitter})).named("carrier")
		return file(carrier, empty("main").with(placing))
	}
	for name, text := range map[string]string{
		"the emitter":          file(system(rim(in{"rotation": spin()}))),
		"the emitter, locally": file(system(rim(in{"rotation": spin()})).with(in{"space": "local"})),
		"the system":           file(system(rim(nil)).with(in{"rotation": spin()})),
		"a carried emitter":    carrying(rim(in{"rotation": spin()}), nil),
		"its system":           carrying(rim(nil), in{"rotation": spin()}),
	} {
		all := rows(t, text, 0.5)
		if len(all) != 2 {
			t.Fatalf("%s: %d particles", name, len(all))
		}
		for _, r := range all {
			near(t, name+": velocity", r["velocity"], 0.01, -r["position"][1]*math.Pi/2, r["position"][0]*math.Pi/2, 0)
		}
	}
}
