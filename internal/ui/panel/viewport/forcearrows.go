package viewport

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/compile/locate"
	"mote/internal/sim"
	"mote/internal/ui/geom"
	"mote/internal/ui/gizmo"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

const colorAcceleration, colorFlow theme.Color = 0x9db4ffff, 0x5fe0c8ff

// forceArrows is a sample of the forces' fields, kept until what it depends on changes.
type forceArrows struct {
	*stage

	fields []*locate.Field
	clock  sim.Clock
	grid   gizmo.Grid

	points  []mgl64.Vec3
	samples []locate.FieldSample
	// The lengths that get a full arrow. A few may be longer, or an attractor's middle would dwarf all the rest.
	acceleration, flow float64
}

// shownFields returns those of the selected forces, or else of the selected systems, or else all, with each force once.
func (a *forceArrows) shownFields(set *locate.Set) (fields []*locate.Field) {
	for _, wanted := range []func(f *locate.Field) bool{
		func(f *locate.Field) bool { return a.model.Canvas.IsSelected(f.Node) },
		func(f *locate.Field) bool { return a.model.Canvas.IsSelected(f.System) },
		func(*locate.Field) bool { return true },
	} {
		for _, f := range set.Fields {
			if wanted(f) && !slices.ContainsFunc(fields, f.SameForce) {
				fields = append(fields, f)
			}
		}
		if len(fields) > 0 {
			break
		}
	}
	return fields
}

func (a *forceArrows) sample(fields []*locate.Field, clock sim.Clock, grid gizmo.Grid) {
	if slices.Equal(fields, a.fields) && clock == a.clock && grid == a.grid {
		return
	}
	*a = forceArrows{stage: a.stage, fields: fields, clock: clock, grid: grid, points: grid.Points()}
	a.samples = make([]locate.FieldSample, len(a.points))
	for _, f := range fields {
		f.AddTo(a.samples, a.points, clock)
	}
	strong := func(length func(p locate.FieldSample) float64) float64 {
		var lengths []float64
		for _, force := range a.samples {
			if l := length(force); l > 0 && !math.IsInf(l, 0) {
				lengths = append(lengths, l)
			}
		}
		slices.Sort(lengths)
		if len(lengths) == 0 {
			return 0
		}
		return lengths[len(lengths)*9/10]
	}
	a.acceleration = strong(func(p locate.FieldSample) float64 { return p.Acceleration.Len() })
	a.flow = strong(func(p locate.FieldSample) float64 { return p.Flow.Len() })
}

func (a *forceArrows) paint(area geom.Rect) {
	if !a.options.forces {
		return
	}
	view, p, set := a.camera.view(area), a.ui.Paint(), a.model.Session.Gizmos()
	a.sample(a.shownFields(set), set.Clock(a.shownTime()), view.Grid())
	projector := view.Projector()
	draw := func(at, force mgl64.Vec3, full float64, ink theme.Color) {
		length := force.Len()
		if !(length > 0) || math.IsInf(length, 0) {
			return
		}
		share := min(length/full, 1)
		half := force.Mul(0.4 * a.grid.Spacing * share / length)
		if tail, tip, visible := projector.Segment(at.Sub(half), at.Add(half)); visible {
			paintArrow(p, tail, tip, 6, 1.3, ink.Alpha(float32(0.35+0.55*share)))
		}
	}
	p.Clipped(area, func() {
		for i, at := range a.points {
			draw(at, a.samples[i].Acceleration, a.acceleration, colorAcceleration)
			draw(at, a.samples[i].Flow, a.flow, colorFlow)
		}
	})
}

// captions give the arrows' scale.
func (a *forceArrows) captions() (captions []caption) {
	if !a.options.forces {
		return nil
	}
	for _, kind := range []struct {
		full       float64
		name, unit string
		ink        theme.Color
	}{{a.acceleration, "Acceleration", "m/s²", colorAcceleration}, {a.flow, "Flow", "m/s", colorFlow}} {
		if kind.full > 0 {
			text := fmt.Sprintf("%s: a full arrow is %.3g %s or more", kind.name, kind.full, kind.unit)
			captions = append(captions, caption{text, kind.ink})
		}
	}
	if len(captions) == 0 {
		return []caption{{"No force acts here on a particle at rest", theme.TextSoft}}
	}
	return captions
}

func iconForces(p widget.Painter, at geom.Point, c theme.Color) {
	for _, y := range []float32{-5, 0, 5} {
		paintArrow(p, at.Shift(-7+y*y/8, y+1), at.Shift(7-y*y/12, y-1), 3.5, 1.2, c)
	}
}
