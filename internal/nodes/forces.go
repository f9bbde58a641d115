package nodes

import "mote/internal/kernel"

var _ = declare("force.gravity", "Gravity", "Accelerates every particle alike, whatever its mass.", func(n *definition) {
	acceleration := n.vector("acceleration", xyz{0, -9.81, 0}, "The pull.", unit("m/s²"))
	n.behaves(behavior{accelerate: acceleration.At})
})

var _ = declare("force.drag", "Drag", "Slows particles: speed decays as e^(-coefficient · t), exactly, at any strength.", func(n *definition) {
	coefficient := n.float("coefficient", 1, "A particle at speed v coasts for v / coefficient metres.", unit("/s"), atLeast(0), slider(0, 10))
	air := n.vector("air", xyz{}, "The velocity of the air, which particles settle to.", unit("m/s"))
	n.behaves(behavior{
		drag:       coefficient.At,
		accelerate: func(p *particle) kernel.Vec3 { return air.At(p).Scale(coefficient.At(p)) },
	})
})
