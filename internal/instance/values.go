package instance

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/kernel"
	"mote/internal/program"
)

// This file keeps an instance's pose and parameters, and writes them to its row of live values.
// What the game sets glides: it runs from its old value to its new one over the next update.

// placement is an instance's pose at several times.
type placement struct {
	stored       Pose // the frame that its particles are stored in
	last         Pose // at the end of its last step, unless it was teleported since
	from, target Pose // at the start and the end of the next update
	teleported   bool // since its last step
}

// value is a parameter of one instance. The observer's from and target are in the world.
type value struct {
	before, last [4]float64 // at the start and the end of its last step
	from, target [4]float64
	set          bool
	jumps        bool // the next step starts at its new value
}

// parameterUse says what a change of a parameter matters to.
type parameterUse struct {
	read   bool // by anything
	glides bool // a step reads how it changes
}

func (p *Pool) findParameterUses() {
	read := map[string]bool{}
	for k := range p.Program.Kernels() {
		for _, port := range k.Inputs {
			read[port] = true
		}
	}
	isRead := func(port string) bool { return read[port] }
	for i := range p.Program.Parameters {
		ports := program.ParameterPorts(i)
		p.parameters = append(p.parameters, parameterUse{
			read:   slices.ContainsFunc(ports[:], isRead),
			glides: slices.ContainsFunc(ports[program.ParameterBefore:program.ParameterSet], isRead),
		})
	}
	p.observer = p.Parameter(program.Observer)
	p.readsStepTimes = read[program.InstancePorts[program.LiveStepEnd]] || read[program.InstancePorts[program.LiveStepLength]]
}

// Parameter returns the place of a parameter in the program's list, or -1.
func (p *Pool) Parameter(name string) int {
	return slices.IndexFunc(p.Program.Parameters, func(parameter program.Parameter) bool { return parameter.Name == name })
}

// Observed reports whether the effect reads the observer.
func (p *Pool) Observed() bool { return p.observer >= 0 && p.parameters[p.observer].read }

// Pose returns the last that the instance was given.
func (in *Instance) Pose() Pose { return in.target }

// Move has the instance glide to a pose, or jump there at once.
func (in *Instance) Move(to Pose, teleport bool) {
	if to == in.target && (!teleport || to == in.from) {
		return
	}
	in.target, in.calm = to, false
	switch {
	case !in.updated:
		in.startAfresh()
	case teleport:
		in.teleport()
		in.show()
	}
}

func (in *Instance) teleport() {
	in.from, in.last, in.teleported, in.pool.looks.measured = in.target, in.target, true, false
}

// Skip jumps over the first share of the next update's glides.
func (in *Instance) Skip(share float64) {
	if in.from != in.target {
		in.from = in.from.Towards(&in.target, share)
		in.last, in.teleported = in.from, true
	}
	for i := range in.values {
		v := &in.values[i]
		v.jumps = v.jumps || v.from != v.target
		for c := range v.from {
			v.from[c] += times(v.target[c]-v.from[c], share)
		}
	}
}

// Value returns a parameter as it was last set.
func (in *Instance) Value(parameter int) [4]float64 { return in.values[parameter].target }

// Set has a parameter glide to a value. The observer is a point in the world.
func (in *Instance) Set(parameter int, to [4]float64) {
	p, v := in.pool, &in.values[parameter]
	if v.set && v.target == to {
		return
	}
	// Keys, or the file's own observer, are no value to glide from.
	if !v.set && (p.Program.Parameters[parameter].Keyed || parameter == p.observer) {
		v.from, v.jumps = to, true
	}
	v.target, v.set, in.calm = to, true, false
	if !in.updated {
		in.startAfresh()
	}
}

// valueAt returns a parameter at a share of the update, as the kernels read it.
func (in *Instance) valueAt(parameter int, share float64, frame *Pose) (now [4]float64) {
	v := &in.values[parameter]
	now = v.target
	for c := 0; share < 1 && c < len(now); c++ {
		now[c] = v.from[c] + times(v.target[c]-v.from[c], share)
	}
	if v.set && parameter == in.pool.observer {
		inFrame := frame.UndoPoint(mgl64.Vec3(now[:3]))
		copy(now[:], inFrame[:])
	}
	return now
}

