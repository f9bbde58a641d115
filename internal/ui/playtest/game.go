package playtest

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/instance"
	"mote/internal/runner"
	"mote/internal/scenery"
	"mote/play"
)

const (
	// frameRate is that of the game that a play-test stands for.
	frameRate = 60
	// longestFrame is the most seconds that one picture makes up for.
	longestFrame = 0.25
	// patience is about how long one picture may spend on updates, or on starting copies. Past it, the effect slows down.
	patience = 50 * time.Millisecond
)

// game uses package play as a game would. One goroutine at a time may use it.
type game struct {
	world  *play.World
	effect play.Effect
	loaded bool
	info   play.Info

	settings   Settings
	parameters map[string][4]float32
	everSet    map[string]bool // these go back to the file's value once the artist's is taken away
	copies     []play.Instance
	numbers    map[play.ID]int // each copy's, from 1
	stopped    bool

	pose    instance.Pose // of the settings' place, as far as the instances have been moved to it
	circle  circle
	clock   float64 // in seconds; it stands still during a pause
	scenery scenery.Scenery
	meter   meter
	events  [256]play.Event
	failure error // the first of this frame's calls that failed
}

// request is all that a game is told for one picture.
type request struct {
	settings   Settings
	parameters map[string][4]float32
	view       play.Camera
	now        time.Time
	seconds    float64
	version    *version // a new one to load, or nil
	teleport   bool
	orders     []func(*game)
	frame      *runner.Frame // to draw into
}

// result is what a game answers.
type result struct {
	frame   *runner.Frame
	status  Status
	info    play.Info
	log     Log
	refusal error // of the request's version
}

func newGame(threads, mostParticles int) (*game, error) {
	world, err := play.NewWorld(play.Settings{Threads: threads, LongestUpdate: longestFrame})
	if err != nil {
		return nil, err
	}
	g := &game{world: world, everSet: map[string]bool{}, numbers: map[play.ID]int{}, pose: instance.Identity}
	g.check(world.SetBudget(play.Budget{Quality: 1, Particles: mostParticles}))
	return g, nil
}

// check keeps an error to be shown. An instance may end at any time, which is none.
func (g *game) check(err error) {
	if !errors.Is(err, play.ErrEnded) {
		g.failure = cmp.Or(g.failure, err)
	}
}

// run makes one picture.
func (g *game) run(r request) result {
	before := g.settings
	g.settings, g.parameters, g.failure = r.settings, r.parameters, nil
	out := result{frame: r.frame}
	budget := g.world.Budget()
	budget.Quality = g.settings.Quality
	g.check(g.world.SetBudget(budget))
	g.check(g.world.SetObserver(instance.Narrow(g.settings.Observer)))
	if r.teleport || g.settings.Spacing != before.Spacing {
		g.pose = g.settings.pose()
		g.moveCopies(play.Instance.Teleport)
	}
	if r.version != nil {
		out.refusal = g.load(r.version)
	}
	if g.settings.Seed != before.Seed {
		g.restart()
	}
	g.fitCopies()
	for _, order := range r.orders {
		order(g)
	}
	for _, in := range g.copies {
		g.configure(in)
	}
	g.update(r.seconds)
	g.draw(r.frame)
	g.check(g.meter.timeDraw(g.world, r.view, r.now))
	out.log, out.status, out.info = g.takeEvents(), g.status(r.now), g.info
	return out
}

// load puts a new version under the running instances. If none is running, it plays again, so that the edit is seen.
func (g *game) load(v *version) (err error) {
	if g.loaded {
		err = g.effect.Reload(v.file)
	} else {
		g.effect, err = g.world.Load(v.file)
	}
	if err != nil {
		return err
	}
	g.loaded = true
	g.info, err = g.effect.Info()
	g.check(g.scenery.Replace(g.world, v.stage))
	if g.world.Statistics().Instances == 0 {
		g.restart()
	}
	g.catchUp()
	return err
}

// catchUp takes the steps of prewarms and reloads now, so that they are not counted as the cost of an update.
func (g *game) catchUp() { g.check(g.world.Update(0)) }

func (g *game) restart() {
	g.keepCopies(0)
	g.stopped = false
	g.check(g.scenery.Rewind(g.world))
	clear(g.everSet)
	g.fitCopies()
}

func (g *game) stop() {
	g.stopped = true
	for _, in := range g.copies {
		g.check(in.Stop())
	}
}

func (g *game) kill() {
	g.stopped = true
	for _, in := range g.copies {
		g.check(in.Kill())
	}
}

