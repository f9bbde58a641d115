package gpu

import (
	"math"
	"slices"

	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// Two lists of slots are stored like attributes.
const (
	freeList    = "@free"
	newbornList = "@newborn"
)

// notStored is the row of an attribute that is the same for all particles.
const notStored = math.MaxUint32

// columns places a type's ports in banks: buffers that each hold some columns of the state, end to end.
// One buffer would soon pass the size that a driver allows a storage block.
//
// A port's bank follows from the list of attributes alone, and is in the shaders' text. Its row depends
// on which attributes are shared, which a slider can change, and so is a constant.
type columns struct {
	layout *sim.Layout
	ports  []string // every particle's, shared or not
	fixed  int      // how many at the start of ports are never shared
	places map[string]place
	rows   []int // by bank
}

type place struct {
	bank int
	row  uint32
}

func newColumns(t *plan.Type, banks int) *columns {
	c := &columns{
		layout: sim.NewLayout(t.Attributes), ports: sim.NewLayout(nil).Ports,
		places: map[string]place{}, rows: make([]int, banks),
	}
	c.fixed = len(c.ports)
	for _, attribute := range t.Attributes {
		c.ports = append(c.ports, attribute.Ports()...)
	}
	for i, port := range slices.Concat([]string{freeList, newbornList}, c.ports) {
		at := place{i % banks, notStored}
		if _, shared := c.layout.Shared(port); !shared {
			at.row = uint32(c.rows[at.bank])
			c.rows[at.bank]++
		}
		c.places[port] = at
	}
	return c
}

// optional reports whether a port is one that could be shared.
func (c *columns) optional(port string) bool { return slices.Contains(c.ports[c.fixed:], port) }
