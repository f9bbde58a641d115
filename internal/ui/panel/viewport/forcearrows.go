package viewport

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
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
	fields []*locate.Field
	clock  sim.Clock
	grid   gizmo.Grid

	Points []mgl64.Vec3
	Pushes []locate.FieldSample
	// The lengths that get a full arrow. A few may be longer, or an attractor's middle would dwarf all the rest.
	acceleration, flow float64
}

// ForceCommands returns the command that shows forces as arrows.
func (v *Panel) ForceCommands() []widget.Command {
	return []widget.Command{widget.Toggle("Forces as arrows", &v.Options.forces, widget.Shift(glfw.KeyV))}
}

// shownFields returns those of the selected forces, or else of the selected systems, or else all, with each force once.
func (v *Panel) shownFields(survey *locate.Set) (fields []*locate.Field) {
	for _, wanted := range []func(f *locate.Field) bool{
		func(f *locate.Field) bool { return v.model.Canvas.IsSelected(f.Node) },
		func(f *locate.Field) bool { return v.model.Canvas.IsSelected(f.System) },
		func(*locate.Field) bool { return true },
	} {
		for _, f := range survey.Fields {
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
	*a = forceArrows{fields: fields, clock: clock, grid: grid, Points: grid.Points()}
	a.Pushes = make([]locate.FieldSample, len(a.Points))
	for _, f := range fields {
		f.AddTo(a.Pushes, a.Points, clock)
	}
	strong := func(length func(p locate.FieldSample) float64) float64 {
		var lengths []float64
		for _, push := range a.Pushes {
			if l := length(push); l > 0 && !math.IsInf(l, 0) {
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

func (v *Panel) paintForces(area geom.Rect) {
	if !v.Options.forces {
		return
	}
	a, view, p, survey := &v.Forces, v.GizmoView(area), v.ui.Paint(), v.model.Session.Survey()
	a.sample(v.shownFields(survey), survey.Clock(v.model.Clock.Frame, v.model.Clock.Phase), view.Grid())
	projector := view.Projector()
	draw := func(at, push mgl64.Vec3, full float64, ink theme.Color) {
		length := push.Len()
		if !(length > 0) || math.IsInf(length, 0) {
			return
		}
		share := min(length/full, 1)
		half := push.Mul(0.4 * a.grid.Spacing * share / length)
		if tail, tip, visible := projector.Segment(at.Sub(half), at.Add(half)); visible {
			paintArrow(p, tail, tip, 6, 1.3, ink.Alpha(float32(0.35+0.55*share)))
		}
	}
	p.Clipped(area, func() {
		for i, at := range a.Points {
			draw(at, a.Pushes[i].Acceleration, a.acceleration, colorAcceleration)
			draw(at, a.Pushes[i].Flow, a.flow, colorFlow)
		}
	})
}

// forceCaptions give the arrows' scale.
func (v *Panel) forceCaptions() (captions []caption) {
	if !v.Options.forces {
		return nil
	}
	for _, kind := range []struct {
		full       float64
		name, unit string
		ink        theme.Color
	}{{v.Forces.acceleration, "Acceleration", "m/s²", colorAcceleration}, {v.Forces.flow, "Flow", "m/s", colorFlow}} {
		if kind.full > 0 {
			captions = append(
				captions,
				caption{fmt.Sprintf("%s: a full arrow is %.3g %s or more", kind.name, kind.full, kind.unit), kind.ink},
			)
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
