package sim_test

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"sync"
	"testing"

	"mote/internal/kernel"
	"mote/internal/sim"
)

// This file's physics is plain Go: no nodes and no kernels.

// hose emits evenly through each step from frame 0 on.
type hose struct{ perStep uint64 }

func (hose) Name() string { return "hose" }

func (h hose) Emit(clock sim.Clock, memory *sim.EmitterMemory, births *sim.Births) {
	if clock.Step >= 0 {
		births.Request(0, h.perStep, []uint32{uint32(memory.Particles)})
		memory.Particles += h.perStep
	}
}

func (h hose) Create(b *sim.Batch) {
	for i, index := range b.Words(sim.PortIndex) {
		b.Words(sim.PortIDLow)[i] = b.Words("@first")[i] + index
		b.Floats(sim.PortBirthPhase)[i] = float32(index) / float32(h.perStep)
		b.Vectors(sim.Velocity)[0][i] = 10
	}
}

type coast struct{}

func (coast) Integrate(b *sim.Batch) {
	clock := b.Clock()
	for i, start := range b.Floats(sim.PortStart) {
		b.Vectors(sim.Move)[0][i] = b.Vectors(sim.Velocity)[0][i] * (float32(clock.End) - start) / float32(clock.FPS)
	}
}

// wall reflects or kills at x = at, counts the hits, and hands its normal from Filter to Execute.
type wall struct {
	at    float32
	kills bool
}

func (wall) NeedsMotion() bool { return true }

func (w wall) Filter(b *sim.Batch) {
	x, move := b.Vectors(sim.Position)[0], b.Vectors(sim.Move)[0]
	for i := range b.N {
		b.Floats(sim.PortWhen)[i] = sim.Never
		if move[i]*w.at > 0 {
			b.Floats(sim.PortWhen)[i] = max(0, (w.at-x[i])/move[i])
			b.Floats("@wall.flip")[i] = -1
		}
	}
}

func (w wall) Execute(b *sim.Batch) {
	for _, i := range b.Fired() {
		b.Vectors(sim.Velocity)[0][i] *= b.Floats("@wall.flip")[i]
		b.Vectors(sim.Move)[0][i] *= b.Floats("@wall.flip")[i]
		b.Words("hits")[i]++
		if w.kills {
			b.Words(sim.PortDead)[i] = kernel.True
		}
	}
}

type odometer struct{}

func (odometer) Watch(b *sim.Batch) {
	for i, reach := range b.Floats(sim.PortReach) {
		b.Floats("travelled")[i] += reach * float32(math.Abs(float64(b.Vectors(sim.Move)[0][i])))
	}
}

func describe(perStep uint64, events ...sim.Event) *sim.Description {
	return &sim.Description{
		FPS: 10,
		Types: []*sim.Type{{
			Name: "drops", Integrator: coast{}, Events: events, Handlers: []sim.OffsetHandler{odometer{}},
			Attributes: []sim.Attribute{{Name: "hits", Kind: sim.Int}, {Name: "travelled"}},
		}},
		Sources:  []sim.Source{{Name: "hose", Carried: []string{"@first"}, Creator: hose{perStep}}},
		Emitters: []sim.Emitter{hose{perStep}},
	}
}

type drop struct {
	id, hits            uint32
	x, travelled, extra float32
}

func stepper(t *testing.T, threads int) *sim.Stepper {
	t.Helper()
	s := sim.NewStepper(threads)
	t.Cleanup(s.Close)
	return s
}

func runTo(t *testing.T, s *sim.Stepper, state *sim.State, d *sim.Description, frame int) []drop {
	t.Helper()
	for state.Frame() < frame {
		if err := s.Step(state, d); err != nil {
			t.Fatal(err)
		}
	}
	var mutex sync.Mutex
	var drops []drop
	hasExtra := len(d.Types[0].Attributes) > 2
	s.Read(state, "drops", func(b *sim.Batch, _ int) {
		mutex.Lock()
		defer mutex.Unlock()
		for i, id := range b.Words(sim.PortIDLow) {
			drops = append(drops, drop{
				id: id, hits: b.Words("hits")[i], x: b.Floats("position.x")[i], travelled: b.Floats("travelled")[i],
			})
			if hasExtra {
				drops[len(drops)-1].extra = b.Floats("extra")[i]
			}
		}
	})
	slices.SortFunc(drops, func(a, b drop) int { return cmp.Compare(a.id, b.id) })
	return drops
}

