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

// settle takes a batch to the step's end, and sets PortDead. The newborn go from their PortStart, and the others from 0.
func (w *worker) settle(t *Type, main *Batch, newborn bool) {
	main.space.prepare(t)
	main.grow()
	if j := main.space.joinedIn(0); j != nil && !newborn {
		j.opening.run(main)
	} else {
		main.beginStep(newborn)
		w.travel(t, main, 0)
	}
	w.rounds(t, main, 1, 0)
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

// beginStep sets the ports that last through a step.
func (b *Batch) beginStep(newborn bool) {
	if !newborn {
		b.work(startColumn).Fill(b.N, 0)
	}
	b.work(deadColumn).Fill(b.N, 0)
	b.work(flaggedColumn).Fill(b.N, kernel.True)
	b.work(replanColumn).Fill(b.N, kernel.True)
	for column := contactColumn; column < offsetColumn; column++ {
		b.work(column).Fill(b.N, 0)
	}
	for _, slot := range b.space.kept {
		b.columns[slot].Fill(b.N, 0)
	}
}

// joinedIn returns the joined kernels that serve a round, or nil.
func (s *workspace) joinedIn(round int) *joined {
	if !forEditor || round >= MaxEvents {
		return nil
	}
	return s.joined
}

// rounds takes the flagged particles to the step's end. A round has two halves, travel and execute, which are counted from 0.
// Only the interrupted go on after each, so they may be packed into a batch of their own.
func (w *worker) rounds(t *Type, b *Batch, half, depth int) {
	for ; ; half++ {
		flagged, round, executes := b.work(flaggedColumn).Set(b.N), half/2, half%2 == 1
		going := flagged.Count()
		if going == 0 {
			return
		}
		packs := going < b.N && !executes
		if j := b.space.joinedIn(round); j != nil {
			packs = packs && j.searches() || j.worthPacking(going, b.N)
		}
		switch {
		case packs:
			b.going.ChooseBits(flagged)
			w.roundsApart(t, b, half, depth)
			return
		case executes:
			w.execute(t, b, round)
		default:
			w.travel(t, b, round)
		}
	}
}

// roundsApart is rounds for a copy of the particles that are going.
func (w *worker) roundsApart(t *Type, b *Batch, half, depth int) {
	if depth == len(w.deeper) {
		w.deeper = append(w.deeper, &Batch{worker: w})
	}
	next := w.deeper[depth]
	next.use(b.space)
	next.N = b.going.Count()
	to, from := w.pickColumns(b.space.carried, next.columns, b.columns)
	b.going.Pack(to, 0, from)
	w.rounds(t, next, half, depth+1)
	to, from = w.pickColumns(b.space.returned, b.columns, next.columns)
	b.going.Unpack(to, from, 0)
}

func skipped(e Event, round int) bool {
	return round >= MaxRounds || (round >= MaxEvents && e.NeedsMotion())
}

// swap exchanges a work column with the column in a slot.
func (b *Batch) swap(column, slot int) {
	work := b.space.stored + column
	b.columns[work], b.columns[slot] = b.columns[slot], b.columns[work]
}

// travel moves each particle to its next event and flags it, or else to the step's end.
func (w *worker) travel(t *Type, b *Batch, round int) {
	if j := b.space.joinedIn(round); j != nil {
		if b.work(replanColumn).Any(b.N) {
			j.replan.run(b)
		}
		j.travel.run(b)
		return
	}
	w.integrate(t, b, round)
	b.work(earliestColumn).Fill(b.N, math.Float32bits(Never))
	b.work(flaggedColumn).Fill(b.N, 0)
	b.work(reachColumn).Fill(b.N, math.Float32bits(1))
	for e, event := range t.Events {
		if !skipped(event, round) {
			event.Filter(b)
			b.Run(keepEarliest)
			b.swap(whenColumn, b.space.whens[e])
		}
	}
	for _, handler := range t.Handlers {
		handler.Watch(b)
	}
	b.Run(advance)
	b.work(replanColumn).Fill(b.N, 0)
}

// execute runs the events that the flagged particles have reached. Those that survive stay flagged.
func (w *worker) execute(t *Type, b *Batch, round int) {
	j := b.space.joinedIn(round)
	for e, event := range t.Events {
		switch {
		case j != nil:
			b.swap(firedColumn, j.fired[e])
		case skipped(event, round):
			continue
		default:
			b.swap(whenColumn, b.space.whens[e])
			b.Run(markFired)
		}
		if b.work(firedColumn).Any(b.N) {
			event.Execute(b)
		}
	}
	b.Run(markSurvivors)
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
	replanned := b.work(replanColumn).Set(b.N).Count()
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
