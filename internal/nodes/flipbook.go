package nodes

import (
	"mote/internal/asset"
	"mote/internal/compile/layer"
	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
)

type flipbookInputs struct {
	columns, rows         lower.IntInput
	frame, rate           lower.FloatInput
	randomStart, blending lower.BoolInput
	motion                motionInputs
}

func flipbook(n *definition) flipbookInputs {
	return flipbookInputs{
		columns: n.Integer("columns", 1, "The frames across a flipbook. Built-in animations know their own.",
			between(1, 64), slider(1, 16), schema.Fixed),
		rows: n.Integer("rows", 1, "The frames down a flipbook.", between(1, 64), slider(1, 16), schema.Fixed),
		rate: n.Float("frame_rate", 30, "Loops the frames at this rate.",
			unit("/s"), slider(0, 60), optional("once over the particle's life")),
		frame: n.Float("frame", 0, "The frame shown, from 0 at the top left. It wraps around.",
			slider(0, 64), optional("from `frame_rate`"), schema.Wraps),
		randomStart: n.Boolean("random_frame", false, "Each particle starts at a frame of its own."),
		blending:    n.Boolean("frame_blend", true, "Fades from each frame to the next, unless the filter is nearest."),
		motion:      motionVectors(n),
	}
}

func (in flipbookInputs) section(n *definition) {
	n.Section("Flipbook", in.columns, in.rows, in.rate, in.frame, in.randomStart, in.blending,
		in.motion.sheet, in.motion.strength, in.motion.green)
}

func (in flipbookInputs) cutting(p *particle) asset.Cutting {
	return asset.Cutting{Columns: int(p.Constant(in.columns)), Rows: int(p.Constant(in.rows))}
}

func (in flipbookInputs) apply(l *layer.Layer, picture imageInput, blend string) {
	how := in.cutting(l.Particle)
	how.Premultiplied = blend == layer.PremultipliedBlend
	in.play(l, picture, how)
}

// applyMask is apply for a picture of which only the alpha is taken.
func (in flipbookInputs) applyMask(l *layer.Layer, picture imageInput) {
	how := in.cutting(l.Particle)
	how.Mask = true
	in.play(l, picture, how)
}

// play sets the layer's texture, and the frame that it shows.
func (in flipbookInputs) play(l *layer.Layer, picture imageInput, how asset.Cutting) {
	p := l.Particle
	l.Material.Texture = picture.cut(p, how)
	in.motion.apply(l, in)
	if l.Material.Texture.Frames == 1 {
		return
	}
	frames := p.B.Param(p.Node.ID+"#frames", float64(l.Material.Texture.Frames))
	frame := in.frame.Or(p, func() kernel.Float {
		return in.rate.Given(p).Select(p.Age().Mul(in.rate.At(p)), p.Life().Mul(frames).Min(frames.AddConst(-1)))
	})
	frame = frame.Add(in.randomStart.At(p).Keep(p.Random(0).Mul(frames).Floor()))
	frame = frame.Sub(frame.Div(frames).Floor().Mul(frames))
	l.Record.Frame = in.blending.At(p).Select(frame, frame.Floor())
}
