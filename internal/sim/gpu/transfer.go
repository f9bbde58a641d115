package gpu

import (
	"fmt"
	"maps"
	"slices"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/glutil"
	"mote/internal/sim"
	"mote/internal/sysmem"
)

// download is a copy of the state on its way to the CPU.
type download struct {
	state   *sim.State // all but the particles
	step    *step      // the last one before it, if that was still in flight
	control control    // empty until that step is confirmed
	staged  []*storage
	fence   fence
}

func (d *download) delete() {
	for _, s := range d.staged {
		s.delete()
	}
	d.fence.delete()
}

func (e *engine) BeginCopy() error {
	if e.err != nil {
		return e.err
	}
	d := &download{state: e.host.Clone(), control: e.known.control}
	if e.confirmed < len(e.pending) {
		d.step, d.control = e.pending[len(e.pending)-1], control{}
	}
	var arriving int64
	for t, particles := range e.particles {
		slots := particles.capacity
		if d.step == nil {
			slots = int(e.known.typ(t).Used)
		}
		staged, err := particles.copied(slots, slots, gl.STREAM_READ)
		if err == nil {
			d.staged = append(d.staged, staged)
			arriving += sim.StorageBytes(slots, len(particles.layout.Ports)+2) // two columns are read aside
			err = sysmem.CheckLarge(arriving)
		}
		if err != nil {
			d.delete()
			return e.fail(fmt.Errorf("a copy of system %q: %w", e.plan.Types[t].Name, err))
		}
	}
	d.fence = newFence()
	e.downloads = append(e.downloads, d)
	return nil
}

func (e *engine) FinishedCopies() (kept []*sim.State) {
	e.collect(false)
	kept, e.kept = e.kept, nil
	return kept
}

func (e *engine) State() (*sim.State, error) { return e.Copy() }

func (e *engine) Copy() (*sim.State, error) {
	if err := e.Wait(); err != nil {
		return nil, err
	}
	if err := e.BeginCopy(); err != nil {
		return nil, err
	}
	e.collect(true)
	if err := e.fail(glutil.TakeError()); err != nil {
		return nil, err
	}
	state := e.kept[len(e.kept)-1]
	e.kept = e.kept[:len(e.kept)-1]
	return state, nil
}

// collect takes in the downloads that have arrived, or waits for them.
func (e *engine) collect(wait bool) {
	for len(e.downloads) > 0 && e.downloads[0].control.words != nil {
		d := e.downloads[0]
		if wait {
			d.fence.wait()
		} else if !d.fence.passed() {
			return
		}
		for t, staged := range d.staged {
			d.state.Containers[e.plan.Types[t].Name] = staged.living(d.control.typ(t))
		}
		d.delete()
		e.downloads, e.kept = slices.Delete(e.downloads, 0, 1), append(e.kept, d.state)
	}
}

// living reads the slots that are not dead.
func (s *storage) living(record *typeRecord) *sim.Container {
	read := func(port string, words []uint32) []uint32 {
		bank, start := s.column(port)
		bank.read(start, words)
		return words
	}
	phases, words := read(sim.PortBirthPhase, make([]uint32, record.Used)), make([]uint32, record.Used)
	return sim.NewContainer(s.layout, record.live(), func(column int) []uint32 {
		packed := words[:0]
		for slot, word := range read(s.layout.Ports[column], words) {
			if phases[slot] != vacant {
				packed = append(packed, word)
			}
		}
		return words
	})
}

func (e *engine) Restore(state *sim.State) error {
	e.err = nil
	return e.fail(e.load(state))
}

func (e *engine) load(state *sim.State) (err error) {
	e.abandon()
	e.host = &sim.State{Clock: state.Clock, Emitters: maps.Clone(state.Emitters)}
	e.wanted, e.rowWords = e.leastSizes(), 0
	// Warnings outlast a seek, as they do on the CPU.
	e.known.control = control{e.places, slices.Concat(make([]uint32, e.ofWarning(0)), e.known.words[e.ofWarning(0):])}
	var words []uint32
	for i, t := range e.plan.Types {
		container := state.Containers[t.Name]
		count := container.Count()
		alike := count == 0 || slices.Equal(container.Layout.Ports, e.columns[i].layout.Ports)
		if !alike || count > e.columns[i].mostSlots(e.device.Limits) {
			return fmt.Errorf("the %d particles kept of system %q do not fit its buffers", count, t.Name)
		}
		// In a preview, a system's limit may have fallen below the particles that it has.
		raise(&e.wanted.slots[i], count, max(e.mostSlots(i), count))
		e.particles[i].delete()
		e.particles[i], err = newStorage(e.columns[i], e.wanted.slots[i], stateUsage)
		if err != nil {
			return err
		}
		e.known.typ(i).Used = uint32(count)
		if count == 0 {
			continue
		}
		for column, port := range container.Layout.Ports {
			words = container.AppendColumn(words[:0], column)
			bank, start := e.particles[i].column(port)
			bank.write(start, words)
		}
	}
	return e.grow()
}
