package nodes_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/look"
	"mote/internal/runner"
	"mote/internal/timeline"
)

// recordsAt returns what an effect draws.
func recordsAt(t *testing.T, text string, seconds float64) []look.Record {
	t.Helper()
	s := runner.NewSimulation(mustCompile(t, text).Program, 1)
	defer s.Close()
	finish(t, s, seconds)
	return snapshotOf(t, s).AppendRecords(nil)
}

// recordsFromCache bakes one effect, and draws another from that cache.
func recordsFromCache(t *testing.T, baked, drawn string, seconds float64) []look.Record {
	t.Helper()
	path := filepath.Join(t.TempDir(), "test.motecache")
	out, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	options := timeline.BakeOptions{Cache: effect.Cache{Tolerance: 0.001, MaxGap: 16}, Threads: 1}
	if _, err := timeline.Bake(t.Context(), mustCompile(t, baked), out, options); err != nil {
		t.Fatal(err)
	}
	if err := out.Close(); err != nil {
		t.Fatal(err)
	}
	cache, err := timeline.OpenBaked(path, mustCompile(t, drawn), 1)
	if err != nil {
		t.Fatal(err)
	}
	defer cache.Close()
	snapshot, err := cache.At(seconds)
	if err != nil {
		t.Fatal(err)
	}
	return snapshot.AppendRecords(nil)
}

func shapeVector(r look.Record) mgl64.Vec3 {
	return mgl64.Vec3{float64(r.Shape[0]), float64(r.Shape[1]), float64(r.Shape[2])}
}

// meshAxis is where a mesh's record takes one of its axes.
func meshAxis(r look.Record, axis mgl64.Vec3) vec {
	turned := mgl64.Quat{V: shapeVector(r), W: float64(r.Shape[3])}.Rotate(axis)
	return turned[:]
}

func dartAndSpark() in {
	return in{"renderers": list{
		n("render.mesh", in{"facing": "velocity"}).named("dart"), n("render.billboard", in{"facing": "velocity"}).named("spark"),
	}}
}

func wantHeading(t *testing.T, what string, records []look.Record, want ...float64) {
	t.Helper()
	streak := shapeVector(records[1]).Normalize()
	near(t, what+": the mesh's heading", meshAxis(records[0], mgl64.Vec3{0, 1, 0}), 0.005, want...)
	near(t, what+": the billboard's heading", streak[:], 0.005, want...)
}

func TestWhatFacesItsVelocityKeepsItsHeadingWhenItStops(t *testing.T) {
	thrown := func() *node { return burst(1, in{"velocity": vec{-3, 0, -4}}).named("thrower") }
	halted := n("modifier.set", in{"attribute": "velocity", "value": formula("age < 0.3 ? velocity : vec(0, 0, 0)")})
	carried := keyed("linear", 0, vec{0, 0, 0}, 0.5, vec{-3, 0, -4})
	for name, stopping := range map[string]*node{
		"friction":    system(thrown(), gravity(), collide(n("shape.plane"), in{"friction": 1})),
		"drag":        system(thrown(), n("force.drag", in{"coefficient": 200})),
		"an action":   system(thrown(), atAge(0.304, set("velocity", 0))),
		"a modifier":  system(thrown(), halted),
		"its system":  system(burst(1)).with(in{"space": "local", "position": carried, "rotation": vec{10, 20, 30}}),
		"a slow pace": system(thrown(), n("modifier.speed_limit", in{"speed": 0.002})),
	} {
		text := file(in{"duration": 2}, stopping.with(dartAndSpark()))
		wantHeading(t, name, recordsAt(t, text, 1.5), -0.6, 0, -0.8)
		wantHeading(t, name+", from the cache", recordsFromCache(t, text, text, 1.5), -0.6, 0, -0.8)
	}
}

func TestACacheWithoutHeadingsStillPlays(t *testing.T) {
	falling := func() *node {
		return system(burst(1, in{"velocity": vec{4, 0, 0}}).named("thrower"), gravity().named("down"))
	}
	speed := math.Hypot(4, 9.81)
	records := recordsFromCache(t, file(falling()), file(falling().with(dartAndSpark())), 1)
	wantHeading(t, "falling", records, 4/speed, -9.81/speed, 0)
}

