package nodes_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"mote/internal/runner"
)

// noting stores each output of the node "seen" in an attribute, with "seen_" before its name.
func noting(kind string) (setters list) {
	for _, output := range []string{"count", "center", "velocity", "nearest", "distance"} {
		setters = append(setters, n(kind, in{"attribute": "seen_" + output, "value": in{"link": "seen." + output}}))
	}
	return setters
}

func seeing(inputs in) *node { return n("value.neighbors", inputs).named("seen") }

func TestNeighboursAreThoseOfTheStepsBeginning(t *testing.T) {
	cloud := shaped("box", 400, in{"extent": 3, "velocity": vec{9, 0, 0}, "spread": 180})
	// The collisions have some particles plan the rest of their step anew.
	behaviors := append(noting("modifier.set"), gravity(), collide(n("shape.plane")))
	text := file(in{"fps": 20}, system(cloud, behaviors...), seeing(in{"radius": 0.9}))
	before := rows(t, text, 0.1)
	for _, seconds := range []float64{0.12, 0.15} {
		for i, got := range rows(t, text, seconds) {
			count, distance, nearest := 0.0, 0.9, got["position"]
			center, velocity := vec{0, 0, 0}, vec{0, 0, 0}
			for j, other := range before {
				gap := other["position"].minus(before[i]["position"]).length()
				if j == i || gap > 0.9 {
					continue
				}
				count++
				for axis := range 3 {
					center[axis] += (other["position"][axis] - center[axis]) / count
					velocity[axis] += (other["velocity"][axis] - velocity[axis]) / count
				}
				if gap < distance {
					distance, nearest = gap, other["position"]
				}
			}
			if count == 0 {
				center = got["position"]
			}
			near(t, "the count", got["seen_count"], 0, count)
			near(t, "the centre", got["seen_center"], 1e-5, center...)
			near(t, "the velocity", got["seen_velocity"], 1e-4, velocity...)
			near(t, "the nearest", got["seen_nearest"], 1e-6, nearest...)
			near(t, "the distance", got["seen_distance"], 1e-5, distance)
		}
	}
}

func TestANewbornSeesAnotherSystemInItsOwnSpace(t *testing.T) {
	prey := system(burst(1, in{"position": vec{1, 0, 0}, "velocity": vec{1, 0, 0}})).named("prey")
	prey.with(in{"space": "local", "position": vec{0, 0, 5}, "rotation": vec{0, 0, 90}, "scale": 2})
	hunter := system(burst(1, in{"start": 1.01, "initializers": noting("action.set")}))
	hunter.with(in{"space": "local", "position": vec{0, 0, 2}})
	got := only(t, file(hunter, prey, seeing(in{"system": "prey", "radius": 9})), 1.5)
	near(t, "the nearest", got["seen_nearest"], 1e-4, 0, 4, 3)
	near(t, "its velocity", got["seen_velocity"], 1e-4, 0, 2, 0)
	near(t, "its distance", got["seen_distance"], 1e-4, 5)
}

func TestAThousandInOneCellAreAllSeen(t *testing.T) {
	seen := n("value.neighbors", in{"radius": 50})
	crowd := system(shaped("box", 1000, in{"position": vec{9, 9, 9}}), n("modifier.set", in{"attribute": "crowd", "value": seen}))
	near(t, "the counts", column(rows(t, file(crowd), 0.05), "crowd", 0).ends(), 0, 999, 999)
}

func TestTheNearestOfThousandsIsSeenAndSought(t *testing.T) {
	hunt := func(others int) map[string]vec {
		far, lone := shaped("box", others, in{"position": vec{15, 15, 15}}), burst(1, in{"position": vec{6, 5, 5}})
		prey := n("system", in{"emitters": list{far, lone}}).named("prey")
		seek := n("force.seek", in{"target": "system", "system": "prey", "radius": 50, "speed": 1})
		hunter := system(burst(1, in{"position": vec{5, 5, 5}}), append(noting("modifier.set"), seek)...)
		return only(t, file(hunter, prey, seeing(in{"system": "prey", "radius": 50})), 0.5)
	}
	got, want := hunt(20000), hunt(1)
	near(t, "the nearest", got["seen_nearest"], 0, 6, 5, 5)
	near(t, "its distance", got["seen_distance"], 0, want["seen_distance"]...)
	near(t, "the hunter's velocity", got["velocity"], 1e-4, 1, 0, 0)
}

