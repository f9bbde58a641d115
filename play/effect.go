package play

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"mote/internal/instance"
	"mote/internal/playfile"
	"mote/internal/program"
	"mote/internal/triangles"
)

// ErrUnloaded is the error for using an effect that has been unloaded, or that was never loaded in that world.
var ErrUnloaded = errors.New("the effect is not loaded in this world")

// Effect is a handle to a loaded file. It is small, can be compared, and stays safe to use after [Effect.Unload].
type Effect struct {
	world *World
	id    ID
}

// loaded is what an Effect stands for.
type loaded struct {
	id       ID
	pool     *instance.Pool
	notifies bool
	laidOut  *triangles.Skins // nil until skins is called
}

// Load reads a .moteplay file, and compiles all that playing it can need. It keeps no reference to the data.
// The file may come from anywhere: one that is cut, corrupt, unsound or too new is refused.
func (w *World) Load(data []byte) (Effect, error) {
	pool, err := w.newPool(data)
	if err != nil {
		return Effect{}, err
	}
	e := &loaded{id: NewID(), pool: pool, notifies: pool.Notifies()}
	w.effects = append(w.effects, e)
	return Effect{w, e.id}, nil
}

func (w *World) newPool(data []byte) (pool *instance.Pool, err error) {
	if w.stepper == nil {
		return nil, ErrClosed
	}
	p, err := playfile.Decode(data)
	if err != nil {
		return nil, err
	}
	w.colliders.set.Bind(p)
	return instance.NewPool(p, w.stepper, owner{w}, w.settings.MostParticlesEach)
}

// Effect returns the handle that has an ID.
func (w *World) Effect(id ID) Effect { return Effect{w, id} }

// ID returns the number that [World.Effect] takes.
func (e Effect) ID() ID { return e.id }

func (e Effect) find() (*loaded, error) {
	if e.world != nil {
		// IDs rise in the order of loading.
		byID := func(l *loaded, id ID) int { return cmp.Compare(l.id, id) }
		if i, found := slices.BinarySearchFunc(e.world.effects, e.id, byID); found {
			return e.world.effects[i], nil
		}
	}
	return nil, ErrUnloaded
}

// Unload ends the effect's instances, and frees its memory.
func (e Effect) Unload() error {
	l, err := e.find()
	if err != nil {
		return err
	}
	l.pool.Close()
	e.world.effects = slices.DeleteFunc(e.world.effects, func(other *loaded) bool { return other == l })
	return nil
}

// Reload replaces the effect by a new version, under its running instances. They keep their handles, places and settings,
// and the parameters that the new version still has. Each is played again up to its present time, so that it shows the whole
// change. One that emits for ever goes no further than the effect's duration. Those that were stopped end.
//
// If the file is refused, the old version plays on.
func (e Effect) Reload(data []byte) error {
	l, err := e.find()
	if err != nil {
		return err
	}
	pool, err := e.world.newPool(data)
	if err != nil {
		return err
	}
	for _, in := range slices.Clone(l.pool.Instances) {
		in.MoveTo(pool)
	}
	for _, in := range pool.Instances {
		e.world.observe(in)
	}
	l.pool.Close()
	l.pool, l.notifies, l.laidOut = pool, pool.Notifies(), nil
	return nil
}

// Two seeds have a meaning of their own. Any other takes the place of the file's.
const (
	AnySeed  int64 = 0  // another on each play
	FileSeed int64 = -1 // the one that the artist saw
)

// Play starts an instance, at time 0 after its prewarm. It ends by itself once nothing is alive and nothing can be born.
//
// Play compiles nothing, and leaves the prewarm to the next update. Until then a move or a new parameter takes effect
// from the very start.
func (e Effect) Play(transform Transform, seed int64) (Instance, error) {
	l, err := e.find()
	if err != nil {
		return Instance{}, err
	}
	pose, err := e.world.space.pose(&transform)
	if err != nil {
		return Instance{}, err
	}
	seeded, id := seed != AnySeed, NewID()
	if seed == FileSeed {
		seed = l.pool.Program.Seed
	}
	in := l.pool.Play(uint64(id), pose, seed, seeded)
	e.world.instances[id] = in
	e.world.observe(in)
	return Instance{e.world, id}, nil
}

// Parameter describes one of an effect's.
type Parameter struct {
	Name string
	// Width is 1 for a number, 3 for a vector and 4 for a colour.
	Width int
	// Default is the file's value, or its first if it has keys.
	Default [4]float32
	// Min and Max bound each component. They are infinite where the artist gave no bound.
	Min, Max float32
	// Structure is empty if the parameter can be set. Otherwise it names an input, such as "drops.limit", that took its
	// value for good when the effect was exported.
	Structure string
}

// Info describes an effect.
type Info struct {
	// Duration is the length of the artist's timeline, in seconds. It does not end an instance.
	Duration float64
	// StepsPerSecond is the rate of its fixed steps.
	StepsPerSecond float64
	// Parameters are in order of name. Every effect has "observer".
	Parameters []Parameter
	// Systems has the names that [Instance.Particles] takes, Triggers those that [Instance.Trigger] does, and Events those
	// that it may notify.
	Systems, Triggers, Events []string
	// Bones has the names that [Instance.SetBone] takes.
	Bones []string
}

// Info describes the effect. The result is the caller's.
func (e Effect) Info() (Info, error) {
	l, err := e.find()
	if err != nil {
		return Info{}, err
	}
	return describe(l.pool.Program), nil
}

func describe(p *program.Playable) Info {
	info := Info{Duration: p.Duration, StepsPerSecond: p.Plan.FPS, Bones: p.Bones()}
	for _, parameter := range p.Parameters {
		if parameter.OfBone() {
			continue
		}
		described := Parameter{
			Name: parameter.Name, Width: parameter.Width, Min: float32(parameter.Min), Max: float32(parameter.Max),
			Structure: parameter.Structure,
		}
		for c, x := range parameter.Value {
			described.Default[c] = float32(x)
		}
		info.Parameters = append(info.Parameters, described)
	}
	for _, t := range p.Plan.Types {
		info.Systems = append(info.Systems, t.Name)
	}
	for _, schedule := range p.Plan.Triggered {
		info.Triggers = append(info.Triggers, p.Plan.Sources[schedule.Source].Name)
	}
	for _, pass := range p.Plan.Passes() {
		for _, notice := range pass.Notices {
			info.Events = append(info.Events, notice.Name)
		}
	}
	slices.Sort(info.Triggers)
	slices.Sort(info.Events)
	info.Triggers, info.Events = slices.Compact(info.Triggers), slices.Compact(info.Events)
	return info
}

func noSuch(what, name string, known []string) error {
	if len(known) == 0 {
		return fmt.Errorf("the effect has no %s %q, nor any other", what, name)
	}
	return fmt.Errorf("the effect has no %s %q; it has %s", what, name, strings.Join(known, ", "))
}
