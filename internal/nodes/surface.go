package nodes

import (
	"mote/internal/compile/layer"
	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/kernel"
	"mote/internal/look"
)

var _ = declare("value.surface", "Surface", "The point that is being drawn. Whatever it feeds is worked out for each pixel, "+
	"or for a renderer's `offset` for each vertex. `uv` is 0, 0 at the texture's top left. `position`, `normal` and `view` "+
	"are in the world, and `local` is in the particle's own frame, in units of its size. `fresnel` is 0 face-on and 1 edge-on. "+
	"`gap` is the distance to the solid behind, and `color` is the vertex's. "+
	"A formula reads these as `surface.uv.x` and so on.",
	func(n *definition) {
		n.SearchWords = "material shader pixel vertex uv texcoord normal depth"
		n.Outputs = layer.SurfaceOutputs
		n.Value = func(p *particle, output int) value {
			return surfaceValue(p, n.Outputs[output].Name).As(n.Outputs[output].Kind.Width())
		}
	})

// surfaceValue reads an output of value.surface, and blames the current node if there is no surface.
func surfaceValue(p *particle, name string) value {
	v, cause := p.Names().Surface(name)
	if cause != "" {
		p.Compiler.Report(p.Node, "", 0, cause)
	}
	return v
}

// uvInput is where a node reads, which is the surface's own place unless it is set.
type uvInput struct{ lower.VectorInput }

func uvSocket(n *definition, help string, options ...schema.Option) uvInput {
	return uvInput{n.Vector("uv", xyz{}, help, append(options, optional("the surface's"), schema.Wraps)...)}
}

func (in uvInput) At(p *particle) kernel.Vec3 {
	return in.Or(p, func() kernel.Vec3 { return surfaceValue(p, "uv").Vec() })
}

// fixedSwitch declares a switch that decides how an effect is built, and returns what reads it.
func fixedSwitch(n *definition, name string, fallback bool, help string) (lower.BoolInput, func(p *particle) bool) {
	in := n.Boolean(name, fallback, help)
	in.Fixed = true
	return in, func(p *particle) bool { return p.Constant(lower.IntInput(in)) != 0 }
}

// surfaceInputs say how a renderer lays its texture over what it draws.
type surfaceInputs struct {
	uv                    uvInput
	offset                lower.VectorInput
	filter                lower.TextInput
	erosion, edge, cutoff lower.FloatInput
}

func filterChoice(n *definition) lower.TextInput {
	return n.Choice("filter", "Linear blends the texture's pixels, and nearest keeps them sharp.", "linear", "nearest")
}

// surfaces declares those inputs.
func surfaces(n *definition) surfaceInputs {
	return surfaceInputs{
		erosion: n.Float("erosion", 0, "Removes the parts of the texture whose alpha is below this.", between(0, 1), schema.OnSurface),
		edge:    n.Float("erosion_edge", 0.3, "The range of alpha over which the eroded edge fades in.", between(0.001, 1)),
		cutoff: n.Float("cutoff", 0, "Leaves out what has less alpha than this, and makes the rest solid. 0 for neither.",
			between(0, 1)),
		uv:     uvSocket(n, "Where its texture is read, which then repeats.", schema.OnSurface),
		filter: filterChoice(n),
		offset: n.Vector("offset", xyz{}, "Moves each vertex.", unit("m"), slider(-1, 1), schema.OnSurface),
	}
}

func (in surfaceInputs) section(n *definition) {
	n.Section("Surface", in.uv, in.filter, in.erosion, in.edge, in.cutoff, in.offset)
}

// apply comes after the record's position and radius are set.
func (in surfaceInputs) apply(l *layer.Layer) {
	p := l.Particle
	l.Material.Nearest = in.filter.Index(p) == 1
	l.Material.Erodes = in.erosion.IsSet(p)
	l.Erode(in.erosion.At(p))
	if in.uv.IsSet(p) {
		fed := *p
		fed.Fed = lower.Feeding{Node: p.Node, Input: in.uv.Input}
		at := in.uv.At(&fed)
		l.Shade(look.Shading, look.ShadeUV, at[0], at[1])
	}
	l.Displace(in.offset.At(p))
	l.Setting(look.ErosionEdge, in.edge.Socket, in.edge.At(p))
	l.Setting(look.Cutoff, in.cutoff.Socket, in.cutoff.At(p))
}
