package neighbor

import (
	"math"
	"slices"
	"testing"
)

// nearestOfAll tries every particle, by the rule of the package comment.
func nearestOfAll(particles []particle, asker particle, radius float32) (nearest particle, found bool) {
	least := radius * radius
	for _, p := range particles {
		dd := squared(p.position[0]-asker.position[0], p.position[1]-asker.position[1], p.position[2]-asker.position[2])
		if p.id != asker.id && p.instance == asker.instance && (dd < least || dd == least && p.id < nearest.id) {
			least, nearest, found = dd, p, true
		}
	}
	return nearest, found
}

func TestTheNearestInACrowdIsThatOfAll(t *testing.T) {
	flat, lost := cloud(20000, 0, 2, 1), cloud(3000, 0, 0, 1)
	for i := range flat {
		flat[i].position[1] = 0
	}
	for i := range lost[3:] {
		lost[i].position[0] = float32(math.NaN())
	}
	for name, particles := range map[string][]particle{
		"eight cells": cloud(20000, 0, 2, 1), "two instances": cloud(9000, -0.5, 1, 2), "a sheet": flat,
		"a millimetre": cloud(20000, 0.3, 0.001, 1), "one point": cloud(20000, 0.3, 0, 1), "most are nowhere": lost,
		"where the cells wrap": cloud(20000, 520, 2, 1),
	} {
		f := finderOf(t, particles, 1)
		first := slices.MinFunc(particles, func(a, b particle) int { return int(a.id>>40) - int(b.id>>40) })
		strangers := cloud(150, particles[len(particles)-1].position[2], 3, 1)
		for i := range strangers {
			strangers[i].id = uint64(i)
		}
		for _, asker := range slices.Concat(particles[:100], strangers, []particle{first}) {
			got := f.around(asker)
			want, found := nearestOfAll(particles, asker, 1)
			if found != (got[Count] > 0) || !slices.Equal(got[Nearest:Density], append(want.position[:], want.velocity[:]...)) {
				t.Fatalf("%s: from %v it finds %v, want %v", name, asker.position, got[:Density], want)
			}
		}
	}
}

func TestANeighbourThatTheSampleMissesIsCounted(t *testing.T) {
	particles := cloud(5000, 0.9, 0, 1)
	lone := &particles[slices.IndexFunc(particles, func(p particle) bool { return !Kept(uint32(p.id), uint32(p.id>>32), 5000) })]
	lone.position, lone.velocity = [3]float32{0.5, 0, 0}, [3]float32{0, 2, 0}
	got := finderOf(t, particles, 1).around(particle{})
	if want := []float32{1, 0.5, 0, 0, 0, 2, 0, 0.5, 0, 0, 0, 2, 0}; !slices.Equal(got[:Density], want) {
		t.Errorf("it finds %v, want %v", got[:Density], want)
	}
}

func BenchmarkCrowds(b *testing.B) {
	for name, side := range map[string]float32{"point": 0, "millimetre": 0.001, "metre": 1} {
		particles := cloud(1_000_000, 15, side, 1)
		x, blocks := NewIndex(Grid{Radius: 50, ExactNearest: true}), blocksOf(particles)
		b.Run(name+"/build", func(b *testing.B) {
			for b.Loop() {
				if err := x.Build(blocks, inTurn(1)); err != nil {
					b.Fatal(err)
				}
			}
		})
		f := &finder{Search: NewSearch(x.Grid), Index: x}
		b.Run(name+"/search", func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				f.around(particles[i%len(particles)])
				f.around(particle{position: particles[i%len(particles)].velocity})
			}
		})
	}
}
