package nodes

import (
	"cmp"
	"slices"
	"strings"

	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim"
)

var _ = declare("scene.picture", "Picture", "Exposure, bloom, tone mapping, the light and a backplate, for the whole effect. It needs no link.", func(n *definition) {
	plain := func(grade look.Grade) float64 { return typed(look.PlainPicture.Grades[grade]) }
	three := func(first look.Grade) xyz { return xyz{plain(first), plain(first + 1), plain(first + 2)} }
	exposure := n.float("exposure", 0, "Each stop doubles the light.", unit("stops"), between(-20, 20), slider(-4, 4))
	bloom := n.float("bloom", 0, "The share of bright light that spreads as a glow.", between(0, 100), slider(0, 1))
	threshold := n.float("bloom_threshold", plain(look.BloomThreshold), "Only light above this glows.", atLeast(0), slider(0, 4))
	spread := n.float("bloom_spread", plain(look.BloomSpread), "From a tight glow to a wide one.", between(0, 1))
	toneMap := n.choice("tone_map", "Brings light beyond white into range. Filmic turns the brightest colours towards white; shoulder leaves all but those alone.", "none", "filmic", "shoulder")
	distance := n.float("distance", 0, "Particles farther from the camera are not drawn.", unit("m"), atLeast(1e-6), slider(1, 200), optional("no limit"))
	toLight := n.vector("light_direction", three(look.ToLight), "Towards the light.")
	light := n.colored("light", three(look.Light), "The light's colour and strength.")
	ambient := n.colored("ambient", three(look.Ambient), "The sky's light.")
	backplate := n.image("backplate", "", optional("none"))
	backplate.Help, backplate.Choices = "A picture file that fills the viewport behind the effect.", nil
	exported := n.choice("backplate_export", "Whether exported pictures have the backplate.", "hidden", "visible")
	n.scene = func(p *particle) {
		whole := &p.c.effect.Look
		if whole.Grades != nil {
			p.c.warn(p.node, "", 0, "it is ignored, as the effect has another picture node")
			return
		}
		var grades []kernel.Float
		for _, in := range []floatInput{exposure, bloom, threshold, spread} {
			grades = append(grades, p.forAll(in.socket, in.At(p))...)
		}
		direction := toLight.At(p)
		whole.Grades = p.b.Extract(slices.Concat(grades, p.forAll(distance.socket, distance.Or(p, func() kernel.Float { return p.b.Const(0) })),
			p.forAll(toLight.socket, direction[:]...), p.forAll(light.socket, light.At(p)[:3]...), p.forAll(ambient.socket, ambient.At(p)[:3]...))...)
		whole.Picture.ToneMap, whole.Picture.BackplateExported = look.ToneMap(toneMap.index(p)), exported.index(p) == 1
		if backplate.At(p) != "" {
			whole.Picture.Backplate = backplate.cut(p, cutting{1, 1, false})
		}
	}
})

var _ = declare("scene.reference", "Reference mesh", "A mesh that gives scale, such as a floor or a character. It hides the particles behind it, "+
	"but they do not collide with it. It needs no link.", func(n *definition) {
	model := n.model("cube")
	position := n.vector("position", xyz{}, "Where its origin is.", unit("m"))
	size := n.float("size", 1, "A built-in shape's side or diameter. A file's coordinates are multiplied by it.", unit("m"), atLeast(0), slider(0, 20))
	color := n.colored("color", xyz{0.3, 0.3, 0.3}, "Multiplies the texture.")
	gloss := n.float("gloss", 0, "From matt to wet.", between(0, 1))
	role := n.choice("export", "In exported pictures it is left out, or only hides what is behind it, or is seen.", "hidden", "holdout", "visible")
	n.scene = func(p *particle) {
		l := newLayer(p, look.Mesh)
		at, tint, turn := position.At(p), p.forAll(color.socket, color.At(p)...), model.rotation.At(p)
		l.record.Position, l.record.Size = kernel.Vec3(p.forAll(position.socket, at[:]...)), p.forAll(size.socket, size.At(p))[0]
		alpha := tint[3].Saturate()
		l.record.Color = [4]kernel.Float{tint[0].AtLeast(0).Mul(alpha), tint[1].AtLeast(0).Mul(alpha), tint[2].AtLeast(0).Mul(alpha), alpha}
		model.apply(l, kernel.EulerQuat(kernel.Vec3(p.forAll(model.rotation.socket, turn[:]...))))
		l.settings[look.Lighting] = p.b.Const(1)
		l.set(look.Gloss, gloss.socket, gloss.At(p))
		p.c.effect.Look.Props = append(p.c.effect.Look.Props, look.PropLayer{Layer: l.finish(), Role: look.Role(role.index(p))})
	}
})

// compileScene compiles the nodes that belong to no system. The document's own come before those of its groups.
func (c *compiler) compileScene() {
	c.effect.Look.Picture = look.PlainPicture
	inGroup := func(n *node) int { return min(strings.Count(n.identity, "/"), 1) }
	slices.SortFunc(c.sceneNodes, func(a, b *node) int { return cmp.Or(inGroup(a)-inGroup(b), byIdentity(a, b)) })
	for _, n := range c.sceneNodes {
		nowhere := &system{attributeSet: newAttributeSet(), c: c, node: n, reading: map[string]bool{}}
		n.def.scene(nowhere.newParticle(sim.PortEnd))
	}
}
