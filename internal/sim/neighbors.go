package sim

import (
	"fmt"
	"slices"

	"mote/internal/sim/neighbor"
)

// Searcher is a Coupling whose kernels may look for neighbours.
type Searcher interface {
	// SearchIn is called before the first Couple.
	SearchIn(indexes neighbor.Indexes)
}

// Every so many steps, a searched type with enough particles is put in its grid's order. Particles that are stepped
// together then have the same neighbours, so a search costs the same however many there are.
const (
	stepsBetweenSorts = 12
	fewestToSort      = 8 * BlockSize
)

// grids keeps a description's indexes up to date.
type grids struct {
	indexes  neighbor.Indexes
	searched []int // each one's type
	steps    int
	blocks   []neighbor.Block
	sorter   sorter
}

func newGrids(d *Description) *grids {
	g := &grids{}
	g.sorter.readTask, g.sorter.writeTask = g.sorter.read, g.sorter.write
	for _, grid := range d.Grids {
		if i := slices.IndexFunc(d.Types, func(t *Type) bool { return t.Name == grid.System }); i >= 0 {
			g.indexes, g.searched = append(g.indexes, neighbor.NewIndex(grid)), append(g.searched, i)
		}
	}
	return g
}

// build files the particles as they are before a step.
func (g *grids) build(d *Description, containers []*Container, threads Threads) error {
	for i, index := range g.indexes {
		typeIndex := g.searched[i]
		c := containers[typeIndex]
		err := index.Build(g.describe(c), threads)
		clear(g.blocks)
		if err != nil {
			return fmt.Errorf("too many particles to find the neighbours in system %q: %w", index.Grid.System, err)
		}
		// Springs keep track of their particles' slots.
		sorts := d.Types[typeIndex].Coupling == nil && slices.Index(g.searched, typeIndex) == i
		if sorts && g.steps%stepsBetweenSorts == 1 && len(index.Order()) >= fewestToSort {
			g.sorter.sort(c, index.Order(), threads)
		}
	}
	g.steps++
	return nil
}

func (g *grids) describe(c *Container) []neighbor.Block {
	g.blocks = g.blocks[:0]
	instance, instanced := c.Layout.Column(PortInstance)
	for _, b := range c.blocks {
		described := neighbor.Block{Count: b.count, IDLow: b.columns[idLowColumn], IDHigh: b.columns[idHighColumn]}
		copy(described.Position[:], b.columns[positionColumn:])
		copy(described.Velocity[:], b.columns[positionColumn+3:])
		if instanced {
			described.Instance = b.columns[instance]
		}
		g.blocks = append(g.blocks, described)
	}
	return g.blocks
}

// sorter moves a container's particles among its slots, a column at a time.
type sorter struct {
	blocks              []*block
	order               []neighbor.Place
	firsts              []int    // each block's place in order
	words               []uint32 // a copy of the column, by neighbor.Place
	column, parts       int
	readTask, writeTask func(thread, part int)
}

func (s *sorter) sort(c *Container, order []neighbor.Place, threads Threads) {
	s.blocks, s.order, s.parts = c.blocks, order, min(threads.Count(), len(order)/fewestToSort)
	s.words = slices.Grow(s.words[:0], len(c.blocks)*BlockSize)[:len(c.blocks)*BlockSize]
	s.firsts = append(s.firsts[:0], 0)
	for i, b := range c.blocks {
		s.firsts = append(s.firsts, s.firsts[i]+b.count)
	}
	for s.column = range c.Layout.Ports {
		threads.Run(s.parts, s.readTask)
		threads.Run(s.parts, s.writeTask)
	}
	s.blocks = nil
}

func (s *sorter) read(_, part int) {
	for i := len(s.blocks) * part / s.parts; i < len(s.blocks)*(part+1)/s.parts; i++ {
		copy(s.words[i*BlockSize:], s.blocks[i].columns[s.column][:])
	}
}

func (s *sorter) write(_, part int) {
	for i := len(s.blocks) * part / s.parts; i < len(s.blocks)*(part+1)/s.parts; i++ {
		column := s.blocks[i].columns[s.column]
		for lane, from := range s.order[s.firsts[i]:s.firsts[i+1]] {
			column[lane] = s.words[from]
		}
	}
}
