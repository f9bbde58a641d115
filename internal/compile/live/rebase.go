package live

import (
	"mote/internal/compile/attribute"
	"mote/internal/compile/direction"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
)

// These hold the frame in which a particle was born, as seen from the present one. A system in world space has them if
// its looks need them, so that what has been born neither turns nor grows with the instance.
const (
	BirthTurnAttribute  = "@frame.turn" // a quaternion; an attribute of four numbers starts as 0, 0, 0, 1, which is no turn
	BirthScaleAttribute = "@frame.scale"
)

// TurnValue is a turn as BirthTurnAttribute holds it.
func TurnValue(q kernel.Quat) wire.Value { return wire.Value{q.V[0], q.V[1], q.V[2], q.W} }

// TurnOf undoes TurnValue.
func TurnOf(v wire.Value) kernel.Quat { return kernel.Quat{V: v.Vec(), W: v[3]} }

// Geometry says how an attribute changes when the frame does.
type Geometry int

// The values of Geometry.
const (
	Point      Geometry = iota // three ports
	Vector                     // three ports
	Packed                     // a direction of package direction, or 0
	Quaternion                 // or zeros
	birthTurn
	birthScale
)

// Stored is some ports of a particle that lie in the effect's frame.
type Stored struct {
	Geometry   Geometry
	Attributes []*attribute.Attribute // one, or three numbers that make a point
}

// Rebase returns the kernel of program.Playable.Rebase for one system. pose is a place in program.InstancePorts.
func Rebase(attributes *attribute.Set, stored []Stored, pose int) *kernel.Kernel {
	for geometry, name := range [...]string{BirthTurnAttribute, BirthScaleAttribute} {
		if a := attributes.Peek(name); a != nil {
			stored = append(stored, Stored{birthTurn + Geometry(geometry), []*attribute.Attribute{a}})
		}
	}
	b := kernel.NewBuilder()
	change := LoadPose(b, pose)
	for _, s := range stored {
		var value wire.Value
		for _, a := range s.Attributes {
			value = append(value, a.Load(b)...)
		}
		value = s.Geometry.changed(value, change)
		for _, a := range s.Attributes {
			a.Store(value[:a.Width()], b.Bool(true))
			value = value[a.Width():]
		}
	}
	return b.Finish(nil)
}

func (g Geometry) changed(v wire.Value, change Pose) wire.Value {
	switch g {
	case Point:
		return wire.FromVec(change.Point(v.Vec()))
	case Vector:
		return wire.FromVec(change.Direction(v.Vec()))
	case Packed:
		// Packing rounds, so a word is left alone unless the frame turns.
		turns := change.Turn.V.Dot(change.Turn.V).Above(0).And(v[0].Above(0))
		return wire.Value{turns.Select(direction.Pack(change.Turn.Apply(direction.Unpack(v[0]))), v[0])}
	case Quaternion:
		q := kernel.Quat{V: v.Vec(), W: v[3]}.Then(change.Turn)
		return wire.Value{q.V[0], q.V[1], q.V[2], q.W}
	case birthTurn:
		return TurnValue(TurnOf(v).Then(change.Turn).Unit())
	default:
		return wire.Value{v[0].Mul(change.Scale)}
	}
}
