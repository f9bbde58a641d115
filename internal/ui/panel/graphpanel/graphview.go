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
		{Name: "Frame selection", Keys: []widget.Chord{widget.Plain(glfw.KeyF)}, Run: gp.frameSelection},
		{Name: "Frame all nodes", Keys: []widget.Chord{widget.Ctrl(glfw.KeyF)}, Run: gp.FrameAll},
		{
			Name: "Actual size",
			Keys: []widget.Chord{widget.Plain(glfw.KeyZ)},
			Run:  func() { gp.glideTo(geom.Between(gp.graphSpot(), gp.graphSpot())) },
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
			Run:  func() { gp.beginGlide(); gp.model.Canvas.Arrange() },
		},
		{Name: "Add a comment frame", Keys: []widget.Chord{widget.Ctrl(glfw.KeyJ)}, Run: gp.addFrame},
	}
}

// glide is the picture catching up with the view, which itself changes at once.
type glide struct {
	from  graph.View
	since time.Time
}

// beginGlide eases the change that is about to be made to the view.
func (gp *Panel) beginGlide() { gp.glide, gp.steered = glide{gp.shownView(), gp.ui.Now}, true }

func (gp *Panel) shownView() graph.View {
	const duration = 160 * time.Millisecond
	left := 1 - float32(gp.ui.Now.Sub(gp.glide.since))/float32(duration)
	if left <= 0 || gp.glide.since.IsZero() {
		return gp.model.Canvas.View
	}
	gp.ui.RedrawBy(gp.ui.Now.Add(8 * time.Millisecond))
	return gp.glide.from.Toward(gp.model.Canvas.View, 1-left*left*left)
}

func (gp *Panel) glideTo(bounds geom.Rect) {
	gp.beginGlide()
	gp.model.Canvas.View.Show(bounds)
	gp.ui.RedrawBy(gp.ui.Now)
}

// FrameAll glides the view until it shows every node.
func (gp *Panel) FrameAll() { gp.glideTo(gp.model.Canvas.Model().Extent()) }

func (gp *Panel) frameSelection() {
	if bounds, ok := graph.Bounds(gp.model.Canvas.Selection()); ok {
		gp.glideTo(bounds)
	} else if frame := gp.model.Canvas.SelectedFrame(); frame != nil {
		gp.glideTo(frame.Rect)
	} else {
		gp.FrameAll()
	}
}

// graphSpot returns the point of the canvas under the pointer, or in the middle if the pointer is elsewhere.
func (gp *Panel) graphSpot() geom.Point {
	view := &gp.model.Canvas.View
	if view.Area.Contains(widget.Pointer()) {
		return view.ToCanvas(widget.Pointer())
	}
	return view.Visible().Center()
}

func (gp *Panel) scrollGraph() {
	sideways, wheel := imgui.CurrentIO().MouseWheel()
	if sideways != 0 {
		gp.beginGlide()
		gp.model.Canvas.View.Pan(geom.Pt(40*sideways, 0))
	}
	gp.wheel += wheel
	if steps := int(gp.wheel); steps != 0 {
		gp.wheel -= float32(steps)
		gp.beginGlide()
		gp.model.Canvas.View.ZoomAt(widget.Pointer(), steps)
	}
}

// panAtEdge follows a drag that has left the panel, faster the further out it is.
func (gp *Panel) panAtEdge() {
	const pixelsASecond, farthest = 12, 80 // for each pixel outside
	area, at := gp.model.Canvas.View.Area, widget.Pointer()
	elapsed := float32(min(gp.ui.Now.Sub(gp.edgePanned), time.Second/30).Seconds())
	gp.edgePanned = gp.ui.Now
	if area.Contains(at) {
		return
	}
	beyond := func(n, low, high float32) float32 { return min(max(min(max(n, low), high)-n, -farthest), farthest) }
	gp.model.Canvas.View.Pan(
		geom.Pt(beyond(at.X, area.Min.X, area.Max.X), beyond(at.Y, area.Min.Y, area.Max.Y)).Scale(pixelsASecond * elapsed),
	)
	gp.ui.RedrawBy(gp.ui.Now.Add(8 * time.Millisecond))
}

// minimapInput moves the view to where the map is pressed. It returns the map if that is to be shown.
func (gp *Panel) minimapInput() *graph.Minimap {
	minimap, useful := gp.model.Canvas.Minimap()
	if *gp.host.NoMinimap || !useful && !gp.mapping {
		return nil
	}
	t := widget.Sense("minimap", minimap.Area)
	if t.Pressed {
		gp.beginGlide()
	}
	gp.mapping = t.Held
	if t.Held {
		area, at := minimap.Area, widget.Pointer()
		gp.model.Canvas.View.CenterOn(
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
			c := theme.FamilyColor(box.Type.Family).Mix(theme.Node, 0.35)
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
