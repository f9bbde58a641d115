package nodes

import (
	"mote/internal/compile/lower"
	"mote/internal/compile/resolve"
	"mote/internal/compile/wire"
	"mote/internal/sim"
)

var _ = declare("modifier.stick", "Stick to emitter", "Holds each particle to the place on its emitter where it was born, "+
	"as the emitter moves, turns or plays a clip. It lets go for good, with that place's velocity. "+
	"Particles that were spawned or pushed do not stick.", func(n *definition) {
	n.SearchWords = "attach cling follow lock skin surface release dissolve"
	duration := n.Float("duration", 1, "The age at which it lets go.", unit("s"), atLeast(0), slider(0, 5))
	hold := n.Boolean("hold", true, "It also lets go as soon as this is false.")
	speed := n.Float("speed", 0, "Added along the shape's normal as it lets go.", unit("m/s"), slider(-5, 5))
	n.Behaves(behavior{
		Sets: func(*resolve.Node) string { return sim.Position },
		Modify: func(p *particle) {
			home, free := lower.HomeOf(p), p.Note("free")
			// The step in which it lets go still ends on the surface, so that it leaves from there.
			held := p.Where(home.Known.And(free.Get(p).IsZero()))
			leaves := hold.At(p).And(p.Age().Less(duration.At(p))).Not()
			velocity := home.Velocity.Add(home.Normal.Scale(leaves.Keep(speed.At(p))))
			held.Set(sim.Position, wire.FromVec(home.Position))
			held.Set(sim.Velocity, wire.FromVec(velocity))
			free.Set(held, leaves.Float())
		},
	})
})
