package nodes

import (
	"fmt"

	"mote/internal/asset/imagefile"
	"mote/internal/compile/layer"
	"mote/internal/compile/lower"
	"mote/internal/look"
)

// mapSocket declares a further sheet, which holds numbers.
func mapSocket(n *definition, name, help string) imageInput {
	in := imageSocket(n, name, "", optional("none"))
	in.Help, in.Choices = help+" It is cut into frames as the texture is.", nil
	return in
}

// addMap gives the layer a further sheet, and reports whether there is one. The texture must be set first.
func (in flipbookInputs) addMap(l *layer.Layer, which look.Map, picture imageInput) bool {
	p := l.Particle
	if picture.At(p) == "" {
		return false
	}
	how := in.cutting(p)
	how.Data = true
	sheet, frames := picture.cut(p, how), 1
	if l.Material.Texture != nil {
		frames = l.Material.Texture.Frames
	}
	if sheet.Frames != frames {
		p.Compiler.Warn(p.Node, picture.Name, 0, fmt.Sprintf(
			"it is ignored, as its number of frames is %d and the texture's is %d", sheet.Frames, frames))
		return false
	}
	l.Material.Maps[which] = sheet
	return true
}

// motionInputs warp a flipbook's frames towards each other.
type motionInputs struct {
	sheet    imageInput
	strength lower.FloatInput
	green    lower.TextInput
}

func motionVectors(n *definition) motionInputs {
	return motionInputs{
		sheet: mapSocket(n, "motion_vectors", "A file whose red and green say how each pixel moves by the next frame."),
		strength: n.Float("motion_strength", 0.05, "The share of a frame's side that the fullest red or green moves.",
			between(-1, 1), slider(0, 0.3), optional("what Mote's export noted in the file, or else 0.05")),
		green: n.Choice("motion_green", "The way that more green moves. Auto is what Mote's export noted, or else down.",
			"auto", "down", "up"),
	}
}

func (in motionInputs) apply(l *layer.Layer, frames flipbookInputs) {
	p := l.Particle
	if !frames.addMap(l, look.MotionMap, in.sheet) {
		return
	}
	scale := imagefile.MotionScale{Right: 0.05, Down: 0.05}
	if image := p.Node.Inputs[in.sheet.Input].Image; image != nil && image.Motion != nil {
		scale = *image.Motion
	}
	right, down := p.B.Param(p.Node.ID+"#right", scale.Right), p.B.Param(p.Node.ID+"#down", max(scale.Down, -scale.Down))
	given := in.strength.Given(p)
	right, down = given.Select(in.strength.At(p), right), given.Select(in.strength.At(p), down)
	if green := in.green.At(p); green == "up" || (green == "auto" && scale.Down < 0) {
		down = down.Neg()
	}
	l.Setting(look.MotionX, in.strength.Socket, right, down)
}

// normalInputs bend the normal of what is lit.
type normalInputs struct {
	sheet    imageInput
	strength lower.FloatInput
	green    lower.TextInput
}

func normalMap(n *definition) normalInputs {
	return normalInputs{
		sheet:    mapSocket(n, "normal_map", "A file of normals, with red towards the texture's right."),
		strength: n.Float("normal_strength", 1, "Multiplies the normal map's slopes.", slider(0, 3)),
		green: n.Choice("normal_green", "Where more green points in the texture: up as in OpenGL, Unity and Blender, "+
			"or down as in DirectX and Unreal.", "up", "down"),
	}
}

func (in normalInputs) section(n *definition) {
	n.Section("Normal map", in.sheet, in.strength, in.green)
}

// apply reports whether there is a map.
func (in normalInputs) apply(l *layer.Layer, frames flipbookInputs) bool {
	if !frames.addMap(l, look.NormalMap, in.sheet) {
		return false
	}
	right := in.strength.At(l.Particle)
	up := right
	if in.green.At(l.Particle) == "down" {
		up = up.Neg()
	}
	l.Setting(look.BumpX, in.strength.Socket, right, up)
	return true
}

// sixWayInputs light a billboard by pictures of it that were lit from six sides.
type sixWayInputs struct {
	positive, negative imageInput
	emission           lower.ColorInput
}

func sixWay(n *definition) sixWayInputs {
	return sixWayInputs{
		positive: mapSocket(n, "six_way_positive", "A file of the light from the right, the top and the back. "+
			"Its alpha gives the shape, unless `texture` is set."),
		negative: mapSocket(n, "six_way_negative", "A file of the light from the left, the bottom and the front. "+
			"Its alpha is the emission."),
		emission: n.Colored("emission", xyz{}, "The light that it gives off where the second sheet's alpha is full."),
	}
}

func (in sixWayInputs) section(n *definition) {
	n.Section("Six-way light", in.positive, in.negative, in.emission)
}

// givesShape reports whether the first sheet's alpha stands in for the texture.
func (in sixWayInputs) givesShape(p *particle, texture imageInput) bool {
	return in.positive.At(p) != "" && !texture.IsSet(p)
}

// apply reports whether there are such sheets.
func (in sixWayInputs) apply(l *layer.Layer, frames flipbookInputs) bool {
	p := l.Particle
	if first, second := in.positive.At(p) != "", in.negative.At(p) != ""; first != second {
		p.Compiler.Warn(p.Node, "", 0, "six-way light needs both `six_way_positive` and `six_way_negative`")
	}
	if !frames.addMap(l, look.SixWayPositive, in.positive) || !frames.addMap(l, look.SixWayNegative, in.negative) {
		l.Material.Maps[look.SixWayPositive] = nil
		return false
	}
	light := in.emission.At(p)
	l.Setting(look.EmissionR, in.emission.Socket, light[:3].Each(light[3].Mul)...)
	return true
}
