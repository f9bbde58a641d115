package instance

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"mote/internal/kernel"
	"mote/internal/program"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// clock is an instance's time. It takes fixed steps, however long the game's frames are.
type clock struct {
	step      int     // the next to take
	owed      int     // steps that take no time: its first, its prewarm and those of a seek
	fraction  float64 // of a step, by which its time is ahead of its last one
	heardFrom int     // the first step whose notices are reported
	overFor   int     // if it loops, the steps in a row after which it was over
	updated   bool    // it has been through an update
	// waited is the world's seconds from the end of its last step to that of the latest update, pauses aside. Each step
	// starts just where the last ended, even if the speed has changed, or moving colliders would jump past particles.
	waited float64

	// These hold for one update.
	due       int     // the steps still to take
	reached   float64 // the share of the update at which the next of them ends
	stepShare float64 // the share that each takes
}

const (
	// LongestSeek is the most seconds that one seek may simulate.
	LongestSeek = 600
	// mostSteps is as far as a kernel can count.
	mostSteps = 1 << 30
	// A time within so many steps of a whole one is taken for it, since a game's frame times are rounded.
	stepSlack = 1e-4
)

// Time is the instance's, in seconds since the end of its prewarm.
func (in *Instance) Time() float64 {
	return (float64(in.step+in.owed-in.pool.Program.Prewarm) + in.fraction) / in.pool.Program.Plan.FPS
}

// Seek takes the instance to a time, with its present pose and parameters. To go back, it plays again from the start.
// Nothing is notified on the way.
func (in *Instance) Seek(seconds float64) {
	p := in.pool
	frame, phase := sim.Locate(seconds, p.Program.Plan.FPS)
	target := frame + p.Program.Prewarm
	if target < in.step {
		in.restart()
	}
	if target > 0 || in.updated {
		in.heardFrom = target
	}
	in.stopStep = min(in.stopStep, target)
	in.owed, in.fraction, in.waited, p.owing, p.looks.measured = target-in.step, phase, 0, true, false
	in.show()
}

// Advance moves every instance on by the seconds of one update.
func (p *Pool) Advance(seconds float64) {
	defer p.contain()
	p.due, p.seconds = p.due[:0], seconds
	for _, in := range p.Instances {
		in.plan(seconds * p.Program.Plan.FPS)
		if in.owed+in.due > 0 {
			p.due = append(p.due, in)
		}
	}
	p.takeSteps()
	// Ending an instance moves the last into its place.
	for i := len(p.Instances) - 1; i >= 0; i-- {
		p.Instances[i].finishUpdate()
	}
	p.regroup()
	p.seconds, p.looks.measured = 0, false
}

// LongestWait is the most seconds of the world's time by which a step that reads that time begins before the next update.
func (p *Pool) LongestWait() (seconds float64) {
	for i := 0; p.readsStepTimes && i < len(p.Instances); i++ {
		seconds = max(seconds, p.Instances[i].waited)
	}
	return seconds
}

// plan works out the steps of an update that is so many steps long at normal speed.
func (in *Instance) plan(steps float64) {
	steps = times(steps, in.Speed)
	if in.Paused || in.Asleep || in.Speed == 0 {
		// No time passes for a glide, and it must not leave a trail all at once later.
		if in.from != in.target {
			in.teleport()
		}
		return
	}
	in.waited += in.pool.seconds
	before := in.fraction
	in.fraction += steps
	whole := math.Floor(in.fraction + stepSlack)
	if whole == 0 {
		return
	}
	in.fraction -= whole
	if in.fraction < stepSlack {
		in.fraction, steps = 0, whole-before
	}
	in.due, in.stepShare, in.reached = int(whole), 1/steps, (1-before)/steps
}

func (in *Instance) finishUpdate() {
	in.updated = true
	if !in.calm {
		in.arrive()
	}
	switch {
	case in.step >= mostSteps:
		in.fail("it has played for more steps than can be counted")
	case !in.over():
		in.show()
	case in.Loops && !in.stopped:
		in.loop()
	default:
		in.Kill()
	}
}

// loop starts the next round. That takes over the time since the last one ended, or its length would follow the frame rate.
func (in *Instance) loop() {
	old := in.clock
	in.pool.dropSlot(in)
	in.newSeed()
	in.start()
	in.owed, in.fraction, in.waited = in.owed+max(old.overFor-1, 0), old.fraction, old.waited
	in.show()
}

// CatchUp takes the steps that instances owe, so that they can be read. An instance may fail on the way.
func (p *Pool) CatchUp() {
	defer p.contain()
	if p.owing {
		p.due = p.due[:0]
		for _, in := range p.Instances {
			if in.owed > 0 {
				p.due = append(p.due, in)
			}
		}
		p.takeSteps()
	}
	p.regroup()
}

// takeSteps goes round until no instance of due has a step left. Each round steps all that do have one, together.
func (p *Pool) takeSteps() {
	p.regroup()
	for len(p.due) > 0 {
		for _, in := range p.due {
			to := in.prepareStep()
			p.join(in, to)
			p.groups[to].stepping = append(p.groups[to].stepping, in)
		}
		p.setAsideIdle()
		p.regroup()
		for g := range resting {
			if err := p.step(g); err != nil {
				p.fail(err.Error())
				return
			}
		}
		p.due = slices.DeleteFunc(p.due, func(in *Instance) bool { return in.owed+in.due == 0 })
		p.regroup()
	}
	p.owing = false
}

