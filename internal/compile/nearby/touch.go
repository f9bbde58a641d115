package nearby

import (
	"slices"

	"mote/internal/compile/lower"
	"mote/internal/kernel"
	"mote/internal/sim/neighbor"
	"mote/internal/sim/weave"
)

// Touch is a particle that a point of cloth may be about to touch.
type Touch struct {
	Offset   kernel.Vec3 // the way to it, or zero if there is none
	Velocity kernel.Vec3
}

// Touching returns the particles of its system that are closest to a woven one, now or some seconds ahead.
// It leaves out those next to it in its grid.
func Touching(p *lower.Particle, radius float64, ahead kernel.Float) []Touch {
	b := p.B
	grid := neighbor.Grid{System: p.System.Node.ID, Radius: float32(min(max(radius, neighbor.LeastRadius), neighbor.MostRadius))}
	velocity, counts := p.Velocity().Narrow(), b.LoadVec(weave.GridAttribute)
	args := slices.Concat(arguments(p, p.Position().Narrow(), b.Param("#touching", float64(grid.Radius)), true),
		velocity[:], []kernel.Float{ahead, b.LoadInt(weave.MemberAttribute).ToFloat()}, counts[:])
	search := neighbor.NewSearch(grid)
	search.Touching = true
	var touches []Touch
	for results := range slices.Chunk(b.Call(search, args...), neighbor.TouchResults) {
		touches = append(touches, Touch{kernel.Vec3(results[:3]), kernel.Vec3(results[3:])})
	}
	return touches
}
