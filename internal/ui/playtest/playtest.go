// Package playtest plays the open effect as a game would: exported to a file's bytes, and run by package play.
// It draws nothing, and never changes the document.
//
// A [Test] belongs to the interface's goroutine. It compiles and simulates in the background, one picture at a time, so
// none of its methods waits.
package playtest

import (
	"cmp"
	"maps"
	"runtime"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/diag"
	"mote/internal/instance"
	"mote/internal/playfile"
	"mote/internal/program"
	"mote/internal/runner"
	"mote/internal/scenery"
	"mote/internal/ui/job"
	"mote/internal/ui/session"
	"mote/play"
)

// defaultMostParticles keeps a thousand copies of a large effect from taking all the memory.
const defaultMostParticles = 4_000_000

// Options say how a play-test runs.
type Options struct {
	Worker        job.Worker
	Threads       int // 0 for every core
	MostParticles int // of all the copies together; 0 for the default
}

// Test is one play-test of a session's effect.
type Test struct {
	// Settings may be changed at any time. A change of place glides; see [Test.Teleport].
	Settings
	// Aim says what a shot fires.
	Aim Aim
	// View is the camera for which the cost of drawing is measured.
	View play.Camera
	// Follows makes the view's position the observer, in place of the settings'.
	Follows bool

	// These are as of the last Collect.
	Frame  *runner.Frame // nil before the first; it is valid until the next Collect
	Status Status
	Info   play.Info
	Log    Log

	options Options
	session *session.Session
	game    *game // the job's while that is busy
	running job.Job[result]
	spare   *runner.Frame
	serial  uint64

	next      request // what has been asked for since the last picture was begun
	changed   bool    // next differs from the last request in more than its settings
	sent      Settings
	began     time.Time // when the last picture was
	timed     bool      // time has passed for the effect since then
	reloading bool      // the picture under way is of a new version
	exporting job.Job[version]
	exported  *program.Program // the editor's program of the last version that was begun
	problems  diag.Problems
}

// State is how far the instances have got.
type State int

// The states.
const (
	Loading  State = iota // no version of the effect has been loaded yet
	Playing               // or paused
	Stopping              // the emitters are stopped, and the last particles play out
	Ended
)

// Status describes the newest picture.
type Status struct {
	State     State
	Time      float64    // the first instance's, in seconds
	Clock     float64    // the seconds for which the test has run, pauses aside
	Origin    mgl64.Vec3 // where the first instance is
	Instances int
	Particles int
	Cost      Cost
	Starting  bool  // more copies are to come
	Thinned   bool  // fewer particles are born, to keep within MostParticles
	Failure   error // of a call that play refused, or nil
}

// Aim is the artist's choice of what a shot does.
type Aim struct {
	Emitter  string     // one of the Info's triggers, if it has any
	Values   [4]float32 // which the emitter reads as trigger.x, y, z and w
	OnGround bool       // a shot starts on the ground and points up, and not from the camera
}

// Shot is one trigger, for the first instance. The other copies get the same one, moved to where they stand.
type Shot struct {
	Aim
	Position, Direction mgl64.Vec3
}

// version is a document as it is exported.
type version struct {
	file     []byte // nil if it was refused
	stage    *program.Stage
	problems diag.Problems
}

// Start begins a play-test. Call Advance and Collect in each frame, and Close at the end.
func Start(s *session.Session, options Options) (*Test, error) {
	options.MostParticles = cmp.Or(options.MostParticles, defaultMostParticles)
	options.Threads = cmp.Or(options.Threads, runtime.GOMAXPROCS(0))
	g, err := newGame(options.Threads, options.MostParticles)
	if err != nil {
		return nil, err
	}
	position, target, _, _ := s.Document().Camera.Values()
	t := &Test{Settings: DefaultSettings(mgl64.Vec3(position).Sub(target).Len()), options: options, session: s, game: g}
	t.Observer = s.ObserverAt(0)
	return t, nil
}

// Close frees the world, in the background, once the picture that is under way is done.
func (t *Test) Close() {
	running, world := t.running, t.game.world
	t.options.Worker.Go(func() {
		running.Wait()
		world.Close()
	})
}

// Options returns those that it runs with, with the defaults filled in.
func (t *Test) Options() Options { return t.options }

// Problems lists what keeps the document from being exported for games, and the export's warnings.
func (t *Test) Problems() diag.Problems { return t.problems }

// Parameter returns the value that one of the Info's parameters has, and whether the artist chose it here.
func (t *Test) Parameter(p play.Parameter) (value [4]float32, chosen bool) {
	if value, chosen = t.next.parameters[p.Name]; chosen && p.Structure == "" {
		return value, true
	}
	return p.Default, false
}

// SetParameter gives all the copies a value.
func (t *Test) SetParameter(name string, value [4]float32) { t.ownParameters()[name] = value }

// ResetParameter goes back to the document's value. One that has keys follows them again after the next Restart.
func (t *Test) ResetParameter(name string) { delete(t.ownParameters(), name) }

