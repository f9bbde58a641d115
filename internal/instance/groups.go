package instance

import (
	"slices"

	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// A step takes every particle of a state, but instances are not all due at once, and not all for the same plan.
// So the particles lie in three states, and an instance's move between them when its needs change. Instances that keep
// in step with the game's frames, and stay still or keep moving, never do.

type groupID int

const (
	steady   groupID = iota // stepped by Playable.Plan
	changing                // stepped by Playable.Changing
	resting                 // not stepped
	groupCount
	gone = groupCount // where the particles of an ended instance move to
)

// group is the particles of some instances, with what steps them.
type group struct {
	state      *sim.State
	containers []*sim.Container // by type
	members    int
	stepping   []*Instance

	many, single      *sim.Description
	busyColumns       []int // the live values that every particle reads in every step
	timers, triggered []*plan.Timer
}

func (g *group) prepare(p *plan.Plan, table *sim.Instances, layouts []*sim.Layout) {
	g.many = p.ForInstances(table, layouts)
	for _, t := range g.many.Types {
		for _, port := range t.Shortcut.Specialise(nil, nil).Inputs {
			if column, live := table.Column(port); live && !slices.Contains(g.busyColumns, column) {
				g.busyColumns = append(g.busyColumns, column)
			}
		}
	}
	single := *g.many
	single.Single, g.single = true, &single
	for _, schedule := range p.Schedules {
		g.timers = append(g.timers, plan.NewTimer(schedule, table))
	}
	for _, schedule := range p.Triggered {
		g.triggered = append(g.triggered, plan.NewTimer(schedule, table))
	}
}

// description returns what steps the instances that are due, and tells the table which of their values are the same.
func (g *group) description(table *sim.Instances) *sim.Description {
	table.Only = g.stepping[0].slot
	if len(g.stepping) == 1 {
		return g.single
	}
	for _, column := range g.busyColumns {
		words := table.Values[column]
		table.Same[column] = !slices.ContainsFunc(g.stepping, func(in *Instance) bool { return words[in.slot] != words[table.Only] })
	}
	return g.many
}

func (p *Pool) emptyGroups() {
	for i := range p.groups {
		g := &p.groups[i]
		g.state, g.containers, g.stepping = sim.NewState(), nil, nil
		for _, t := range p.groups[steady].many.Types {
			g.containers = append(g.containers, &sim.Container{Layout: t.Layout})
			g.state.Containers[t.Name] = g.containers[len(g.containers)-1]
		}
	}
}

// move is a slot whose particles are to change their group.
type move struct {
	slot     int
	from, to groupID
}

// join puts an instance in a group. Its particles follow at the next regroup.
func (p *Pool) join(in *Instance, to groupID) {
	if in.group != to {
		p.groups[in.group].members--
		p.groups[to].members++
		p.moves, in.group = append(p.moves, move{in.slot, in.group, to}), to
	}
}

// regroup makes the moves, with one pass over a group for each place that its particles go to.
func (p *Pool) regroup() {
	if len(p.moves) == 0 {
		return
	}
	for from := range groupCount {
		for to := range gone + 1 {
			p.moveParticles(from, to)
		}
	}
	p.moves = p.moves[:0]
}

func (p *Pool) moveParticles(from, to groupID) {
	p.moveCounts = append(p.moveCounts[:0], make([]int, len(p.table.Counts))...)
	moving, counts := false, p.moveCounts
	for _, m := range p.moves {
		if m.from == from && m.to == to {
			moving, p.chosen[m.slot] = true, kernel.True
			for i := range counts {
				counts[i] += int(p.table.Counts[i][m.slot])
			}
		}
	}
	if !moving {
		return
	}
	for i, c := range p.groups[from].containers {
		var target *sim.Container
		if to != gone {
			target = p.groups[to].containers[i]
		}
		p.stepper.Move(p.reading, c, target, p.chosen, counts[i])
	}
	for _, m := range p.moves {
		p.chosen[m.slot] = 0
		if m.from == from && m.to == to && to == gone {
			for i := range counts {
				p.table.Counts[i][m.slot] = 0
			}
			p.freeSlots = append(p.freeSlots, m.slot)
		}
	}
}
