package plan

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"mote/internal/kernel"
	"mote/internal/sim"
)

func idleType(name string) *Type {
	nothing := newPass(func(*kernel.Builder) {})
	return &Type{Name: name, Integrator: nothing, Handler: nothing, Modifier: nothing}
}

// rain has drops that are born at a height of 1, fall at 2 m/s, and at height 0 give way to a splash that stays there.
func rain(rate float64) *Plan {
	drops, splashes := idleType("drops"), idleType("splashes")
	drops.Integrator = newPass(func(b *kernel.Builder) {
		zero := b.Vec(0, 0, 0)
		sim.Offsets{Move: b.LoadVec(sim.Velocity).Scale(sim.Span(b)), Kick: zero, Bend: zero, Drag: b.Const(0)}.Store()
	})
	splashes.Integrator = drops.Integrator
	landing := func(b *kernel.Builder) kernel.Float {
		return b.LoadVec(sim.Position)[1].DivOr(b.LoadVec(sim.Move)[1].Neg(), sim.Never)
	}
	carried := []string{"@parent.id", "@parent.phase"}
	land := newPass(func(b *kernel.Builder) {
		b.Store(sim.PortDead, b.LoadMask(sim.PortFired))
		b.Store("@parent.id", b.LoadInt(sim.PortIDLow))
		b.Store("@parent.phase", b.Load(sim.PortStart))
		b.Store("@count", b.LoadMask(sim.PortFired).SelectInt(b.Int(1), b.Int(0)))
	})
	land.Spawns = []Spawn{{Source: 1, Count: "@count", Carried: carried}}
	drops.Events = []Event{{
		Screen:   newPass(func(b *kernel.Builder) { b.Store(PortMay, landing(b).Below(1.01)) }),
		Filtered: newPass(func(b *kernel.Builder) { b.Store(sim.PortWhen, landing(b)) }),
		Executed: land,
	}}
	drop := newPass(func(b *kernel.Builder) {
		index := b.LoadInt(sim.PortIndex)
		b.Store(sim.PortIDLow, b.LoadInt(RunIDLow).Add(index))
		b.Store(sim.PortBirthPhase, b.Load(RunGap).Mul(index.ToFloat()).Add(b.Load(RunPhase)))
		b.StoreVec(sim.Position, b.Vec(0, 1, 0))
		b.StoreVec(sim.Velocity, b.Vec(0, -2, 0))
	})
	splash := newPass(func(b *kernel.Builder) {
		b.Store(sim.PortIDLow, b.LoadInt("@parent.id"))
		b.Store(sim.PortBirthPhase, b.Load("@parent.phase"))
	})
	return &Plan{
		FPS: 7, Types: []*Type{drops, splashes},
		Sources: []Source{
			{Name: "cloud", Type: 0, Carried: RunPorts, Creator: drop},
			{Name: "landing", Type: 1, Carried: carried, Creator: splash},
		},
		Schedules: []*Schedule{NewSchedule("cloud", 0, 0, newPass(timing{rate: rate, until: forever, batch: 1}.store))},
	}
}

func runSecond(t *testing.T, d *sim.Description) *sim.State {
	t.Helper()
	state, stepper := sim.NewState(), sim.NewStepper(2)
	defer stepper.Close()
	for state.Frame() < int(d.FPS) {
		if err := stepper.Step(state, d); err != nil {
			t.Fatal(err)
		}
	}
	return state
}

// byID returns each particle's word of a port.
func byID(c *sim.Container, port string) map[uint32]uint32 {
	read := func(port string) []uint32 {
		column, _ := c.Layout.Column(port)
		return c.AppendColumn(nil, column)
	}
	words, found := read(port), map[uint32]uint32{}
	for i, id := range read(sim.PortIDLow) {
		found[id] = words[i]
	}
	return found
}

func TestAPlanMovesKillsAndSpawnsOnTime(t *testing.T) {
	const rate = 2001
	state := runSecond(t, rain(rate).Description(nil))
	drops, splashes := state.Containers["drops"], state.Containers["splashes"]
	if drops.Count() != 1001 || splashes.Count() != 1001 {
		t.Fatalf("%d drops and %d splashes, want 1001 of each", drops.Count(), splashes.Count())
	}
	for id, bits := range byID(drops, "position.y") {
		if got, want := float64(math.Float32frombits(bits)), 1-2*(1-float64(id)/rate); math.Abs(got-want) > 1e-5 {
			t.Fatalf("drop %d is at height %v, want %v", id, got, want)
		}
	}
	steps := byID(splashes, sim.PortBirthStep)
	for id, bits := range byID(splashes, sim.PortBirthPhase) {
		got, want := (float64(steps[id])+float64(math.Float32frombits(bits)))/7, float64(id)/rate+0.5
		if math.Abs(got-want) > 1e-5 {
			t.Fatalf("splash %d was born at %v, want %v", id, got, want)
		}
	}
}