// ownParameters returns a map to change, since the game may be reading the last one.
func (t *Test) ownParameters() map[string][4]float32 {
	own := map[string][4]float32{}
	maps.Copy(own, t.next.parameters)
	t.next.parameters, t.changed = own, true
	return own
}

// Teleport puts the instance in a place at once, with no trail in between.
func (t *Test) Teleport(to Place) { t.Place, t.next.teleport, t.changed = to, true, true }

// Restart plays the effect again from its start.
func (t *Test) Restart() {
	t.Paused = false
	t.order((*game).restart)
}

// Stop ends emission, and lets what is alive play out.
func (t *Test) Stop() { t.order((*game).stop) }

// Kill ends every copy at once.
func (t *Test) Kill() { t.order((*game).kill) }

// TogglePause pauses or resumes, or plays again if the effect has ended.
func (t *Test) TogglePause() {
	if t.Status.State == Ended {
		t.Restart()
	} else {
		t.Paused = !t.Paused
	}
}

// Fire triggers a pushed emitter. It ends a pause, and plays an effect again that was stopped.
func (t *Test) Fire(shot Shot) {
	t.Paused = false
	t.order(func(g *game) { g.fire(shot) })
}

func (t *Test) order(order func(*game)) {
	t.next.orders, t.changed = append(t.next.orders, order), true
}

// Running reports whether the picture changes as time passes.
func (t *Test) Running() bool {
	return !t.Paused && t.Status.State != Loading && (t.Status.State != Ended || len(t.Marks()) > 0)
}

// MarkSeconds is how long the place of an event is marked.
const MarkSeconds = 1.5

// Marks returns the events that are recent enough to be marked where they happened, the oldest first.
func (t *Test) Marks() []Event {
	first := len(t.Log.Events)
	for first > 0 && t.Status.Clock-t.Log.Events[first-1].Heard < MarkSeconds {
		first--
	}
	return t.Log.Events[first:]
}

// Updating reports whether a newer version of the effect is on its way.
func (t *Test) Updating() bool {
	return t.session.Compiling() || t.exporting.Busy() || t.next.version != nil || t.reloading
}

// BusySince returns when the picture that is under way was begun, or reports false if none is.
func (t *Test) BusySince() (time.Time, bool) { return t.began, t.running.Busy() }

// Collect takes what the background has finished.
func (t *Test) Collect() {
	if v, ready := t.exporting.Collect(); ready {
		t.problems = v.problems
		if v.file != nil {
			t.next.version, t.changed = &v, true
		}
	}
	r, ready := t.running.Collect()
	if !ready {
		return
	}
	t.serial++
	r.frame.Serial = t.serial
	t.Frame, t.spare = r.frame, t.Frame
	t.Status, t.Info, t.reloading = r.status, r.info, false
	t.Log.add(r.log)
	if r.refusal != nil {
		t.problems = diag.Problems{{Cause: r.refusal.Error()}}
	}
	if len(t.Info.Triggers) > 0 && !slices.Contains(t.Info.Triggers, t.Aim.Emitter) {
		t.Aim.Emitter = t.Info.Triggers[0]
	}
}

// Advance follows the session's edits, and begins the next picture if one is due. While held is set, no time passes.
func (t *Test) Advance(now time.Time, held bool) {
	t.export()
	if wait, due := t.UntilNext(now, held); !due || wait > 0 {
		t.timed = t.timed && !held
		return
	}
	r := t.next
	r.settings, r.view, r.now, r.frame = t.wanted(), t.View, now, cmp.Or(t.spare, &runner.Frame{})
	if t.timed && !held {
		r.seconds = now.Sub(t.began).Seconds()
	}
	t.next, t.changed, t.sent, t.spare = request{parameters: r.parameters}, false, r.settings, nil
	t.began, t.timed, t.reloading = now, t.Running() && !held, r.version != nil
	g := t.game
	t.running.Start(t.options.Worker, func() result { return g.run(r) })
}

// UntilNext returns how soon Advance has a picture to begin, or reports false if time alone will bring none.
func (t *Test) UntilNext(now time.Time, held bool) (time.Duration, bool) {
	due := t.changed || t.wanted() != t.sent || t.Status.Starting || t.Running() && !held
	return t.began.Add(time.Second / frameRate).Sub(now), due && !t.running.Busy()
}

func (t *Test) wanted() Settings {
	s := t.Settings
	if t.Follows {
		s.Observer = instance.Widen(t.View.Position)
	}
	return s
}

// export compiles the session's newest effect for games. Edits that are made meanwhile are skipped, but for the last.
func (t *Test) export() {
	if t.exporting.Busy() || t.session.Effect == nil || t.session.Effect.Program == t.exported {
		return
	}
	editors, compile := t.session.Effect.Program, t.session.PlayableCompiler()
	t.exported = editors
	t.exporting.Start(t.options.Worker, func() version {
		playable, problems := compile()
		if playable == nil {
			return version{problems: problems}
		}
		file, err := playfile.Encode(playable)
		if err != nil {
			return version{problems: diag.Problems{{Cause: err.Error()}}}
		}
		return version{file, scenery.StageOf(editors, playable), problems}
	})
}
