package gpu

import (
	"errors"
	"fmt"
	"slices"

	"mote/internal/sim"
)

// sizes is how much each buffer holds.
type sizes struct {
	slots            []int // by type
	requests, births []int // by source, in one wave
	keys             int
}

// Every buffer starts with room for this many.
const leastRoom = 1024

func (e *engine) leastSizes() sizes {
	least := []int{leastRoom}
	return sizes{slices.Repeat(least, e.types), slices.Repeat(least, e.sources), slices.Repeat(least, e.sources), leastRoom}
}

func (s sizes) clone() sizes {
	return sizes{slices.Clone(s.slots), slices.Clone(s.requests), slices.Clone(s.births), s.keys}
}

func (s sizes) equal(other sizes) bool {
	return slices.Equal(s.slots, other.slots) && slices.Equal(s.requests, other.requests) &&
		slices.Equal(s.births, other.births) && s.keys == other.keys
}

// raise increases a size to what is needed and some more, so that growing stays rare, but never past a ceiling.
func raise(room *int, need, ceiling int) {
	if need > *room {
		// Columns stay aligned to the GPU's lines of memory.
		const multiple = 64
		spare := min(need, 1<<20) + need/4
		*room = max(*room, min((need+spare+multiple)/multiple*multiple, ceiling))
	}
}

func (e *engine) mostSlots(t int) int {
	return min(e.columns[t].mostSlots(e.device.Limits), e.mostFiled(t, e.device.Limits), e.plan.ParticleLimit(), e.limit(t))
}

// foreseen is the slots that a type needs for its particles, and for the emitters' births in some later steps.
func (e *engine) foreseen(t int, steps []*step) int {
	need := e.known.typ(t).live()
	for _, s := range steps {
		need += s.asked[t]
	}
	return need
}

// predictRoom raises e.wanted to what the next step may need, and reports whether the buffers are that large.
// The emitters' births are known exactly, so they never overflow. Spawns are guessed from earlier steps.
func (e *engine) predictRoom() bool {
	ahead := func(peak uint32) int { return int(peak) + int(peak)/8 }
	next := e.pending[e.issued]
	for t := range e.types {
		// A step that is bound to fail is not worth allocating for.
		if min(next.asked[t], e.limit(t)) > e.mostSlots(t) || next.asked[t] > sim.MostAsked {
			continue
		}
		need := e.foreseen(t, e.pending[e.confirmed:e.issued+1])
		raise(&e.wanted.slots[t], need, e.mostSlots(t))
		if e.limited(t) && need > e.limit(t) {
			raise(&e.wanted.keys, next.asked[t], e.device.Limits.BlockWords/keyWords)
		}
	}
	for i, source := range e.plan.Sources {
		if !e.fed[i] {
			raise(&e.wanted.slots[source.Type], ahead(e.known.typ(source.Type).WantedSlots), e.mostSlots(source.Type))
			e.raiseQueue(i, ahead(e.known.source(i).WantedRequests), ahead(e.known.source(i).WantedBirths))
		}
	}
	return e.wanted.equal(e.room)
}

// raiseQueue gives a source's queue more room, out of what the others leave of their common buffer.
func (e *engine) raiseQueue(source, requests, births int) {
	if requests <= e.wanted.requests[source] && births <= e.wanted.births[source] {
		return
	}
	// Requests and births both get what they need before either gets any to spare.
	left := func() int { return e.device.Limits.BlockWords - e.queueWords(e.wanted) }
	hadRequests, hadBirths := e.wanted.requests[source], e.wanted.births[source]
	e.wanted.births[source] = max(hadBirths, min(births, hadBirths+left()))
	raise(&e.wanted.requests[source], requests, hadRequests+left()/e.stride(source))
	if births > hadBirths {
		raise(&e.wanted.births[source], births+1, e.wanted.births[source]+left())
	}
}

// queueWords counts an unused first word, since 0 is no place.
func (e *engine) queueWords(s sizes) int {
	words := 1
	for i := range e.sources {
		if !e.fed[i] {
			words += s.requests[i]*e.stride(i) + s.births[i]
		}
	}
	return words
}

