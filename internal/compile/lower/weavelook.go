package lower

import (
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim/weave"
)

// WovenFlags are those of a strand's record, given whether it is woven and whether it has the spring to the next.
func WovenFlags(woven, sprung kernel.Mask) kernel.Int {
	b := woven.Builder()
	return woven.SelectInt(sprung.SelectInt(b.Int(look.Woven), b.Int(look.Woven|look.Cut)), b.Int(0))
}

// strandFlags make a strand through woven particles follow their springs.
func (f *Springs) strandFlags(p *Particle, stride kernel.Int) kernel.Int {
	sprung := p.B.Bool(false)
	if f != nil {
		for rule, offset := range f.Rules {
			sprung = sprung.Or(weave.HasSpring(p.B, rule).And(offset.StrideIn(p.B).Equal(stride)))
		}
	}
	return WovenFlags(f.IsWoven(p), sprung)
}
