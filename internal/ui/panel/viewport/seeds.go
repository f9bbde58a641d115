package viewport

import (
	"cmp"
	"runtime"
	"slices"
	"strconv"
	"time"

	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/timeline"
	"mote/internal/ui/job"
)

// seedCount is how many seeds are seen side by side, with the document's own.
const seedCount = 4

// Seeds plays the effect with other seeds beside its own. The document's player gives the first picture. The others have
// a player each, on the CPU, and all four have an equal share of its memory.
type Seeds struct {
	*stage
	own    *Picture
	follow *Follow

	*rivals      // nil while the viewport shows one seed
	painted bool // the panel, as last shown, has four
}

// rivals is the other seeds, and the work of keeping them up with the document.
type rivals struct {
	takes  [seedCount - 1]take
	wanted [seedCount - 1]int64
	caches [seedCount - 1]*compile.Cache

	compiling job.Job[takeSet]
	asked     takeSet   // of the compiler, last; it has no effects
	sought    float64   // in frames
	takenAt   time.Time // when the pictures last got their frames
}

// take is the effect with one other seed.
type take struct {
	seed    int64
	player  *timeline.Player
	picture Picture
	loaded  bool // the player has been given this seed
	rolled  bool // the picture is still of the seed before
	failed  bool // the effect does not compile with it
}

// takeSet is an effect, compiled with other seeds.
type takeSet struct {
	of      *compile.Effect
	seeds   [seedCount - 1]int64
	effects [seedCount - 1]*compile.Effect
}

// On reports whether four seeds are on show.
func (s *Seeds) On() bool { return s.rivals != nil }

func (s *Seeds) available() bool { return s.model.PlayTest == nil && s.model.Session.Effect != nil }

func (s *Seeds) toggle() {
	if s.On() {
		s.Leave()
	} else if s.available() {
		s.enter()
	}
}

func (s *Seeds) enter() {
	s.follow.EndRecording()
	s.follow.on, s.comparing = false, true
	s.rivals = &rivals{sought: -1}
	budget, threads := s.model.Player.Budget()/seedCount, cmp.Or(s.model.Threads, runtime.GOMAXPROCS(0))
	s.model.Player.Limit(budget)
	for i := range s.takes {
		player := timeline.NewPlayer(timeline.Options{Threads: max(threads/len(s.takes), 1), Budget: budget, OnFrame: s.model.Wake})
		s.takes[i], s.caches[i] = take{player: player, picture: Picture{stage: s.stage}}, new(compile.Cache)
	}
	s.rollAfter(s.model.Session.Document().Seed)
}

// Leave goes back to one seed, if four are on show. The players end in the background, since that waits for a step.
func (s *Seeds) Leave() {
	if !s.On() {
		return
	}
	for i := range s.takes {
		s.model.Background.Go(s.takes[i].player.Close)
	}
	if s.model.Player != nil {
		s.model.Player.Limit(s.model.Player.Budget())
	}
	s.rivals, s.comparing = nil, false
	s.ui.RedrawBy(s.ui.Now)
}

// roll shows the next seeds. They count up, so that a good one is short to write down and can be found again.
func (s *Seeds) roll() {
	if s.On() {
		s.rollAfter(s.wanted[len(s.wanted)-1])
	} else {
		s.toggle()
	}
}

func (s *Seeds) rollAfter(seed int64) {
	for i := range s.wanted {
		seed++
		if seed == s.model.Session.Document().Seed {
			seed++
		}
		s.wanted[i] = seed
	}
	s.ui.RedrawBy(s.ui.Now)
}

// choose gives the document the seed of one of the pictures, and leaves.
func (s *Seeds) choose(cell int) {
	if cell > 0 {
		chosen := &s.takes[cell-1]
		if !chosen.loaded || chosen.failed {
			return
		}
		s.model.Session.History.Do(effect.SetSeed(chosen.seed))
		s.model.Notify("The seed is now " + strconv.FormatInt(chosen.seed, 10))
	}
	s.Leave()
}

// Sync keeps the other seeds in step with the document and the clock. Call it before the document's player is told the time.
func (s *Seeds) Sync() {
	if s.follow.on {
		s.Leave() // only the document's player would follow the camera
	}
	if !s.On() {
		return
	}
	if own := s.model.Session.Document().Seed; slices.Contains(s.wanted[:], own) {
		s.rollAfter(own)
	}
	if clock := &s.model.Clock; clock.Position() != s.sought {
		s.takeFrames()
		s.sought = clock.Position()
		for i := range s.takes {
			s.takes[i].player.SeekBetween(clock.Frame, clock.Phase)
		}
	}
	s.compile()
}

// compile skips the edits that are made while it is at work.
func (s *Seeds) compile() {
	if done, ready := s.compiling.Collect(); ready {
		for i, compiled := range done.effects {
			t := &s.takes[i]
			t.rolled = t.rolled || t.seed != done.seeds[i]
			t.seed, t.loaded, t.failed = done.seeds[i], true, compiled == nil
			t.player.SetEffect(compiled)
		}
		s.ui.RedrawBy(s.ui.Now)
	}
	wanted := takeSet{of: s.model.Session.Effect, seeds: s.wanted}
	if s.compiling.Busy() || wanted == s.asked {
		return
	}
	s.asked = wanted
	withSeed, caches := s.model.Session.SeedCompiler(), s.caches
	s.compiling.Start(s.model.Worker(), func() takeSet {
		for i, seed := range wanted.seeds {
			wanted.effects[i] = withSeed(seed, caches[i])
		}
		return wanted
	})
}

// Pending reports whether any of the other seeds is yet to reach the playhead, so that playback should wait.
func (s *Seeds) Pending() bool {
	if !s.On() {
		return false
	}
	for i := range s.takes {
		if s.takes[i].pending() {
			return true
		}
	}
	return false
}

func (t *take) pending() bool { return !t.loaded || !t.failed && t.player.Status().Pending }

// takeFrames gives all the pictures their newest frames at once, so that they show one moment.
// It waits for the pictures under way, and only so long for the slowest seed, and reports false while it does.
func (s *Seeds) takeFrames() bool {
	if s.Drawing() {
		return false
	}
	if (s.Pending() || s.model.Player.Status().Pending) && s.ui.Now.Before(s.takenAt.Add(seekPatience)) {
		return false
	}
	s.own.Frame, s.takenAt = s.model.Player.Frame(), s.ui.Now
	for i := range s.takes {
		t := &s.takes[i]
		t.rolled = t.rolled && t.pending()
		t.picture.Frame = t.player.Frame()
		if t.failed {
			t.picture.Frame = nil
		}
	}
	return true
}

// pictures lists the document's own first.
func (s *Seeds) pictures() [seedCount]*Picture {
	all := [seedCount]*Picture{s.own}
	for i := range s.takes {
		all[i+1] = &s.takes[i].picture
	}
	return all
}