// So many particles are stored in sheets.
func TestLargeSystemsLoseNoParticle(t *testing.T) {
	const rate = 700_001
	state := runSecond(t, rain(rate).Description(nil))
	var ids []uint32
	for _, c := range state.Containers {
		column, _ := c.Layout.Column(sim.PortIDLow)
		ids = c.AppendColumn(ids, column)
	}
	seen := make([]bool, rate+1)
	for _, id := range ids {
		seen[id] = true
	}
	if len(ids) != len(seen) || slices.Contains(seen, false) {
		t.Errorf("there are %d particles, want one for each of %d ids", len(ids), len(seen))
	}
}

func TestShortcutsChangeNoResult(t *testing.T) {
	// At one frame a second, drops land within the step of their birth.
	for _, fps := range []float64{1, 7} {
		p := rain(2001)
		p.FPS = fps
		without := p.Description(nil)
		for _, described := range without.Types {
			described.Shortcut, described.FirstShortcut = nil, nil
		}
		short, long := runSecond(t, p.Description(nil)), runSecond(t, without)
		for name, c := range long.Containers {
			for _, port := range c.Layout.Ports {
				if !reflect.DeepEqual(byID(short.Containers[name], port), byID(c, port)) {
					t.Errorf("at %v frames a second, the shortcuts change %s of the %s", fps, port, name)
				}
			}
		}
	}
}

func TestAFamilyCanBeSimulatedApart(t *testing.T) {
	p := rain(10)
	p.Types = append(p.Types, idleType("dust"))
	p.Types[2].Family = 1
	want := []Family{
		{Types: []int{0, 1}, Emitters: []string{"cloud"}, Origins: []string{"drops", "splashes", "cloud", "landing", "cloud"}},
		{Types: []int{2}, Origins: []string{"dust"}},
	}
	if got := p.Families(); !reflect.DeepEqual(got, want) {
		t.Errorf("the families are %+v, want %+v", got, want)
	}
	if got := p.Ancestors(); !slices.EqualFunc(got, [][]int{{}, {0}, {}}, slices.Equal) {
		t.Errorf("the ancestors are %v, want only the drops for the splashes", got)
	}
	if count := runSecond(t, p.Only(func(i int) bool { return i == 2 }).Description(nil)).Count(); count != 0 {
		t.Errorf("%d particles were born with the rain switched off", count)
	}
	if count := runSecond(t, p.Description(nil)).Count(); count != 11 {
		t.Errorf("the original plan then has %d particles, want 11", count)
	}
}

func TestAPushEmitsOnceAndCarriesItsVectors(t *testing.T) {
	p := rain(1000)
	p.Schedules, p.Triggered = nil, p.Schedules
	pushes := Pushes{3: {{Position: [3]float32{1, 2, 3}, Direction: [3]float32{4, 5, 6}, Value: [4]float32{7, 8, 9, 10}}}}
	emitter := p.Emitters(pushes)[0]
	var births sim.Births
	births.Reset(1)
	for step := range 5 {
		emitter.Emit(sim.Clock{Step: step, End: 1, FPS: p.FPS}, &sim.EmitterMemory{}, &births)
	}
	queue := births.Queues[0]
	if !slices.Equal(queue.Counts, []uint32{1}) || len(queue.Carried) != len(PushPorts) {
		t.Fatalf("the requests are %v with %d words, want one birth with %d", queue.Counts, len(queue.Carried), len(PushPorts))
	}
	for i, bits := range queue.Carried[len(RunPorts):] {
		if got := math.Float32frombits(bits); got != float32(i+1) {
			t.Errorf("%s is %v, want %d", PushPorts[len(RunPorts)+i], got, i+1)
		}
	}
}

func TestOverflowIsForeseenOnlyWhenCertain(t *testing.T) {
	p := rain(1000)
	p.MaxParticles = 1500
	p.Types[0].Attributes = []sim.Attribute{{Name: sim.Lifetime, Shared: true, Default: [4]uint32{math.Float32bits(2)}}}
	if err := p.PredictOverflow(10); err != nil {
		t.Errorf("drops that may land early are refused: %v", err)
	}
	p.Types[0].Events = nil
	if err := p.PredictOverflow(1.4); err != nil {
		t.Errorf("1400 drops are refused: %v", err)
	}
	if refusal, ok := errors.AsType[*sim.TooManyError](p.PredictOverflow(10)); !ok || refusal.Emitter != "cloud" {
		t.Errorf("2000 drops give %v, want an error that names the emitter", refusal)
	}
}
