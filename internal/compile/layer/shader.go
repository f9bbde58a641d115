package layer

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim"
)

// Shade gives results to a stage of the layer's shader, from a place in look.ShadePorts on.
func (l *Layer) Shade(stage look.Stage, first int, values ...kernel.Float) {
	if l.stages[stage] == nil {
		l.stages[stage] = map[string]kernel.Float{}
	}
	for i, v := range values {
		l.stages[stage][look.ShadePorts[first+i]] = v.Narrow()
	}
}

// Shaded reports whether a place in look.ShadePorts has a value for each pixel.
func (l *Layer) Shaded(word int) bool {
	_, has := l.stages[look.Shading][look.ShadePorts[word]]
	return has
}

// ReadsGap reports whether a pixel depends on its distance to the solid behind it.
func (l *Layer) ReadsGap() bool {
	isGap := func(port string) bool { return port == look.SurfacePorts[look.SurfaceGap] }
	readsGap := func(v kernel.Float) bool { return l.B.Reads(v, isGap) }
	return slices.ContainsFunc(slices.Collect(maps.Values(l.stages[look.Shading])), readsGap)
}

// Fade multiplies what each pixel shows. The colour must be set first.
func (l *Layer) Fade(share kernel.Float) {
	for word := look.ShadeColor; word < look.ShadeColor+4; word++ {
		factor := share
		if l.Shaded(word) {
			factor = l.stages[look.Shading][look.ShadePorts[word]].Mul(share)
		}
		l.Shade(look.Shading, word, factor)
	}
}

// Erode sets the alpha below which the texture is removed.
func (l *Layer) Erode(threshold kernel.Float) {
	if OnSurface(threshold) {
		l.Shade(look.Shading, look.ShadeErosion, threshold)
	} else {
		l.Record.Erosion = threshold
	}
}

// Displace moves each vertex by an offset in the effect's frame. The record's position and radius must be set first.
func (l *Layer) Displace(offset kernel.Vec3) {
	if !OnSurface(offset[:]...) {
		l.Record.Position = l.Record.Position.Add(offset)
		return
	}
	if in := l.Instance(); in.Live() {
		offset = in.ShownPose().Direction(offset)
	}
	l.Shade(look.Displacing, look.ShadePoint, offset[:]...)
}

// finishShader cuts each stage off from the work that is the same over a particle, or over all. It returns the shared words
// that have to be worked out in each frame.
func (l *Layer) finishShader() (shared []kernel.Float) {
	// A trail's head is drawn with the words of the particle before it.
	if l.Unborn || !slices.ContainsFunc(l.stages[:], func(outputs map[string]kernel.Float) bool { return outputs != nil }) {
		return nil
	}
	// In a game the clock is each instance's own. It travels with the particles, so that instances can share a material.
	live := l.Instance().Live()
	ofParticle := func(port string) bool { return live || !slices.Contains(sim.UniformPorts[:], port) }
	shader, ports := &look.Shader{}, map[kernel.Float]string{}
	name := func(v kernel.Float, isNumber bool) string {
		switch {
		case ports[v] != "":
		case l.B.Reads(v, ofParticle):
			ports[v] = look.CarriedPrefix + strconv.Itoa(len(shader.Carried))
			shader.Carried, l.Record.Carried = append(shader.Carried, isNumber), append(l.Record.Carried, v)
		default:
			ports[v] = look.SharedPrefix + strconv.Itoa(len(shader.Shared))
			shader.Shared, shared = append(shader.Shared, isNumber), append(shared, v)
		}
		return ports[v]
	}
	for stage, outputs := range l.stages {
		if outputs != nil {
			shader.Stages[stage] = l.B.Cut(outputs, look.IsSurfacePort, name)
			l.Compiler.Budget.Share(shader.Stages[stage])
		}
	}
	if len(shader.Carried) > look.MostCarried {
		cause := fmt.Sprintf("its surface reads %d numbers of each particle, and the most is %d", len(shader.Carried), look.MostCarried)
		l.Compiler.Report(l.Node, "", 0, cause)
		l.Record.Carried = nil
		return nil
	}
	l.Material.Shader = shader
	if live {
		l.Material.Shared, shared = l.B.Extract(shared...).Eval(nil), nil
	}
	return shared
}
