package timeaxis

import (
	"math"
	"slices"
	"sort"

	"mote/internal/timeline"
)

// Uncached stands for a count that is not known.
const Uncached = -1

// Run is cached frames with no gap.
type Run struct{ First, Last int }

// Profile is the cache boiled down to what can be drawn. It is worked out again only when the cache or the axis changes.
type Profile struct {
	Runs    []Run
	Frames  int       // how many are cached
	Peak    int       // the most particles in any of them
	Columns []float64 // for each pixel of the axis, the most particles under it, or Uncached

	cached []timeline.Stretch
	axis   Axis
}

// Update takes a player's stretches, which are never changed in place.
func (p *Profile) Update(cached []timeline.Stretch, axis Axis) {
	same := len(cached) == len(p.cached) && (len(cached) == 0 || &cached[0] == &p.cached[0])
	if same && axis == p.axis {
		return
	}
	p.cached, p.axis = cached, axis
	if !same {
		p.summarise()
	}
	p.fillColumns()
}

func (p *Profile) summarise() {
	p.Runs, p.Frames, p.Peak = p.Runs[:0], 0, 0
	for _, stretch := range p.cached {
		if last := len(p.Runs) - 1; last >= 0 && stretch.First <= p.Runs[last].Last+1 {
			p.Runs[last].Last = stretch.Last()
		} else {
			p.Runs = append(p.Runs, Run{stretch.First, stretch.Last()})
		}
		p.Peak = max(p.Peak, slices.Max(stretch.Counts))
	}
	for _, run := range p.Runs {
		p.Frames += run.Last - run.First + 1
	}
}

// fillColumns keeps each column's highest count, so that a burst of one frame shows at any zoom.
func (p *Profile) fillColumns() {
	p.Columns = p.Columns[:0]
	each, rest := p.axis.PerPixel(), p.cached
	for column := range int(p.axis.Right-p.axis.Left) + 1 {
		middle, most := p.axis.From+float64(column)*each, float64(Uncached)
		first, last := int(math.Ceil(middle-each/2)), int(math.Floor(middle+each/2))
		for len(rest) > 0 && rest[0].Last() < first {
			rest = rest[1:]
		}
		for _, stretch := range rest {
			if stretch.First > last || first > last {
				break
			}
			counts := stretch.Counts[max(first-stretch.First, 0) : min(last, stretch.Last())-stretch.First+1]
			most = max(most, float64(slices.Max(counts)))
		}
		if first > last {
			most = p.between(middle)
		}
		p.Columns = append(p.Columns, most)
	}
}

func (p *Profile) between(time float64) float64 {
	frame := math.Floor(time)
	before, after := p.Count(int(frame)), p.Count(int(frame)+1)
	if before == Uncached || after == Uncached {
		return Uncached
	}
	return float64(before) + float64(after-before)*(time-frame)
}

// Count returns the particles alive in a frame, or Uncached.
func (p *Profile) Count(frame int) int {
	at := sort.Search(len(p.cached), func(i int) bool { return p.cached[i].Last() >= frame })
	if at == len(p.cached) || p.cached[at].First > frame {
		return Uncached
	}
	return p.cached[at].Counts[frame-p.cached[at].First]
}
