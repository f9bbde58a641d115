package gpu

import (
	"fmt"
	"slices"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/shaders"
	"mote/internal/sim"
)

// shrinkIfSlack gives back the room of types that have long had little use for it. It comes before a step.
func (e *engine) shrinkIfSlack() error {
	shrunk := false
	for t := range e.types {
		enough, shrink := e.slack[t].Note(e.foreseen(t, e.pending[e.confirmed:]), e.room.slots[t], leastRoom)
		if !shrink {
			continue
		}
		if err := e.Wait(); err != nil {
			return err
		}
		// The steps that were in flight may have spawned more.
		slots := 0
		raise(&slots, max(enough, e.known.typ(t).live()), e.room.slots[t])
		if slots == e.room.slots[t] {
			continue
		}
		if err := e.compact(t, slots); err != nil {
			return fmt.Errorf("system %q: %w", e.plan.Types[t].Name, err)
		}
		shrunk = true
	}
	if !shrunk {
		return nil
	}
	// Only the peaks of the queues and the keys are known, so they follow the slots. If that is too little, they grow again.
	for i, source := range e.plan.Sources {
		most := max(e.wanted.slots[source.Type], leastRoom)
		e.wanted.requests[i], e.wanted.births[i] = min(e.wanted.requests[i], most), min(e.wanted.births[i], most)
	}
	e.wanted.keys, e.rowWords = min(e.wanted.keys, slices.Max(e.wanted.slots)), 0
	err := e.grow()
	// This forgets the peaks, which would have the buffers grow back at once.
	e.known.control = e.freshControl()
	e.atBackup = e.known
	return err
}

var compactProgram = newProgram("compact", fmt.Sprintf("%s%s#define LIVING_BINDING %d\n%s",
	shaders.Version, controlGLSL, firstBankBinding, shaders.Compute("compact.comp")), nil)

// The modes of compact.comp.
const listing, moving = 0, 1

// compact moves a type's living particles to a smaller storage. No step may be in flight, and grow has to follow.
func (e *engine) compact(t, capacity int) error {
	old, record := e.particles[t], e.known.typ(t)
	live := record.live()
	list, err := newBuffer(1+live, stateUsage)
	if err != nil {
		return err
	}
	defer list.delete()
	list.write(0, []uint32{0})
	list.bind(firstBankBinding)
	small, err := newStorage(old.columns, capacity, stateUsage)
	if err != nil {
		return err
	}
	e.particles[t], e.wanted.slots[t] = small, capacity
	defer old.delete()
	pass := func(mode uint32, port string, slots int) error {
		if err := e.device.use(compactProgram, mode); err != nil {
			return err
		}
		from, start := old.column(port)
		to, at := small.column(port)
		from.bind(queueBinding)
		to.bind(outputBinding)
		gl.Uniform3ui(1, uint32(slots), uint32(start), uint32(at))
		e.device.dispatch(slots)
		barrier()
		return nil
	}
	if err := pass(listing, sim.PortBirthPhase, int(record.Used)); err != nil {
		return err
	}
	for _, port := range old.layout.Ports {
		if err := pass(moving, port, live); err != nil {
			return err
		}
	}
	// A download on its way may share the old words.
	e.known.words = slices.Clone(e.known.words)
	e.known.typ(t).Used, e.known.typ(t).Free = uint32(live), 0
	return nil
}
