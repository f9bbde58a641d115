package play

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/instance"
	"mote/internal/program"
)

// ErrEnded is the error for using an instance that has ended, or that never played in that world.
var ErrEnded = errors.New("the instance has ended, or is not of this world")

// Instance is a handle to one playing copy of an effect. It is small, can be compared, and stays safe to use after
// the instance has ended. The zero value is one that has.
type Instance struct {
	world *World
	id    ID
}

// Instance returns the handle that has an ID.
func (w *World) Instance(id ID) Instance { return Instance{w, id} }

// ID returns the number that [World.Instance] takes.
func (i Instance) ID() ID { return i.id }

func (i Instance) find() (*instance.Instance, error) {
	if i.world == nil || i.world.instances[i.id] == nil {
		return nil, ErrEnded
	}
	return i.world.instances[i.id], nil
}

// caughtUp is find for a call that reads particles. It first takes the steps that a start or a seek has left to do.
func (i Instance) caughtUp() (*instance.Instance, error) {
	if in, err := i.find(); err == nil {
		in.Pool().CatchUp()
	}
	return i.find()
}

func (i Instance) change(apply func(in *instance.Instance)) error {
	in, err := i.find()
	if err == nil {
		apply(in)
	}
	return err
}

// Alive reports whether the instance has yet to end.
func (i Instance) Alive() bool {
	_, err := i.find()
	return err == nil
}

// Move has the instance glide to a new place over the next update. It leaves an even trail, hands its velocity on to
// emitters that inherit it, and pushes particles with its shapes.
func (i Instance) Move(transform Transform) error { return i.move(&transform, false) }

// Teleport puts the instance in a new place at once, with no trail in between. Cloth and rope go with it.
func (i Instance) Teleport(transform Transform) error { return i.move(&transform, true) }

func (i Instance) move(transform *Transform, teleport bool) error {
	in, err := i.find()
	if err != nil {
		return err
	}
	pose, err := i.world.space.pose(transform)
	if err == nil {
		in.Move(pose, teleport)
	}
	return err
}

// Set has a parameter glide to a value over the next update, within the artist's bounds. Particles that are born keep what
// they were given. One number fills a vector, or a colour but for its alpha; three leave a colour's alpha alone.
//
// The parameter "observer" is a point in the world. Others are passed on as they are, with no axes or units converted.
func (i Instance) Set(name string, values ...float32) error {
	in, err := i.find()
	if err != nil {
		return err
	}
	index := in.Pool().Parameter(name)
	if index < 0 {
		var known []string
		for _, p := range describe(in.Pool().Program).Parameters {
			known = append(known, p.Name)
		}
		return noSuch("parameter", strings.Clone(name), known)
	}
	p := &in.Pool().Program.Parameters[index]
	if err := checkValues(p, values); err != nil {
		return err
	}
	value := in.Value(index)
	for c := range max(len(values), min(p.Width, 3)) {
		value[c] = min(max(float64(values[c%len(values)]), p.Min), p.Max)
	}
	if name == program.Observer {
		value, in.Attention.OwnObserver = i.world.space.in(instance.Narrow(mgl64.Vec3(value[:3]))).Vec4(0), true
	}
	in.Set(index, value)
	return nil
}

func checkValues(p *program.Parameter, values []float32) error {
	if p.Structure != "" {
		return fmt.Errorf("parameter %q cannot be set in a game: %s takes it once, to build the effect", p.Name, p.Structure)
	}
	if count := len(values); count != p.Width && count != 1 && (count != 3 || p.Width != 4) {
		return fmt.Errorf("parameter %q takes %d numbers, not %d", p.Name, p.Width, count)
	}
	if err := checkFinite("its value", values...); err != nil {
		return fmt.Errorf("parameter %q: %w", p.Name, err)
	}
	return nil
}

// mostTriggers bounds those that wait for one instance, as they do while it is paused.
const mostTriggers = 1 << 20

// Trigger has an emitter.pushed node emit once, at the start of the instance's next step. Any number may wait for that.
// The emitter's inputs can read up to four values, as trigger.x, y, z and w.
func (i Instance) Trigger(emitter string, position, direction Vec3, values ...float32) error {
	in, err := i.find()
	if err != nil {
		return err
	}
	pool, value := in.Pool(), [4]float32{}
	first := pool.Emitter(emitter, 0)
	switch {
	case first < 0:
		return noSuch("pushed emitter", strings.Clone(emitter), describe(pool.Program).Triggers)
	case len(values) > len(value):
		return fmt.Errorf("a trigger takes at most %d values, not %d", len(value), len(values))
	case in.Stopped():
		return errors.New("the instance is stopped, so its emitters are too")
	case in.Waiting() >= mostTriggers:
		return fmt.Errorf("%d triggers are waiting for the instance's next step already", in.Waiting())
	}
	copy(value[:], values)
	err = cmp.Or(checkFinite("the position", position[:]...), checkFinite("the direction", direction[:]...),
		checkFinite("the trigger's value", values...))
	if err != nil {
		return err
	}
	for index := first; index >= 0; index = pool.Emitter(emitter, index+1) {
		in.Trigger(index, i.world.space.in(position), i.world.space.in(direction).Mul(i.world.space.unitsPerMeter), value)
	}
	busy(in)
	return nil
}

