package neighbor

import (
	"math"
	"math/rand/v2"
	"testing"

	"mote/internal/sim/vm"
)

type particle struct {
	position, velocity [3]float32
	id                 uint64
	instance           uint32
}

// inTurn is Threads with no threads.
type inTurn int

func (n inTurn) Count() int { return int(n) }

func (inTurn) Run(parts int, do func(thread, part int)) {
	for part := range parts {
		do(0, part)
	}
}

func blocksOf(particles []particle) (blocks []Block) {
	for i, p := range particles {
		if i%vm.Width == 0 {
			c := vm.NewColumns(9)
			blocks = append(blocks, Block{0, c[0], c[1], [3]*vm.Lanes(c[2:5]), [3]*vm.Lanes(c[5:8]), c[8]})
		}
		b := &blocks[len(blocks)-1]
		b.IDLow[b.Count], b.IDHigh[b.Count], b.Instance[b.Count] = uint32(p.id), uint32(p.id>>32), p.instance
		for axis := range 3 {
			b.Position[axis][b.Count] = math.Float32bits(p.position[axis])
			b.Velocity[axis][b.Count] = math.Float32bits(p.velocity[axis])
		}
		b.Count++
	}
	return blocks
}

func finderOf(t *testing.T, particles []particle, radius float32) *finder {
	t.Helper()
	x := NewIndex(Grid{Radius: radius, ExactNearest: true})
	if err := x.Build(blocksOf(particles), inTurn(3)); err != nil {
		t.Fatal(err)
	}
	return &finder{Search: NewSearch(x.Grid), Index: x}
}

func (f *finder) around(p particle) (answer [Results]float32) {
	r := f.Index.Grid.Radius
	numbers := [Args]float32{
		p.position[0], p.position[1], p.position[2], r * r, 1 / r,
		float32(uint16(p.id)), float32(uint16(p.id >> 16)), float32(uint16(p.id >> 32)), float32(p.id >> 48), 1, float32(p.instance),
	}
	columns := func(words []float32) (all [][]float32) {
		for i := range words {
			all = append(all, words[i:i+1])
		}
		return all
	}
	f.Call(columns(numbers[:]), columns(answer[:]))
	return answer
}

func cloud(count int, center, side float32, instances uint32) []particle {
	random, particles := rand.New(rand.NewPCG(1, 2)), make([]particle, count)
	for i := range particles {
		p := &particles[i]
		p.id, p.instance = random.Uint64(), random.Uint32N(instances)
		for axis := range 3 {
			p.position[axis], p.velocity[axis] = center+side*(random.Float32()-0.5), 20*random.Float32()-10
		}
	}
	return particles
}

// expected tries every particle, in float64.
func expected(particles []particle, asker particle, radius float64) (want [Results]float64) {
	least := math.Inf(1)
	for _, p := range particles {
		var d [3]float64
		for axis := range d {
			d[axis] = float64(p.position[axis] - asker.position[axis])
		}
		distance := math.Sqrt(d[0]*d[0] + d[1]*d[1] + d[2]*d[2])
		if p.id == asker.id || p.instance != asker.instance || distance > radius {
			continue
		}
		w := 1 - distance/radius
		want[Count], want[Density], want[NearDensity] = want[Count]+1, want[Density]+w*w, want[NearDensity]+w*w*w
		for axis := range d {
			want[Offset+axis] += d[axis] / radius
			want[Velocity+axis] += float64(p.velocity[axis])
			want[Push+axis] -= d[axis] / distance * w
			want[NearPush+axis] -= d[axis] / distance * w * w
			if distance < least {
				want[Nearest+axis], want[NearestVelocity+axis] = float64(p.position[axis]), float64(p.velocity[axis])
			}
		}
		least = min(least, distance)
	}
	return want
}

