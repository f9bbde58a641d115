package weave

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/kernel"
	"mote/internal/sim"
)

const testFPS, testSubsteps, testSpacing = 60, 8, 0.5

// scene is a grid of particles that weigh 1 kg each. Its first axis points down, and its second along x.
type scene struct {
	counts                            [3]int
	rules                             []Offset
	stiffness, damping, tear, gravity float64
	pinned                            bool    // the first particle is
	floor                             float64 // the height of a plane, if it is not 0
	shuffled                          bool    // particles take their slots in no order
	threads                           int
}

var alongRope = []Offset{{1, 0, 0}}

func (s scene) solver() *Solver {
	b := kernel.NewBuilder()
	zero := b.Vec(0, 0, 0)
	body := Body{
		Pinned: b.Bool(s.pinned).And(b.LoadInt(MemberAttribute).Equal(b.Int(0))), PinVelocity: zero, Mass: b.Const(1),
		Acceleration: b.Vec(0, -s.gravity, 0), Lost: b.Const(0), Reach: SubstepLength(b, testSubsteps),
		Flow: zero, FlowBefore: zero, Tears: s.tear > 0,
	}
	for range s.rules {
		body.Springs = append(body.Springs, Spring{b.Const(s.stiffness), b.Const(s.damping), b.Const(s.tear)})
	}
	if s.floor != 0 {
		body.Planes = []Plane{{
			Found: b.Bool(true), Normal: b.Vec(0, 1, 0), Velocity: zero, Height: b.LoadVec(sim.Position)[1].AddConst(-s.floor),
			Impact: b.Const(0), Bounce: b.Const(0), Friction: b.Const(0), Touched: "touched",
		}}
	}
	return Build([]Grid{{Counts: s.counts}}, s.rules, testSubsteps, body)
}

// running is a scene in motion. It stands in for the stepper, and does no more than apply the solver's moves.
type running struct {
	scene
	solver    *Solver
	coupling  sim.Coupling
	particles *sim.Container
	slots     []int // by member
}

func (s scene) start() *running {
	layout := sim.NewLayout([]sim.Attribute{
		{Name: GridAttribute, Kind: sim.Float3}, {Name: RestAttribute, Kind: sim.Float3}, {Name: MoveAttribute, Kind: sim.Float3},
		{Name: "touched", Kind: sim.Float3}, {Name: MemberAttribute, Kind: sim.Int}, {Name: SpringsAttribute(0), Kind: sim.Int},
		{Name: ReadyAttribute}, {Name: HeldAttribute}, {Name: LoadAttribute},
	})
	count := s.counts[0] * s.counts[1]
	r := &running{scene: s, solver: s.solver(), slots: rand.New(rand.NewPCG(1, 2)).Perm(count)}
	r.coupling = r.solver.OnCPU(nil)
	r.particles = sim.NewContainer(layout, count, func(int) []uint32 { return make([]uint32, count) })
	if !s.shuffled {
		slices.Sort(r.slots)
	}
	for member := range count {
		i, j := member%s.counts[0], member/s.counts[0]
		*r.word(sim.PortIDLow, member), *r.word(MemberAttribute, member) = uint32(member), uint32(member)
		r.set(GridAttribute, member, mgl32.Vec3{float32(s.counts[0]), float32(s.counts[1]), 1})
		r.set(RestAttribute, member, mgl32.Vec3{float32(j), -float32(i), 0}.Mul(testSpacing))
		r.set(sim.Position, member, r.get(RestAttribute, member))
		springs := r.word(SpringsAttribute(0), member)
		*springs = 1
		for rule, o := range s.rules {
			if _, mask := Bit(rule); i+o[0] >= 0 && i+o[0] < s.counts[0] && j+o[1] < s.counts[1] {
				*springs |= mask
			}
		}
	}
	return r
}

func (r *running) word(port string, member int) *uint32 {
	column, _ := r.particles.Layout.Column(port)
	columns, _ := r.particles.Block(r.slots[member] / sim.BlockSize)
	return &columns[column][r.slots[member]%sim.BlockSize]
}

func (r *running) get(name string, member int) (v mgl32.Vec3) {
	for i, axis := range []string{".x", ".y", ".z"} {
		v[i] = math.Float32frombits(*r.word(name+axis, member))
	}
	return v
}

func (r *running) set(name string, member int, v mgl32.Vec3) {
	for i, axis := range []string{".x", ".y", ".z"} {
		*r.word(name+axis, member) = math.Float32bits(v[i])
	}
}

func (r *running) height(member int) float64 { return float64(r.get(sim.Position, member).Y()) }

// Count implements sim.Threads.
func (r *running) Count() int { return max(r.threads, 1) }

// Run implements sim.Threads. It goes backwards, so that a part which relied on the one before would show.
func (r *running) Run(parts int, do func(thread, part int)) {
	for part := parts - 1; part >= 0; part-- {
		do(part, part)
	}
}

func (r *running) run(t *testing.T, steps int) *running {
	t.Helper()
	for step := range steps {
		if err := r.coupling.Couple(r.particles, sim.Clock{Step: step, End: 1, FPS: testFPS}, r); err != nil {
			t.Fatal(err)
		}
		for member := range r.slots {
			r.set(sim.Position, member, r.get(sim.Position, member).Add(r.get(MoveAttribute, member)))
		}
	}
	return r
}