func TestAHandBuiltColliderReflectsAtTheExactTime(t *testing.T) {
	drops := runTo(t, stepper(t, 3), sim.NewState(), describe(700, wall{at: 0.3}, wall{at: -0.3}), 3)
	if len(drops) != 2100 {
		t.Fatalf("%d particles", len(drops))
	}
	for _, d := range drops {
		distance := 3 - float64(d.id)/700
		x := math.Abs(math.Mod(distance+0.9, 1.2)-0.6) - 0.3
		if math.Abs(float64(d.x)-x) > 1e-5 || math.Abs(float64(d.travelled)-distance) > 1e-5 {
			t.Fatalf("%+v, want x = %v after %v m", d, x, distance)
		}
		if hits := (distance + 0.3) / 0.6; math.Abs(float64(d.hits)+0.5-hits) > 0.501 {
			t.Fatalf("%+v, want %v hits", d, math.Floor(hits))
		}
	}
}

func TestAParticleWaitsAfterTenEvents(t *testing.T) {
	s := stepper(t, 1)
	if got := runTo(t, s, sim.NewState(), describe(1, wall{at: 0.01}, wall{at: -0.01}), 2)[0].hits; got != 2*sim.MaxEvents {
		t.Fatalf("%d hits in two steps", got)
	}
	if got := s.Warnings(); len(got) != 1 || got[0] != sim.WaitWarning("drops") {
		t.Fatalf("warnings: %v", got)
	}
}

func TestThreadsAndCheckpointsChangeNothing(t *testing.T) {
	d := describe(900, wall{at: 2.5}, wall{at: -1.2, kills: true})
	want := runTo(t, stepper(t, 1), sim.NewState(), d, 12)
	many, state := stepper(t, 7), sim.NewState()
	runTo(t, many, state, d, 5)
	checkpoint := state.Clone()
	for _, from := range []*sim.State{state, checkpoint} {
		if !slices.Equal(runTo(t, many, from, d, 12), want) {
			t.Fatal("the particles differ")
		}
		if c := from.Containers["drops"]; c.Blocks() != (c.Count()+sim.BlockSize-1)/sim.BlockSize {
			t.Fatalf("%d particles take %d blocks", c.Count(), c.Blocks())
		}
	}
}

// A container's few particles are kept in a narrow block, which they outgrow and come back to.
func TestParticlesAreKeptWhileTheirNumberSwellsAndDwindles(t *testing.T) {
	const stepsAlive = 4 // at a metre a step
	s, state := stepper(t, 3), sim.NewState()
	born := []uint32{0} // by frame
	for _, perStep := range []uint64{1, 1, 29, 1, 1, 60, 100, 100, 1200, 3, 3, 3, 3, 3, 0, 0, 0, 0, 2} {
		frame := len(born)
		born = append(born, born[frame-1]+uint32(perStep))
		drops := runTo(t, s, state, describe(perStep, wall{at: stepsAlive + 1e-4, kills: true}), frame)
		oldest := born[max(frame-stepsAlive, 0)]
		if want := int(born[frame] - oldest); len(drops) != want {
			t.Fatalf("frame %d has %d particles, want %d", frame, len(drops), want)
		}
		for i, d := range drops {
			next, _ := slices.BinarySearch(born, d.id+1)
			x := float64(frame-next+1) - float64(d.id-born[next-1])/float64(born[next]-born[next-1])
			if d.id != oldest+uint32(i) || math.Abs(float64(d.x)-x) > 1e-5 || math.Abs(float64(d.travelled)-x) > 1e-5 {
				t.Fatalf("frame %d has %+v, want the id %d at x = %v", frame, d, oldest+uint32(i), x)
			}
		}
	}
}