func TestARadiusMayVary(t *testing.T) {
	counted := func(inputs in) outcome {
		line := shaped("grid", 1, in{"counts": vec{21, 1, 1}, "spacing": 1, "size": 3.5})
		return simulate(t, file(in{"duration": 2}, system(line, noting("modifier.set")...), seeing(inputs)), 1)
	}
	for name, c := range map[string]struct {
		inputs  in
		most    float64
		warning string
	}{
		"with time":        {in{"radius": formula("0.5 + 4 * t")}, 8, ""},
		"within its bound": {in{"radius": attribute("size"), "max_radius": 4}, 6, ""},
		"past its bound":   {in{"radius": attribute("size"), "max_radius": 1.5}, 2, ""},
		"unforeseeably":    {in{"radius": attribute("size")}, 4, "set max_radius"},
	} {
		got := counted(c.inputs)
		near(t, name, vec{slices.Max(column(got.systems["main"], "seen_count", 0))}, 0, c.most)
		if !strings.Contains(got.warnings, c.warning) || c.warning == "" && got.warnings != "" {
			t.Errorf("%s: the warnings are %q, want %q", name, got.warnings, c.warning)
		}
	}
}

func TestAForceOnClothFindsNeighbours(t *testing.T) {
	cloth := shaped("grid", 1, in{"counts": vec{2, 1, 2}, "spacing": 1, "initializers": n("spring.weave")})
	lift := n("force.gravity", in{"acceleration": in{"link": "seen.nearest"}})
	lure := system(burst(1, in{"position": vec{0, 2, 0}})).named("lure")
	for _, r := range rows(t, file(system(cloth, lift), lure, seeing(in{"system": "lure", "radius": 9})), 1) {
		near(t, "the velocity", r["velocity"], 0.05, 0, 2, 0)
	}
}

func TestNeighboursAreRefusedWhereThereAreNone(t *testing.T) {
	drawn := system(burst(1)).with(in{"renderers": n("render.billboard", in{"size": seeing(in{})})})
	refused(t, file(drawn), "seen", "modifier.set")
	refused(t, file(system(n("emitter.point", in{"rate": seeing(in{})}))), "seen", "initializers")
	refused(t, file(system(burst(1), noting("modifier.set")...), seeing(in{"system": "mian"})), "seen", `no system "mian"`, `"main"`)
}

func TestASearchedSystemIsPartOfTheSearchersRecipeAndFamily(t *testing.T) {
	recipes := func(searched string, preyAt, hunterAt float64) map[string][32]byte {
		placed := func(id string, x float64, behaviors ...any) *node {
			return system(burst(1, in{"position": vec{x, 0, 0}}).named(id+"s"), behaviors...).named(id)
		}
		compiled := mustCompile(t, file(placed("main", hunterAt, noting("modifier.set")...), placed("prey", preyAt),
			placed("rock", 0), seeing(in{"system": searched})))
		if got := len(compiled.Plan.Families()); got != 2 {
			t.Errorf("%d families, want 2", got)
		}
		found := map[string][32]byte{}
		for i, recipe := range compiled.Recipes() {
			found[compiled.Plan.Types[i].Name] = recipe.Until(math.Inf(1))
		}
		return found
	}
	base := recipes("prey", 0, 0)
	if base["main"] == recipes("prey", 1, 0)["main"] || base["main"] == recipes("rock", 0, 0)["main"] {
		t.Error("the searcher's recipe leaves out what it searches")
	}
	if base["prey"] != recipes("prey", 0, 1)["prey"] {
		t.Error("the searcher is in the recipe of what it searches")
	}
}

// swarm is a flock that starts with about 20 neighbours each.
func swarm(particles int) string {
	side := math.Cbrt(float64(particles) * 4 / 3 * math.Pi / 21)
	cloud := shaped("box", particles, in{"extent": side, "velocity": vec{0.3, 0, 0}, "spread": 180})
	return file(system(cloud, n("force.flock", in{"radius": 1, "speed": 1})))
}

func TestNeighboursDoNotDependOnTheThreads(t *testing.T) {
	compiled := mustCompile(t, swarm(9000))
	var results []outcome
	for _, threads := range []int{1, 3} {
		s := runner.NewSimulation(compiled.Program, threads)
		defer s.Close()
		results = append(results, finish(t, s, 0.3))
	}
	if !reflect.DeepEqual(results[0], results[1]) || len(results[0].ids["main"]) != 9000 {
		t.Error("the particles differ")
	}
}

func BenchmarkNeighbours(b *testing.B) {
	for _, particles := range []int{50_000, 500_000} {
		b.Run(fmt.Sprint(particles), func(b *testing.B) { benchmarkSteps(b, swarm(particles), 0.1) })
	}
	b.Run("1000000 at one point", func(b *testing.B) {
		benchmarkSteps(b, file(system(burst(1_000_000), noting("modifier.set")...), seeing(in{})), 0)
	})
}
