package live

import (
	"math"

	"mote/internal/kernel"
	"mote/internal/program"
)

// Bone is where a game has put a bone, in its model: an origin, a scale, a quaternion of any length, and last a number that is 1
// once the game has done so.
type Bone [9]kernel.Float

// Bone reads one at a phase of the step, and makes its ports if need be. It reports false if no game can place it.
func (v *Values) Bone(name string, phase kernel.Float) (bone Bone, live bool) {
	if v == nil || v.frozenFor != "" {
		return bone, false
	}
	b, first := phase.Builder(), v.Index(program.BonePlacePrefix+name)
	if first < 0 {
		first = len(v.Parameters)
		for _, prefix := range []string{program.BonePlacePrefix, program.BoneTurnPrefix} {
			half := program.Parameter{Name: prefix + name, Width: 4, Min: math.Inf(-1), Max: math.Inf(1), Keyed: true}
			v.Parameters = append(v.Parameters, half)
		}
	}
	for half := range 2 {
		ports := program.ParameterPorts(first + half)
		for c := range 4 {
			x := b.Load(ports[program.ParameterValue+c])
			if v.Changing {
				// Counted back from the step's end, it is exact there and still has a slope.
				x = x.Add(x.Sub(b.Load(ports[program.ParameterBefore+c])).Mul(phase.AddConst(-1)))
			}
			bone[4*half+c] = x
		}
	}
	bone[8] = b.LoadMask(program.ParameterPorts(first)[program.ParameterSet]).Float()
	return bone, true
}

// Placed reports whether the game has placed the bone.
func (bone Bone) Placed() kernel.Mask { return bone[8].Above(0) }

// Pose takes the bone's frame to its model's.
func (bone Bone) Pose() Pose {
	axis := kernel.Vec3(bone[4:7])
	shrink := axis[0].Builder().Const(1).DivOr(axis.Dot(axis).Add(bone[7].Square()).Sqrt(), 0)
	return Pose{Origin: kernel.Vec3(bone[:3]), Scale: bone[3], Turn: kernel.Quat{V: axis.Scale(shrink), W: bone[7].Mul(shrink)}}
}