func TestAMeshKeepsItsRollThroughAFallStraightDown(t *testing.T) {
	// The wind takes it through the vertical, in a plane that holds no axis but Y.
	wind := n("force.gravity", in{"acceleration": vec{-3, -9.81, -4}})
	text := file(system(burst(1, in{"velocity": vec{3, 0.5, 4}}), wind).with(dartAndSpark()))
	for _, seconds := range []float64{0, 0.9, 1, 1.1, 2} {
		side := meshAxis(recordsAt(t, text, seconds)[0], mgl64.Vec3{0.8, 0, -0.6})
		near(t, fmt.Sprint("its side at ", seconds), side, 1e-3, 0.8, 0, -0.6)
	}
}

func TestOnlyALookThatNeedsThemStoresHeadingsAndTransforms(t *testing.T) {
	attributes := func(s *node) int { return len(mustCompile(t, file(s)).Plan.Types[0].Attributes) }
	plain := attributes(system(burst(1), gravity()))
	turning := keyed("linear", 0, vec{0, 0, 0}, 1, vec{0, 0, 90})
	for name, s := range map[string]*node{
		"a steady transform": system(burst(1), gravity()).with(in{"renderers": n("render.mesh"), "rotation": vec{1, 2, 3}, "scale": 2}),
		"an unused rotation": system(burst(1), gravity()).with(in{"renderers": n("render.billboard"), "rotation": turning}),
		"a steady velocity":  system(burst(1)).with(dartAndSpark()),
	} {
		if got := attributes(s); got != plain {
			t.Errorf("%s: %d attributes, want %d", name, got, plain)
		}
	}
}

func TestInWorldSpaceAParticleKeepsTheTransformOfItsBirth(t *testing.T) {
	text := file(in{"duration": 2}, system(burst(1, in{"start": 0.5, "size": 1})).with(in{
		"rotation": keyed("linear", 0, vec{0, 0, 0}, 1, vec{0, 0, 180}), "scale": keyed("linear", 0, 1, 1, 3),
		"renderers": list{
			n("render.mesh"), n("render.billboard", in{"facing": "axis"}), n("render.metaballs", in{"radius": 1}),
			n("render.billboard", in{"facing": "flat", "axis": vec{0, 0, 1}}), n("render.mesh", in{"facing": "velocity"}),
		},
	}))
	for _, records := range [][]look.Record{recordsAt(t, text, 0.5), recordsAt(t, text, 1.5), recordsFromCache(t, text, text, 1.5)} {
		axis := shapeVector(records[1])
		near(t, "the mesh's top", meshAxis(records[0], mgl64.Vec3{0, 1, 0}), 1e-4, -1, 0, 0)
		near(t, "the billboard's axis", axis[:], 1e-4, -1, 0, 0)
		near(t, "the flat billboard's roll", vec{float64(records[3].Shape[3])}, 1e-4, 0.25)
		near(t, "the top of a mesh that has no velocity to face", meshAxis(records[4], mgl64.Vec3{0, 1, 0}), 1e-4, -1, 0, 0)
		for _, r := range records {
			near(t, "size", vec{float64(r.Size)}, 1e-4, 2)
		}
	}
}

func TestABallRollsForwardsInATurnedSystem(t *testing.T) {
	// It rolls a quarter turn along the world's X.
	ball := burst(1, in{"velocity": vec{0, 0, math.Pi / 4}, "size": 1})
	rolling := n("modifier.roll", in{"normal": vec{0, 1, 0}})
	text := file(system(ball, rolling).with(in{"rotation": vec{0, 90, 0}, "renderers": n("render.mesh")}))
	near(t, "its top", meshAxis(recordsAt(t, text, 1)[0], mgl64.Vec3{0, 1, 0}), 0.03, 1, 0, 0)
}

// sameParticles goes by the kernels, unless a look has the step keep something for it. Then it runs both effects.
func sameParticles(t *testing.T, a, b *compile.Effect) bool {
	t.Helper()
	kept := func(e *compile.Effect) (names []string) {
		for _, system := range e.Plan.Types {
			for _, attribute := range system.Attributes {
				if attribute.Optional {
					names = append(names, attribute.Name)
				}
			}
		}
		return names
	}
	if slices.Equal(kept(a), kept(b)) {
		return reflect.DeepEqual(a.Plan, b.Plan)
	}
	run := func(e *compile.Effect) outcome {
		s := runner.NewSimulation(e.Program, 1)
		defer s.Close()
		return finish(t, s, 1)
	}
	return reflect.DeepEqual(run(a), run(b))
}
