package layers

import (
	"math"

	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/sim/plan"
)

// Bar is when one emitter's particles are born and live. A time that never comes is infinite.
type Bar struct {
	Name string // the emitter's, or the trace's
	Node string // what stands for the emitter in the graph that is shown; "" if it lies outside
	// Parent names the system whose particles give birth to these, through a trace, a spawn or a sub-emitter.
	// It is "" for an emitter that is wired to the system. A fed bar shows the widest that its times can be.
	Parent string
	Muted  bool

	Start, Stop float64 // when it is switched on and off
	First, Last float64 // its first and last births
	Streams     bool    // it emits between its bursts
	Bursts      bool
	Repeat      float64 // between bursts; 0 for just one
	Life        Span    // of its particles
	Vague       bool    // the lifetime cannot be told from the graph, and Life is a stand-in

	row             *Row
	emitter, feeder *resolve.Node
	parents         []*Bar
	start, stop     setting
	lifetime        setting
}

// Idle reports whether it has no births of its own, like an emitter that only waits for pushes.
func (b *Bar) Idle() bool { return b.First > b.Last }

// Lasts reports whether it goes on emitting after its start, and so has two ends to trim.
func (b *Bar) Lasts() bool { return b.Streams || b.Bursts && b.Repeat > 0 }

// End returns when its last particle dies.
func (b *Bar) End() float64 { return b.Last + b.Life.High }

// emitterBar reads an emitter's timing, as if it were wired to a system.
func (s *Sheet) emitterBar(row *Row, emitter *resolve.Node) *Bar {
	b := s.newBar(row, emitter)
	b.start, b.stop = s.setting(emitter, "start"), s.setting(emitter, "stop")
	positive := func(input string) bool {
		g := s.guess(emitter, input)
		return !g.known || g.High > 0
	}
	start := s.guess(emitter, "start").or(Span{})
	b.Start, b.Stop = max(start.Low, 0), s.guess(emitter, "stop").or(Span{never, never}).High
	b.Streams, b.Bursts = positive("rate") || positive("per_meter"), positive("burst")
	if repeat := s.guess(emitter, "repeat").or(Span{}); repeat.High > 0 {
		b.Repeat = max((repeat.Low+repeat.High)/2, plan.ShortestRepeat)
	}

	b.First, b.Last = never, -never
	on := s.whileOn(emitter, "enabled")
	from, until := max(b.Start, on.Low), min(b.Stop, on.High)
	born := func(first, last float64) {
		if first <= last && first < until {
			b.First, b.Last = min(b.First, first), max(b.Last, last)
		}
	}
	for _, input := range []string{"rate", "per_meter"} {
		flow := s.whileOn(emitter, input)
		born(max(from, flow.Low), min(until, flow.High))
	}
	const slack = 1e-6 // so that rounding adds no burst at the stop
	switch {
	case b.Bursts && b.Repeat > 0:
		first, last := math.Ceil((from-b.Start)/b.Repeat-slack), math.Ceil((until-b.Start)/b.Repeat-slack)-1
		born(b.Start+first*b.Repeat, b.Start+last*b.Repeat)
	case b.Bursts:
		born(from, max(start.High, b.Start))
	}
	return b
}

// newBar returns a bar that knows how long its particles live, but not yet when they are born.
func (s *Sheet) newBar(row *Row, emitter *resolve.Node) *Bar {
	b := &Bar{Name: s.name(emitter), Node: s.holder(emitter), Muted: emitter.Muted, row: row, emitter: emitter}
	life := s.guess(emitter, schema.LifetimeAttribute)
	b.Life, b.Vague = life.or(Span{0, 1}), !life.known
	b.Life = Span{max(b.Life.Low, 0), max(b.Life.High, 0)}
	b.lifetime = s.setting(emitter, schema.LifetimeAttribute)
	if s.guess(emitter, "endless").or(Span{}).High > 0 {
		b.Life, b.Vague, b.lifetime.locked = Span{never, never}, false, "its particles are endless"
	}
	return b
}

// whileOn returns an emitter's own times outside which an input is surely 0 or off. Low is above High if it always is.
func (s *Sheet) whileOn(n *resolve.Node, input string) Span {
	if g := s.guess(n, input); g.known && g.High <= 0 {
		return Span{never, -never}
	}
	on := Span{-never, never}
	sources := linked(n, input)
	if len(sources) == 0 || sources[0].Type.Name != schema.KeyframesType || mutedAlone(sources[0]) || s.script(n, input) != "" {
		return on
	}
	track := schema.ReadKeyframes(literal(sources[0], "keys"), literal(sources[0], "interpolation").Text)
	keys, last := track.Keys, len(track.Keys)-1
	// A slope can lift the curve between two keys that are 0.
	flowsAfter := func(i int) bool {
		steps := schema.InterpolationAfter(keys, track.Interpolation, i) == "step" || n.Type.Input(input).Kind == schema.Bool
		lifted := len(keys[i].Shape.Out) > 0 && keys[i].Shape.Out[0] > 0 || len(keys[i+1].Shape.In) > 0 && keys[i+1].Shape.In[0] < 0
		return keys[i].Value[0] > 0 || !steps && (keys[i+1].Value[0] > 0 || lifted)
	}
	for i := 0; keys[0].Value[0] <= 0 && i <= last && (i == 0 || !flowsAfter(i-1)); i++ {
		on.Low = keys[i].X + s.Prewarm()
	}
	for i := last; keys[last].Value[0] <= 0 && i >= 0 && (i == last || !flowsAfter(i)); i-- {
		on.High = keys[i].X + s.Prewarm()
	}
	return on
}