func (in *Instance) prepareStep() groupID {
	p, share, length := in.pool, 0.0, 0.0
	if in.owed == 0 {
		share = min(in.reached, 1)
		if in.due == 1 && in.fraction == 0 {
			share = 1
		}
		left := times(1-share, p.seconds)
		length, in.waited = in.waited-left, left
	}
	if p.readsStepTimes {
		in.write(program.LiveStepEnd, (share-1)*p.seconds, length)
	}
	group := in.prepare(share)
	if p.scripts.width > 0 {
		p.scripts.step(in)
	}
	return group
}

// setAsideIdle takes the instances that have no step to take out of the groups that are about to be stepped.
func (p *Pool) setAsideIdle() {
	crowded := func(id groupID) bool {
		g := &p.groups[id]
		return len(g.stepping) > 0 && g.members > len(g.stepping)
	}
	leave := [groupCount]bool{steady: crowded(steady), changing: crowded(changing)}
	if leave == [groupCount]bool{} {
		return
	}
	for _, in := range p.Instances {
		if leave[in.group] && in.owed+in.due == 0 {
			p.join(in, resting)
		}
	}
}

// rebasing runs a type's Rebase kernel.
type rebasing struct{ kernel *kernel.Kernel }

func (r *rebasing) Visit(b *sim.Batch) { b.Run(r.kernel) }

func (p *Pool) step(id groupID) error {
	g := &p.groups[id]
	if len(g.stepping) == 0 {
		return nil
	}
	for i, k := range p.Program.Rebase {
		if id == changing && k != nil {
			p.rebasing.kernel = k
			p.stepper.Visit(p.reading, g.containers[i], &p.rebasing)
		}
	}
	// Each instance has its own step in the table, so the state's means nothing.
	p.active, g.state.Clock.Step = g, 0
	err := p.stepper.Step(g.state, g.description(p.table))
	clear(p.table.Same)
	if err != nil {
		return err
	}
	p.reportNotices()
	for _, in := range g.stepping {
		in.step++
		if in.owed > 0 {
			in.owed--
		} else {
			in.due, in.reached = in.due-1, in.reached+in.stepShare
		}
		if in.Loops && in.over() {
			in.overFor++
		} else {
			in.overFor = 0
		}
	}
	g.stepping = g.stepping[:0]
	p.reportFaults()
	return nil
}

// emit implements sim.Instances.Emit.
func (p *Pool) emit(births *sim.Births) {
	g := p.active
	for _, in := range g.stepping {
		clock := sim.Clock{Step: in.step, End: 1, FPS: p.Program.Plan.FPS}
		emits := !in.stopped || in.step < in.stopStep
		for i := 0; emits && i < len(g.timers); i++ {
			g.timers[i].Slot = in.slot
			g.timers[i].Emit(clock, &in.memory[i], births)
		}
		if len(in.triggers) == 0 || in.owed > 0 {
			continue
		}
		for _, t := range in.triggers {
			push := plan.Push{
				Position: Narrow(in.stored.UndoPoint(t.position)), Direction: Narrow(in.stored.Turn.Conjugate().Rotate(t.direction)),
				Value: t.value,
			}
			g.triggered[t.emitter].Slot = in.slot
			g.triggered[t.emitter].Push(clock, &in.memory[len(g.timers)+t.emitter], births, &push)
		}
		in.triggers = in.triggers[:0]
	}
}

// thin implements sim.Instances.BeforeBirths.
func (p *Pool) thin(asked int) {
	keep, column := math.Float32bits(float32(p.owner.Keep(asked))), p.table.Values[program.LiveKeep]
	for _, in := range p.active.stepping {
		column[in.slot] = keep
	}
}

// reportNotices passes on those of a step, in an order that does not depend on threads or slots.
func (p *Pool) reportNotices() {
	slices.SortFunc(p.table.Notices, func(a, b sim.Notice) int {
		return cmp.Or(
			cmp.Compare(p.bySlot[a.Slot].ID, p.bySlot[b.Slot].ID), cmp.Compare(a.Phase, b.Phase),
			cmp.Compare(a.ID, b.ID), cmp.Compare(a.Name, b.Name),
		)
	})
	for _, n := range p.table.Notices {
		if in := p.bySlot[n.Slot]; in.step >= in.heardFrom {
			p.owner.Report(Event{
				Instance: in.ID, Name: n.Name, Time: (float64(in.step-p.Program.Prewarm) + float64(n.Phase)) / p.Program.Plan.FPS,
				Position: Narrow(in.stored.Point(Widen(n.Position))), Value: n.Value,
			})
		}
	}
	p.table.Notices = p.table.Notices[:0]
}

// reportFaults ends the instances that ran away, and passes on each warning the first time that it is raised.
func (p *Pool) reportFaults() {
	for _, r := range p.table.Runaways {
		if in := p.bySlot[r.Slot]; in != nil {
			in.fail(fmt.Sprintf("too many particles: emitter %q would take system %q past the %d that one instance may have",
				r.Emitter, r.Type, p.table.MostEach))
		}
	}
	for _, w := range p.table.Warnings {
		if !p.warned[w] {
			p.warned[w] = true
			p.owner.Report(Event{Kind: Warned, Name: fmt.Sprintf("node %q: %s", w.Origin, w.Cause)})
		}
	}
	p.table.Runaways, p.table.Warnings = p.table.Runaways[:0], p.table.Warnings[:0]
}
