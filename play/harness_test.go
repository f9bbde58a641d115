package play_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/playfile"
	"mote/internal/runner"
	"mote/play"
)

// source returns the text of an effect that has these nodes, and perhaps further settings before them.
func source(settings, nodes string) string {
	return `{"format": 1, ` + settings + ` "nodes": {` + nodes + `}}`
}

// system returns the nodes of a system "main" with an emitter "jet", given that emitter's type and inputs.
// Each of more is a behaviour's type and inputs.
func system(emitter string, more ...string) string {
	text, links := `"jet": {"type": `+emitter+`}, "look": {"type": "render.billboard"},`, []string{}
	for i, behavior := range more {
		text += fmt.Sprintf(`"b%d": {"type": %s},`, i, behavior)
		links = append(links, fmt.Sprintf(`{"link": "b%d"}`, i))
	}
	return text + `"main": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "renderers": [{"link": "look"}],
		"behaviors": [` + strings.Join(links, ", ") + `]}},`
}

func point(inputs string) string { return `"emitter.point", "inputs": {` + inputs + `}` }

const gravity = `"force.gravity"`

func fountain(particles int) string {
	jet := point(fmt.Sprintf(`"rate": %v, "position": [0, 1, 0], "spread": 23.6, "velocity": {"link": "up"}`, float64(particles)/2))
	up := `"up": {"type": "value.random", "inputs": {"min": [0, 3, 0], "max": [0, 7, 0]}},`
	return source("", up+system(jet, gravity, `"force.drag", "inputs": {"coefficient": 0.5}`))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func document(text string) *effect.Document { return must(effect.Parse("test.mote", []byte(text))) }

func exported(t testing.TB, text string) []byte {
	t.Helper()
	playable, problems := compile.Playable(nodes.All, document(text), compile.Options{})
	if playable == nil {
		t.Fatal(problems)
	}
	return must(playfile.Encode(playable))
}

func newWorld(t testing.TB, settings play.Settings) *play.World {
	settings.Threads = cmp.Or(settings.Threads, 1)
	w := must(play.NewWorld(settings))
	t.Cleanup(w.Close)
	return w
}

func load(t testing.TB, w *play.World, text string) play.Effect {
	t.Helper()
	return must(w.Load(exported(t, text)))
}

// start plays an effect at the origin of a world of its own.
func start(t testing.TB, text string) (*play.World, play.Instance) {
	t.Helper()
	w := newWorld(t, play.Settings{})
	return w, must(load(t, w, text).Play(origin, play.FileSeed))
}

var origin = play.At(0, 0, 0)

// placed is scaled, then rolled about Z by some degrees, then moved.
func placed(x, y, z, roll, scale float32) play.Transform {
	return mgl32.Translate3D(x, y, z).Mul4(mgl32.HomogRotate3DZ(mgl32.DegToRad(roll))).Mul4(mgl32.Scale3D(scale, scale, scale))
}

func run(t testing.TB, w *play.World, frames int, rate float64) {
	t.Helper()
	for range frames {
		check(t, w.Update(1/rate))
	}
}

// particlesOf returns a system's, in order of id.
func particlesOf(in play.Instance, system string) []play.Particle {
	particles := must(in.Particles(nil, system))
	slices.SortFunc(particles, func(a, b play.Particle) int { return cmp.Compare(a.ID, b.ID) })
	return particles
}

func mainOf(in play.Instance) []play.Particle { return particlesOf(in, "main") }

// inEditor returns each system's particles at a time, as the editor simulates them.
func inEditor(t testing.TB, text string, seconds float64) map[string][]play.Particle {
	t.Helper()
	return simulated(t, document(text), seconds)
}

func simulated(t testing.TB, doc *effect.Document, seconds float64) map[string][]play.Particle {
	t.Helper()
	compiled, problems := compile.Compile(nodes.All, doc, compile.Options{Horizon: seconds})
	if compiled == nil {
		t.Fatal(problems)
	}
	s := runner.NewSimulation(compiled.Program, 1)
	defer s.Close()
	snapshot, all := must(s.At(seconds)), map[string][]play.Particle{}
	for i := range compiled.Plan.Types {
		table := snapshot.Table(i)
		all[table.System] = nil
		for row, id := range table.IDs {
			read := func(column, part int) float32 { return float32(table.Columns[column].Float(row, part)) }
			all[table.System] = append(all[table.System], play.Particle{
				ID: id, Age: read(0, 0), Lifetime: read(1, 0),
				Position: play.Vec3{read(2, 0), read(2, 1), read(2, 2)}, Velocity: play.Vec3{read(3, 0), read(3, 1), read(3, 2)},
			})
		}
	}
	return all
}

func apart(a, b play.Vec3) float32 { return mgl32.Vec3(a).Sub(b).Len() }

func expectNear(t testing.TB, what string, got, want play.Vec3, tolerance float32) {
	t.Helper()
	if !(apart(got, want) <= tolerance) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func expectSame(t testing.TB, what string, got, want []play.Particle, tolerance float32) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s has %d particles, want %d", what, len(got), len(want))
	}
	for i, p := range got {
		q := want[i]
		timed := p.Lifetime == q.Lifetime && math.Abs(float64(p.Age-q.Age)) <= float64(tolerance)
		if p.ID != q.ID || !timed || !(max(apart(p.Position, q.Position), apart(p.Velocity, q.Velocity)) <= tolerance) {
			t.Fatalf("%s has %+v, want %+v", what, p, q)
		}
	}
}

func eventsOf(w *play.World) []play.Event {
	events := make([]play.Event, 1<<12)
	return events[:w.Events(events)]
}