func TestEachOfManyTypesHasAnEffortInEveryStep(t *testing.T) {
	s, state, d := stepper(t, 2), sim.NewState(), describe(1)
	for i := range 40 {
		d.Types = append(d.Types, &sim.Type{Name: strconv.Itoa(i), Integrator: coast{}})
	}
	for frame := range 10 {
		runTo(t, s, state, d, frame)
		if effort := s.Effort(); len(effort) != len(d.Types) || slices.Max(effort[1:]) != 0 {
			t.Fatalf("frame %d has the efforts %v, though only the first of %d types works", frame, effort, len(d.Types))
		}
	}
}

func TestADescriptionMayChangeUnderALiveState(t *testing.T) {
	s, state := stepper(t, 2), sim.NewState()
	withExtra := func(value float32) *sim.Description {
		d := describe(1)
		d.Types[0].Attributes = append(d.Types[0].Attributes, sim.Attribute{
			Name: "extra", Default: [4]uint32{math.Float32bits(value)}, Shared: true,
		})
		d.Types = append(d.Types, &sim.Type{Name: "other", Integrator: coast{}})
		return d
	}
	runTo(t, s, state, describe(1), 1)
	before := state.Bytes()
	runTo(t, s, state, withExtra(5), 2)
	if state.Bytes() != before || state.Containers["other"] == nil {
		t.Fatalf("%d bytes, were %d; containers %v", state.Bytes(), before, state.Containers)
	}
	want := []drop{{0, 0, 3, 3, 5}, {1, 0, 2, 2, 5}, {2, 0, 1, 1, 7}}
	if got := runTo(t, s, state, withExtra(7), 3); !slices.Equal(got, want) {
		t.Fatalf("%v, want %v", got, want)
	}
}

func TestALimitAdmitsTheEarliestBirths(t *testing.T) {
	d := describe(2000)
	d.Types[0].Limit = 2777
	if drops := runTo(t, stepper(t, 4), sim.NewState(), d, 4); len(drops) != 2777 || drops[2776].id != 2776 {
		t.Fatalf("%d particles, the last %+v", len(drops), drops[len(drops)-1])
	}
}

func TestTooManyParticlesAreRefusedByName(t *testing.T) {
	s, state, d := stepper(t, 1), sim.NewState(), describe(1<<40)
	runTo(t, s, state, d, 0)
	var tooMany *sim.TooManyError
	if err := s.Step(state, d); !errors.As(err, &tooMany) || tooMany.Emitter != "hose" || tooMany.Type != "drops" {
		t.Fatalf("got %v", err)
	}
}

func TestParticlesTooLargeForMemoryAreRefusedByName(t *testing.T) {
	d := describe(30_000_000)
	for i := range 300 {
		d.Types[0].Attributes = append(d.Types[0].Attributes, sim.Attribute{Name: "wide" + strconv.Itoa(i), Kind: sim.Float3})
	}
	s, state := stepper(t, 1), sim.NewState()
	runTo(t, s, state, d, 0)
	tooMany, ok := errors.AsType[*sim.TooManyError](s.Step(state, d))
	if !ok || tooMany.Emitter != "hose" || tooMany.BytesEach < 3600 || state.Count() != 0 {
		t.Fatalf("got %+v, and %d particles", tooMany, state.Count())
	}
}

func TestNoStepFollowsAPartialOne(t *testing.T) {
	s, state, d := stepper(t, 1), sim.NewState(), describe(1)
	runTo(t, s, state, d, 0)
	if err := s.StepTo(state, d, 0.25); err != nil {
		t.Fatal(err)
	}
	if got := runTo(t, s, state, d, 0); got[0].x != 0.25 || !errors.Is(s.Step(state, d), sim.ErrPartial) {
		t.Fatalf("got %+v", got)
	}
}
