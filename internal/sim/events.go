package sim

import (
	"math"
	"strconv"

	"mote/internal/kernel"
	"mote/internal/sim/vm"
)

// The engine's own passes over a batch.
var (
	keepEarliest = build(func(b *kernel.Builder) {
		earliest := b.Load(PortWhen).Min(b.Load(portEarliest))
		b.Store(portEarliest, earliest)
		b.Store(PortReach, earliest.Saturate())
		b.Store(PortFlagged, earliest.LessEq(b.Const(1)))
	})
	markFired = build(func(b *kernel.Builder) {
		b.Store(PortFired, b.Load(PortWhen).LessEq(b.Load(portEarliest)).And(b.LoadMask(PortFlagged)))
	})
	markSurvivors = build(func(b *kernel.Builder) {
		b.Store(PortFlagged, b.LoadMask(PortFlagged).AndNot(b.LoadMask(PortDead)))
	})
	markLiving  = build(func(b *kernel.Builder) { b.Store(PortFlagged, b.LoadMask(PortDead).Not()) })
	restoreHeld = build(func(b *kernel.Builder) {
		for i, held := range heldPorts() {
			b.Store(OffsetPorts[i], b.LoadMask(PortReplan).Select(b.Load(OffsetPorts[i]), b.Load(held)))
		}
	})
	advance = build(Advance)
	wait    = build(Wait)
)

func build(code func(b *kernel.Builder)) *kernel.Kernel {
	b := kernel.NewBuilder()
	code(b)
	return b.Finish(nil)
}

// settle takes a batch from its PortStart to the step's end, and sets PortDead.
func (w *worker) settle(t *Type, main *Batch) {
	main.space.placeEvents(t)
	main.grow()
	main.work(deadColumn).Fill(main.N, 0)
	for column := contactColumn; column < offsetColumn; column++ {
		main.work(column).Fill(main.N, 0)
	}
	for _, slot := range main.space.kept {
		main.columns[slot].Fill(main.N, 0)
	}
	w.rounds(t, main, 0, 0)
	for _, modifier := range t.Modifiers {
		modifier.Modify(main)
	}
	for _, lane := range w.nonFinite(main) {
		if dead := &main.work(deadColumn)[lane]; *dead == 0 {
			*dead = kernel.True
			main.Warn(LostWarning(t.Name))
		}
	}
}

// rounds takes a batch to the step's end. Only the interrupted go round again, so they are packed into a batch
// of their own.
func (w *worker) rounds(t *Type, b *Batch, round, depth int) {
	for ; w.round(t, b, round); round++ {
		if b.going.Count() == b.N {
			continue
		}
		if depth == len(w.deeper) {
			w.deeper = append(w.deeper, &Batch{worker: w})
		}
		next, stored := w.deeper[depth], b.space.stored
		next.use(b.space)
		next.N = b.going.Count()
		b.going.Pack(next.columns[:stored+keptColumns], 0, b.columns)
		if len(b.space.kept) > 0 {
			to, from := w.pickColumns(b.space.kept, next.columns, b.columns)
			b.going.Pack(to, 0, from)
		}
		w.rounds(t, next, round+1, depth+1)
		b.going.Unpack(b.columns[positionColumn:stored+startColumn+1], next.columns[positionColumn:], 0)
		return
	}
}

// round moves each particle to its next event and executes it. It reports whether any has further to go.
func (w *worker) round(t *Type, b *Batch, round int) bool {
	w.integrate(t, b, round)
	b.work(earliestColumn).Fill(b.N, math.Float32bits(Never))
	b.work(flaggedColumn).Fill(b.N, 0)
	b.work(reachColumn).Fill(b.N, math.Float32bits(1))
	skipped := func(e Event) bool { return round >= MaxRounds || (round >= MaxEvents && e.NeedsMotion()) }
	swapWhen := func(e int) {
		when, own := b.space.stored+whenColumn, b.space.whens[e]
		b.columns[when], b.columns[own] = b.columns[own], b.columns[when]
	}
	for e, event := range t.Events {
		if !skipped(event) {
			event.Filter(b)
			b.Run(keepEarliest)
			swapWhen(e)
		}
	}
	for _, handler := range t.Handlers {
		handler.Watch(b)
	}
	b.Run(advance)
	if !b.work(flaggedColumn).Any(b.N) {
		return false
	}
	b.work(replanColumn).Fill(b.N, 0)
	for e, event := range t.Events {
		if skipped(event) {
			continue
		}
		swapWhen(e)
		b.Run(markFired)
		if b.work(firedColumn).Any(b.N) {
			event.Execute(b)
		}
	}
	b.Run(markSurvivors)
	return b.choose(&b.going, flaggedColumn) > 0
}

// integrate gives new offsets to the particles that need them.
func (w *worker) integrate(t *Type, b *Batch, round int) {
	if round >= MaxEvents {
		b.Run(wait)
		if b.work(flaggedColumn).Any(b.N) {
			b.Warn(WaitWarning(t.Name))
		}
		return
	}
	replanned := b.N
	if round > 0 {
		replanned = b.choose(&b.going, replanColumn)
	}
	if replanned == 0 {
		return
	}
	offsets := b.columns[b.space.stored+offsetColumn:][:offsetColumns]
	if replanned < b.N {
		held := b.columns[b.space.stored+heldColumn:]
		for i := range offsets {
			offsets[i], held[i] = held[i], offsets[i]
		}
	}
	for _, column := range offsets {
		column.Fill(b.N, 0)
	}
	t.Integrator.Integrate(b)
	if replanned < b.N {
		b.Run(restoreHeld)
	}
}

// list returns the lanes set in a work column, until it or nonFinite is next called.
func (w *worker) list(b *Batch, column int) []int32 {
	w.lanes = b.work(column).AppendSet(w.lanes[:0], b.N)
	return w.lanes
}

// nonFinite lists the lanes whose position is not finite.
func (w *worker) nonFinite(b *Batch) []int32 {
	position := b.columns[positionColumn:]
	w.lanes = vm.AppendNonFinite(w.lanes[:0], position[0], position[1], position[2], b.N)
	return w.lanes
}

// WaitWarning is the warning for particles that Wait flags.
func WaitWarning(typeName string) Warning {
	return Warning{typeName, "particles met more than " + strconv.Itoa(MaxEvents) +
		" events in one step, and waited for the next; a higher fps avoids that"}
}

// LostWarning is the warning for particles that flew off to infinity.
func LostWarning(typeName string) Warning {
	return Warning{typeName, "particles were removed because their position stopped being finite"}
}
