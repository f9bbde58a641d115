// Package nearby writes the code with which a particle asks for its neighbours. Package neighbor answers it.
package nearby

import (
	"fmt"

	"mote/internal/compile/lower"
	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/kernel"
	"mote/internal/sim"
	"mote/internal/sim/neighbor"
)

// Inputs are those of a node that looks for neighbours.
type Inputs struct {
	System            lower.TextInput // unset for a node that looks only in the particle's own
	Radius, MaxRadius lower.FloatInput
	exactNearest      bool // see neighbor.Grid
}

// InOwnSystem declares `radius` and `max_radius`. In a crowd, its nearest is only that of a sample.
func InOwnSystem(n *lower.Definition, radius float64, help string) Inputs {
	return Inputs{
		Radius: n.Float("radius", radius, help, schema.Unit("m"), schema.AtLeast(0), schema.Slider(0, 5*radius)),
		MaxRadius: n.Float("max_radius", radius, "The most that a radius which varies can be. A close fit is the fastest.",
			schema.Unit("m"), schema.AtLeast(0), schema.Slider(0, 5*radius), schema.Optional("estimated"), schema.Fixed),
	}
}

// InAnySystem declares `system` before them. Its nearest is exact in a crowd too.
func InAnySystem(n *lower.Definition, radius float64, help string) Inputs {
	system := n.AddInput("system", schema.SystemID, effect.TextOf(""), "The id of the system whose particles are looked for.",
		[]schema.Option{schema.Optional("its own")})
	system.Searched = true
	in := InOwnSystem(n, radius, help)
	in.System, in.exactNearest = lower.TextInput{Socket: system}, true
	return in
}

// Found describes the other particles within a radius, as they were when the step began, in the asker's space.
// With none, Center and Nearest are the asker's present position, Distance is the radius, and the other results are zero.
type Found struct {
	From   kernel.Vec3 // where the asker began the step
	Radius kernel.Float
	Any    kernel.Mask
	Count  kernel.Float

	Center, Velocity         kernel.Vec3 // their means
	Nearest, NearestVelocity kernel.Vec3
	Distance                 kernel.Float

	// With w = 1 - distance/radius, these sum w² and w³, and w and w² times the direction away from each neighbour.
	Density, NearDensity kernel.Float
	Push, NearPush       kernel.Vec3
}

// Find searches as the inputs of the current node say.
func (in Inputs) Find(p *lower.Particle) Found {
	radius := in.Radius.At(p)
	if !in.MaxRadius.IsSet(p) {
		return in.within(p, in.searched(p), radius)
	}
	return in.search(p, in.searched(p), radius, p.Constant(lower.IntInput(in.MaxRadius)))
}

func (in Inputs) searched(p *lower.Particle) *lower.System {
	if in.System.Input == nil || in.System.At(p) == "" {
		return p.System
	}
	if s := p.Compiler.Searched(p.Node); s != nil {
		return s
	}
	var ids []string
	for _, s := range p.Compiler.Systems {
		ids = append(ids, s.Node.ID)
	}
	name := in.System.At(p)
	p.Fail(in.System.Input, fmt.Sprintf("there is no system %q%s", name, schema.Suggestion(name, ids)))
	return p.System
}

// within searches a system, which is the particle's own or the one that the current node names.
// It estimates the most that the radius can be, and the step warns if it is more.
func (in Inputs) within(p *lower.Particle, system *lower.System, radius kernel.Float) Found {
	largest, certain := estimate(p, radius)
	if !certain {
		lower.Expect(p, p.B.Param(p.Node.ID+"#largest", largest).Less(radius).Not(),
			fmt.Sprintf("its radius is held to %.3g m, which was taken as the most that it can be; set max_radius", largest))
	}
	return in.search(p, system, radius, largest)
}

func (in Inputs) search(p *lower.Particle, system *lower.System, radius kernel.Float, largest float64) Found {
	grid := neighbor.Grid{System: system.Node.ID, Radius: float32(min(max(largest, neighbor.LeastRadius), neighbor.MostRadius))}
	grid.ExactNearest = in.exactNearest
	radius = radius.IsFinite().Or(radius.Above(0)).Keep(radius.Narrow()).AtLeast(neighbor.LeastRadius)
	radius = radius.Min(p.B.Param(p.Node.ID+"#largest", float64(grid.Radius)))
	from, possible := lower.SearchOrigin(p)
	from = from.Narrow()
	between := crossingTo(p, system)
	there := between.pointThere(from)
	results := make([]kernel.Float, neighbor.Results)
	for i := range results {
		results[i] = p.B.Const(0)
	}
	if possible {
		results = p.B.Call(p.Compiler.Search(grid, askerOf(p)), arguments(p, there, radius, system == p.System)...)
	}
	vector := func(first int) kernel.Vec3 { return kernel.Vec3(results[first : first+3]) }

	f := Found{From: from, Radius: radius, Count: results[neighbor.Count], Any: results[neighbor.Count].Above(0)}
	f.Density, f.NearDensity = results[neighbor.Density], results[neighbor.NearDensity]
	f.Push, f.NearPush = between.turnedBack(vector(neighbor.Push)), between.turnedBack(vector(neighbor.NearPush))
	mean := func(sum kernel.Float) kernel.Float { return sum.Div(f.Count.AtLeast(1)) }
	center, velocity := between.back(there.Add(vector(neighbor.Offset).Map(mean).Scale(radius)), vector(neighbor.Velocity).Map(mean))
	f.Center, f.Velocity = f.Any.SelectVec(center, p.Position()), f.Any.KeepVec(velocity)
	nearest, velocity := between.back(vector(neighbor.Nearest), vector(neighbor.NearestVelocity))
	f.Nearest, f.NearestVelocity = f.Any.SelectVec(nearest, p.Position()), f.Any.KeepVec(velocity)
	f.Distance = f.Any.Select(nearest.Sub(from).Length(), radius)
	return f
}

func arguments(p *lower.Particle, point kernel.Vec3, radius kernel.Float, own bool) []kernel.Float {
	b := p.B
	args := make([]kernel.Float, neighbor.Args)
	copy(args[neighbor.ArgPosition:], point[:])
	args[neighbor.ArgRadiusSquared], args[neighbor.ArgInverseRadius] = radius.Square(), radius.Inverse()
	for i, word := range []kernel.Int{p.ID.Low, p.ID.High} {
		args[neighbor.ArgID+2*i], args[neighbor.ArgID+2*i+1] = word.And(b.Int(0xffff)).ToFloat(), word.ShiftRight(16).ToFloat()
	}
	args[neighbor.ArgOwn], args[neighbor.ArgInstance] = b.Bool(own).Float(), b.Const(0)
	if p.Compiler.Options.Live != nil {
		args[neighbor.ArgInstance] = b.LoadInt(sim.PortInstance).ToFloat()
	}
	return args
}
