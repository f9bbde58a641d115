package weave

import (
	"math"

	"mote/internal/sim"
)

// Count is the number of springs that have both their ends.
func (s *Solver) Count(c *sim.Container) (springs int) {
	if s == nil || c.Count() == 0 {
		return 0
	}
	read := func(port string) func(i int) uint32 {
		if column, stored := c.Layout.Column(port); stored {
			words := c.AppendColumn(nil, column)
			return func(i int) uint32 { return words[i] }
		}
		bits, _ := c.Layout.Shared(port)
		return func(int) uint32 { return bits }
	}
	low, high, first := read(sim.PortIDLow), read(sim.PortIDHigh), read(SpringsAttribute(0))
	id := func(i int) uint64 { return uint64(high(i))<<32 | uint64(low(i)) }
	woven := make(map[uint64]bool, c.Count())
	for i := range c.Count() {
		woven[id(i)] = first(i)&1 != 0
	}
	x, y, z := read(gridPorts[0]), read(gridPorts[1]), read(gridPorts[2])
	whole := func(bits uint32) int { return int(math.Round(float64(math.Float32frombits(bits)))) }
	for rule, offset := range s.Rules {
		word, mask := Bit(rule)
		bits := read(SpringsAttribute(word))
		for i := range c.Count() {
			if bits(i)&mask != 0 && woven[id(i)+uint64(offset.Stride([3]int{whole(x(i)), whole(y(i)), whole(z(i))}))] {
				springs++
			}
		}
	}
	return springs
}
