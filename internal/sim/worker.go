package sim

import (
	"slices"
	"time"

	"mote/internal/kernel"
	"mote/internal/sim/vm"
)

// worker is one thread's scratch memory and allocator.
type worker struct {
	stepper   *Stepper
	index     int
	clock     Clock
	uniforms  []uint32 // Clock.Words, and then the live values of a Single description
	registers vm.Registers
	spaces    map[*Layout]*workspace
	compiled  int // how many programs it has made
	births    Births
	effort    []time.Duration // by type, in this step

	view    Batch       // a block's own columns
	scratch []*vm.Lanes // the view's other columns
	main    Batch
	aside   Batch    // the newborn that cannot take the shortcut
	deeper  []*Batch // for later rounds

	lanes, fired []int32
	to, from     []*vm.Lanes
	chosen       vm.Selection

	// Particles that cannot take the shortcut wait in main until it is full, so that the long way is
	// vectorised too.
	waiting      *Type
	waitingIndex int
	gathered     []gatheredLanes
	slots        *vm.Lanes // where each lane of main came from

	fresh   [][]*block // by type: the blocks that this worker has put newborn particles in
	keys    []birthKey
	counted []countChange
}

// gatheredLanes is a block with some of its particles in the main batch.
type gatheredLanes struct {
	block *block
	lanes vm.Selection
}

func newWorker(s *Stepper, index int) *worker {
	w := &worker{stepper: s, index: index, slots: vm.NewColumns(1)[0]}
	w.view.worker, w.main.worker, w.aside.worker = w, w, w
	return w
}

func (w *worker) setClock(clock Clock) {
	words := clock.Words()
	w.clock, w.uniforms = clock, append(w.uniforms[:0], words[:]...)
	if d := w.stepper.description; d.Single {
		for _, column := range d.Instances.Values {
			w.uniforms = append(w.uniforms, column[d.Instances.Only])
		}
		w.uniforms[0] = d.Instances.Steps()[d.Instances.Only]
	}
}

func (w *worker) space(layout *Layout) *workspace {
	space, ok := w.spaces[layout]
	if !ok {
		space = newWorkspace(layout, w.stepper.description)
		space.indexes = w.stepper.grids.indexes
		w.spaces[layout] = space
	}
	return space
}

// open points the view at a block.
func (w *worker) open(layout *Layout, b *block) *Batch {
	view := &w.view
	if space := w.space(layout); view.space != space {
		if view.space != nil {
			w.scratch = append(w.scratch[:0], view.columns[view.space.stored:]...)
		}
		view.columns = append(append(view.columns[:0], b.columns...), w.scratch...)
		view.use(space)
	}
	copy(view.columns, b.columns)
	view.N = b.count
	return view
}

// stepBlock steps the particles that nothing happens to, and queues the others.
func (w *worker) stepBlock(typeIndex int, layout *Layout, b, next *block) {
	t := w.stepper.description.Types[typeIndex]
	if w.waiting != t {
		w.flush()
		w.main.use(w.space(layout))
		w.waiting, w.waitingIndex = t, typeIndex
		if w.main.space.used == nil {
			w.main.space.findUses(t)
		}
	}
	view := w.open(layout, b)
	if t.Shortcut == nil {
		view.work(flaggedColumn).Fill(view.N, kernel.True)
	} else {
		view.program(t.Shortcut).Prefetch(b.columns[0], next.columns[0])
		view.Run(t.Shortcut)
	}
	if !view.work(flaggedColumn).Any(view.N) {
		return
	}
	if t.Shortcut != nil {
		for _, lane := range w.list(view, deadColumn) {
			b.markDead(lane)
			w.noteCount(typeIndex, b.columns, lane, -1)
			view.work(flaggedColumn)[lane] = 0
		}
	}
	if view.choose(&w.chosen, flaggedColumn) == 0 {
		b.removeDead()
		return
	}
	if w.main.N+w.chosen.Count() > BlockSize {
		w.flush()
	}
	to, from := w.pickColumns(w.main.space.used, w.main.columns, b.columns)
	w.chosen.Pack(append(to, w.slots), w.main.N, append(from, laneNumbers))
	w.main.N += w.chosen.Count()
	w.gathered = append(w.gathered, gatheredLanes{b, w.chosen})
}

var laneNumbers = func() *vm.Lanes {
	numbers := vm.NewColumns(1)[0]
	for lane := range numbers {
		numbers[lane] = uint32(lane)
	}
	return numbers
}()

// pickColumns returns the same columns of two lists, with room for one more, until it is next called.
func (w *worker) pickColumns(columns []int, to, from []*vm.Lanes) (pickedTo, pickedFrom []*vm.Lanes) {
	w.to, w.from = slices.Grow(w.to[:0], len(columns)+1), slices.Grow(w.from[:0], len(columns)+1)
	for _, c := range columns {
		w.to, w.from = append(w.to, to[c]), append(w.from, from[c])
	}
	return w.to, w.from
}

// flush steps the waiting particles and returns them to their blocks.
func (w *worker) flush() {
	main := &w.main
	if len(w.gathered) == 0 {
		return
	}
	main.work(startColumn).Fill(main.N, 0)
	w.settle(w.waiting, main)
	first, dead := 0, w.list(main, deadColumn)
	for i := range w.gathered {
		part := &w.gathered[i]
		to, from := w.pickColumns(main.space.changed, part.block.columns, main.columns)
		part.lanes.Unpack(to, from, first)
		for first += part.lanes.Count(); len(dead) > 0 && int(dead[0]) < first; dead = dead[1:] {
			lane := int32(w.slots[dead[0]])
			part.block.markDead(lane)
			w.noteCount(w.waitingIndex, part.block.columns, lane, -1)
		}
		part.block.removeDead()
		part.block = nil
	}
	main.N, w.gathered = 0, w.gathered[:0]
}

// finishBlocks ends the worker's part in stepping the existing particles.
func (w *worker) finishBlocks() {
	w.flush()
	w.waiting = nil
}

// dropDead packs the main batch's survivors at its front.
func (w *worker) dropDead() {
	if main := &w.main; main.work(deadColumn).Any(main.N) {
		main.Run(markLiving)
		main.N = main.choose(&w.chosen, flaggedColumn)
		w.chosen.Pack(main.columns[:main.space.stored], 0, main.columns)
	}
}

// allocate stores the main batch's newborn.
func (w *worker) allocate(typeIndex int) {
	w.fresh[typeIndex] = w.store(w.fresh[typeIndex])
	if d := w.stepper.description; d.Instances != nil && !d.Single {
		for lane := range int32(w.main.N) {
			w.noteCount(typeIndex, w.main.columns, lane, 1)
		}
	}
}

// store appends the main batch to some blocks. It takes a lock only for a new block.
func (w *worker) store(blocks []*block) []*block {
	for stored := 0; stored < w.main.N; {
		if len(blocks) == 0 || blocks[len(blocks)-1].count == BlockSize {
			blocks = append(blocks, w.stepper.blocks.take(w.main.space.stored))
		}
		b := blocks[len(blocks)-1]
		n := min(w.main.N-stored, BlockSize-b.count)
		for c, column := range b.columns {
			copy(column[b.count:], w.main.columns[c][stored:stored+n])
		}
		b.count, stored = b.count+n, stored+n
	}
	return blocks
}
