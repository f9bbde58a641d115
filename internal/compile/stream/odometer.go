package stream

import (
	"fmt"

	"mote/internal/compile/lower"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/sim"
)

// odometer is what a parent keeps for a trail that tiles: its mileage in two parts, and its pace. It is nil for any other.
func (req *request) odometer() wire.Value {
	if !req.isTrail() || !req.Birth.System.Tiles() {
		return nil
	}
	return req.Parent.KeptForLook(req.odometerName(), sim.Float3, 0)
}

func (req *request) odometerName() string {
	return fmt.Sprintf("@trail.mileage.%08x", req.Parent.UseKey)
}

// measure finds the pace of the stretch ahead. It returns a function that moves the odometer on to the stretch's end.
func (req *request) measure(reach kernel.Float, offsets sim.Offsets) (advance func()) {
	p, now := req.Parent, req.odometer()
	if now == nil {
		return func() {}
	}
	end, seconds := sim.PhaseAt(reach), sim.Span(p.B).Mul(reach)
	velocity := seconds.Above(0).SelectVec(offsets.Moved(reach).Scale(seconds.Inverse()), p.Velocity())
	pace := lower.StrandPace(req.Preview(p.Moved(p.Phase.Lerp(end, p.B.Const(0.5)), p.Position(), velocity), p.B.Int(0)))
	req.measured = wire.Value{now[0], now[1], pace}
	return func() {
		a, next := p.System.DeclareDrawn(req.odometerName(), sim.Float3, 0), lower.Onward(now[0], now[1], pace.Mul(end.Sub(p.Phase)))
		a.Changes = true
		a.Store(wire.Value{next[0], next[1], pace}, p.Active)
	}
}

// keepMileage gives a birth in a trail its mileage, once its phase is known.
func (req *request) keepMileage(born *lower.Birth, h *kernel.Handover) {
	odometer := req.measured
	if odometer == nil {
		odometer = req.odometer()
	}
	if odometer != nil {
		v := odometer.Each(h.Float)
		born.Kept[lower.MileageAttribute] = lower.Onward(v[0], v[1], v[2].Mul(born.Phase.Sub(h.Float(req.Parent.Phase))))
	}
}

// keepHeadMileage is keepMileage for a trail's head, which a game shows ahead of the last step.
func (req *request) keepHeadMileage(born *lower.Birth) {
	p, v := req.Parent, req.odometer()
	if v != nil {
		born.Kept[lower.MileageAttribute] = lower.Onward(v[0], v[1], p.B.Bool(p.Instance().Live()).Keep(v[2].Mul(p.Phase.AddConst(-1))))
	}
}
