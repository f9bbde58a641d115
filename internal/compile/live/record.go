package live

import (
	"mote/internal/compile/direction"
	"mote/internal/kernel"
	"mote/internal/look"
)

// Placing is what takes a record from the effect's frame to the game's world.
type Placing struct {
	Frame Pose
	// OwnTurn and OwnScale return what BirthTurnAttribute and BirthScaleAttribute hold. Calling one makes the system keep it.
	OwnTurn  func() kernel.Quat
	OwnScale func() kernel.Float
	// AlongVelocity says that a mesh faces the way that it moves, and so has no turn of its own.
	AlongVelocity bool
}

// Place moves a record, and the settings that are in metres, to the world. A tube's frame is left to its caller.
func (p Placing) Place(r *look.RecordCode, m *look.Material, settings *[look.SettingCount]kernel.Float) {
	scale := p.Frame.Scale.Mul(p.OwnScale())
	r.Position, r.Bias = p.Frame.Point(r.Position), r.Bias.Mul(p.Frame.Scale)
	if m.Kind != look.Faces {
		r.Size = r.Size.Mul(scale)
	}
	if !m.Kind.Linked() {
		r.Radius = r.Radius.Mul(scale.Max(p.Frame.Scale))
	}
	for _, metres := range []look.Setting{look.Softness, look.Distortion, look.Longest} {
		settings[metres] = settings[metres].Mul(p.Frame.Scale)
	}
	switch m.Kind {
	case look.Billboard:
		p.placeBillboard(r, m.Facing)
	case look.Lamp:
		// What is twice as far gets a quarter of the light, so a scaled effect needs this to look the same.
		for i := range 3 {
			r.Color[i] = r.Color[i].Mul(scale).Mul(scale)
		}
	case look.Mesh, look.Decal:
		turn := kernel.Quat{V: kernel.Vec3(r.Shape[:3]), W: r.Shape[3]}
		if !p.AlongVelocity {
			turn = turn.Then(p.OwnTurn())
		}
		turn = turn.Then(p.Frame.Turn)
		r.Shape = [4]kernel.Float{turn.V[0], turn.V[1], turn.V[2], turn.W}
	default:
	}
}

func (p Placing) placeBillboard(r *look.RecordCode, facing look.Facing) {
	before, roll := kernel.Vec3(r.Shape[:3]), r.Shape[3]
	after := before
	switch facing {
	case look.AlongVelocity:
		after = p.Frame.Direction(before)
	case look.AboutAxis, look.Flat:
		turn := p.OwnTurn().Then(p.Frame.Turn)
		after = turn.Apply(before)
		if facing == look.Flat {
			// Its roll is measured from a top that depends on the world's up.
			degrees := direction.AngleAbout(after, direction.FlatTop(after), turn.Apply(direction.FlatTop(before)))
			roll = turn.V.Dot(turn.V).Above(0).Select(roll.Add(degrees.MulConst(1.0/360)).Fract(), roll)
		}
	case look.ToCamera:
	}
	r.Shape = [4]kernel.Float{after[0], after[1], after[2], roll}
}