// prepare writes the live values for a step that ends at a share of the update, and returns the group that must take it.
func (in *Instance) prepare(share float64) groupID {
	p := in.pool
	p.table.Steps()[in.slot] = uint32(int32(in.step))
	if in.calm {
		return steady
	}
	pose := in.from.Towards(&in.target, share)
	changes := in.teleported || pose != in.last
	in.writePose(program.LivePlaced, &pose)
	motion := in.last.seenFrom(&pose)
	in.writePose(program.LiveMotion, &motion)
	if in.teleported {
		motion = in.stored.seenFrom(&pose)
	}
	in.writePose(program.LiveRebase, &motion)
	for column := range 3 {
		var axis [3]float64
		axis[column] = 1
		x, y, z := pose.undo(axis[0], axis[1], axis[2])
		in.write(program.LiveInward+3*column, x, y, z)
	}
	in.writeMask(program.LiveTeleported, in.teleported)
	if in.teleported {
		in.breakStrands()
	}
	arrived := pose == in.target
	for i := range in.values {
		if !p.parameters[i].read {
			continue
		}
		v, now := &in.values[i], in.valueAt(i, share, &pose)
		if v.jumps || in.teleported && i == p.observer {
			v.last = now
		}
		in.write(parameterColumn(i)+program.ParameterBefore, v.last[:]...)
		in.writeValue(i, now)
		changes = changes || p.parameters[i].glides && now != v.last
		arrived = arrived && now == v.last && v.from == v.target
		v.before, v.last, v.jumps = v.last, now, false
	}
	in.stored, in.last, in.teleported = pose, pose, false
	in.calm = arrived && !changes && in.from == in.target
	if changes {
		return changing
	}
	return steady
}

// breakStrands counts a jump for each emitter whose particles are left behind, so that no ribbon spans a teleport.
func (in *Instance) breakStrands() {
	p := in.pool.Program
	for i, schedule := range p.Plan.Schedules {
		if p.Rebase[p.Plan.Sources[schedule.Source].Type] != nil {
			in.memory[i].Jumps = math.Float32bits(math.Float32frombits(in.memory[i].Jumps) + 1)
		}
	}
}

// arrive ends the glides of an update.
func (in *Instance) arrive() {
	in.from = in.target
	for i := range in.values {
		in.values[i].from = in.values[i].target
	}
}

// show writes the live values that looks and reports read.
func (in *Instance) show() {
	in.write(program.LivePhase, 1+in.fraction)
	if in.calm {
		return
	}
	in.writePose(program.LiveShown, &in.from)
	for i := range in.values {
		if in.pool.parameters[i].read {
			in.writeValue(i, in.valueAt(i, 0, &in.from))
		}
	}
}

func parameterColumn(parameter int) int {
	return len(program.InstancePorts) + parameter*program.ParameterWords
}

func (in *Instance) writeValue(parameter int, now [4]float64) {
	in.write(parameterColumn(parameter)+program.ParameterValue, now[:]...)
	in.writeMask(parameterColumn(parameter)+program.ParameterSet, in.values[parameter].set)
}

func (in *Instance) write(firstColumn int, numbers ...float64) {
	columns := in.pool.table.Values[firstColumn:]
	for i, x := range numbers {
		columns[i][in.slot] = math.Float32bits(float32(x))
	}
}

func (in *Instance) writeMask(column int, set bool) {
	word := &in.pool.table.Values[column][in.slot]
	*word = 0
	if set {
		*word = kernel.True
	}
}

func (in *Instance) writePose(firstColumn int, p *Pose) {
	in.write(firstColumn, p.Origin[0], p.Origin[1], p.Origin[2], p.Turn.V[0], p.Turn.V[1], p.Turn.V[2], p.Turn.W, p.Scale)
}
