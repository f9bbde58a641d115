package nodes

import (
	"mote/internal/compile/lower"
	"mote/internal/compile/scatter"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/look"
)

var _ = declare("emitter.image", "Image emitter", "Emits from a picture in the XY plane, and faces +Z. Each pixel emits by its "+
	"alpha, and multiplies `color` by its own. It sets the attribute `uv`, which is 0, 0 at the top left.", func(n *definition) {
	n.SearchWords = "spawn source picture texture logo text pixels"
	n.Gizmo = &lower.Gizmo{Size: "extent", Outline: look.CubeOutline, Reach: func(p *particle) kernel.Vec3 {
		return p.B.Vec(0.5, 0.5, 0)
	}}
	file := imageSocket(n, "texture", "logo")
	extent := n.Vector("extent", xyz{2, 2, 0}, "Its width and height. The third number is not used.", unit("m"), atLeast(0))
	picture := func(p *particle) *scatter.Picture { return scatter.PictureIn(p, file.Socket) }
	pick := func(p *particle) (uv, color kernel.Vec3) { return picture(p).Pick(p, shapeDraws) }
	n.Emits(lower.EmitterShape{
		Place: func(p *particle, _ kernel.Int) (kernel.Vec3, kernel.Vec3) {
			uv, _ := pick(p)
			size := extent.At(p)
			return kernel.Vec3{uv[0].AddConst(-0.5).Mul(size[0]), p.B.Const(0.5).Sub(uv[1]).Mul(size[1]), uv[2]}, p.B.Vec(0, 0, 1)
		},
		Barren: func(p *particle) bool { return picture(p) == nil },
		Tint: func(p *particle) (kernel.Vec3, bool) {
			_, color := pick(p)
			return color, true
		},
		Hands: []lower.Handed{{Name: scatter.UVAttribute, Value: func(p *particle) value {
			uv, _ := pick(p)
			return wire.FromVec(uv)
		}}},
	})
})
