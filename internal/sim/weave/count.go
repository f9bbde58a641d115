package weave

import (
	"math"

	"mote/internal/sim"
)

// idSet has a bit for each id, in words of 64.
type idSet map[uint64]uint64

func (s idSet) add(id uint64)      { s[id/64] |= 1 << (id % 64) }
func (s idSet) has(id uint64) bool { return s[id/64]&(1<<(id%64)) != 0 }

// hasLine reports whether it has so many ids after one, a stride apart.
func (s idSet) hasLine(id uint64, stride, count int) bool {
	for i := 1; i <= count; i++ {
		if !s.has(id + uint64(i*stride)) {
			return false
		}
	}
	return true
}

// Count is the number of springs that have both their ends, and bridge no dead particle.
func (s *Solver) Count(c *sim.Container) (springs int) {
	if s == nil || c.Count() == 0 {
		return 0
	}
	read := func(port string) func(i int) uint32 {
		if column, stored := c.Layout.Column(port); stored {
			words := c.AppendColumn(make([]uint32, 0, c.Count()), column)
			return func(i int) uint32 { return words[i] }
		}
		bits, _ := c.Layout.Shared(port)
		return func(int) uint32 { return bits }
	}
	low, high := read(sim.PortIDLow), read(sim.PortIDHigh)
	id := func(i int) uint64 { return uint64(high(i))<<32 | uint64(low(i)) }
	words := make([]func(i int) uint32, Words(len(s.Rules)))
	for word := range words {
		words[word] = read(SpringsAttribute(word))
	}
	has := func(i, rule int) bool {
		word, mask := Bit(rule)
		return words[word](i)&mask != 0
	}
	woven := idSet{}
	for i := range c.Count() {
		if words[0](i)&1 != 0 {
			woven.add(id(i))
		}
	}
	x, y, z := read(gridPorts[0]), read(gridPorts[1]), read(gridPorts[2])
	whole := func(bits uint32) int { return int(math.Round(float64(math.Float32frombits(bits)))) }
	for rule := range s.Rules {
		under, spanned := bridged(s.Rules, rule)
		for i := range c.Count() {
			if !has(i, rule) {
				continue
			}
			step, steps := s.Rules[rule], 1
			if has(i, under) {
				step, steps = s.Rules[under], spanned
			}
			if woven.hasLine(id(i), step.Stride([3]int{whole(x(i)), whole(y(i)), whole(z(i))}), steps) {
				springs++
			}
		}
	}
	return springs
}

// bridged returns the shortest rule whose springs a spring of this rule spans, and how many it spans. It may be the same rule.
func bridged(rules []Offset, rule int) (under, spanned int) {
	under, spanned = rule, 1
	for other := range rules {
		for i, bend := range bridges(rules, other) {
			if bend == rule && i+2 > spanned {
				under, spanned = other, i+2
			}
		}
	}
	return under, spanned
}
