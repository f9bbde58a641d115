package nodes

import (
	"mote/internal/kernel"
	"mote/internal/look"
)

var textures = map[string]look.Texture{"soft": look.Soft, "square": look.Square}

var _ = declare("render.billboard", "Billboard", "Draws each particle as a square that faces the camera. Its density scales its opacity.", func(n *definition) {
	size := n.float("size", 0, "The square's side.", unit("m"), atLeast(0), slider(0, 2), optional("the particle's"))
	color := n.color("color", "Multiplies the texture. Values above 1 are brighter than white.", optional("the particle's"))
	blend := n.choice("blend", "Alpha covers what is behind; add only brightens it.", "alpha", "add")
	texture := n.choice("texture", "A soft dot, or plain white.", "soft", "square")
	n.provides(Renderer)
	n.renderer = func(p *particle) {
		sprite := look.SpriteCode{Position: p.toWorld(p.Position()), Size: p.builtIn(sizeAttribute)[0], Roll: p.b.Const(0)}
		if size.IsSet(p) {
			sprite.Size = size.At(p)
		}
		sprite.Size = sprite.Size.Mul(p.system.placement(p).scale)
		if p.system.existing(orientationAttribute) != nil {
			sprite.Roll = kernel.AxisAngle(p.builtIn(orientationAttribute).vec()).AboutZ()
		}
		copy(sprite.Color[:], p.builtIn(colorAttribute))
		if color.IsSet(p) {
			copy(sprite.Color[:], color.At(p))
		}
		sprite.Color[3] = sprite.Color[3].Mul(p.builtIn(densityAttribute)[0])
		style := look.Style(textures[texture.At(p)])
		if blend.At(p) == "add" {
			style |= look.Additive
		}
		p.c.effect.Look.Billboards = append(p.c.effect.Look.Billboards, look.NewBillboard(p.system.index, style, sprite))
	}
})
