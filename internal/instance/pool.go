// Package instance plays many copies of one effect at once, each with its own clock, pose, seed and parameters.
//
// All their particles lie in the same blocks, with an attribute that says whose each is, so an instance is only a small
// record and a row of live values. Package play wraps this for games.
package instance

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/kernel"
	"mote/internal/program"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// Pool is one effect with all its instances. One goroutine at a time may use it, and its stepper.
type Pool struct {
	Program *program.Playable
	// Instances lists those that are alive. The caller must not change it.
	Instances []*Instance

	owner   Owner
	stepper *sim.Stepper
	table   *sim.Instances
	reading *sim.Description // for the kernels that take no step: rebasing, reports and looks
	groups  [groupCount]group
	active  *group // the one being stepped

	bySlot     []*Instance
	freeSlots  []int
	moves      []move   // those that regroup has yet to make
	moveCounts []int    // by type
	chosen     []uint32 // a mask for each slot; all 0 between uses
	due        []*Instance
	seconds    float64 // of the update being made
	owing      bool    // some instance has steps to take before it is read
	spare      []*Instance

	parameters     []parameterUse
	readsStepTimes bool // some kernel reads program.LiveStepEnd or LiveStepLength
	observer       int  // its place in parameters
	warned         map[sim.Warning]bool
	pastBursts     sim.EmitterMemory // that of an emitter whose first burst is over
	scripts        scripts
	looks          looks
	listing        listing
	rebasing       rebasing
}

// Owner is the world that a pool belongs to.
type Owner interface {
	// Report takes an event.
	Report(e Event)
	// Keep is told how many births are asked for, and returns the share of them to make.
	Keep(asked int) float64
	// Ended is told of an instance that has ended, however that came about. The instance must not be used again.
	Ended(in *Instance)
}

// EventKind says what an Event is about.
type EventKind int

// The kinds of event.
const (
	Notified EventKind = iota // by an action.notify, whose name the event has
	Failed                    // the instance was stopped; the name says why
	Warned                    // a step worked around a fault, which the name describes; it concerns no one instance
)

// Event is something that a pool tells its owner.
type Event struct {
	Kind            EventKind
	Instance        uint64
	Name            string
	Time            float64
	Position, Value mgl32.Vec3
}

// NewPool compiles all the kernels that instances of an effect can need. mostEach is the most particles that one may have.
func NewPool(p *program.Playable, stepper *sim.Stepper, owner Owner, mostEach int) (*Pool, error) {
	pool := &Pool{Program: p, owner: owner, stepper: stepper, warned: map[sim.Warning]bool{}}
	pool.pastBursts.Bursts = 1
	pool.table = sim.NewInstances(p.LivePorts(), len(p.Plan.Types))
	pool.table.MostEach, pool.table.Emit, pool.table.BeforeBirths = mostEach, pool.emit, pool.thin
	layouts := p.Plan.InstanceLayouts()
	pool.groups[steady].prepare(p.Plan, pool.table, layouts)
	pool.groups[changing].prepare(p.Changing, pool.table, layouts)
	pool.reading = readingDescription(p, pool.table, layouts)
	single := *pool.reading
	single.Single, pool.looks.single = true, &single
	pool.emptyGroups()
	pool.findParameterUses()
	pool.scripts.prepare(pool)
	pool.looks.prepare(pool)
	for _, d := range pool.descriptions() {
		if err := stepper.Retain(d); err != nil {
			pool.Close()
			return nil, err
		}
	}
	return pool, nil
}

func readingDescription(p *program.Playable, table *sim.Instances, layouts []*sim.Layout) *sim.Description {
	d := &sim.Description{FPS: p.Plan.FPS, Instances: table}
	for i, layout := range layouts {
		d.Types = append(d.Types, &sim.Type{Layout: layout, Kernels: []*kernel.Kernel{p.Rebase[i], p.Reports[i].Kernel}})
	}
	for _, layer := range p.Look.Layers {
		d.Types[layer.Type].Kernels = append(d.Types[layer.Type].Kernels, layer.Kernel)
	}
	return d
}

func (p *Pool) descriptions() []*sim.Description {
	calm, moving := &p.groups[steady], &p.groups[changing]
	return []*sim.Description{calm.many, calm.single, moving.many, moving.single, p.reading, p.looks.single}
}

// Close ends every instance, and frees the compiled kernels.
func (p *Pool) Close() {
	for len(p.Instances) > 0 {
		p.Instances[len(p.Instances)-1].Kill()
	}
	for _, d := range p.descriptions() {
		p.stepper.Release(d)
	}
}

// Count is the number of particles of the instances that are alive.
func (p *Pool) Count() int {
	count := 0
	for g := range p.groups {
		for _, c := range p.groups[g].containers {
			count += c.Count()
		}
	}
	for _, m := range p.moves {
		if m.to == gone {
			count -= p.table.Count(m.slot)
		}
	}
	return count
}

// Notifies reports whether the effect can tell the game anything.
func (p *Pool) Notifies() bool {
	return slices.ContainsFunc(p.Program.Plan.Passes(), func(pass *plan.Pass) bool { return len(pass.Notices) > 0 })
}

// takeSlot gives an instance a slot in which no particle is.
func (p *Pool) takeSlot(in *Instance) {
	if len(p.freeSlots) == 0 {
		p.freeSlots = append(p.freeSlots, p.table.AddSlot())
		p.bySlot, p.chosen = append(p.bySlot, nil), append(p.chosen, 0)
	}
	last := len(p.freeSlots) - 1
	in.slot, in.group, p.freeSlots = p.freeSlots[last], resting, p.freeSlots[:last]
	p.bySlot[in.slot] = in
	p.groups[resting].members++
}

// dropSlot gives up an instance's particles. They go, and the slot is free again, at the next regroup.
func (p *Pool) dropSlot(in *Instance) {
	p.bySlot[in.slot] = nil
	p.groups[in.group].members--
	if p.table.Count(in.slot) == 0 {
		p.freeSlots = append(p.freeSlots, in.slot)
	} else {
		p.moves = append(p.moves, move{in.slot, in.group, gone})
	}
}

// fail ends all instances after a fault that no one of them can be blamed for, and leaves the pool empty but usable.
func (p *Pool) fail(cause string) {
	p.stepper.Recover()
	clear(p.table.Same)
	p.moves, p.table.Notices, p.table.Runaways = nil, nil, nil
	for _, counts := range p.table.Counts {
		clear(counts)
	}
	for len(p.Instances) > 0 {
		p.Instances[len(p.Instances)-1].fail(cause)
	}
	p.freeSlots = p.freeSlots[:0]
	for slot := range p.bySlot {
		p.freeSlots, p.chosen[slot] = append(p.freeSlots, slot), 0
	}
	p.emptyGroups()
}

// contain is deferred by whatever runs kernels. A file from elsewhere may be unsound in ways that only show then.
func (p *Pool) contain() {
	if cause := recover(); cause != nil {
		firstLine, _, _ := strings.Cut(fmt.Sprint(cause), "\n")
		p.fail("the effect is unsound: " + firstLine)
	}
}
