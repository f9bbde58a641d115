package graphpanel

import (
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// tileNames keeps the lines of the tiles' names, since measuring hundreds in every frame is slow.
type tileNames struct {
	room    float32
	density float32 // new fonts lack the glyphs that measuring brings in
	lines   map[string][]tileLine
}

type tileLine struct {
	text  string
	width float32
}

func (t *tileNames) of(ui *widget.Context, name string) []tileLine {
	lines, known := t.lines[name]
	if known {
		return lines
	}
	var last string
	for word := range strings.FieldsSeq(name) {
		if last != "" && ui.TextWidth(last+" "+word) <= t.room {
			word, lines = last+" "+word, lines[:len(lines)-1]
		}
		text, width := ui.Fit(word, t.room)
		lines, last = append(lines, tileLine{text, width}), word
	}
	t.lines[name] = lines
	return lines
}

// tiles draws the nodes from afar: each in its role's colour, with its name at a size that can be read.
func (g *graphPainter) tiles(boxes []*graph.Box) {
	const narrowest = 24
	size := min(max(2*g.view.TextSize()+3, 9), 13)
	zoom := g.zoom
	// A glide passes through many widths, and the names are cut for the step at or below it.
	if *g.view != g.panel.model.Canvas.View {
		zoom = min(zoom, float32(g.view.TextSize())/graph.TextSize)
	}
	room, names := graph.BoxWidth*zoom*0.95, &g.panel.tileNames
	if names.room != room || names.density != g.panel.ui.Fonts.Density {
		*names = tileNames{room, g.panel.ui.Fonts.Density, map[string][]tileLine{}}
	}
	radius := float32(0)
	if room > 45 {
		radius = 3
	}
	g.panel.ui.WithMedium(size, func() {
		for _, box := range boxes {
			area := g.view.RectToScreen(box.Rect)
			if !area.Overlaps(g.view.Area) {
				continue
			}
			g.Fill(area, theme.CategoryColor(box.Type.Category).Mix(theme.Node, 0.62), radius)
			if g.panel.model.Canvas.IsSelected(box.ID) || g.loose != nil && g.loose.Over == box {
				g.Outline(area.Inset(-1, -1), theme.Text, radius, 1.5)
			} else if faults := g.faults[box.ID]; len(faults) > 0 {
				g.Outline(area.Inset(-1, -1), model.SeverityColor(faults), radius, 2)
			}
			g.picture(box)
			if g.showsPreview(box) {
				area.Max.Y = g.view.ToScreen(box.Preview.Min).Y
			}
			if room >= narrowest {
				g.tileName(box, area, float32(size))
			}
		}
	})
}

// tileName writes the title, and the node's own name too if there is room.
func (g *graphPainter) tileName(box *graph.Box, area geom.Rect, height float32) {
	names, most := &g.panel.tileNames, max(int(area.Height()/height), 1)
	title := names.of(g.panel.ui, box.Type.Title)
	title = title[:min(len(title), most)]
	var id []tileLine
	if len(title) < most && !strings.EqualFold(box.ID, box.Type.Title) {
		id = names.of(g.panel.ui, box.ID)
		id = id[:min(len(id), 1)]
	}
	at := area.Center().Shift(0, -height*float32(len(title)+len(id))/2)
	write := func(lines []tileLine, c theme.Color) {
		for _, line := range lines {
			g.List.AddText(imgui.Vec2(at.Shift(-line.width/2, 0).Round()), widget.Packed(c), line.text)
			at.Y += height
		}
	}
	write(title, theme.White)
	write(id, theme.White.Alpha(0.6))
}