// shake gives each particle a random velocity.
func (r *running) shake() *running {
	random := rand.New(rand.NewPCG(3, 4))
	for member := range r.slots {
		r.set(sim.Velocity, member, mgl32.Vec3{random.Float32(), random.Float32(), random.Float32()})
	}
	return r
}

func expect(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

func TestALooseRopeFallsFreely(t *testing.T) {
	r := scene{counts: [3]int{4, 1, 1}, rules: alongRope, stiffness: 1000, gravity: 10}.start().run(t, testFPS)
	for member := range 4 {
		expect(t, "the height after a second", r.height(member), -5-testSpacing*float64(member), 1e-3)
		expect(t, "the velocity", float64(r.get(sim.Velocity, member).Y()), -10, 1e-3)
	}
}

func TestAHangingRopeObeysHookesLaw(t *testing.T) {
	for _, stiffness := range []float64{1e3, 1e4, 1e9} {
		rope := scene{counts: [3]int{6, 1, 1}, rules: alongRope, stiffness: stiffness, damping: 100, gravity: 10, pinned: true}
		r := rope.start().run(t, 5*testFPS)
		expect(t, "the pin's height", r.height(0), 0, 0)
		for spring := range 5 {
			weightBelow := 10 * float64(5-spring)
			expect(t, "a spring's stretch", r.height(spring)-r.height(spring+1)-testSpacing, weightBelow/stiffness, 1e-5)
		}
	}
}

func TestAMassOnASpringFollowsTheDampedOscillator(t *testing.T) {
	const stiffness, pulled = 40, 0.1
	for _, damping := range []float64{0, 1} {
		r := scene{counts: [3]int{2, 1, 1}, rules: alongRope, stiffness: stiffness, damping: damping, pinned: true}.start()
		r.set(sim.Position, 1, mgl32.Vec3{0, -testSpacing - pulled, 0})
		decay := damping / 2
		frequency := math.Sqrt(stiffness - decay*decay)
		for time := 0.25; time <= 3; time += 0.25 {
			want := pulled * math.Exp(-decay*time) * (math.Cos(frequency*time) + decay/frequency*math.Sin(frequency*time))
			expect(t, "the stretch", -r.run(t, testFPS/4).height(1)-testSpacing, want, pulled/100)
		}
	}
}

var clothRules = []Offset{{1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {-1, 1, 0}}

func TestSpringsKeepAClothsMomentum(t *testing.T) {
	r := scene{counts: [3]int{5, 4, 1}, rules: clothRules, stiffness: 5000, damping: 5}.start().shake()
	momentum := func() (sum mgl32.Vec3) {
		for member := range r.slots {
			sum = sum.Add(r.get(sim.Velocity, member))
		}
		return sum
	}
	before := momentum()
	r.run(t, testFPS)
	expect(t, "the change of momentum", float64(momentum().Sub(before).Len()), 0, 1e-3)
	expect(t, "the number of springs", float64(r.solver.Count(r.particles)), 4*4+5*3+2*4*3, 0)
}

func TestNeitherThreadsNorSlotsChangeTheResult(t *testing.T) {
	cloth := scene{counts: [3]int{90, 70, 1}, rules: clothRules, stiffness: 1e6, gravity: 10, pinned: true}
	plain := cloth.start().shake().run(t, 3)
	cloth.shuffled, cloth.threads = true, 3
	other := cloth.start().shake().run(t, 3)
	for member := range plain.slots {
		if got, want := other.get(sim.Position, member), plain.get(sim.Position, member); got != want {
			t.Fatalf("particle %d is at %v, and in order on one thread at %v", member, got, want)
		}
	}
}

func TestOnlyTheMostStrainedSpringTears(t *testing.T) {
	r := scene{counts: [3]int{5, 1, 1}, rules: alongRope, stiffness: 1e-3, tear: 0.5}.start()
	// The strains are 0.2, 0.8, 1.2 and 0.6.
	for member, height := range []float32{0, -0.6, -1.5, -2.6, -3.4} {
		r.set(sim.Position, member, mgl32.Vec3{0, height, 0})
	}
	r.run(t, 1)
	_, mask := Bit(0)
	for spring, want := range []bool{true, true, false, true} {
		if got := *r.word(SpringsAttribute(0), spring)&mask != 0; got != want {
			t.Errorf("spring %d exists: %v, want %v", spring, got, want)
		}
	}
}

func TestAPlaneCarriesWhatStandsOnIt(t *testing.T) {
	column := scene{counts: [3]int{2, 1, 1}, rules: alongRope, stiffness: 200, damping: 4, gravity: 10, floor: -1}
	r := column.start().run(t, 5*testFPS)
	expect(t, "the lower height", r.height(1), -1, 1e-5)
	expect(t, "the upper height", r.height(0), -1+testSpacing-10.0/200, 1e-3)
	expect(t, "the normal that the lower one touched", float64(r.get("touched", 1).Y()), 1, 0)
	expect(t, "the normal that the upper one touched", float64(r.get("touched", 0).Len()), 0, 0)
}
