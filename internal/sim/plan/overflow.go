package plan

import (
	"math"
	"slices"

	"mote/internal/sim"
)

// PredictOverflow returns the error that stepping to a time is bound to end in, or nil if that cannot be told beforehand.
// It can be told for a steady emitter whose particles all live equally long, and die of nothing else.
func (p *Plan) PredictOverflow(seconds float64) error {
	most := p.ParticleLimit()
	for _, s := range p.Schedules {
		source := p.Sources[s.Source]
		t, timing := p.Types[source.Type], s.constant
		if timing == nil || t.Limit != sim.Unlimited {
			continue
		}
		i := slices.IndexFunc(t.Attributes, func(a sim.Attribute) bool { return a.Name == sim.Lifetime && a.Shared })
		if i < 0 {
			continue
		}
		emitting := min(float64(math.Float32frombits(t.Attributes[i].Default[0])), min(seconds, timing.until)-timing.from)
		// The margin covers the rounding of births and deaths.
		if (timing.rate*emitting*0.999-1)*timing.batch > float64(most) && !t.kills() && !source.mayCancel() {
			return &sim.TooManyError{Type: t.Name, Emitter: source.Name, Limit: most}
		}
	}
	return nil
}

func (t *Type) kills() bool {
	passes := []*Pass{t.Handler, t.Modifier}
	for _, e := range t.Events {
		if !e.Aging {
			passes = append(passes, e.Executed)
		}
	}
	return slices.ContainsFunc(passes, (*Pass).kills)
}

// mayCancel reports whether the source may cancel some of the births that it is asked for.
func (s Source) mayCancel() bool {
	k := s.Creator.Kernel.Specialise(nil, func(port string) bool { return port == sim.PortDead })
	return len(k.Inputs) > 0 || slices.ContainsFunc(k.Eval(nil), func(dead uint32) bool { return dead != 0 })
}
