package layer

import (
	"fmt"
	"slices"
	"strings"

	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/compile/wire"
	"mote/internal/kernel"
	"mote/internal/look"
)

// SurfaceOutputs are those of value.surface.
var SurfaceOutputs = []schema.Output{
	{Name: "uv", Kind: schema.Vector}, {Name: "position", Kind: schema.Vector}, {Name: "normal", Kind: schema.Vector},
	{Name: "view", Kind: schema.Vector}, {Name: "fresnel", Kind: schema.Float}, {Name: "gap", Kind: schema.Float},
	{Name: "color", Kind: schema.Color}, {Name: "local", Kind: schema.Vector},
}

// surface is the words of look.SurfacePorts, in a kernel.
type surface []kernel.Float

func (s surface) vector(place int) kernel.Vec3 { return kernel.Vec3(s[place:]) }

func (s surface) read(name string) (wire.Value, string) {
	zero := s[0].Builder().Const(0)
	switch name {
	case "uv":
		return wire.Value{s[look.SurfaceUV], s[look.SurfaceUV+1], zero}, ""
	case "fresnel":
		return wire.Value{s.vector(look.SurfaceNormal).Dot(s.vector(look.SurfaceView)).Abs().OneMinus().AtLeast(0)}, ""
	case "gap":
		return wire.Value{s[look.SurfaceGap]}, ""
	case "color":
		return wire.Value(slices.Clone(s[look.SurfaceColor:][:4])), ""
	}
	vectors := map[string]int{
		"position": look.SurfacePosition, "normal": look.SurfaceNormal, "view": look.SurfaceView, "local": look.SurfaceLocal,
	}
	if place, ok := vectors[name]; ok {
		return wire.FromVec(s.vector(place)), ""
	}
	var names []string
	for _, output := range SurfaceOutputs {
		names = append(names, output.Name)
	}
	return wire.Value{zero}, fmt.Sprintf("the surface has no %q, only %s", name, strings.Join(names, ", "))
}

// drawnSurface is each point in turn. In a game it is seen from the effect's own frame, as the particle is.
func drawnSurface(p *lower.Particle, name string) (wire.Value, string) {
	var s surface
	for _, port := range look.SurfacePorts {
		s = append(s, p.B.Load(port))
	}
	if in := p.Instance(); in.Live() && name != "fresnel" {
		pose := in.ShownPose()
		copy(s[look.SurfacePosition:], wire.FromVec(pose.Undo(s.vector(look.SurfacePosition).Sub(pose.Origin))))
		for _, place := range []int{look.SurfaceNormal, look.SurfaceView} {
			copy(s[place:], wire.FromVec(pose.Turn.Inverse().Apply(s.vector(place))))
		}
		s[look.SurfaceGap] = s[look.SurfaceGap].Div(pose.Scale)
	}
	return s.read(name)
}

// MiddleOfSurface stands for a whole surface where there can be only one value, as in an export of points.
func MiddleOfSurface(p *lower.Particle, name string) (wire.Value, string) {
	s := make(surface, look.SurfaceWords)
	for i, x := range [look.SurfaceWords]float64{
		look.SurfaceUV: 0.5, 0.5, look.SurfaceNormal + 2: 1, look.SurfaceView + 2: 1,
		look.SurfaceColor: 1, 1, 1, 1, look.SurfaceGap: 1e6,
	} {
		s[i] = p.B.Const(x)
	}
	copy(s[look.SurfacePosition:], wire.FromVec(p.Space().ToWorld(p.Position())))
	return s.read(name)
}

// OnSurface reports whether any of some values depends on the point that is being drawn.
func OnSurface(values ...kernel.Float) bool {
	return slices.ContainsFunc(values, func(x kernel.Float) bool { return x.Builder().Reads(x, look.IsSurfacePort) })
}

// EachPoint reads the surface from look.SurfacePorts, as a layer does, for a kernel that is no layer's.
func EachPoint(p *lower.Particle, name string) (wire.Value, string) { return drawnSurface(p, name) }
