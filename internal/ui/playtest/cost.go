package playtest

import (
	"time"

	"mote/play"
)

// Cost is what the effect takes of one frame of a game that runs at 60 Hz.
type Cost struct {
	Update  time.Duration // the mean of moving the instances and updating the world
	Slowest time.Duration // of those updates
	Draw    time.Duration // the mean of making the triangles that the view sees
}

// mostVertices bounds the list that is timed. A game could not draw so many in a frame.
const mostVertices = 1_000_000

// meter averages times over a short while, so that the figures hold still long enough to be read.
type meter struct {
	cost Cost // of the last full while

	since          time.Time
	updates, draws tally

	list  play.DrawList
	drawn time.Time // when the list last was
}

// timeDraw makes the triangles that a game would draw. The viewport has no use for them, so it does that only now and then.
func (m *meter) timeDraw(world *play.World, view play.Camera, now time.Time) error {
	const interval = 120 * time.Millisecond
	if view == (play.Camera{}) || now.Sub(m.drawn) < interval {
		return nil
	}
	m.drawn, m.list.Options.MostVertices = now, mostVertices
	room, began := cap(m.list.Vertices), time.Now()
	err := world.Draw(view, &m.list)
	// A game's list soon stops growing, and until then the time is mostly the allocator's.
	if cap(m.list.Vertices) == room {
		m.draws.add(time.Since(began))
	}
	return err
}

type tally struct {
	sum, most time.Duration
	count     int
}

func (t *tally) add(took time.Duration) {
	t.sum += took
	t.most = max(t.most, took)
	t.count++
}

func (t *tally) mean() time.Duration { return t.sum / time.Duration(max(t.count, 1)) }

func (m *meter) read(now time.Time) Cost {
	const while = 500 * time.Millisecond
	if m.updates.count > 0 && now.Sub(m.since) >= while {
		m.cost.Update, m.cost.Slowest = m.updates.mean(), m.updates.most
		if m.draws.count > 0 {
			m.cost.Draw = m.draws.mean()
		}
		m.since, m.updates, m.draws = now, tally{}, tally{}
	}
	return m.cost
}
