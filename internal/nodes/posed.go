package nodes

import (
	"mote/internal/asset"
	"mote/internal/asset/rig"
	"mote/internal/compile/contact"
	"mote/internal/compile/layer"
	"mote/internal/compile/obstacle"
	"mote/internal/kernel"
	"mote/internal/look"
)

// plays reports whether a clip is named.
func (in clipInputs) plays(p *particle) bool { return in.name.At(p) != "" }

// laps is the time as a number of the clip's durations. It may be wide.
func (in clipInputs) laps(p *particle, clip *rig.Clip) kernel.Float {
	if clip.Duration == 0 {
		return p.B.Const(0)
	}
	return in.seconds(p).Div(p.B.Param(p.Node.ID+".animation#duration", clip.Duration))
}

// sweep sweeps a path against a mesh that plays the clip. It hits nothing after reporting why it cannot.
func (in clipInputs) sweep(p *particle, w contact.Path, m *asset.Mesh, shaping asset.Shaping, size kernel.Float) contact.Hit {
	if clip := in.clip(p, m); clip != nil {
		collider, err := m.Collider(clip, shaping)
		if err == nil {
			return obstacle.SweepClip(p, w, collider, size, func(p *particle) kernel.Float { return in.laps(p, clip) })
		}
		p.Fail(in.name.Input, err.Error())
	}
	return obstacle.SweepMesh(p, w, nil, size)
}

// outline returns a collider's wireframe, which follows any clip. A bake that fails is for sweep to report.
func (in clipInputs) outline(p *particle, m *asset.Mesh, shaping asset.Shaping) look.Outline {
	if m == nil {
		return look.Outline{}
	}
	clip := in.clip(p, m)
	if clip == nil {
		return look.Outline{Lines: m.Outline()}
	}
	collider, err := m.Collider(clip, shaping)
	if err != nil {
		return look.Outline{}
	}
	laps := in.laps(p, clip)
	return look.Outline{Share: laps.Sub(laps.Floor()).Narrow(), Bent: func(share float32) []look.Line {
		return look.Wireframe(m.Edges(), func(vertex uint32) [3]float32 { return collider.Vertex(share, vertex) })
	}}
}

// pose makes a layer's model play the clip, if there is one. It returns the model's radius about the middle of its box.
func (in clipInputs) pose(l *layer.Layer, m *asset.Mesh) float64 {
	p, rest := l.Particle, l.Material.Model
	clip := in.clip(p, m)
	if clip == nil {
		return float64(rest.High.Sub(rest.Low).Len() / 2)
	}
	posed, err := m.Posed(clip, rest)
	if err != nil {
		p.Fail(in.name.Input, err.Error())
	}
	laps := in.laps(p, clip)
	l.Material.Model, l.Record.Aspect = posed.Model, laps.Sub(laps.Floor()).Narrow()
	return posed.Reach
}
