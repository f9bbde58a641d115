package gpu

import (
	"errors"
	"slices"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/sim"
	"mote/internal/sim/backend"
	"mote/internal/sim/plan"
	"mote/internal/slack"
)

// engine implements backend.Engine.
type engine struct {
	*blueprint
	device   *Device
	emitters []sim.Emitter
	host     *sim.State // the clock and the emitters' memory, with no particles
	births   sim.Births

	particles []*storage // by type
	backups   []*storage // by type, for a plan that spawns
	room      sizes
	wanted    sizes         // what the buffers should grow to
	slack     []slack.Watch // by type

	controlBuffer, feedBuffer, queueBuffer, keyBuffer, tableBuffer buffer
	constants                                                      constants

	rowBuffer buffer // the scratch memory of springs
	rowWords  int

	gridStarts []int // in tableBuffer, and then the end of the last

	journal
	downloads []*download
	kept      []*sim.State
	records   recordWriter
	err       error
}

// NewEngine implements backend.Device.
func (d *Device) NewEngine(p *plan.Plan, pushes plan.Pushes) (backend.Engine, error) {
	e := &engine{blueprint: d.print(p), device: d, emitters: p.Emitters(pushes)}
	e.particles, e.backups = make([]*storage, e.types), make([]*storage, e.types)
	e.slack = make([]slack.Watch, e.types)
	err := e.allocate()
	if err == nil {
		err = e.load(sim.NewState())
	}
	if err != nil {
		e.Close()
		return nil, failure(err)
	}
	return e, nil
}

func (e *engine) buffers() []*buffer {
	return []*buffer{
		&e.controlBuffer, &e.feedBuffer, &e.queueBuffer, &e.keyBuffer,
		&e.rowBuffer, &e.constants.buffer, &e.records.constants.buffer,
	}
}

func (e *engine) allocate() (err error) {
	for _, p := range e.programs() {
		if _, err := e.device.programCache.require(p); err != nil {
			return err
		}
	}
	e.known = outcome{control: control{e.places, make([]uint32, e.ofWarning(len(e.warnings)))}}
	for _, b := range e.buffers() {
		*b, err = newBuffer(len(e.known.words), stateUsage)
		if err != nil {
			return err
		}
	}
	e.tableBuffer, err = e.device.uploadTables(&e.tables, 0)
	return err
}

func (e *engine) Close() {
	e.abandon()
	for _, r := range e.readbacks {
		r.delete()
	}
	for _, s := range slices.Concat(e.particles, e.backups) {
		s.delete()
	}
	for _, b := range append(e.buffers(), &e.tableBuffer, &e.records.tables) {
		b.delete()
	}
	gl.UseProgram(0)
}

// fail keeps the first error, which every later call returns.
func (e *engine) fail(err error) error {
	if _, ofEffect := errors.AsType[*sim.TooManyError](err); e.err == nil && ofEffect {
		e.err = err
	} else if e.err == nil && err != nil {
		e.err = failure(err)
	}
	return e.err
}

func (e *engine) Step(phase float64) error {
	if e.err != nil {
		return e.err
	}
	if err := e.shrinkIfSlack(); err != nil {
		return e.fail(err)
	}
	return e.step(phase)
}

func (e *engine) step(phase float64) error {
	if e.host.Clock.End != 1 {
		return sim.ErrPartial
	}
	e.host.Clock = sim.Clock{Step: e.host.Clock.Step + 1, End: phase, FPS: e.plan.FPS}
	e.births.Reset(e.sources)
	e.host.Emit(e.emitters, &e.births)
	e.pending = append(e.pending, e.newStep(e.host.Clock, &e.births))
	return e.fail(e.pump(false))
}

func (e *engine) Wait() error {
	if e.err != nil {
		return e.err
	}
	if e.confirmed < len(e.pending) {
		e.device.stats.Stalls++
	}
	return e.fail(e.pump(true))
}

func (e *engine) Progress() backend.Progress {
	return backend.Progress{Clock: e.host.Clock, Count: e.known.live(), Work: e.known.work, StepTime: e.known.stepTime}
}

func (e *engine) Count(typeIndex int) int { return e.known.typ(typeIndex).live() }

func (e *engine) Warnings() []sim.Warning {
	all := sim.Births{Warnings: slices.Clone(e.births.Warnings)}
	for i, warning := range e.warnings {
		if e.known.words[e.ofWarning(i)] != 0 {
			all.Warn(warning)
		}
	}
	return sim.SortedWarnings(all.Warnings)
}