// busy keeps an instance awake for its duration, so that what it has just begun can play out.
func busy(in *instance.Instance) { in.Attention.Since = max(in.Time(), math.SmallestNonzeroFloat64) }

// Stop ends emission, and lets what is alive play out. Endless particles stay until [Instance.Kill].
func (i Instance) Stop() error {
	return i.change(func(in *instance.Instance) {
		in.Stop()
		busy(in)
	})
}

// Kill ends the instance at once, with all its particles.
func (i Instance) Kill() error { return i.change((*instance.Instance).Kill) }

// Pause stops or resumes the instance's time. It is still drawn.
func (i Instance) Pause(paused bool) error {
	return i.change(func(in *instance.Instance) { in.Paused = paused })
}

// Hide leaves the instance out of draws, or puts it back. It still plays.
func (i Instance) Hide(hidden bool) error {
	return i.change(func(in *instance.Instance) { in.Attention.Hidden = hidden })
}

// Loop makes the instance start again whenever it would end, until it is stopped. With [AnySeed] each round differs.
func (i Instance) Loop(loops bool) error {
	return i.change(func(in *instance.Instance) { in.Loops = loops })
}

// SetSpeed multiplies the time that passes for the instance, by 0 to 100. Its steps keep their length, so its cost follows.
func (i Instance) SetSpeed(speed float64) error {
	if !(speed >= 0 && speed <= 100) {
		return fmt.Errorf("the speed is %v, and must be from 0 to 100", speed)
	}
	return i.change(func(in *instance.Instance) { in.Speed = speed })
}

// SetTint multiplies the linear red, green, blue and alpha of all that the instance draws.
func (i Instance) SetTint(tint [4]float32) error {
	if err := checkFinite("the tint", tint[:]...); err != nil {
		return err
	}
	return i.change(func(in *instance.Instance) { in.SetTint(tint) })
}

// Seek takes the instance to a time, as if it had stood where it is, with its present parameters. The steps are taken by the
// next update or read, and notify nothing. To go back, it plays again from the start, and is then no longer stopped.
// One seek may simulate at most ten minutes.
func (i Instance) Seek(seconds float64) error {
	in, err := i.find()
	if err != nil {
		return err
	}
	simulated := seconds
	if seconds >= in.Time() {
		simulated -= in.Time()
	}
	if !(simulated >= 0 && simulated <= instance.LongestSeek) {
		return fmt.Errorf("cannot seek to %v s: a time is from 0 up, and one seek simulates at most %d s", seconds,
			instance.LongestSeek)
	}
	in.Seek(seconds)
	return nil
}

// Status is how an instance stands.
type Status struct {
	Time      float64 // in seconds since the end of its prewarm
	Particles int     // as a budget counts them, with the hidden ends of trails
	Asleep    bool
}

// Status returns the instance's.
func (i Instance) Status() (Status, error) {
	in, err := i.caughtUp()
	if err != nil {
		return Status{}, err
	}
	return Status{in.Time(), in.Count(), in.Asleep}, nil
}

// Bounds returns a box round all that the instance draws, and round its origin.
func (i Instance) Bounds() (Box, error) {
	in, err := i.caughtUp()
	if err != nil {
		return Box{}, err
	}
	return i.world.space.box(in.Bounds()), nil
}

// Particle is one particle, in the game's world. Its age and lifetime are in seconds.
type Particle = instance.Particle

// Particles appends those of one of the instance's systems, in no order.
func (i Instance) Particles(particles []Particle, system string) ([]Particle, error) {
	in, err := i.caughtUp()
	if err != nil {
		return particles, err
	}
	index, first := in.Pool().System(system), len(particles)
	if index < 0 {
		return particles, noSuch("system", strings.Clone(system), describe(in.Pool().Program).Systems)
	}
	all := in.AppendParticles(particles, index)
	if !i.Alive() {
		return particles, ErrEnded
	}
	for k := first; !i.world.space.same && k < len(all); k++ {
		all[k].Position, all[k].Velocity = i.world.space.out(all[k].Position), i.world.space.out(all[k].Velocity)
	}
	return all, nil
}
