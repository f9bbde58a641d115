package graphpanel

import (
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// FramingCommands returns the commands that move the view of the canvas.
func (gp *Panel) FramingCommands() []widget.Command {
	return []widget.Command{
		{Name: "Frame selection", Keys: []widget.Chord{widget.Plain(glfw.KeyF)}, Run: gp.nav.frameSelection},
		{Name: "Frame all nodes", Keys: []widget.Chord{widget.Ctrl(glfw.KeyF)}, Run: gp.nav.frameAll},
		{
			Name: "Actual size",
			Keys: []widget.Chord{widget.Plain(glfw.KeyZ)},
			Run:  func() { gp.nav.glideTo(geom.Between(gp.nav.spot(), gp.nav.spot())) },
		},
		{
			Name:    "Minimap",
			Run:     func() { *gp.host.NoMinimap = !*gp.host.NoMinimap },
			Checked: func() bool { return !*gp.host.NoMinimap },
		},
	}
}

// TidyCommands returns the commands that arrange and annotate nodes.
func (gp *Panel) TidyCommands() []widget.Command {
	return []widget.Command{
		{
			Name: "Arrange nodes",
			Keys: []widget.Chord{widget.Ctrl(glfw.KeyL)},
			Run:  func() { gp.nav.beginGlide(); gp.model.Canvas.Arrange() },
		},
		{Name: "Add a comment frame", Keys: []widget.Chord{widget.Ctrl(glfw.KeyJ)}, Run: gp.addFrame},
	}
}

// navigator moves the view of the canvas: it zooms, pans, frames nodes and works the minimap.
type navigator struct {
	ui        *widget.Context
	model     *model.Model
	noMinimap *bool

	steered    bool    // the user has touched the graph; until then it is kept fitted to the panel
	wheel      float32 // scrolling that has not yet added up to a step of zoom
	glide      glide
	edgePanned time.Time
	mapping    bool // the minimap is being dragged
}

// glide is the picture catching up with the view, which itself changes at once.
type glide struct {
	from  graph.View
	since time.Time
}

// beginGlide eases the change that is about to be made to the view.
func (n *navigator) beginGlide() { n.glide, n.steered = glide{n.shownView(), n.ui.Now}, true }

func (n *navigator) shownView() graph.View {
	const duration = 160 * time.Millisecond
	left := 1 - float32(n.ui.Now.Sub(n.glide.since))/float32(duration)
	if left <= 0 || n.glide.since.IsZero() {
		return n.model.Canvas.View
	}
	n.ui.RedrawBy(n.ui.Now.Add(8 * time.Millisecond))
	return n.glide.from.Toward(n.model.Canvas.View, 1-left*left*left)
}

func (n *navigator) glideTo(bounds geom.Rect) {
	n.beginGlide()
	n.model.Canvas.View.Show(bounds)
	n.ui.RedrawBy(n.ui.Now)
}

// frameAll glides the view until it shows every node.
func (n *navigator) frameAll() {
	n.beginGlide()
	n.model.Canvas.View.ShowAll(n.model.Canvas.Model())
	n.ui.RedrawBy(n.ui.Now)
}

func (n *navigator) frameSelection() {
	if bounds, ok := graph.Bounds(n.model.Canvas.Selection()); ok {
		n.glideTo(bounds)
	} else if frame := n.model.Canvas.SelectedFrame(); frame != nil {
		n.glideTo(frame.Rect)
	} else {
		n.frameAll()
	}
}

// spot returns the point of the canvas under the pointer, or in the middle if the pointer is elsewhere.
func (n *navigator) spot() geom.Point {
	view := &n.model.Canvas.View
	if view.Area.Contains(widget.Pointer()) {
		return view.ToCanvas(widget.Pointer())
	}
	return view.Visible().Center()
}

func (n *navigator) scroll() {
	sideways, wheel := imgui.CurrentIO().MouseWheel()
	if sideways != 0 {
		n.beginGlide()
		n.model.Canvas.View.Pan(geom.Pt(40*sideways, 0))
	}
	n.wheel += wheel
	if steps := int(n.wheel); steps != 0 {
		n.wheel -= float32(steps)
		n.beginGlide()
		n.model.Canvas.View.ZoomAt(widget.Pointer(), steps)
	}
}

// panAtEdge follows a drag that has left the panel, faster the further out it is.
func (n *navigator) panAtEdge() {
	const pixelsASecond, farthest = 12, 80 // for each pixel outside
	area, at := n.model.Canvas.View.Area, widget.Pointer()
	elapsed := float32(min(n.ui.Now.Sub(n.edgePanned), time.Second/30).Seconds())
	n.edgePanned = n.ui.Now
	if area.Contains(at) {
		return
	}
	beyond := func(n, low, high float32) float32 { return min(max(min(max(n, low), high)-n, -farthest), farthest) }
	n.model.Canvas.View.Pan(
		geom.Pt(beyond(at.X, area.Min.X, area.Max.X), beyond(at.Y, area.Min.Y, area.Max.Y)).Scale(pixelsASecond * elapsed),
	)
	n.ui.RedrawBy(n.ui.Now.Add(8 * time.Millisecond))
}

// minimapInput moves the view to where the map is pressed. It returns the map if that is to be shown.
func (n *navigator) minimapInput() *graph.Minimap {
	minimap, useful := n.model.Canvas.Minimap()
	if *n.noMinimap || !useful && !n.mapping {
		return nil
	}
	t := widget.Sense("minimap", minimap.Area)
	if t.Pressed {
		n.beginGlide()
	}
	n.mapping = t.Held
	if t.Held {
		area, at := minimap.Area, widget.Pointer()
		n.model.Canvas.View.CenterOn(
			minimap.ToCanvas(geom.Pt(min(max(at.X, area.Min.X), area.Max.X), min(max(at.Y, area.Min.Y), area.Max.Y))),
		)
	}
	return &minimap
}

func (g *graphPainter) minimap(m *graph.Minimap) {
	shown := g.panel.model.Canvas.Model()
	g.Fill(m.Area, theme.Shadow.Alpha(0.92), 5)
	g.Clipped(m.Area.Inset(2, 2), func() {
		for _, frame := range shown.Frames {
			g.Fill(m.ToScreen(frame.Rect), frameColor(frame.Color).Alpha(0.22), 0)
		}
		for _, box := range shown.Boxes {
			c := theme.CategoryColor(box.Type.Category).Mix(theme.Node, 0.35)
			if faults := g.faults[box.ID]; len(faults) > 0 {
				c = model.SeverityColor(faults)
			} else if g.panel.model.Canvas.IsSelected(box.ID) {
				c = theme.White
			}
			g.Fill(m.ToScreen(box.Rect), c, 0)
		}
		seen := m.ToScreen(g.view.Visible())
		seen.Min, seen.Max = seen.Min.Round(), seen.Max.Round()
		g.Fill(seen, theme.White.Alpha(0.07), 0)
		g.Outline(seen, theme.Text.Alpha(0.7), 0, 1)
	})
	g.Outline(m.Area, theme.Line, 5, 1)
}
