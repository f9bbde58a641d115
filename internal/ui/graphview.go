package ui

import (
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
)

func (e *editor) framingCommands() []command {
	return []command{
		{name: "Frame selection", keys: []chord{plain(glfw.KeyF)}, run: e.frameSelection},
		{name: "Frame all nodes", keys: []chord{ctrl(glfw.KeyF)}, run: e.frameAll},
		{name: "Actual size", keys: []chord{plain(glfw.KeyZ)}, run: func() { e.glideTo(geom.Between(e.graphSpot(), e.graphSpot())) }},
		{name: "Minimap", run: func() { e.layout.noMinimap = !e.layout.noMinimap }, checked: func() bool { return !e.layout.noMinimap }},
	}
}

func (e *editor) tidyCommands() []command {
	return []command{
		{name: "Arrange nodes", keys: []chord{ctrl(glfw.KeyL)}, run: func() { e.beginGlide(); e.canvas.Arrange() }},
		{name: "Add a comment frame", keys: []chord{ctrl(glfw.KeyJ)}, run: e.addFrame},
	}
}

// glide is the picture catching up with the view, which itself changes at once.
type glide struct {
	from  graph.View
	since time.Time
}

// beginGlide eases the change that is about to be made to the view.
func (e *editor) beginGlide() { e.graph.glide, e.graph.steered = glide{e.shownView(), e.now}, true }

func (e *editor) shownView() graph.View {
	const duration = 160 * time.Millisecond
	left := 1 - float32(e.now.Sub(e.graph.glide.since))/float32(duration)
	if left <= 0 || e.graph.glide.since.IsZero() {
		return e.canvas.View
	}
	e.redrawBy(e.now.Add(8 * time.Millisecond))
	return e.graph.glide.from.Toward(e.canvas.View, 1-left*left*left)
}

func (e *editor) glideTo(bounds geom.Rect) {
	e.beginGlide()
	e.canvas.View.Show(bounds)
	e.redrawBy(e.now)
}

func (e *editor) frameAll() { e.glideTo(e.canvas.Model().Extent()) }

func (e *editor) frameSelection() {
	if bounds, ok := graph.Bounds(e.canvas.Selection()); ok {
		e.glideTo(bounds)
	} else if frame := e.canvas.SelectedFrame(); frame != nil {
		e.glideTo(frame.Rect)
	} else {
		e.frameAll()
	}
}

// graphSpot returns the point of the canvas under the pointer, or in the middle if the pointer is elsewhere.
func (e *editor) graphSpot() geom.Point {
	view := &e.canvas.View
	if view.Area.Contains(pointer()) {
		return view.ToCanvas(pointer())
	}
	return view.Visible().Center()
}

func (e *editor) scrollGraph() {
	g := &e.graph
	sideways, wheel := imgui.CurrentIO().MouseWheel()
	if sideways != 0 {
		e.beginGlide()
		e.canvas.View.Pan(geom.Pt(40*sideways, 0))
	}
	g.wheel += wheel
	if steps := int(g.wheel); steps != 0 {
		g.wheel -= float32(steps)
		e.beginGlide()
		e.canvas.View.ZoomAt(pointer(), steps)
	}
}

// panAtEdge follows a drag that has left the panel, faster the further out it is.
func (e *editor) panAtEdge() {
	const pixelsASecond, farthest = 12, 80 // for each pixel outside
	g, area, at := &e.graph, e.canvas.View.Area, pointer()
	elapsed := float32(min(e.now.Sub(g.edgePanned), time.Second/30).Seconds())
	if g.edgePanned = e.now; area.Contains(at) {
		return
	}
	beyond := func(n, low, high float32) float32 { return min(max(min(max(n, low), high)-n, -farthest), farthest) }
	e.canvas.View.Pan(geom.Pt(beyond(at.X, area.Min.X, area.Max.X), beyond(at.Y, area.Min.Y, area.Max.Y)).Scale(pixelsASecond * elapsed))
	e.redrawBy(e.now.Add(8 * time.Millisecond))
}

// minimapInput moves the view to where the map is pressed. It returns the map if that is to be shown.
func (e *editor) minimapInput() *graph.Minimap {
	minimap, useful := e.canvas.Minimap()
	if e.layout.noMinimap || !useful && !e.graph.mapping {
		return nil
	}
	t := sense("minimap", minimap.Area)
	if t.pressed {
		e.beginGlide()
	}
	if e.graph.mapping = t.held; t.held {
		area, at := minimap.Area, pointer()
		e.canvas.View.CenterOn(minimap.ToCanvas(geom.Pt(min(max(at.X, area.Min.X), area.Max.X), min(max(at.Y, area.Min.Y), area.Max.Y))))
	}
	return &minimap
}

func (g *graphPainter) minimap(m *graph.Minimap) {
	model := g.e.canvas.Model()
	g.fill(m.Area, colorShadow.alpha(0.92), 5)
	g.clipped(m.Area.Inset(2, 2), func() {
		for _, frame := range model.Frames {
			g.fill(m.ToScreen(frame.Rect), frameColor(frame.Color).alpha(0.22), 0)
		}
		for _, box := range model.Boxes {
			c := familyColor(box.Type.Family).mix(colorNode, 0.35)
			if faults := g.faults[box.ID]; len(faults) > 0 {
				c = severityColor(faults)
			} else if g.e.canvas.IsSelected(box.ID) {
				c = colorWhite
			}
			g.fill(m.ToScreen(box.Rect), c, 0)
		}
		seen := m.ToScreen(g.view.Visible())
		seen.Min, seen.Max = seen.Min.Round(), seen.Max.Round()
		g.fill(seen, colorWhite.alpha(0.07), 0)
		g.outline(seen, colorText.alpha(0.7), 0, 1)
	})
	g.outline(m.Area, colorLine, 5, 1)
}
