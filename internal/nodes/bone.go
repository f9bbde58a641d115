package nodes

import (
	"math"

	"mote/internal/asset"
	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/compile/skin"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
)

var _ = declare("value.bone", "Bone", "Where one of a model's bones is, and how it is turned. "+
	"Link both to an emitter or a shape, and it follows the bone.", func(n *definition) {
	n.SearchWords = "joint socket attach follow skeleton hand character rig"
	file := meshSocket(n, "figure")
	name := n.Text(schema.BoneInput, "", "The name of a bone, or of any node of the model. With none, it is the model's origin.")
	clip, byGame := clipSockets(n), gameSwitch(n)
	offset := n.Vector("offset", xyz{}, "A place along the bone's own axes.", unit("m"))
	position := n.Vector("position", xyz{}, "Where the model's origin is.", unit("m"))
	rotation := n.Vector("rotation", xyz{}, "Turns the model about X, then Y, then Z.", unit("°"))
	scale := n.Float("scale", 1, "Enlarges the model about its origin.", atLeast(0), slider(0, 5))
	n.Outputs = []schema.Output{{Name: "position", Kind: schema.Vector}, {Name: "rotation", Kind: schema.Vector}}
	n.Value = func(p *particle, output int) value {
		frame, turn := boneFrame(p, file.At(p), name, clip, byGame(p)), kernel.Euler(rotation.At(p))
		// The bone's own scale is left out, since exporters often give a whole skeleton one of 0.01.
		y := frame.Axes[1].UnitOr(p.B.Vec(0, 1, 0))
		z := frame.Axes[0].Cross(y).UnitOr(p.B.Vec(0, 0, 1))
		axes := kernel.Mat3{y.Cross(z), y, z}
		if output == 1 {
			return wire.FromVec(eulerAngles(kernel.Mat3{turn.Apply(axes[0]), turn.Apply(y), turn.Apply(z)}))
		}
		return wire.FromVec(position.At(p).Add(turn.Apply(frame.Origin.Add(axes.Apply(offset.At(p))).Scale(scale.At(p)))))
	}
})

// boneFrame is the model's own frame if no bone is named, or after reporting that there is no such bone.
func boneFrame(p *particle, m *asset.Mesh, name lower.TextInput, in clipInputs, byGame bool) skin.Frame {
	b, clip := p.B, in.clip(p, m)
	origin := skin.Frame{Axes: kernel.Mat3{b.Vec(1, 0, 0), b.Vec(0, 1, 0), b.Vec(0, 0, 1)}, Origin: b.Vec(0, 0, 0)}
	if name.At(p) == "" || m == nil || m == asset.PlaceholderMesh() {
		return origin
	}
	bone, err := m.Mesh.Rig.Bone(name.At(p))
	if err != nil {
		p.Fail(name.Input, err.Error())
		return origin
	}
	track, err := m.Mesh.Rig.BoneTrack(clip, bone)
	if err != nil {
		p.Fail(name.Input, err.Error())
		return origin
	}
	played := in.moment(p, track).Joint(b.Int(0))
	if byGame {
		if given, live := p.Compiler.Options.Live.Bone(name.At(p), p.Phase); live {
			return played.Unless(given, origin)
		}
	}
	return played
}

// eulerAngles undoes kernel.Euler. The turn about X is found last, so it makes up for any doubt about Z when Y is a right angle.
func eulerAngles(m kernel.Mat3) kernel.Vec3 {
	x, y, z := m[0], m[1], m[2]
	aboutZ := x[1].Atan2(x[0])
	sin, cos := aboutZ.MulConst(1 / (2 * math.Pi)).SinCosTurns()
	aboutY := x[2].Neg().Atan2(x[0].Mul(cos).Add(x[1].Mul(sin)))
	aboutX := z[0].Mul(sin).Sub(z[1].Mul(cos)).Atan2(y[1].Mul(cos).Sub(y[0].Mul(sin)))
	return kernel.Vec3{aboutX, aboutY, aboutZ}.ScaleConst(180 / math.Pi)
}
