package triangles

import (
	"slices"
	"strings"

	"mote/internal/kernel"
	"mote/internal/look"
)

// Loss is a feature that needs Mote's shaders, and what plain triangles show in its place.
type Loss struct{ Feature, Instead string }

// String gives both as one sentence, with no full stop.
func (l Loss) String() string { return l.Feature + ": " + l.Instead }

// layerLosses are those that one layer can have.
var layerLosses = []struct {
	Loss
	applies func(l *look.Layer) bool
}{
	{Loss{"distortion", "heat haze is not drawn"}, func(l *look.Layer) bool { return l.Material.Distorts }},
	{Loss{"softness", "sprites meet solids in a hard line"}, func(l *look.Layer) bool { return sets(l, look.Softness) }},
	{Loss{"erosion", "a sprite fades as a whole"}, func(l *look.Layer) bool { return l.Material.Erodes && !l.Material.Distorts }},
	{Loss{"frame blending", "a flipbook shows its nearest frame"}, blendsFrames},
	{Loss{"cloud lighting", "a sprite is shaded evenly from side to side"}, func(l *look.Layer) bool {
		return l.Material.Kind == look.Billboard && sets(l, look.Lighting)
	}},
	{Loss{"gloss", "highlights are broad, as they are found for each vertex"}, func(l *look.Layer) bool {
		return sets(l, look.Gloss)
	}},
	{Loss{"see-through models", "their triangles are sorted, and inner ones show"}, func(l *look.Layer) bool {
		return l.Material.Overlaps() && l.Material.Model.Translucent
	}},
	{Loss{"metaballs", "they are separate balls"}, func(l *look.Layer) bool { return l.Material.Kind == look.Metaball }},
	{Loss{"materials", "what differs over a surface is found for each vertex"}, func(l *look.Layer) bool {
		return l.Material.Shader.Has(look.Shading) && !l.Material.Distorts
	}},
	{Loss{"maps", "normal maps, six-way light and motion vectors are left out"}, func(l *look.Layer) bool {
		return l.Material.Maps != look.Maps{}
	}},
	{Loss{"lights", "they light the effects' vertices, and are listed for the game's own models"}, func(l *look.Layer) bool {
		return l.Material.Kind == look.Lamp
	}},
	{Loss{"decals", "they are flat squares"}, func(l *look.Layer) bool { return l.Material.Kind == look.Decal }},
}

// Losses lists, each once, the features of a look that are lost or only approximated in plain triangles.
// A feature counts if it can be on at any time, or for any value of a parameter.
func Losses(l *look.Look) (losses []Loss) {
	for _, loss := range layerLosses {
		if slices.ContainsFunc(l.Layers, func(layer look.Layer) bool { return !layer.Head && loss.applies(&layer) }) {
			losses = append(losses, loss.Loss)
		}
	}
	graded := func(grade look.Grade) bool {
		if l.Grades == nil {
			return l.Picture.Grades[grade] != 0
		}
		return mayBeSet(l.Grades, int(grade))
	}
	if graded(look.Bloom) {
		losses = append(losses, Loss{"bloom", "it is left to the game"})
	}
	if graded(look.Exposure) {
		losses = append(losses, Loss{"exposure", "it is left to the game"})
	}
	if l.Picture.Aliased {
		losses = append(losses, Loss{"hard edges", "antialiasing is left to the game"})
	}
	if l.Picture.ToneMap != look.Clip {
		losses = append(losses, Loss{"tone mapping", "it is left to the game"})
	}
	return losses
}

// sets reports whether a layer that shows a colour uses a setting.
func sets(l *look.Layer, setting look.Setting) bool {
	return !l.Material.Distorts && l.Settings != nil && mayBeSet(l.Settings, int(setting))
}

// mayBeSet reports whether one of a kernel's outputs can be other than 0.
func mayBeSet(k *kernel.Kernel, output int) bool {
	part := outputOf(k, output)
	const signBit = 1 << 31
	return len(part.Inputs) > 0 || part.Eval(nil)[0]&^signBit != 0
}

func outputOf(k *kernel.Kernel, output int) *kernel.Kernel {
	return k.Part([]kernel.Ref{k.Outputs[output].Ref}).Specialise(nil, nil)
}

func blendsFrames(l *look.Layer) bool {
	m := &l.Material
	if m.Distorts || m.Nearest || m.Texture == nil || m.Texture.Frames < 2 {
		return false
	}
	// A record does not say whether it blends, but the kernel keeps the artist's choice under the input's name.
	turnedOff := func(p kernel.Param) bool { return strings.HasSuffix(p.Key, ".frame_blend#0") && p.Bits == 0 }
	return !slices.ContainsFunc(l.Kernel.Params, turnedOff)
}
