package sim

import (
	"maps"
	"slices"
	"unsafe"

	"mote/internal/sim/vm"
)

// State is a simulation at one time.
type State struct {
	Clock      Clock // of the last step taken
	Containers map[string]*Container
	Emitters   map[string]EmitterMemory
}

// EmitterMemory is what an emitter remembers from step to step.
type EmitterMemory struct {
	Integral  float64 // of its rate over time
	Streamed  float64 // how much of the integral has been emitted
	Bursts    float64
	Emissions uint64
	Particles uint64

	Jumps, Side uint32    // what ribbons and tubes need to know of its path
	Mileage     [2]uint32 // and that path's length, if they tile by it
}

// NewState returns the empty state from which one step reaches frame 0.
func NewState() *State {
	return &State{Clock: Clock{Step: -2, End: 1}, Containers: map[string]*Container{}, Emitters: map[string]EmitterMemory{}}
}

// Frame is the frame that the last step reached, or was heading for if it was partial.
func (s *State) Frame() int { return s.Clock.Step + 1 }

// Count is the number of live particles.
func (s *State) Count() int {
	count := 0
	for _, c := range s.Containers {
		count += c.count
	}
	return count
}

// Bytes is the memory that the particles take.
func (s *State) Bytes() int {
	bytes := 0
	for _, c := range s.Containers {
		bytes += c.Bytes()
	}
	return bytes
}

// Clone returns an exact copy, from which simulation resumes as it would have from the original.
func (s *State) Clone() *State {
	clone := s.outline()
	for name, c := range s.Containers {
		cloneBlocks(clone.Containers[name].blocks, c.blocks)
	}
	return clone
}

// outline is a copy whose blocks are all nil.
func (s *State) outline() *State {
	clone := &State{Clock: s.Clock, Containers: map[string]*Container{}, Emitters: maps.Clone(s.Emitters)}
	for name, c := range s.Containers {
		copied := *c
		copied.blocks, copied.sheets = make([]*block, len(c.blocks)), sheets{}
		clone.Containers[name] = &copied
	}
	return clone
}

// Container holds the particles of one type, in no meaningful order.
type Container struct {
	Layout  *Layout
	blocks  []*block
	count   int
	adapted *Type
	sheets  sheets
}

// NewContainer returns a container of count particles. column gives each of the layout's columns in turn.
func NewContainer(layout *Layout, count int, column func(index int) []uint32) *Container {
	c := &Container{Layout: layout, count: count}
	for first := 0; first < count; first += BlockSize {
		c.blocks = append(c.blocks, &block{columns: vm.NewColumns(len(layout.Ports)), count: min(BlockSize, count-first)})
	}
	for index := range layout.Ports {
		words := column(index)
		for i, b := range c.blocks {
			copy(b.columns[index][:b.count], words[i*BlockSize:])
		}
	}
	return c
}

// AppendColumn appends every particle's word of one of the layout's columns.
func (c *Container) AppendColumn(words []uint32, index int) []uint32 {
	for _, b := range c.blocks {
		if b.count > 0 {
			words = append(words, b.columns[index][:b.count]...)
		}
	}
	return words
}

// Count is the number of live particles.
func (c *Container) Count() int {
	if c == nil {
		return 0
	}
	return c.count
}

// Blocks is the number of blocks in use.
func (c *Container) Blocks() int {
	if c == nil {
		return 0
	}
	return len(c.blocks)
}

// Block returns a block's columns, which only a Coupling may change, and how many of their lanes are live.
func (c *Container) Block(index int) (columns []*vm.Lanes, count int) {
	return c.blocks[index].columns, c.blocks[index].count
}

// Bytes is the memory that the particles take.
func (c *Container) Bytes() int {
	if c.Blocks() == 0 {
		return 0
	}
	return len(c.blocks) * len(c.Layout.Ports) * int(unsafe.Sizeof(vm.Lanes{}))
}

// Refill gives the container so many empty blocks, and reuses its memory. Open and then Recount must follow.
// The result is for reading: it is not compressed, as a step expects.
func (c *Container) Refill(layout *Layout, blocks int) {
	if c.Layout == nil || len(c.Layout.Ports) != len(layout.Ports) || cap(c.blocks) > 4*blocks+64 {
		c.blocks = nil
	}
	c.Layout, c.blocks = layout, slices.Grow(c.blocks[:cap(c.blocks)], max(blocks-cap(c.blocks), 0))[:blocks]
	for i, b := range c.blocks {
		if b == nil || b.narrow > 0 {
			c.blocks[i] = &block{}
		}
		c.blocks[i].count = 0
	}
}

// Open sets a block's count, and returns its columns to be written. Goroutines may open different blocks at once.
func (c *Container) Open(index, count int) []*vm.Lanes {
	b := c.blocks[index]
	b.count, b.shuffles = count, b.shuffles+1
	if b.columns == nil {
		b.columns = vm.NewColumns(len(c.Layout.Ports))
	}
	return b.columns
}

// adapt gives the container whatever attributes the type needs, and keeps what its particles have.
func (c *Container) adapt(t *Type) {
	if t.Layout != nil {
		c.Layout = t.Layout
	}
	if c.adapted == t || t.Layout != nil {
		return
	}
	c.adapted = t
	if c.count == 0 {
		c.Layout = NewLayout(t.Attributes)
		return
	}
	*c = *c.In(c.Layout.with(t.Attributes))
}

// In returns the container if it has a layout's attributes, and otherwise a copy that does. An attribute that the
// particles lack takes its default, and one that the layout keeps once takes the layout's value.
func (c *Container) In(layout *Layout) *Container {
	old, moved := c.Layout, *c
	if slices.Equal(old.Attributes, layout.Attributes) {
		return c
	}
	moved.Layout, moved.blocks, moved.sheets = layout, make([]*block, len(c.blocks)), sheets{}
	for i, before := range c.blocks {
		b := &block{columns: vm.NewColumns(len(layout.Ports)), count: before.count}
		moved.blocks[i] = b
		for column, port := range layout.Ports {
			source, stored := old.Column(port)
			bits, shared := old.Shared(port)
			switch same := old.kindOf(port) == layout.kindOf(port); {
			case stored && same:
				*b.columns[column] = *before.columns[source]
			case shared && same:
				b.columns[column].Fill(b.count, bits)
			default:
				b.columns[column].Fill(b.count, layout.Defaults[column])
			}
		}
	}
	return &moved
}

// Recount brings Count up to date with the blocks.
func (c *Container) Recount() {
	c.count = 0
	for _, b := range c.blocks {
		c.count += b.count
	}
}

// compress leaves at most one block part full, moving as few particles as it can.
// It returns its scratch list for reuse.
func (c *Container) compress(blocks *blockPool, partial []*block) []*block {
	if len(c.blocks) == 0 || len(c.blocks) == 1 && c.blocks[0].count > 0 {
		return partial
	}
	c.widen(blocks)
	for _, b := range c.blocks {
		if b.count < BlockSize {
			partial = append(partial, b)
		}
	}
	slices.SortFunc(partial, func(a, b *block) int { return b.count - a.count })
	for fullest, emptiest := 0, len(partial)-1; fullest < emptiest; {
		partial[fullest].takeFrom(partial[emptiest])
		if partial[emptiest].count == 0 {
			emptiest--
		} else {
			fullest++
		}
	}
	c.blocks = slices.DeleteFunc(c.blocks, func(b *block) bool {
		if b.count == 0 && !b.inSheet {
			blocks.give(b)
		}
		return b.count == 0
	})
	clear(partial)
	return partial[:0]
}
