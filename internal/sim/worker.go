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
	compiled
	programs int // how many programs it has made
	births   Births
	effort   []time.Duration // by type, in the last step that was timed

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
	tail    *block     // the last block of the type tailOf, if this worker may add to it in this wave
	tailOf  int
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

// spaceOf is space for one of the types being stepped.
func (w *worker) spaceOf(typeIndex int) *workspace {
	layout := w.stepper.containers[typeIndex].Layout
	if space := w.byType[typeIndex]; space == nil || space.layout != layout {
		w.byType[typeIndex] = w.space(layout)
	}
	return w.byType[typeIndex]
}

// open points the view at a block.
func (w *worker) open(space *workspace, b *block) *Batch {
	view := &w.view
	if view.space == nil || view.space.stored != space.stored {
		if view.space != nil {
			w.scratch = append(w.scratch[:0], view.columns[view.space.stored:]...)
		}
		view.columns = append(append(view.columns[:0], b.columns...), w.scratch...)
	}
	view.use(space)
	copy(view.columns, b.columns)
	view.N = b.count
	return view
}

// stepBlock steps the particles that nothing happens to, and queues the others. It fetches the next block meanwhile.
func (w *worker) stepBlock(typeIndex int, b, next *block) {
	t := w.stepper.description.Types[typeIndex]
	view := w.open(w.spaceOf(typeIndex), b)
	if t.Shortcut == nil {
		view.work(flaggedColumn).Fill(view.N, kernel.True)
	} else {
		shortcut := view.program(t.Shortcut)
		shortcut.Prefetch(b.columns[0], next.columns[0])
		view.run(shortcut)
	}
	flagged := view.work(flaggedColumn).Set(view.N)
	if !flagged.Any() {
		return
	}
	if t.Shortcut != nil {
		b.dead = view.work(deadColumn).Set(view.N)
		for i, dead := range b.dead {
			flagged[i] &^= dead
		}
		w.noteDeaths(typeIndex, b)
	}
	if !flagged.Any() {
		b.removeDead()
		return
	}
	w.queue(typeIndex, view.space, b, flagged)
}

// queue adds some of a block's particles to those that wait to take the long way.
func (w *worker) queue(typeIndex int, space *workspace, b *block, lanes vm.Bits) {
	const mostGathered = 128 // blocks, which bounds the memory of their selections
	if t := w.stepper.description.Types[typeIndex]; w.waiting != t {
		w.flush()
		space.prepare(t)
		w.main.use(space)
		w.waiting, w.waitingIndex = t, typeIndex
	}
	if w.main.N+lanes.Count() > BlockSize || len(w.gathered) == mostGathered {
		w.flush()
	}
	w.gathered = slices.Grow(w.gathered, 1)[:len(w.gathered)+1]
	part := &w.gathered[len(w.gathered)-1]
	part.block = b
	part.lanes.ChooseBits(lanes)
	to, from := w.pickColumns(w.main.space.used, w.main.columns, b.columns)
	part.lanes.Pack(append(to, w.slots), w.main.N, append(from, laneNumbers))
	w.main.N += part.lanes.Count()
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
	if len(w.to) <= len(columns) {
		w.to, w.from = make([]*vm.Lanes, 2*len(columns)+1), make([]*vm.Lanes, 2*len(columns)+1)
	}
	pickedTo, pickedFrom = w.to[:len(columns)], w.from[:len(columns)]
	for i, c := range columns {
		pickedTo[i], pickedFrom[i] = to[c], from[c]
	}
	return pickedTo, pickedFrom
}

// flush steps the waiting particles and returns them to their blocks.
func (w *worker) flush() {
	main := &w.main
	if len(w.gathered) == 0 {
		return
	}
	w.settle(w.waiting, main, false)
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
	stored := 0
	if w.tail != nil && w.tailOf == typeIndex {
		stored = w.tail.add(w.main.columns, 0, w.main.N)
	}
	if stored < w.main.N {
		w.fresh[typeIndex] = w.store(w.stepper.containers[typeIndex], w.fresh[typeIndex], stored)
	}
	if d := w.stepper.description; d.Instances != nil && !d.Single {
		for lane := range int32(w.main.N) {
			w.noteCount(typeIndex, w.main.columns, lane, 1)
		}
	}
}

// store appends the main batch, from a lane on, to some blocks for a container. It takes a lock only for a new block.
func (w *worker) store(c *Container, blocks []*block, first int) []*block {
	for first < w.main.N {
		if len(blocks) == 0 || blocks[len(blocks)-1].count == BlockSize {
			blocks = append(blocks, c.takeBlock(&w.stepper.blocks))
		}
		first += blocks[len(blocks)-1].add(w.main.columns, first, w.main.N)
	}
	return blocks
}
