package sim

import (
	"mote/internal/kernel"
)

// This file reads and moves the particles of chosen instances. A choice is a mask for each slot, as kernel.True or 0.

// Visitor is shown batches of particles.
type Visitor interface{ Visit(b *Batch) }

// Visit shows all of a container's particles, a block at a time, on the caller's thread. Kernels may write attributes.
// The description gives the live ports their values.
func (s *Stepper) Visit(d *Description, c *Container, visitor Visitor) {
	w := s.readWith(d)
	for _, b := range c.blocks {
		visitor.Visit(w.open(w.space(c.Layout), b))
	}
}

// VisitChosen is Visit for copies of the particles of some instances.
func (s *Stepper) VisitChosen(d *Description, c *Container, chosen []uint32, visitor Visitor) {
	if c.count == 0 {
		return
	}
	w := s.readWith(d)
	main := &w.main
	main.use(w.space(c.Layout))
	for _, b := range c.blocks {
		count := w.chooseInstances(b, chosen)
		if count == b.count {
			visitor.Visit(w.open(w.space(c.Layout), b))
			continue
		}
		if main.N+count > BlockSize {
			visitor.Visit(main)
			main.N = 0
		}
		w.chosen.Pack(main.columns[:len(b.columns)], main.N, b.columns)
		main.N += count
	}
	if main.N > 0 {
		visitor.Visit(main)
	}
}

func (s *Stepper) readWith(d *Description) *worker {
	s.use(d)
	w := s.workers[0]
	w.setClock(Clock{End: 1, FPS: d.FPS})
	return w
}

// chooseInstances selects a block's chosen lanes, and leaves their mask in the main batch's flagged column.
func (w *worker) chooseInstances(b *block, chosen []uint32) int {
	mask := w.main.work(flaggedColumn)
	mask.Gather(b.count, chosen, b.columns[w.main.space.instance])
	w.chosen.Choose(mask, b.count)
	return w.chosen.Count()
}

// Move takes the particles of some instances out of one container, and puts them in another of the same layout.
// If that is nil, they are dropped. count is how many there are.
func (s *Stepper) Move(d *Description, from, to *Container, chosen []uint32, count int) {
	if count == 0 {
		return
	}
	if count == from.count && to != nil {
		to.blocks = append(to.blocks, from.blocks...)
		clear(from.blocks)
		from.blocks = from.blocks[:0]
	}
	w := s.readWith(d)
	main := &w.main
	main.use(w.space(from.Layout))
	for _, b := range from.blocks {
		main.N = w.chooseInstances(b, chosen)
		if main.N == 0 {
			continue
		}
		if to != nil {
			w.chosen.Pack(main.columns[:len(b.columns)], 0, b.columns)
			to.blocks = w.store(to, to.blocks, 0)
		}
		main.N = b.count
		main.Run(invertFlagged)
		b.count, b.shuffles = main.choose(&w.chosen, flaggedColumn), b.shuffles+1
		w.chosen.Pack(b.columns, 0, b.columns)
	}
	for _, c := range [...]*Container{from, to} {
		if c != nil {
			s.partial = c.compress(&s.blocks, s.partial)
			c.Recount()
		}
	}
}

var invertFlagged = build(func(b *kernel.Builder) { b.Store(PortFlagged, b.LoadMask(PortFlagged).Not()) })
