package graphpanel

import (
	"math"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/diag"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

// graphPainter draws one frame of the canvas.
type graphPainter struct {
	widget.Painter
	panel  *Panel
	view   *graph.View
	zoom   float32
	hit    graph.Hit
	loose  *graph.Loose
	faults map[string]diag.Problems // by node
	wired  map[geom.Point]bool      // by the socket's place

	surfaceFed map[geom.Point]bool // the inputs whose wires depend on the surface
	previewed  map[string]string   // the output that each node's preview shows

	splice   *graph.Splice
	hotField nodeField    // under the pointer, or held
	points   []geom.Point // scratch
}

func (gp *Panel) paintGraph(hit graph.Hit, problems diag.Problems, minimap *graph.Minimap) {
	view, model := new(gp.nav.shownView()), gp.model.Canvas.Model()
	g := graphPainter{
		Painter: gp.ui.Paint(), panel: gp, view: view, zoom: view.Zoom(), hit: hit, loose: gp.model.Canvas.Loose(),
		faults: map[string]diag.Problems{}, wired: map[geom.Point]bool{}, splice: gp.model.Canvas.Splice(),
		surfaceFed: map[geom.Point]bool{},
	}
	for _, problem := range problems {
		g.faults[problem.Node] = append(g.faults[problem.Node], problem)
	}
	if field, ok := gp.fields.at(hit); ok {
		g.hotField = field
		if field.kind == numberField || field.kind == vectorField {
			imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
		}
	} else if gp.fields.held != nil {
		g.hotField = gp.fields.held.nodeField
	}
	g.askForPreviews(model)
	g.dots()
	for _, frame := range model.Frames {
		g.frame(frame)
	}
	for _, wire := range model.Wires {
		g.wire(wire)
	}
	for _, wire := range model.Births {
		g.birthWire(wire)
	}
	if boxes := gp.model.Canvas.Stacked(); view.TextSize() < graph.DetailedText {
		g.tiles(boxes)
		for _, box := range boxes {
			g.marks(box, view.RectToScreen(box.Rect), 3)
		}
		g.farTitles(model.Frames)
	} else {
		for _, box := range boxes {
			if view.RectToScreen(box.Rect).Overlaps(view.Area.Inset(-10, -10)) {
				g.box(box)
			}
		}
	}
	if g.splice != nil {
		gp.ui.Hint(g.splice.Hint, theme.Text)
	}
	if band, dragging := gp.model.Canvas.Band(); dragging {
		g.Fill(view.RectToScreen(band), theme.Accent.Alpha(0.1), 0)
		g.Outline(view.RectToScreen(band), theme.Accent.Alpha(0.7), 0, 1)
	}
	if g.loose != nil {
		g.looseWire()
	}
	if minimap != nil {
		g.minimap(minimap)
	}
	g.explain()
}

func (g *graphPainter) dots() {
	spacing := 32 * g.zoom
	for spacing < 24 {
		spacing *= 2
	}
	area := g.view.Area
	offset := g.view.ToScreen(geom.Point{}).Sub(area.Min)
	phase := func(n float32) float32 { return float32(math.Mod(float64(n), float64(spacing))) }
	for y := phase(offset.Y); y < area.Height(); y += spacing {
		for x := phase(offset.X); x < area.Width(); x += spacing {
			g.Fill(geom.Sized(area.Min.Shift(x, y).Round(), 2, 2), theme.CanvasDot.Mix(theme.Canvas, 0.35), 0)
		}
	}
}

func (g *graphPainter) curve(from, to geom.Point, c theme.Color, thickness float32) {
	g.points = graph.AppendWire(g.points[:0], from, to, g.zoom)
	for i, point := range g.points {
		g.points[i] = g.view.ToScreen(point)
	}
	for i := 1; i < len(g.points); i++ {
		if geom.Between(g.points[i-1], g.points[i]).Inset(-4, -4).Overlaps(g.view.Area) {
			g.Path(c, max(thickness*g.zoom, thickness/2), g.points[i-1:i+1]...)
		}
	}
}

func (g *graphPainter) wire(wire graph.Wire) {
	if g.loose != nil && g.loose.Lifted != nil && *g.loose.Lifted == wire {
		return
	}
	if !g.view.RectToScreen(wire.Bounds()).Overlaps(g.view.Area) {
		return
	}
	if g.view.TextSize() >= graph.DetailedText {
		g.wired[wire.From.At], g.wired[wire.To.At] = true, true
	}
	canvas, c, thickness := g.panel.model.Canvas, theme.KindColor(wire.From.Kind), float32(2)
	draw := g.curve
	if g.panel.previews.value(wire.From) != nil {
		draw, g.surfaceFed[wire.To.At] = g.surfaceWire, true
		if g.refusesSurface(wire.To) {
			c = theme.Error
			g.blameInput(wire.To)
		}
	}
	switch {
	case g.splice != nil && g.splice.Wire == wire:
		c, thickness = theme.White, 4.5
	case canvas.IsWireSelected(wire):
		c, thickness = theme.White, 3
	case g.hit.Wire != nil && *g.hit.Wire == wire:
		c, thickness = c.Mix(theme.White, 0.4), 3
	case !canvas.IsSelected(wire.From.Node) && !canvas.IsSelected(wire.To.Node):
		c = c.Mix(theme.Canvas, 0.28)
	}
	draw(wire.From.At, wire.To.At, c, thickness)
}

func (g *graphPainter) looseWire() {
	from, to, c := g.loose.Anchor.At, g.loose.End, theme.KindColor(g.loose.Anchor.Kind)
	if g.loose.Anchor.Kind == graph.Birth {
		c = theme.Birth
	}
	if !g.loose.Anchor.Output {
		from, to = to, from
	}
	switch {
	case g.loose.Refusal != "":
		c = theme.Error
		g.panel.ui.Hint(g.loose.Refusal, theme.Error)
	case len(g.loose.Options) > 1:
		g.panel.ui.Hint("Let go to choose among "+format.Counted(len(g.loose.Options), "socket"), theme.Text)
	case len(g.loose.Options) == 1:
		g.panel.ui.Hint(graph.Label(g.loose.Options[0].Name), theme.Text)
	}
	switch {
	case g.loose.Anchor.Kind == graph.Birth:
		g.dashed(from, to, c, 2.5)
	case g.loose.Anchor.Output && g.panel.previews.value(g.loose.Anchor) != nil:
		g.surfaceWire(from, to, c, 2.5)
	default:
		g.curve(from, to, c, 2.5)
	}
	g.Disc(g.view.ToScreen(g.loose.End), 4*g.zoom, c)
}

// explain shows help for what the pointer rests on.
func (g *graphPainter) explain() {
	switch hit := g.hit; {
	case g.birthHelp() != "":
		g.panel.ui.Tooltip(g.birthHelp())
	case hit.Wire != nil && g.panel.previews.value(hit.Wire.From) != nil:
		if g.refusesSurface(hit.Wire.To) {
			g.panel.ui.Tooltip(format.Sentence(refusedSurface))
		} else {
			g.panel.ui.Tooltip(perPixelHelp)
		}
	case hit.Box == nil:
	case len(g.faults[hit.Box.ID]) > 0:
		var lines []string
		for _, problem := range g.faults[hit.Box.ID] {
			lines = append(lines, model.DescribeProblem(problem))
		}
		g.panel.ui.Tooltip(strings.Join(lines, "\n"))
	case g.view.TextSize() < graph.DetailedText:
		g.panel.ui.Tooltip(hit.Box.Type.Title + ": " + hit.Box.ID + "\n" + g.commentHelp(hit.Box))
	case g.panel.isOnComment(hit):
		g.panel.ui.Tooltip(g.commentHelp(hit.Box) + "\n\nDouble-click to edit it.")
	case hit.Row != nil && hit.Row.Reorders():
		imgui.SetMouseCursor(imgui.MouseCursorResizeNS)
		g.panel.ui.Tooltip("Drag to change the order")
	case hit.Row != nil && hit.Row.Input != nil:
		g.panel.ui.Tooltip(strings.TrimSpace(graph.Label(hit.Row.Input.Name) + "\n" + control.Help(hit.Row.Input)))
	case hit.Socket != nil && hit.Socket.Output && g.panel.previews.value(*hit.Socket) != nil:
		g.panel.ui.Tooltip(perPixelHelp)
	}
}
