package graphpanel

import (
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile/schema"
	"mote/internal/diag"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// The sides of a preview, in pixels: the least that is worth showing, and the most that is painted.
const smallestPreview, largestPreview = 20, 192

const (
	perPixelHelp   = "This depends on the surface, so it is worked out for each pixel."
	refusedSurface = "the wire depends on the surface, so it can go only to a renderer's inputs that have a diamond"
)

func (g *graphPainter) showsPreview(box *graph.Box) bool {
	return box.Preview.Width()*g.zoom >= smallestPreview
}

// askForPreviews chooses the output that each node in view shows: the one under the pointer, or else the first that has a wire.
func (g *graphPainter) askForPreviews(model *graph.Model) {
	previews := &g.panel.previews
	if previews.set == nil || len(previews.set.Nodes) == 0 {
		previews.show(nil)
		return
	}
	used := map[graph.Socket]bool{}
	for _, wire := range model.Wires {
		if previews.value(wire.From) != nil {
			used[wire.From] = true
		}
	}
	// The size goes by the step of zoom, so that a glide does not paint them in every frame.
	side := float32(graph.PreviewSide*g.view.TextSize()) / graph.TextSize * g.panel.ui.Fonts.Density
	clock := previews.set.Clock(g.panel.model.Clock.Frame, g.panel.model.Clock.Phase)
	wanted := map[string]subject{}
	g.previewed = map[string]string{}
	for _, box := range model.Boxes {
		faulty := previews.set.Faulty[box.ID] || g.faults[box.ID].Fatal()
		if faulty || !g.showsPreview(box) || !g.view.RectToScreen(box.Preview).Overlaps(g.view.Area) {
			continue
		}
		best := -1
		for _, output := range box.Outputs {
			rank := 0
			if g.hit.Socket != nil && *g.hit.Socket == output || g.hit.Row != nil && g.hit.Row.Socket == output {
				rank = 2
			} else if used[output] {
				rank = 1
			}
			if value := previews.value(output); value != nil && rank > best {
				best, g.previewed[box.ID] = rank, output.Name
				wanted[box.ID] = subject{value, min(int(side+0.5), largestPreview), clock}
			}
		}
	}
	previews.show(wanted)
}

// picture draws a node's preview, or an empty well while it has none.
func (g *graphPainter) picture(box *graph.Box) {
	if !g.showsPreview(box) {
		return
	}
	area := g.view.RectToScreen(box.Preview)
	g.Fill(area.Inset(-1, -1), theme.Well, 2)
	if shown := g.panel.previews.shown[box.ID]; shown != nil {
		g.List.AddImage(imgui.TextureID(shown.texture), imgui.Vec2(area.Min), imgui.Vec2(area.Max))
	}
}

// outputLabel names one of several outputs, and marks the one that the preview shows.
func (g *graphPainter) outputLabel(row *graph.Row, area geom.Rect) {
	ink := theme.TextSoft
	if g.previewed[row.Socket.Node] == row.Socket.Name {
		ink = theme.White
		g.Fill(g.view.RectToScreen(row.Rect.Inset(8, 1)), theme.Field, 3*g.zoom)
	}
	g.Text(area, widget.AlignRight, ink, graph.Label(row.Socket.Name))
}

// surfaceWire draws a wire whose value depends on the surface, as two rails.
func (g *graphPainter) surfaceWire(from, to geom.Point, c theme.Color, thickness float32) {
	const gap = 2.4
	g.curve(from, to, c, gap+2*thickness-0.5)
	g.curve(from, to, theme.Canvas, gap)
}

// refusesSurface reports whether an input is one that a value which depends on the surface cannot go to.
func (g *graphPainter) refusesSurface(input graph.Socket) bool {
	box := g.panel.model.Canvas.Model().Box(input.Node)
	return box != nil && graph.RefusesSurface(box.Type, box.Type.Input(input.Name))
}

// blameInput marks the input that a wire should not go to. The compiler blames the node that reads the surface,
// which may be far up the graph.
func (g *graphPainter) blameInput(input graph.Socket) {
	g.faults[input.Node] = append(g.faults[input.Node], diag.Problem{Node: input.Node, Input: input.Name, Cause: refusedSurface})
}

// onSurface reports whether a socket carries a value that depends on the surface, or is a renderer's input that can take one.
func (g *graphPainter) onSurface(socket graph.Socket, input *schema.Input) bool {
	if input == nil {
		return g.panel.previews.value(socket) != nil
	}
	return input.OnSurface || g.surfaceFed[socket.At]
}

func (g *graphPainter) diamond(at geom.Point, radius float32, c theme.Color) {
	// Four triangles' antialiased edges would show, so it is one thick diagonal stroke.
	half := radius * 0.68
	g.Path(c, 2*half*1.414, at.Shift(-half, -half), at.Shift(half, half))
}
