package sim

import (
	"fmt"
	"slices"

	"mote/internal/sysmem"
)

// StorageBytes is the most memory that so many new particles take, with so many words each.
func StorageBytes(count, width int) int64 {
	// A column's padding and pointer, and the rounding up of a block by Go's allocator.
	const columnBytes = 4 * BlockSize * 9 / 8
	return int64((count+BlockSize-1)/BlockSize) * int64(width) * columnBytes
}

// memoryGuard keeps a stepper's births within the memory that the process may take.
type memoryGuard struct {
	pending int64 // what the current wave is about to allocate
	granted int64 // the free memory at the last check, less all that has been taken since
	peak    int64 // the most storage so far, which the step reuses
}

// take notes that storage is to grow by so many bytes from what it was before the wave.
func (g *memoryGuard) take(stored, bytes int64) error {
	// Checking for more than is needed spares the next births a check of their own.
	const spare = 32 << 20
	g.pending += bytes
	growth := stored + g.pending - g.peak
	if growth <= 0 || stored+g.pending < spare {
		return nil
	}
	if growth > g.granted {
		if err := sysmem.Check(g.pending + spare); err != nil {
			return err
		}
		g.granted = growth + spare
	}
	g.granted, g.peak = g.granted-growth, g.peak+growth
	return nil
}

// limitPrograms is called for each new program. Every worker has its own, so with thousands of systems or emitters
// they add up; when memory runs short they are dropped, and made again as needed.
func (w *worker) limitPrograms() {
	const interval, spare = 512, 64 << 20
	w.programs++
	if w.programs%interval != 0 || sysmem.Check(spare) == nil {
		return
	}
	for _, space := range w.spaces {
		space.dropPrograms()
	}
	w.forget()
}

func (s *workspace) dropPrograms() {
	clear(s.programs)
	clear(s.readings)
	clear(s.first[:])
}

// grown is slices.Grow within the memory that the process may take.
func grown(words []uint32, more int) ([]uint32, error) {
	if len(words)+more <= cap(words) {
		return words, nil
	}
	// It grows by a quarter, while the other threads' lists grow too.
	if err := sysmem.CheckLarge(2 * 4 * int64(len(words)+more)); err != nil {
		return words, err
	}
	return slices.Grow(words, more), nil
}

// Copy is Clone within the memory that the process may take.
func (s *State) Copy() (*State, error) {
	if err := s.checkCopy(int64(s.Bytes()) * 9 / 8); err != nil {
		return nil, err
	}
	return s.Clone(), nil
}

func (s *State) checkCopy(bytes int64) error {
	if err := sysmem.CheckLarge(bytes); err != nil {
		return fmt.Errorf("too many particles to keep a copy of system %q and any others: %w", s.largest(), err)
	}
	return nil
}

func (s *State) largest() (name string) {
	for other, c := range s.Containers {
		if most := s.Containers[name].Bytes(); c.Bytes() > most || (c.Bytes() == most && other < name) {
			name = other
		}
	}
	return name
}
