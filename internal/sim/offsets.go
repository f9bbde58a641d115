package sim

import "mote/internal/kernel"

// Offsets are a particle's motion over its span. Its path is a parabola, so that under constant
// acceleration an event's time and place are exact. An integrator that leaves Bend at zero gets a line.
type Offsets struct {
	Move kernel.Vec3  // the change of position
	Kick kernel.Vec3  // the change of velocity
	Bend kernel.Vec3  // the path's term in share²
	Drag kernel.Float // the speed lost per metre, which makes velocity follow the bend
}

// LoadOffsets reads the offsets' ports.
func LoadOffsets(b *kernel.Builder) Offsets {
	return Offsets{b.LoadVec(Move), b.LoadVec(Kick), b.LoadVec(Bend), b.Load(PortDrag)}
}

// Store writes the offsets' ports.
func (o Offsets) Store() {
	b := o.Drag.Builder()
	b.StoreVec(Move, o.Move)
	b.StoreVec(Kick, o.Kick)
	b.StoreVec(Bend, o.Bend)
	b.Store(PortDrag, o.Drag)
}

// Moved returns the change of position after a share of the span.
func (o Offsets) Moved(share kernel.Float) kernel.Vec3 {
	return o.Move.Scale(share).Add(o.Bend.Scale(share.Square().Sub(share)))
}

// Kicked returns the change of velocity after a share of the span.
func (o Offsets) Kicked(share kernel.Float) kernel.Vec3 {
	return o.Kick.Scale(share).Sub(o.Bend.Scale(o.Drag.Mul(share.Square().Sub(share))))
}

// After returns what remains once a share has been travelled.
func (o Offsets) After(share kernel.Float) Offsets {
	return Offsets{o.Move.Sub(o.Moved(share)), o.Kick.Sub(o.Kicked(share)), o.Bend.Scale(share.OneMinus().Square()), o.Drag}
}

// Where returns o where the mask is set, and the other offsets elsewhere.
func (o Offsets) Where(mask kernel.Mask, other Offsets) Offsets {
	return Offsets{
		mask.SelectVec(o.Move, other.Move), mask.SelectVec(o.Kick, other.Kick),
		mask.SelectVec(o.Bend, other.Bend), mask.Select(o.Drag, other.Drag),
	}
}

// Advance moves particles by PortReach of their offsets, and leaves the rest in the offsets' ports.
func Advance(b *kernel.Builder) {
	offsets, reach := LoadOffsets(b), b.Load(PortReach)
	b.StoreVec(Position, b.LoadVec(Position).Add(offsets.Moved(reach)))
	b.StoreVec(Velocity, b.LoadVec(Velocity).Add(offsets.Kicked(reach)))
	b.Store(PortStart, PhaseAt(reach))
	b.StoreVec(Waiting, b.LoadVec(Waiting).Scale(reach.OneMinus()))
	offsets.After(reach).Store()
}

// Wait gives particles that have met too many events the offsets that keep them where they are. It sets
// PortFlagged for those that lose enough of their motion for it to be seen.
func Wait(b *kernel.Builder) {
	const noticed = 0.01 // metres
	b.Store(PortFlagged, b.LoadVec(Move).Sub(b.LoadVec(Waiting)).Length().Above(noticed))
	Offsets{b.LoadVec(Waiting), b.Vec(0, 0, 0), b.Vec(0, 0, 0), b.Const(0)}.Store()
}
