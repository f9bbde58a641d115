package nodes

import (
	"slices"

	"mote/internal/asset"
	"mote/internal/compile/layer"
	"mote/internal/compile/lower"
	"mote/internal/kernel"
	"mote/internal/look"
)

var _ = declare("scene.picture", "Picture", "Exposure, bloom, tone mapping, the light and a backplate, for the whole effect. "+
	"It needs no link.", func(n *definition) {
	n.SearchWords = "bloom glow exposure background post"
	plain := func(grade look.Grade) float64 { return lower.Typed(look.PlainPicture.Grades[grade]) }
	three := func(first look.Grade) xyz { return xyz{plain(first), plain(first + 1), plain(first + 2)} }
	exposure := n.Float("exposure", 0, "Each stop doubles the light.", unit("stops"), between(-20, 20), slider(-4, 4))
	bloom := n.Float("bloom", 0, "The share of bright light that spreads as a glow.", between(0, 100), slider(0, 1))
	threshold := n.Float("bloom_threshold", plain(look.BloomThreshold), "Only light above this glows.", atLeast(0), slider(0, 4))
	spread := n.Float("bloom_spread", plain(look.BloomSpread), "From a tight glow to a wide one.", between(0, 1))
	toneMap := n.Choice("tone_map",
		"Brings light beyond white into range. Filmic turns the brightest colours towards white; shoulder leaves all but those alone.",
		"none", "filmic", "shoulder")
	distance := n.Float("distance", 0, "Particles farther from the camera are not drawn.",
		unit("m"), atLeast(1e-6), slider(1, 200), optional("no limit"))
	toLight := n.Vector("light_direction", three(look.ToLight), "Towards the light.")
	light := n.Colored("light", three(look.Light), "The light's colour and strength.")
	ambient := n.Colored("ambient", three(look.Ambient), "The sky's light.")
	backplate := imageSocket(n, "backplate", "", optional("none"))
	backplate.Help = "A picture file that fills the viewport behind the effect."
	backplate.Choices = nil
	exported := n.Choice("backplate_export", "Whether exported pictures have the backplate.", "hidden", "visible")
	antialias, isSmooth := fixedSwitch(n, "antialias", true, "Smooths edges. Turn it off for pixel art.")
	n.Section("Look", exposure, toneMap, distance, antialias)
	n.Section("Bloom", bloom, threshold, spread)
	n.Section("Light", toLight, light, ambient)
	n.Section("Backplate", backplate, exported)
	n.Scene = true
	n.CompileScene = func(p *particle) {
		whole := &p.Compiler.Program.Look
		if whole.Grades != nil {
			p.Compiler.Warn(p.Node, "", 0, "it is ignored, as the effect has another picture node")
			return
		}
		var grades []kernel.Float
		for _, in := range []lower.FloatInput{exposure, bloom, threshold, spread} {
			grades = append(grades, p.ForAll(in.Socket, in.At(p))...)
		}
		direction := toLight.At(p)
		whole.Grades = p.B.Extract(slices.Concat(
			grades,
			p.ForAll(distance.Socket, distance.Or(p, func() kernel.Float { return p.B.Const(0) })),
			p.ForAll(toLight.Socket, direction[:]...),
			p.ForAll(light.Socket, light.At(p)[:3]...),
			p.ForAll(ambient.Socket, ambient.At(p)[:3]...),
		)...)
		whole.Picture.ToneMap = look.ToneMap(toneMap.Index(p))
		whole.Picture.Aliased = !isSmooth(p)
		whole.Picture.BackplateExported = exported.Index(p) == 1
		if backplate.At(p) != "" {
			whole.Picture.Backplate = backplate.cut(p, asset.Cutting{Columns: 1, Rows: 1, Premultiplied: false})
		}
	}
})

var _ = declare("scene.reference", "Reference mesh", "A mesh that gives scale, such as a floor or a character. "+
	"It hides the particles behind it, and they collide with it through shape.world. It needs no link.", func(n *definition) {
	n.SearchWords = "prop model scenery"
	n.Gizmo = &lower.Gizmo{Place: "position", Turn: "rotation", Size: "size", Reach: halfSide}
	model := model(n, "cube")
	position := n.Vector("position", xyz{}, "Where its origin is.", unit("m"))
	size := n.Float("size", 1, "A built-in shape's side or diameter. A file's coordinates are multiplied by it.",
		unit("m"), atLeast(0), slider(0, 20))
	color := n.Colored("color", xyz{0.3, 0.3, 0.3}, "Multiplies the texture.")
	gloss := n.Float("gloss", 0, "From matt to wet.", between(0, 1))
	role := n.Choice("export", "In exported pictures it is left out, or only hides what is behind it, or is seen.",
		"hidden", "holdout", "visible")
	n.Section("Look", model.mesh, model.texture, size, color, role)
	n.Section("Placement", position, model.fit, model.scale, model.rotation)
	n.Section("Animation", model.clip.name, model.clip.time)
	n.Section("Shading", gloss)
	makeSolid(n, model, position, size)
	n.Scene = true
	n.CompileScene = func(p *particle) {
		l := layer.New(p, look.Mesh)
		at, tint, turn := position.At(p), p.ForAll(color.Socket, color.At(p)...), model.rotation.At(p)
		l.Record.Position = kernel.Vec3(p.ForAll(position.Socket, at[:]...))
		l.Record.Size = p.ForAll(size.Socket, size.At(p))[0]
		alpha := tint[3].Saturate()
		for i := range 3 {
			l.Record.Color[i] = tint[i].AtLeast(0).Mul(alpha)
		}
		l.Record.Color[3] = alpha
		model.apply(l, kernel.EulerQuat(kernel.Vec3(p.ForAll(model.rotation.Socket, turn[:]...))))
		p.ForAll(model.clip.time.Socket, l.Record.Aspect)
		l.Settings[look.Lighting] = p.B.Const(1)
		l.Setting(look.Gloss, gloss.Socket, gloss.At(p))
		whole := &p.Compiler.Program.Look
		whole.Props = append(whole.Props, look.PropLayer{Layer: l.Finish(), Role: look.Role(role.Index(p))})
	}
})
