package playtest

import "time"

// Cost is what the effect takes of one frame of a game that runs at 60 Hz.
type Cost struct {
	Update  time.Duration // the mean of moving the instances and updating the world
	Slowest time.Duration // of those updates
	Draw    time.Duration // the mean of making the draw data
}

// meter averages times over a short while, so that the figures hold still long enough to be read.
type meter struct {
	cost Cost // of the last full while

	since          time.Time
	updates, draws tally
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
		*m = meter{cost: Cost{m.updates.mean(), m.updates.most, m.draws.mean()}, since: now}
	}
	return m.cost
}
