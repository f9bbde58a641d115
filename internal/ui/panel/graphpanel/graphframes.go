package graphpanel

import (
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// leastTitleSize keeps a frame's title readable at any zoom.
const leastTitleSize = 12

// frameColors are the names that a file can give a comment frame. The first stands for any other.
var frameColors = []struct {
	name  string
	color theme.Color
}{
	{"grey", 0x9aa3b5ff}, {"red", 0xe87f7fff}, {"orange", 0xf0a24fff}, {"yellow", 0xe0c95aff},
	{"green", 0x7fbf6bff}, {"teal", 0x4fc7bdff}, {"blue", 0x5fa8f5ff}, {"purple", 0xb08cf2ff},
}

func frameColor(name string) theme.Color {
	for _, c := range frameColors {
		if c.name == name {
			return c.color
		}
	}
	return frameColors[0].color
}

func (gp *Panel) addFrame() {
	gp.nav.steered = true
	gp.model.Canvas.AddFrame(gp.nav.spot())
	gp.retitle(gp.model.Canvas.SelectedFrame())
	gp.ui.RedrawBy(gp.ui.Now)
}

func (gp *Panel) retitle(frame *graph.Frame) {
	view := &gp.model.Canvas.View
	gp.overlay.typeOver(view.RectToScreen(frame.TitleBar(view.Zoom())), frame.Title, func(title string) {
		gp.model.Canvas.ChangeFrame(frame.Index, "Rename frame", func(f *effect.Frame) { f.Title = title })
	})
}

func (gp *Panel) frameMenu() {
	frame := gp.model.Canvas.SelectedFrame()
	if frame == nil {
		imgui.CloseCurrentPopup()
		return
	}
	col := widget.WindowColumn(float32(len(frameColors)) * theme.FieldHeight)
	for i, cell := range widget.Cells(col.Take(theme.FieldHeight), len(frameColors), 0) {
		c := frameColors[i]
		t := widget.Sense(c.name, cell)
		if t.Hovered || c.color == frameColor(frame.Color) {
			gp.ui.Paint().Fill(cell, theme.FieldHot, theme.Rounding)
		}
		gp.ui.Paint().Disc(cell.Center(), 7, c.color)
		if t.Clicked {
			gp.model.Canvas.ChangeFrame(frame.Index, "Colour frame", func(f *effect.Frame) { f.Color = c.name })
		}
	}
	col.End()
	if gp.ui.MenuItem("Rename", "", false, true) {
		gp.retitle(frame)
	}
	if gp.ui.MenuItem("Fit to its nodes", "", false, len(gp.model.Canvas.Model().Within(frame)) > 0) {
		gp.model.Canvas.FitFrame(frame)
	}
	if gp.ui.MenuItem("Delete the frame", "Delete", false, true) {
		gp.model.Canvas.Delete()
	}
}

func (g *graphPainter) frame(frame *graph.Frame) {
	bar, c, radius := g.view.RectToScreen(frame.TitleBar(g.zoom)), frameColor(frame.Color), max(8*g.zoom, 3)
	area := g.view.RectToScreen(frame.Rect).Union(bar)
	if !area.Overlaps(g.view.Area) {
		return
	}
	edge := c.Alpha(0.3)
	if g.panel.model.Canvas.SelectedFrame() == frame {
		edge = theme.Text
	} else if g.hit.Frame == frame {
		edge = c.Alpha(0.8)
	}
	g.Fill(area, c.Alpha(0.07), radius)
	g.FillTop(bar, c.Alpha(0.16), radius)
	g.Outline(area, edge, radius, 1)
	if g.view.TextSize() >= graph.DetailedText {
		g.panel.ui.WithMedium(max(g.view.TextSize(), leastTitleSize), func() {
			g.Text(bar.Inset(12*g.zoom, 0), widget.AlignLeft, c.Mix(theme.White, 0.55), frame.Title)
		})
	}
	for _, from := range []float32{8, 13} {
		g.Path(edge, 1, area.Max.Shift(-from, -3), area.Max.Shift(-3, -from))
	}
	if g.hit.Frame == frame {
		imgui.SetMouseCursor(resizeCursor(g.hit.Sides))
	}
}

// farTitles writes the frames' titles over the wires and tiles, since from afar they are all that can be read.
func (g *graphPainter) farTitles(frames []*graph.Frame) {
	const padding = 5
	g.panel.ui.WithMedium(leastTitleSize, func() {
		for _, frame := range frames {
			bar, c := g.view.RectToScreen(frame.TitleBar(g.zoom)), frameColor(frame.Color)
			if frame.Title == "" || !bar.Overlaps(g.view.Area) {
				continue
			}
			// A title may run past its frame, as far as the next one.
			right := bar.Min.X + g.panel.ui.TextWidth(frame.Title) + 2*padding + 1
			if right > bar.Max.X {
				right = min(right, g.view.ToScreen(geom.Pt(frame.TitleLimit(frames, g.zoom), 0)).X-1, g.view.Area.Max.X)
			}
			bar.Max.X = max(bar.Max.X, right)
			g.FillTop(bar.Inset(1, 1), c.Mix(theme.Canvas, 0.7), 3)
			g.Text(bar.Inset(padding, 0), widget.AlignLeft, c.Mix(theme.White, 0.7), frame.Title)
		}
	})
}

func resizeCursor(sides graph.Sides) imgui.MouseCursorID {
	switch {
	case sides == graph.Sides{}:
		return imgui.MouseCursorArrow
	case sides.X == 0:
		return imgui.MouseCursorResizeNS
	case sides.Y == 0:
		return imgui.MouseCursorResizeEW
	}
	return imgui.MouseCursorHand
}