// raiseAfterHalt raises e.wanted to what a halted step needed, or says why it cannot be had.
func (e *engine) raiseAfterHalt(halted control) error {
	for i, t := range e.plan.Types {
		record := halted.typ(i)
		raise(&e.wanted.slots[i], int(record.WantedSlots), e.mostSlots(i))
		if e.wanted.slots[i] < int(record.WantedSlots) {
			return fmt.Errorf("too many particles: emitter %q would take system %q to %d, "+
				"and the driver's largest buffers hold %d; use fewer attributes, or the CPU",
				e.busiest(record), t.Name, record.WantedSlots, e.mostSlots(i))
		}
		raise(&e.wanted.keys, int(record.WantedKeys), e.device.Limits.BlockWords/keyWords)
		what := fmt.Sprintf("the births that compete for the limit of system %q", t.Name)
		if err := e.device.fits(what, int(record.WantedKeys)*keyWords); err != nil {
			return err
		}
	}
	for i, source := range e.plan.Sources {
		requests, births := int(halted.source(i).WantedRequests), int(halted.source(i).WantedBirths)
		e.raiseQueue(i, requests, births)
		if e.wanted.requests[i] < requests || e.wanted.births[i] < births {
			return fmt.Errorf("too many particles: %d spawns of %q at once are more than the driver's largest buffer holds",
				requests, source.Name)
		}
	}
	if !e.spawns() {
		return errors.New("a buffer overflowed, though every birth was foreseen")
	}
	return nil
}

// grow gives the buffers the room wanted. No step may be in flight.
func (e *engine) grow() (err error) {
	e.forgetConfirmed()
	for t, old := range e.particles {
		slots := e.wanted.slots[t]
		if backup := e.backups[t]; backup != nil && backup.capacity != slots {
			backup.delete()
			e.backups[t] = nil
		}
		if old.capacity != slots {
			grown, err := old.copied(int(e.known.typ(t).Used), slots, stateUsage)
			if err != nil {
				return fmt.Errorf("system %q: %w", e.plan.Types[t].Name, err)
			}
			old.delete()
			e.particles[t] = grown
		}
		if e.spawns() && e.backups[t] == nil {
			e.backups[t], err = newStorage(e.columns[t], slots, stateUsage)
			if err != nil {
				return fmt.Errorf("system %q: %w", e.plan.Types[t].Name, err)
			}
		}
	}
	if err := e.device.fits("the spawns' queues", e.queueWords(e.wanted)); err != nil {
		return err
	}
	queueErr := e.queueBuffer.resize(e.queueWords(e.wanted), stateUsage)
	keyErr := e.keyBuffer.resize(e.wanted.keys*keyWords, stateUsage)
	if err := errors.Join(queueErr, keyErr, e.growGrids()); err != nil {
		return err
	}
	e.room, e.sinceBackup = e.wanted.clone(), backupInterval
	e.controlBuffer.write(0, e.freshControl().words)
	return nil
}

// freshControl describes the plan and the room, with the particles and warnings of the last step confirmed.
func (e *engine) freshControl() control {
	c := control{e.places, make([]uint32, len(e.known.words))}
	copy(c.words[e.ofWarning(0):], e.known.words[e.ofWarning(0):])
	*c.header() = header{
		Types: uint32(e.types), MostParticles: uint32(e.plan.ParticleLimit()), KeyRoom: uint32(e.room.keys), TrialTurns: 2,
	}
	for t := range e.types {
		known := e.known.typ(t)
		*c.typ(t) = typeRecord{
			Capacity: uint32(e.room.slots[t]), Limit: uint32(e.limit(t)),
			Used: known.Used, Free: known.Free, SlotGroups: groupsFor(int(known.Used)),
		}
	}
	queued := 1
	for i, source := range slices.Backward(e.plan.Sources) {
		t, record := c.typ(source.Type), c.source(i)
		*record = sourceRecord{
			Next: t.FirstSource, Stride: uint32(e.stride(i)), RequestCap: sim.RequestCap(e.plan.Types[source.Type].Limit),
			DroppedWarning: e.warning(sim.WavesWarning(source.Name)),
		}
		t.FirstSource = uint32(e.ofSource(i))
		if e.fed[i] {
			record.Feed = uint32(feedEntry(i))
			continue
		}
		record.RequestRoom, record.BirthRoom = uint32(e.room.requests[i]), uint32(e.room.births[i])
		record.Records, record.Owners = uint32(queued), uint32(queued+e.room.requests[i]*e.stride(i))
		queued = int(record.Owners) + e.room.births[i]
	}
	return c
}
