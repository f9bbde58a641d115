package sim

import (
	"time"

	"mote/internal/sim/vm"
)

// worker is one thread's scratch memory and allocator.
type worker struct {
	stepper   *Stepper
	index     int
	clock     Clock
	uniforms  [3]uint32
	registers vm.Registers
	spaces    map[*Layout]*workspace
	births    Births
	effort    []time.Duration // by type, in this step

	view    Batch       // a block's own columns
	scratch []*vm.Lanes // the view's other columns
	main    Batch
	active  Batch

	lanes, fired, homes []int32

	// Particles that cannot take the shortcut wait in main until it is full, so that the long way is
	// vectorised too.
	waiting  *Type
	borrowed []loan
	slots    []int32 // where each lane of main came from

	fresh   [][]*block // by type: the blocks that this worker has put newborn particles in
	keys    []birthKey
	carried []int // a slot for each word of a request
}

// loan is a block with count of its particles in the main batch.
type loan struct {
	block *block
	count int
}

func newWorker(s *Stepper, index int) *worker {
	w := &worker{stepper: s, index: index, spaces: map[*Layout]*workspace{}}
	w.view.worker, w.main.worker, w.active.worker = w, w, w
	return w
}

func (w *worker) setClock(clock Clock) { w.clock, w.uniforms = clock, clock.Words() }

func (w *worker) space(layout *Layout) *workspace {
	space, ok := w.spaces[layout]
	if !ok {
		space = newWorkspace(layout)
		w.spaces[layout] = space
	}
	return space
}

// open points the view at a block.
func (w *worker) open(layout *Layout, b *block) *Batch {
	view := &w.view
	if view.space != nil {
		w.scratch = append(w.scratch[:0], view.columns[view.space.stored:]...)
	}
	view.columns = append(append(view.columns[:0], b.columns...), w.scratch...)
	if view.space == nil || view.space.layout != layout {
		view.use(w.space(layout))
	}
	view.N = b.count
	return view
}

// stepBlock steps the particles that nothing happens to, and queues the others.
func (w *worker) stepBlock(t *Type, layout *Layout, b *block) {
	if w.waiting != t {
		w.flush()
		w.main.use(w.space(layout))
		w.waiting = t
	}
	view := w.open(layout, b)
	if t.Shortcut == nil {
		w.flush()
		w.borrow(b, allLanes[:b.count])
		return
	}
	shortcut := view.program(t.Shortcut)
	shortcut.RunEarly(view.columns, w.uniforms[:], view.N)
	flagged := w.list(view, flaggedColumn)
	if w.main.N+len(flagged) > BlockSize {
		w.flush()
		shortcut.RunEarly(view.columns, w.uniforms[:], view.N)
		flagged = w.list(view, flaggedColumn)
	}
	w.borrow(b, flagged)
	if len(flagged) == b.count {
		return
	}
	shortcut.RunRest(view.N)
	lost := w.lost(view)
	for _, lane := range lost {
		if view.work(flaggedColumn)[lane] == 0 {
			b.markDead(lane)
			view.Warn(LostWarning(t.Name))
		}
	}
	if len(flagged) == 0 && len(lost) > 0 {
		b.removeDead()
	}
}

var allLanes = func() (lanes [BlockSize]int32) {
	for i := range lanes {
		lanes[i] = int32(i)
	}
	return lanes
}()

func (w *worker) borrow(b *block, lanes []int32) {
	if len(lanes) > 0 {
		w.main.gather(b.columns, len(b.columns), lanes)
		w.borrowed, w.slots = append(w.borrowed, loan{b, len(lanes)}), append(w.slots, lanes...)
	}
}

// flush steps the waiting particles and returns them to their blocks.
func (w *worker) flush() {
	main := &w.main
	if len(w.borrowed) == 0 {
		return
	}
	main.work(startColumn).Fill(main.N, 0)
	w.settle(w.waiting)
	first := 0
	for _, loan := range w.borrowed {
		slots, dead := w.slots[first:first+loan.count], 0
		for i, slot := range slots {
			if main.work(deadColumn)[first+i] != 0 {
				loan.block.markDead(slot)
				dead++
			}
		}
		// Id and birth time never change, and the dead need nothing back.
		for c := positionColumn; c < len(loan.block.columns) && dead < loan.count; c++ {
			home, values := loan.block.columns[c], main.columns[c][first:]
			for i, slot := range slots {
				home[slot&(BlockSize-1)] = values[i]
			}
		}
		loan.block.removeDead()
		first += loan.count
	}
	clear(w.borrowed)
	main.N, w.borrowed, w.slots = 0, w.borrowed[:0], w.slots[:0]
}

// finishBlocks ends the worker's part in stepping the existing particles.
func (w *worker) finishBlocks() {
	w.flush()
	w.waiting = nil
}

// living lists the main batch's lanes that are not dead.
func (w *worker) living() []int32 {
	w.lanes = w.lanes[:0]
	for lane, dead := range w.main.work(deadColumn)[:w.main.N] {
		if dead == 0 {
			w.lanes = append(w.lanes, int32(lane))
		}
	}
	return w.lanes
}

// allocate stores the main batch's survivors. It takes a lock only for a new block.
func (w *worker) allocate(typeIndex int) {
	for lanes := w.living(); len(lanes) > 0; {
		blocks := w.fresh[typeIndex]
		if len(blocks) == 0 || blocks[len(blocks)-1].count == BlockSize {
			blocks = append(blocks, w.stepper.blocks.take(w.main.space.stored))
			w.fresh[typeIndex] = blocks
		}
		b := blocks[len(blocks)-1]
		n := min(len(lanes), BlockSize-b.count)
		gatherColumns(b.columns, b.count, w.main.columns, lanes[:n])
		b.count, lanes = b.count+n, lanes[n:]
	}
}
