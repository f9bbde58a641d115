package mesh

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/asset/rig"
)

// figure builds a mannequin of rounded limbs. It is 1.8 m tall, stands on the origin and faces +Z.
type figure struct{ *Mesh }

// knob is a ball that follows a bone. A limb is stretched between two.
type knob struct {
	bone   int
	center mgl64.Vec3
	radius float64
}

// leg holds the bones of one leg, and the knobs that touch the ground.
type leg struct {
	thigh, shin, foot int
	sole              [2]knob
}

func (m *Mesh) addFigure() {
	m.Rig = &rig.Rig{}
	f := figure{m}
	hips := f.bone("hips", rig.None, 0, 0.96)
	chest := f.bone("chest", hips, 0, 1.15)
	head := f.bone("head", chest, 0, 1.54)
	f.limb(knob{head, mgl64.Vec3{0, 1.705, 0.01}, 0.095}, knob{head, mgl64.Vec3{0, 1.635, 0.025}, 0.088})
	f.limb(knob{head, mgl64.Vec3{0, 1.6, 0}, 0.045}, knob{chest, mgl64.Vec3{0, 1.44, -0.01}, 0.05})
	f.limb(knob{chest, mgl64.Vec3{0.15, 1.435, 0}, 0.06}, knob{chest, mgl64.Vec3{-0.15, 1.435, 0}, 0.06})
	walk := &rig.Clip{Name: "walk", Duration: walkSeconds}
	swing(walk, hips, mgl64.Vec3{0, 1, 0}, func(phase float64) float64 { return -6 * wave(phase) })
	swing(walk, chest, mgl64.Vec3{0, 1, 0}, func(phase float64) float64 { return 12 * wave(phase) })
	swing(walk, head, mgl64.Vec3{0, 1, 0}, func(phase float64) float64 { return -6 * wave(phase) })
	var soles []knob
	for i, side := range []string{"left", "right"} {
		x, lead := float64(1-2*i), float64(i)/2
		f.limb(knob{chest, mgl64.Vec3{0.06 * x, 1.35, 0.01}, 0.11}, knob{hips, mgl64.Vec3{0.035 * x, 1.05, 0}, 0.092})
		f.limb(knob{hips, mgl64.Vec3{0.035 * x, 1.05, 0}, 0.09}, knob{hips, mgl64.Vec3{0.065 * x, 0.95, -0.01}, 0.098})
		upperArm, forearm := f.arm(side, x, chest)
		l := f.leg(side, x, hips)
		stride(walk, l, lead)
		swing(walk, upperArm, mgl64.Vec3{1, 0, 0}, func(phase float64) float64 { return 3 + 22*wave(phase+lead) })
		swing(walk, forearm, mgl64.Vec3{1, 0, 0}, func(phase float64) float64 { return -26 + 14*wave(phase+lead-0.05) })
		soles = append(soles, l.sole[:]...)
	}
	f.ground(walk, hips, soles)
	m.Rig.Clips = []*rig.Clip{walk}
}

func (f figure) arm(side string, x float64, chest int) (upper, fore int) {
	upper = f.bone(side+"_arm", chest, 0.195*x, 1.43)
	fore = f.bone(side+"_forearm", upper, 0.23*x, 1.14)
	hand := f.bone(side+"_hand", fore, 0.245*x, 0.88)
	f.limb(f.knobAt(upper, 0.057), f.knobAt(fore, 0.042))
	f.limb(f.knobAt(fore, 0.042), f.knobAt(hand, 0.028))
	f.limb(knob{hand, mgl64.Vec3{0.245 * x, 0.85, 0}, 0.035}, knob{hand, mgl64.Vec3{0.24 * x, 0.77, 0}, 0.031})
	return upper, fore
}

func (f figure) leg(side string, x float64, hips int) (l leg) {
	l.thigh = f.bone(side+"_thigh", hips, 0.09*x, 0.92)
	l.shin = f.bone(side+"_shin", l.thigh, 0.09*x, 0.5)
	l.foot = f.bone(side+"_foot", l.shin, 0.09*x, 0.08)
	l.sole = [2]knob{{l.foot, mgl64.Vec3{0.09 * x, 0.045, -0.02}, 0.045}, {l.foot, mgl64.Vec3{0.1 * x, 0.036, 0.15}, 0.036}}
	f.limb(f.knobAt(l.thigh, 0.083), f.knobAt(l.shin, 0.058))
	f.limb(f.knobAt(l.shin, 0.058), f.knobAt(l.foot, 0.036))
	f.limb(l.sole[0], l.sole[1])
	return l
}

// bone adds a bone at a place in the model's XY plane, with the joint of the same index.
func (f figure) bone(name string, parent int, x, y float64) int {
	r, move := f.Rig, mgl64.Vec3{x, y, 0}
	if parent != rig.None {
		move = move.Sub(f.placeOf(parent))
	}
	r.Joints = append(r.Joints, rig.Joint{Bone: len(r.Bones), Bind: mgl64.Translate3D(-x, -y, 0)})
	r.Bones = append(r.Bones, rig.Bone{Name: name, Parent: parent, Rest: rig.At(move)})
	return len(r.Bones) - 1
}

