package play

import (
	"errors"
	"fmt"
	"math"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/instance"
	"mote/internal/program"
	"mote/internal/sim"
)

// ID names an effect, an instance or a collider. None is 0, and none is ever given out twice, by any world.
type ID uint64

var lastID atomic.Uint64

// NewID takes an ID for a use of the caller's own, such as naming worlds in a binding to another language.
func NewID() ID { return ID(lastID.Add(1)) }

// ErrClosed is the error for using a world after [World.Close].
var ErrClosed = errors.New("the world is closed")

// World holds effects and their instances, and moves them all on together.
type World struct {
	settings Settings
	space    space
	stepper  *sim.Stepper // nil once it is closed

	effects   []*loaded // in the order of loading
	instances map[ID]*instance.Instance
	colliders colliders
	events    eventQueue
	budget    Budget
	observer  *mgl64.Vec3 // nil until the game gives one
	sinceTrim float64
	drawing   drawing
}

// NewWorld starts a world's threads. Call [World.Close] to end them.
func NewWorld(settings Settings) (*World, error) {
	if err := settings.check(); err != nil {
		return nil, err
	}
	return &World{
		settings: settings, space: newSpace(&settings), stepper: sim.NewStepper(settings.Threads),
		instances: map[ID]*instance.Instance{}, events: eventQueue{most: settings.MostEvents}, budget: Budget{Quality: 1},
	}, nil
}

// Close ends every instance, unloads every effect, removes every collider and ends the threads.
func (w *World) Close() {
	if w.stepper == nil {
		return
	}
	for _, e := range w.effects {
		e.pool.Close()
	}
	w.stepper.Close()
	w.stepper, w.effects, w.colliders = nil, nil, colliders{}
}

// Update moves the world on by the seconds since the last update, or by [Settings.LongestUpdate] if that is less.
// Once its memory has grown to fit, it allocates nothing.
func (w *World) Update(seconds float64) error {
	if w.stepper == nil {
		return ErrClosed
	}
	if !(seconds >= 0) || math.IsInf(seconds, 0) {
		return fmt.Errorf("an update takes a finite number of seconds from 0 up, not %v", seconds)
	}
	if seconds > w.settings.LongestUpdate {
		w.skip(1 - w.settings.LongestUpdate/seconds)
		seconds = w.settings.LongestUpdate
	}
	w.chooseSleepers(seconds)
	w.moveColliders(seconds)
	for _, e := range w.effects {
		if len(e.pool.Instances) > 0 {
			e.pool.Advance(seconds)
		} else {
			e.pool.CatchUp()
		}
	}
	w.keepWithinBudget()
	// Memory that a burst took goes back once it has lain unused this long.
	const trimInterval = 10
	w.sinceTrim += seconds
	if w.sinceTrim > trimInterval {
		w.sinceTrim = 0
		w.stepper.TrimUnused()
	}
	return nil
}

// skip leaves out the first share of a stall. Glides jump over it too, or they would hand on far too high a speed.
func (w *World) skip(share float64) {
	w.colliders.set.Skip(share)
	for _, e := range w.effects {
		for _, in := range e.pool.Instances {
			in.Skip(share)
		}
	}
}

// SetObserver says where the player is. Effects read that as their parameter "observer", unless an instance has been
// given its own. A [Budget] measures distances from it.
func (w *World) SetObserver(position Vec3) error {
	if err := checkFinite("the observer", position[:]...); err != nil {
		return err
	}
	if w.observer == nil {
		w.observer = new(mgl64.Vec3)
	}
	*w.observer = w.space.in(position)
	for _, e := range w.effects {
		for i := 0; e.pool.Observed() && i < len(e.pool.Instances); i++ {
			w.observe(e.pool.Instances[i])
		}
	}
	return nil
}

// observe gives an instance the world's observer, if it has a use for that.
func (w *World) observe(in *instance.Instance) {
	pool := in.Pool()
	if w.observer == nil || !pool.Observed() || in.Attention.OwnObserver {
		return
	}
	if index := pool.Parameter(program.Observer); pool.Program.Parameters[index].Structure == "" {
		in.Set(index, w.observer.Vec4(0))
	}
}

// Statistics are a world's counts after its last update.
type Statistics struct{ Effects, Instances, Asleep, Particles int }

// Statistics counts what the world holds.
func (w *World) Statistics() Statistics {
	s := Statistics{Effects: len(w.effects), Instances: len(w.instances), Particles: w.particles()}
	for _, e := range w.effects {
		for _, in := range e.pool.Instances {
			if in.Asleep {
				s.Asleep++
			}
		}
	}
	return s
}

func (w *World) particles() (count int) {
	for _, e := range w.effects {
		count += e.pool.Count()
	}
	return count
}

// owner is a world as its pools see it, which keeps these methods out of the public ones.
type owner struct{ *World }

func (w owner) Report(e instance.Event) {
	kinds := [...]EventKind{instance.Notified: Notified, instance.Failed: Failed, instance.Warned: Warned}
	event := Event{Kind: kinds[e.Kind], Name: e.Name, Time: e.Time, Position: w.space.out(e.Position), Value: e.Value}
	event.Instance = w.Instance(ID(e.Instance))
	w.events.add(event)
}

func (w owner) Keep(asked int) float64 { return w.shareToKeep(asked) }

func (w owner) Ended(in *instance.Instance) { delete(w.instances, ID(in.ID)) }
