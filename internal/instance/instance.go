package instance

import (
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/program"
	"mote/internal/sim"
)

// Instance is one playing copy of an effect.
type Instance struct {
	ID uint64 // its owner's name for it
	// Speed multiplies the time that passes for it.
	Speed float64
	// Paused and Asleep both stop its time.
	Paused, Asleep bool
	// Loops makes it start again when it would end.
	Loops bool
	// Drawn says whether AppendContent takes it.
	Drawn bool
	// Attention is its owner's to use.
	Attention Attention

	pool        *Pool
	index, slot int
	group       groupID

	clock
	placement
	values   []value   // by parameter
	scripted []float32 // see scripts.memorySize
	tint     [4]float32
	ignored  uint32 // see program.LiveIgnored
	seed     int64
	reseeds  bool // each start takes a new seed
	stopped  bool
	stopStep int                 // if it is stopped, the first step that emits nothing
	memory   []sim.EmitterMemory // by schedule, with the triggered ones last
	triggers []trigger

	// calm says that the live values in the table hold for the next step too, but for the clock.
	calm bool

	bounds        Box
	firstMaterial uint32
}

// Attention is what a world knows of how much an instance matters.
type Attention struct {
	Hidden      bool
	Unseen      float64 // the seconds since it was last in view
	Since       float64 // its time when it was last stopped or triggered
	OwnObserver bool    // the game has set its observer, so the world's does not apply
}

// trigger is a push, still in the world's coordinates.
type trigger struct {
	emitter             int // in the plan's Triggered
	position, direction mgl64.Vec3
	value               [4]float32
}

// Play starts an instance. It takes no step, and compiles nothing. Unless it is seeded, each start takes a seed at random.
func (p *Pool) Play(id uint64, pose Pose, seed int64, seeded bool) *Instance {
	in := &Instance{}
	if last := len(p.spare) - 1; last >= 0 {
		in, p.spare = p.spare[last], p.spare[:last]
	}
	*in = Instance{
		ID: id, Speed: 1, tint: [4]float32{1, 1, 1, 1}, seed: seed, reseeds: !seeded,
		values: in.values[:0], memory: in.memory, scripted: in.scripted, triggers: in.triggers[:0],
	}
	in.target = pose
	for _, parameter := range p.Program.Parameters {
		in.values = append(in.values, value{target: parameter.Value})
	}
	p.adopt(in)
	return in
}

func (p *Pool) adopt(in *Instance) {
	in.pool, in.index, p.Instances = p, len(p.Instances), append(p.Instances, in)
	schedules := len(p.Program.Plan.Schedules) + len(p.Program.Plan.Triggered)
	in.memory = slices.Grow(in.memory[:0], schedules)[:schedules]
	in.scripted = slices.Grow(in.scripted[:0], p.scripts.memorySize())[:p.scripts.memorySize()]
	in.newSeed()
	in.start()
}

func (in *Instance) newSeed() {
	if in.reseeds {
		in.seed = rand.Int64()
	}
}

// start puts the instance before its first step, in a slot of its own.
func (in *Instance) start() {
	p := in.pool
	p.takeSlot(in)
	p.owing, p.looks.measured = true, false
	clear(in.memory)
	in.clock = clock{step: -1, owed: p.Program.Prewarm + 1, heardFrom: -1, updated: in.updated}
	if p.Program.Prewarm > 0 {
		in.heardFrom = p.Program.Prewarm
	}
	in.placement = placement{stored: in.target, last: in.target, from: in.target, target: in.target}
	in.stopped, in.calm = false, false
	in.bounds = Box{Narrow(in.target.Origin), Narrow(in.target.Origin)}
	for i := range in.values {
		in.values[i].from, in.values[i].jumps = in.values[i].target, true
	}
	firstSalt := len(program.InstancePorts) + len(in.values)*program.ParameterWords
	for i, salt := range p.Program.Salts {
		p.table.Values[firstSalt+i][in.slot] = salt.For(in.seed)
	}
	in.SetTint(in.tint)
	in.Ignore(in.ignored)
	in.show()
}

// restart starts again with the same seed. What has been reported up to the present step is not reported twice.
func (in *Instance) restart() {
	heardFrom := max(in.heardFrom, in.step)
	in.pool.dropSlot(in)
	in.start()
	in.heardFrom = heardFrom
}

// startAfresh is for a change before the first update, which applies from the very start.
func (in *Instance) startAfresh() {
	due, fraction, stopped := in.step+in.owed, in.fraction, in.stopped
	in.restart()
	in.owed, in.fraction, in.stopped = due-in.step, fraction, stopped
	in.show()
}