func (f figure) placeOf(bone int) mgl64.Vec3 { return f.Rig.Joints[bone].Bind.Col(3).Vec3().Mul(-1) }

// knobAt is where a bone starts. A limb that ends there still follows the bone before it; see limb.
func (f figure) knobAt(bone int, radius float64) knob { return knob{bone, f.placeOf(bone), radius} }

// limb pulls the halves of a sphere apart.
func (f figure) limb(from, to knob) {
	if to.center == f.placeOf(to.bone) {
		to.bone = from.bone
	}
	var ball Mesh
	ball.addSphere(24, 19)
	turn, first, r := mgl64.QuatBetweenVectors(mgl64.Vec3{0, 1, 0}, from.center.Sub(to.center)), uint32(len(f.Positions)), f.Rig
	slant := math.Asin((to.radius - from.radius) / from.center.Sub(to.center).Len())
	for i, outwards := range ball.Normals {
		// The equator moves to where the limb's tapering side touches the balls.
		latitude := math.Asin(float64(outwards[1]))
		up, out := math.Sincos(latitude + slant*math.Cos(latitude))
		east, front := math.Sincos(math.Atan2(float64(outwards[0]), float64(outwards[2])))
		end, normal := from, turn.Rotate(mgl64.Vec3{out * east, up, out * front})
		if outwards[1] < 0 {
			end = to
		}
		position := end.center.Add(normal.Mul(end.radius))
		f.addVertex(position, normal, float64(ball.UVs[i][0]), float64(ball.UVs[i][1]))
		follows := rig.Span{First: uint32(len(r.Influences)), Count: 1}
		r.Vertices = append(r.Vertices, rig.Vertex{Position: narrow(position), Normal: narrow(normal), Influences: follows})
		r.Influences = append(r.Influences, rig.Influence{Joint: uint32(end.bone), Weight: 1})
	}
	for _, t := range ball.Triangles {
		f.Triangles = append(f.Triangles, [3]uint32{first + t[0], first + t[1], first + t[2]})
	}
}

// The walk is two steps on the spot. A phase runs from 0 to 1, and starts as the left heel lands.
const walkSeconds, walkKeys = 1.125, 36

func wave(phase float64) float64 { return math.Cos(2 * math.Pi * phase) }

// bump rises to 1 at one phase of every cycle.
func bump(phase, at, width float64) float64 {
	return math.Exp(-math.Pow(math.Remainder(phase-at, 1)/width, 2))
}

func stride(walk *rig.Clip, l leg, lead float64) {
	across := mgl64.Vec3{1, 0, 0}
	swing(walk, l.thigh, across, func(phase float64) float64 { return -7 - 22*wave(phase+lead+0.04) })
	swing(walk, l.shin, across, func(phase float64) float64 {
		return 3 + 14*bump(phase+lead, 0.14, 0.1) + 58*bump(phase+lead, 0.72, 0.14)
	})
	swing(walk, l.foot, across, func(phase float64) float64 {
		return 4*bump(phase+lead, 0.06, 0.06) - 11*bump(phase+lead, 0.4, 0.14) + 14*bump(phase+lead, 0.62, 0.07)
	})
}

// swing turns a bone about an axis, by some degrees at each phase.
func swing(walk *rig.Clip, bone int, axis mgl64.Vec3, degrees func(phase float64) float64) {
	walk.Channels = append(walk.Channels, walkChannel(rig.Turn, bone, func(phase float64) []float32 {
		q := mgl64.QuatRotate(mgl64.DegToRad(degrees(phase)), axis)
		return []float32{float32(q.X()), float32(q.Y()), float32(q.Z()), float32(q.W)}
	}))
}

// ground lifts and lowers the hips, so that the lower foot is on the ground.
func (f figure) ground(walk *rig.Clip, hips int, soles []knob) {
	walk.Channels = append(walk.Channels, walkChannel(rig.Move, hips, func(phase float64) []float32 {
		pose, heights := f.Rig.Pose(walk, phase*walkSeconds), []float64(nil)
		for _, sole := range soles {
			heights = append(heights, pose.Joints[sole.bone].Mul4x1(sole.center.Vec4(1)).Y()-sole.radius)
		}
		return []float32{0, float32(f.placeOf(hips).Y() - slices.Min(heights)), 0}
	}))
}

func walkChannel(path rig.Path, bone int, at func(phase float64) []float32) rig.Channel {
	channel := rig.Channel{Path: path, Target: bone, Width: len(at(0))}
	for key := range walkKeys + 1 {
		channel.Times = append(channel.Times, float32(key)*walkSeconds/walkKeys)
		channel.Values = append(channel.Values, at(float64(key%walkKeys)/walkKeys)...)
	}
	return channel
}
