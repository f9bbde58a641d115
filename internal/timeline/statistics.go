package timeline

import (
	"maps"
	"slices"
	"sync"
	"time"

	"mote/internal/runner"
	"mote/internal/sim"
)

// SystemStatistics is what one system costs at a frame.
type SystemStatistics struct {
	Name      string
	Count     int
	StepTime  time.Duration // the median over the frame's span, from when it was simulated; 0 if it is not known
	Estimated bool          // the engine times whole steps, and this is the system's share of the particles
	Memory    int64         // bytes, of its live particles
	Cache     int64         // bytes, of all its cached frames
}

// Statistics describes each system of a frame that the player has handed out.
func (p *Player) Statistics(frame *runner.Frame) []SystemStatistics {
	p.mutex.Lock()
	v, cached := p.loaded.version, p.status.Cached
	p.mutex.Unlock()
	if v == nil || frame == nil {
		return nil
	}
	all := make([]SystemStatistics, len(v.layouts))
	for i, t := range v.effect.Plan.Types {
		const wordSize = 4
		count, spent := frame.Count(t.Name), p.stepTimes.find(v.spanKey(i, v.spanOf(frame.Number)))
		blocks := (count + sim.BlockSize - 1) / sim.BlockSize
		all[i] = SystemStatistics{
			Name: t.Name, Count: count, StepTime: spent.median(), Estimated: spent.estimated,
			Memory: int64(blocks) * sim.BlockSize * wordSize * int64(len(sim.NewLayout(t.Attributes).Ports)),
		}
		for _, stretch := range cached {
			all[i].Cache += stretch.bytes[i]
		}
	}
	return all
}

// StepTime is the sum of the Statistics' step times, and whether the GPU took those steps. It is 0 if none is known.
func (p *Player) StepTime(frame *runner.Frame) (total time.Duration, onGPU bool) {
	p.mutex.Lock()
	v := p.loaded.version
	p.mutex.Unlock()
	if v == nil || frame == nil {
		return 0, false
	}
	for i := range v.layouts {
		spent := p.stepTimes.find(v.spanKey(i, v.spanOf(frame.Number)))
		total, onGPU = total+spent.median(), onGPU || spent.estimated
	}
	return total, onGPU
}

// stepTimes keeps what each span's steps took, since a cached frame is shown long after they were taken.
type stepTimes struct {
	mutex sync.Mutex
	spans map[key]spanTimes
}

type spanTimes struct {
	latest    [16]time.Duration
	steps     int
	estimated bool
}

// median leaves out the step that compiled the kernels, and those that another program interrupted.
func (s spanTimes) median() time.Duration {
	known := s.latest[:min(max(s.steps, 1), len(s.latest))]
	slices.Sort(known)
	return known[(len(known)-1)/2]
}

func (l *stepTimes) find(k key) spanTimes {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.spans[k]
}

func (l *stepTimes) add(v *version, k key, took time.Duration, estimated bool) {
	const mostKept = 1 << 14
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if len(l.spans) >= mostKept {
		maps.DeleteFunc(l.spans, func(k key, _ spanTimes) bool { return !v.uses(k) })
		if len(l.spans) > mostKept/2 {
			clear(l.spans)
		}
	}
	spent := l.spans[k]
	spent.latest[spent.steps%len(spent.latest)] = took
	spent.steps, spent.estimated = spent.steps+1, estimated
	l.spans[k] = spent
}

// noteStepTime divides the last step's time among the systems that ran.
func (s *seeker) noteStepTime() {
	v, progress, frame := s.version, s.simulation.Progress(), s.simulation.Frame()
	if frame < 0 || progress.StepTime == 0 {
		return
	}
	weights, total := make([]float64, len(v.layouts)), 0.0
	for i := range weights {
		weights[i] = float64(s.simulation.Count(i))
		if progress.Effort != nil {
			weights[i] = float64(progress.Effort[i])
		}
		total += weights[i]
	}
	for _, family := range s.running {
		for _, i := range v.families[family].Types {
			took := time.Duration(float64(progress.StepTime) * weights[i] / max(total, 1))
			s.stepTimes.add(v, v.spanKey(i, v.spanOf(max(frame-1, 0))), took, progress.Effort == nil)
		}
	}
}