// MoveTo hands the instance to the pool of a new version of its effect. It keeps its pose and its settings, and the
// parameters that still fit. It is played again to its present time; one that emits for ever, at most to the effect's duration.
func (in *Instance) MoveTo(p *Pool) {
	if in.stopped {
		in.Kill()
		return
	}
	old, values, seconds, reseeds := in.pool, in.values, in.Time(), in.reseeds
	old.remove(in)
	in.values, in.triggers = nil, in.triggers[:0]
	for _, parameter := range p.Program.Parameters {
		v := value{target: parameter.Value}
		if i := old.Parameter(parameter.Name); i >= 0 && values[i].set && parameter.Structure == "" {
			if old.Program.Parameters[i].Width == parameter.Width {
				v = values[i]
			}
		}
		in.values = append(in.values, v)
	}
	if !reseeds && in.seed == old.Program.Seed {
		in.seed = p.Program.Seed
	}
	in.reseeds = false
	p.adopt(in)
	in.reseeds = reseeds
	if in.EmitsForever() {
		seconds = min(seconds, p.Program.Duration)
	}
	in.Seek(min(seconds, LongestSeek))
}

// Pool returns that of the instance's effect.
func (in *Instance) Pool() *Pool { return in.pool }

// Count is the number of its particles after the steps that it has taken.
func (in *Instance) Count() int { return in.pool.table.Count(in.slot) }

// Stop ends emission. What is alive plays out. The steps that it owes lie in its past, so they still emit.
func (in *Instance) Stop() {
	if !in.stopped {
		in.stopped, in.stopStep = true, in.step+in.owed
	}
}

// Stopped reports whether Stop was called.
func (in *Instance) Stopped() bool { return in.stopped }

// Kill ends the instance at once.
func (in *Instance) Kill() {
	p := in.pool
	p.remove(in)
	p.owner.Ended(in)
	p.spare = append(p.spare, in)
}

func (p *Pool) remove(in *Instance) {
	last := p.Instances[len(p.Instances)-1]
	p.Instances[in.index], last.index = last, in.index
	p.Instances = p.Instances[:len(p.Instances)-1]
	p.dropSlot(in)
	in.due, in.owed = 0, 0
}

func (in *Instance) fail(cause string) {
	in.pool.owner.Report(Event{Kind: Failed, Instance: in.ID, Name: cause, Time: in.Time(), Position: Narrow(in.target.Origin)})
	in.Kill()
}

// SetTint multiplies the colours that it is drawn with.
func (in *Instance) SetTint(tint [4]float32) {
	in.tint = tint
	for c, x := range tint {
		in.write(program.LiveTint+c, float64(x))
	}
}

// Ignore sets the layers of the game's colliders that its particles pass through.
func (in *Instance) Ignore(layers uint32) {
	in.ignored, in.pool.table.Values[program.LiveIgnored][in.slot] = layers, layers
}

// Emitter returns the place of a pushed emitter among those that Trigger takes, or -1. The search starts at a place,
// since an emitter that is linked to several systems has several.
func (p *Pool) Emitter(name string, from int) int {
	for i, schedule := range p.Program.Plan.Triggered[from:] {
		if p.Program.Plan.Sources[schedule.Source].Name == name {
			return from + i
		}
	}
	return -1
}

// Trigger has a pushed emitter emit once, at the start of the next step. Its position and direction are in the world.
func (in *Instance) Trigger(emitter int, position, direction mgl64.Vec3, value [4]float32) {
	in.triggers = append(in.triggers, trigger{emitter, position, direction, value})
}

// Waiting is the number of triggers that have yet to fire.
func (in *Instance) Waiting() int { return len(in.triggers) }

// over reports that nothing is alive, and nothing can be born.
func (in *Instance) over() bool {
	for _, counts := range in.pool.table.Counts {
		if counts[in.slot] > 0 {
			return false
		}
	}
	if in.owed > 0 || len(in.triggers) > 0 {
		return false
	}
	return in.stopped || in.finishedBy(in.step-1, false)
}

// EmitsForever reports whether its emitters may never finish.
func (in *Instance) EmitsForever() bool { return !in.stopped && !in.finishedBy(mostSteps, true) }

// finishedBy reports that nothing is emitted after a step. later says that the step is far ahead, and all bursts past.
func (in *Instance) finishedBy(step int, later bool) bool {
	p := in.pool
	if len(p.Program.Plan.Triggered) > 0 {
		return false
	}
	for i, timer := range p.groups[steady].timers {
		memory := &in.memory[i]
		if later {
			memory = &p.pastBursts
		}
		timer.Slot = in.slot
		muted := p.Program.Plan.Types[p.Program.Plan.Sources[timer.Source].Type].Limit == sim.NoRoom
		if !muted && !timer.Finished(sim.Clock{Step: step, End: 1, FPS: p.Program.Plan.FPS}, memory) {
			return false
		}
	}
	return true
}
