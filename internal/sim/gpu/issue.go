package gpu

import (
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/shaders"
)

// The modes of step.comp and birth.comp.
const (
	existing, newborn = 0, 1
	spawning, ranking = 0, 1
)

// issue gives the GPU a whole step. Which commands it takes depends on the plan alone.
func (e *engine) issue(s *step) error {
	if err := e.device.fits("the emitters' requests", len(s.feed)); err != nil {
		return err
	}
	e.device.upload(&e.constants, e.programs(), s.clock)
	e.feedBuffer.stream(s.feed)
	e.bindControl()
	e.tableBuffer.bind(shaders.TablesBinding)
	if s.backedUp {
		if err := e.backUp(); err != nil {
			return err
		}
	}
	if err := e.buildGrids(); err != nil {
		return err
	}
	for t := range e.types {
		if err := e.solveSprings(t, s.clock.End); err != nil {
			return err
		}
	}
	e.keyBuffer.bind(outputBinding)
	for t := range e.types {
		if err := e.stepType(t, existing, unsafe.Offsetof(typeRecord{}.SlotGroups)); err != nil {
			return err
		}
	}
	mode := uint32(firstWave)
	for _, sources := range e.waves {
		if err := e.wave(sources, mode); err != nil {
			return err
		}
		mode = laterWave
	}
	return e.admit(closing)
}

func (e *engine) bindControl() {
	e.controlBuffer.bind(controlBinding)
	gl.BindBuffer(gl.DISPATCH_INDIRECT_BUFFER, uint32(e.controlBuffer))
}

func (e *engine) backUp() error {
	for t, particles := range e.particles {
		for i, rows := range particles.rows {
			if err := e.device.use(backupProgram, uint32(rows*particles.capacity)); err != nil {
				return err
			}
			particles.banks[i].bind(queueBinding)
			e.backups[t].banks[i].bind(outputBinding)
			e.device.dispatch(rows * particles.capacity)
		}
	}
	barrier()
	return nil
}

func (e *engine) stepType(t int, mode uint32, groups uintptr) error {
	if err := e.device.useWith(&e.constants, e.steps[t], mode); err != nil {
		return err
	}
	e.queueBuffer.bind(queueBinding)
	e.particles[t].bind()
	e.device.dispatchFrom(e.ofType(t), groups)
	return nil
}

func (e *engine) admit(mode uint32) error {
	if err := e.device.use(admitProgram, mode); err != nil {
		return err
	}
	e.feedBuffer.bind(queueBinding)
	barrier()
	e.device.dispatch(1)
	barrier()
	return nil
}

// wave spawns the particles that the sources were asked for, and takes the newborn to the step's end.
func (e *engine) wave(sources []int, mode uint32) error {
	if err := e.admit(mode); err != nil {
		return err
	}
	types := e.typesOf(sources)
	for _, t := range types {
		if err := e.spawn(t, sources); err != nil {
			return err
		}
	}
	barrier()
	for _, t := range types {
		if err := e.stepType(t, newborn, unsafe.Offsetof(typeRecord{}.NewbornGroups)); err != nil {
			return err
		}
	}
	return nil
}

func (e *engine) spawn(t int, sources []int) error {
	e.particles[t].bind()
	if e.limited(t) {
		if err := e.create(t, sources, ranking, unsafe.Offsetof(sourceRecord{}.RankingGroups)); err != nil {
			return err
		}
		if err := e.device.use(selectProgram, uint32(e.ofType(t))); err != nil {
			return err
		}
		barrier()
		e.device.dispatch(1)
		barrier()
	}
	return e.create(t, sources, spawning, unsafe.Offsetof(sourceRecord{}.BirthGroups))
}

func (e *engine) create(t int, sources []int, mode uint32, groups uintptr) error {
	for _, source := range sources {
		if e.plan.Sources[source].Type != t {
			continue
		}
		if err := e.device.useWith(&e.constants, e.blueprint.births[source], mode); err != nil {
			return err
		}
		if e.fed[source] {
			e.feedBuffer.bind(queueBinding)
		} else {
			e.queueBuffer.bind(queueBinding)
		}
		e.device.dispatchFrom(e.ofSource(source), groups)
	}
	return nil
}