func TestASearchFindsWhatTryingEveryParticleDoes(t *testing.T) {
	const radius, wrapsAt = 0.5, 512 * 0.5 * (1 + 1.0/64)
	for name, particles := range map[string][]particle{
		"few": cloud(9, 0, 1, 1), "dense": cloud(3000, 0, 3, 1), "sparse": cloud(3000, 7, 12, 1),
		"where the cells wrap": cloud(1500, wrapsAt, 3, 1), "many instances": cloud(3000, 0, 1, 200),
	} {
		f := finderOf(t, particles, radius)
		for _, asker := range particles[:min(len(particles), 500)] {
			got, want := f.around(asker), expected(particles, asker, radius)
			for i := range got {
				tolerance := 2e-5 * want[Count]
				if i >= Density {
					tolerance = 3e-3 * want[Count] // the square root is rough
				}
				if math.Abs(float64(got[i])-want[i]) > tolerance {
					t.Fatalf("%s: result %d is %v, want %v", name, i, got[i], want[i])
				}
			}
		}
	}
}

func TestResultsDependOnNeitherTheOrderNorTheProcessorNorOtherInstances(t *testing.T) {
	defer func(was bool) { useVector = was }(useVector)
	crowd := append(cloud(6000, 0.3, 1, 2), cloud(7000, 0, 0, 2)[6000:]...)
	var alone []particle
	for i := range crowd {
		if p := crowd[len(crowd)-1-i]; p.instance == 1 {
			alone = append(alone, p)
		}
	}
	first, second := finderOf(t, crowd, 0.5), finderOf(t, alone, 0.5)
	vector := useVector
	for i := 0; i < len(alone); i += 7 {
		useVector = vector
		got := first.around(alone[i])
		useVector = false
		if want := second.around(alone[i]); got != want {
			t.Fatalf("particle %d finds %v, and then %v", i, got, want)
		}
	}
}

func TestACrowdedCellKeepsAFewWhileCountsAreExactUpToThat(t *testing.T) {
	for _, c := range []struct{ count, least, most int }{{Crowd, Crowd - 1, Crowd - 1}, {200_000, Crowd * 3 / 4, Crowd * 5 / 4}} {
		particles := cloud(c.count, 0, 0, 1)
		for i := range particles {
			particles[i].id = 5<<32 + uint64(i)
		}
		f := finderOf(t, particles, 1)
		got := f.around(particles[0])
		if n := int(got[Count]); n < c.least || n > c.most || len(f.Order()) != c.count {
			t.Errorf("of %d at one point, %d are found and %d listed", c.count, n, len(f.Order()))
		}
		if got[Push] != 0 || got[Density] < got[Count]*0.999 {
			t.Errorf("at one point the push is %v and the density %v", got[Push], got[Density])
		}
	}
}

func TestTheNearestOfEqualsHasTheLeastID(t *testing.T) {
	particles := []particle{
		{id: 1 << 32, position: [3]float32{-1}}, {id: 9, position: [3]float32{1}}, {id: 10, position: [3]float32{0, 1}},
	}
	if got := finderOf(t, particles, 2).around(particle{}); got[Nearest] != 1 {
		t.Errorf("the nearest is at %v", got[Nearest:Nearest+3])
	}
}

func TestAnAskerThatIsNowhereFindsNothing(t *testing.T) {
	f := finderOf(t, cloud(100, 0, 1, 1), 1)
	for _, x := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 3e38} {
		if got := f.around(particle{position: [3]float32{float32(x)}}); got != [Results]float32{} {
			t.Errorf("at %v it finds %v", x, got)
		}
	}
}

func TestBuildingAgainAllocatesNothing(t *testing.T) {
	x, blocks := NewIndex(Grid{Radius: 1, ExactNearest: true}), blocksOf(cloud(9000, 0, 2, 1))
	if got := testing.AllocsPerRun(3, func() { _ = x.Build(blocks, inTurn(2)) }); got != 0 {
		t.Errorf("%v allocations", got)
	}
}
