package gpu

import (
	"errors"
	"slices"
	"time"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/glutil"
	"mote/internal/sim"
)

const (
	// The CPU runs at most this many steps ahead.
	mostInFlight = 4
	// A backup costs about as much as a step, and an overflow replays up to this many.
	backupInterval = 16
)

// journal is the steps that may yet have to be issued, or issued again.
type journal struct {
	pending           []*step
	confirmed, issued int // how many of pending are known to have succeeded, and how many the GPU has been given
	sinceBackup       int

	known     outcome // of the last step confirmed
	atBackup  outcome // of the step before the first pending, which is what the backup holds
	readbacks []*readback
}

// outcome is what the GPU reported of a step.
type outcome struct {
	control
	work     int
	stepTime time.Duration
}

// readback brings a step's control buffer back without stalling.
type readback struct {
	buffer  buffer
	stamps  [2]uint32
	issuing time.Duration
	fence   fence
}

func (r *readback) delete() {
	r.buffer.delete()
	gl.DeleteQueries(int32(len(r.stamps)), &r.stamps[0])
}

// pump issues the pending steps, and confirms those whose readbacks have arrived. With all set, it waits for the rest.
func (e *engine) pump(all bool) error {
	for e.confirmed < len(e.pending) {
		inFlight, more := e.issued-e.confirmed, e.issued < len(e.pending)
		var err error
		switch {
		case inFlight > 0 && e.pending[e.confirmed].readback.fence.passed():
			err = e.confirm()
		case !more && !all:
			e.collect(false)
			return nil
		case more && inFlight < mostInFlight && e.predictRoom():
			err = e.launch(e.pending[e.issued])
		case inFlight > 0:
			e.pending[e.confirmed].readback.fence.wait()
		default:
			e.device.stats.Stalls++
			err = e.grow()
		}
		if err != nil {
			return err
		}
	}
	e.collect(false)
	return nil
}

func (e *engine) launch(s *step) (err error) {
	if len(e.readbacks) == 0 {
		r := &readback{}
		r.buffer, err = newBuffer(len(e.known.words), gl.STREAM_READ)
		if err != nil {
			return err
		}
		gl.GenQueries(int32(len(r.stamps)), &r.stamps[0])
		e.readbacks = append(e.readbacks, r)
	}
	s.backedUp = e.spawns() && e.sinceBackup >= backupInterval
	if s.backedUp {
		e.sinceBackup = 0
	}
	r, start := e.readbacks[len(e.readbacks)-1], time.Now()
	gl.QueryCounter(r.stamps[0], gl.TIMESTAMP)
	if err := e.issue(s); err != nil {
		return err
	}
	r.buffer.copyFrom(0, e.controlBuffer, 0, len(e.known.words))
	gl.QueryCounter(r.stamps[1], gl.TIMESTAMP)
	r.fence, r.issuing = newFence(), time.Since(start)
	s.readback, e.readbacks = r, e.readbacks[:len(e.readbacks)-1]
	e.issued++
	e.sinceBackup++
	return nil
}

func (e *engine) recycle(s *step) {
	s.readback.fence.delete()
	e.readbacks, s.readback = append(e.readbacks, s.readback), nil
}

// confirm reads the oldest readback, whose fence has passed.
func (e *engine) confirm() error {
	s := e.pending[e.confirmed]
	got := outcome{control: control{e.places, make([]uint32, len(e.known.words))}}
	s.readback.buffer.read(0, got.words)
	var began, ended uint64
	gl.GetQueryObjectui64v(s.readback.stamps[0], gl.QUERY_RESULT, &began)
	gl.GetQueryObjectui64v(s.readback.stamps[1], gl.QUERY_RESULT, &ended)
	if err := glutil.TakeError(); err != nil {
		return err
	}
	if got.header().CutShort != 0 {
		return errors.New("the driver cut a shader's loop short, as software OpenGL does after 65,535 turns; " +
			"use a coarser mesh or a smaller radius, or the CPU")
	}
	// A software driver does its work while it is being issued.
	got.work, got.stepTime = e.known.work+got.live(), max(time.Duration(ended-began), s.readback.issuing)
	if s.backedUp || !e.spawns() {
		e.forgetConfirmed()
	}
	switch got.header().Halt {
	case tooMany:
		e.host.Clock = s.clock
		return e.overflowError(got.control)
	case overflowed:
		return e.replay(got.control)
	}
	e.recycle(s)
	e.confirmed++
	e.known = got
	for _, d := range e.downloads {
		if d.step == s {
			d.control = got.control
		}
	}
	return nil
}

func (e *engine) forgetConfirmed() {
	e.pending = slices.Delete(e.pending, 0, e.confirmed)
	e.issued, e.confirmed, e.atBackup = e.issued-e.confirmed, 0, e.known
}

// cancelInFlight takes back the steps in flight, and gives up the copies that were to follow them.
func (e *engine) cancelInFlight() {
	for _, s := range e.pending[e.confirmed:e.issued] {
		e.recycle(s)
	}
	e.confirmed, e.issued = 0, 0
	e.downloads = slices.DeleteFunc(e.downloads, func(d *download) bool {
		if d.control.words == nil {
			d.delete()
		}
		return d.control.words == nil
	})
}

// abandon drops all work.
func (e *engine) abandon() {
	e.cancelInFlight()
	for _, d := range e.downloads {
		d.delete()
	}
	e.pending, e.downloads = nil, nil
}

// replay goes back to the backup, with room for what the halted step wanted.
func (e *engine) replay(halted control) error {
	if err := e.raiseAfterHalt(halted); err != nil {
		return err
	}
	e.cancelInFlight()
	e.particles, e.backups, e.known = e.backups, e.particles, e.atBackup
	e.device.stats.Replays++
	return e.grow()
}

// overflowError finds the type at which the CPU would have given up.
func (e *engine) overflowError(halted control) error {
	most, total := e.plan.ParticleLimit(), halted.live()
	failed := &sim.TooManyError{Limit: most}
	for i, t := range e.plan.Types {
		record := halted.typ(i)
		total += int(record.Admitted)
		if record.Asked > 0 {
			failed.Type, failed.Emitter = t.Name, e.busiest(record)
		}
		if total > most || int(record.Asked) > sim.MostAsked {
			break
		}
	}
	return failed
}

// busiest names the source that asked for the most of a type's births.
func (e *engine) busiest(record *typeRecord) string {
	return e.plan.Sources[max(int(record.Busiest)-e.ofSource(0), 0)/sourceWords].Name
}