func (g *game) fire(shot Shot) {
	if g.stopped || g.world.Statistics().Instances == 0 {
		g.restart()
	}
	if !slices.Contains(g.info.Triggers, shot.Emitter) {
		return // an edit has removed it since
	}
	for i, in := range g.copies {
		from := instance.Narrow(shot.Position.Add(g.settings.offset(i)))
		g.check(in.Trigger(shot.Emitter, from, instance.Narrow(shot.Direction), shot.Values[:]...))
	}
}

func (g *game) keepCopies(count int) {
	for _, in := range g.copies[count:] {
		g.check(in.Kill())
		delete(g.numbers, in.ID())
	}
	g.copies = g.copies[:count]
}

func (g *game) lacksCopies() bool {
	return g.loaded && !g.stopped && len(g.copies) < min(g.settings.Copies, MostCopies)
}

// fitCopies starts a few at a time, since each has its prewarm to run, and leaves to later pictures those it has no time for.
func (g *game) fitCopies() {
	const batch = 16
	g.keepCopies(min(len(g.copies), max(g.settings.Copies, 0)))
	for began := time.Now(); g.lacksCopies() && time.Since(began) < patience; g.catchUp() {
		for i := 0; i < batch && g.lacksCopies(); i++ {
			in, err := g.effect.Play(g.transform(len(g.copies)), g.settings.seedOf(len(g.copies)))
			g.check(err)
			g.configure(in)
			g.copies = append(g.copies, in)
			g.numbers[in.ID()] = len(g.copies)
		}
	}
}

func (g *game) configure(in play.Instance) {
	s := &g.settings
	g.check(cmp.Or(in.Pause(s.Paused), in.Loop(s.Loop), in.SetSpeed(s.Speed), in.SetTint(s.Tint)))
	for _, p := range g.info.Parameters {
		value, chosen := g.parameters[p.Name]
		if !chosen {
			value = p.Default
		}
		if p.Structure == "" && (chosen || g.everSet[p.Name]) {
			g.everSet[p.Name] = true
			g.check(in.Set(p.Name, value[:p.Width]...))
		}
	}
}

func (g *game) origin() mgl64.Vec3 { return g.pose.Origin.Add(g.circle.offset()) }

func (g *game) transform(index int) play.Transform {
	pose := g.pose
	pose.Origin = g.origin().Add(g.settings.offset(index))
	return transformOf(pose)
}

func (g *game) moveCopies(move func(play.Instance, play.Transform) error) {
	for i, in := range g.copies {
		g.check(move(in, g.transform(i)))
	}
}

// update passes some time in frames of the game's length, however seldom the viewport draws. The cost is then a game's.
func (g *game) update(seconds float64) {
	seconds = min(seconds, longestFrame)
	count := max(int(math.Round(seconds*frameRate)), 1)
	each := seconds / float64(count)
	if g.settings.Paused {
		count, each = 1, 0
	}
	count = min(count, max(int(patience/max(g.meter.cost.Update, 1)), 1))
	from, to := g.pose, g.settings.pose()
	for i := range count {
		g.clock += each
		g.pose = from.Towards(&to, float64(i+1)/float64(count))
		g.circle.advance(&g.settings, each*g.settings.Speed)
		g.check(g.scenery.Advance(g.world, each*g.settings.Speed))
		began := time.Now()
		g.moveCopies(play.Instance.Move)
		g.check(g.world.Update(each))
		if each > 0 {
			g.meter.updates.add(time.Since(began))
		}
	}
}

func (g *game) draw(frame *runner.Frame) {
	g.world.Content(&frame.Content, nil)
	statistics := g.world.Statistics()
	frame.Particles = statistics.Particles
	g.scenery.AddTo(&frame.Content, statistics.Instances == 0)
}

func (g *game) takeEvents() (log Log) {
	for taken := g.world.Events(g.events[:]); taken > 0; taken = g.world.Events(g.events[:]) {
		more := Log{Total: taken}
		for _, e := range g.events[:taken] {
			more.Events = append(more.Events, Event{Event: e, Copy: g.numbers[e.Instance.ID()], Heard: g.clock})
		}
		log.add(more)
	}
	return log
}

func (g *game) status(now time.Time) Status {
	statistics := g.world.Statistics()
	s := Status{
		State: Playing, Clock: g.clock, Origin: g.origin(), Instances: statistics.Instances, Particles: statistics.Particles,
		Cost: g.meter.read(now), Starting: g.lacksCopies(), Failure: g.failure,
		// This is where play.Budget starts to thin.
		Thinned: statistics.Particles > g.world.Budget().Particles*3/4,
	}
	switch {
	case !g.loaded:
		s.State = Loading
	case s.Instances == 0:
		s.State = Ended
	case g.stopped:
		s.State = Stopping
	}
	if i := slices.IndexFunc(g.copies, play.Instance.Alive); i >= 0 {
		first, _ := g.copies[i].Status() // it is alive
		s.Time = first.Time
	}
	return s
}
