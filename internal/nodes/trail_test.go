package nodes_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"mote/internal/look"
)

// tracedUnder is a fountain whose particles are traced until they die of age or on the floor. Each copy sparkles.
func tracedUnder(renderer string) string {
	jet := n("emitter.point", in{"rate": 20, "lifetime": 0.7, "position": vec{0, 1, 0}, "speed": 3}).named("jet")
	floor := n("cull.geometry", in{"shape": n("shape.plane").named("floor")}).named("cull")
	trace := n("modifier.trace", in{"system": "tail", "rate": 13, "lifetime": 0.4}).named("trace")
	sparkle := atAge(0.1, spawn("sparks", burst(1).named("spark")).named("spawn")).named("sparkle")
	return file(in{"duration": 2},
		system(jet, gravity().named("down"), floor, trace), empty("sparks"),
		system(list{}, sparkle).named("tail").with(in{"renderers": n(renderer).named("look")}),
	)
}

func TestTheEndsOfTrailsAreNoParticlesToAnythingElse(t *testing.T) {
	ribbons, sprites := tracedUnder("render.ribbon"), tracedUnder("render.billboard")
	want := simulate(t, sprites, 1.5)
	if got := simulate(t, ribbons, 1.5); !reflect.DeepEqual(got, want) {
		t.Error("a ribbon changes the particles")
	}
	shown := slices.DeleteFunc(recordsFromCache(t, ribbons, sprites, 1.5), func(r look.Record) bool { return r.Radius == 0 })
	if len(shown) != len(want.ids["tail"]) {
		t.Errorf("%d sprites are drawn from a cache of ribbons, want %d", len(shown), len(want.ids["tail"]))
	}
}

func TestACacheKeepsTheTipsOfTrails(t *testing.T) {
	text := tracedUnder("render.ribbon")
	tips := func(records []look.Record) map[[2]uint32]vec {
		places := map[[2]uint32]vec{}
		for _, r := range records {
			if r.Radius > 0 && math.Float32bits(r.Shape[3])&look.Tip != 0 {
				places[r.ID] = vec{float64(r.Position[0]), float64(r.Position[1]), float64(r.Position[2])}
			}
		}
		return places
	}
	for _, seconds := range []float64{1.5, 1.507} {
		want, got := tips(recordsAt(t, text, seconds)), tips(recordsFromCache(t, text, text, seconds))
		if living := len(rows(t, text, seconds)); len(got) != len(want) || len(want) <= living {
			t.Fatalf("%d tips from the cache and %d without, for %d living parents", len(got), len(want), living)
		}
		for id, place := range want {
			near(t, "a tip", got[id], 0.001, place...)
		}
	}
}

func TestCurvesOverLifeShapeATrailAndItsHead(t *testing.T) {
	curve := func(from, to float64) *node { return n("value.curve", in{"keys": list{list{0, from}, list{1, to}}}) }
	rising := n("modifier.set", in{"attribute": "position.y", "value": curve(0, 100)})
	tail := system(list{}, n("modifier.set", in{"attribute": "size", "value": curve(3, 0)})).named("tail")
	trace := n("modifier.trace", in{"system": "tail", "rate": 3})
	text := file(system(burst(1), rising, trace), tail.with(in{"renderers": n("render.ribbon")}))
	records := recordsAt(t, text, 0.5)
	head := records[slices.IndexFunc(records, func(r look.Record) bool { return math.Float32bits(r.Shape[3])&look.Tip != 0 })]
	near(t, "the head's height and size", vec{float64(head.Position[1]), float64(head.Size)}, 1e-4, 0.5, 3)
	if len(records) != 3 {
		t.Errorf("%d records, want two copies and the head", len(records))
	}
}
