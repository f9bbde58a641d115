// Package particles is the table of the live particles of one system.
package particles

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/runner"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// Sizes, in units of layout.
const (
	rowHeight   = 20
	headHeight  = 42
	barHeight   = theme.FieldHeight + 16
	columnWidth = 68
	idWidth     = 84
)

// Panel is the state of the table of live particles. It scrolls by itself, since imgui's float32 offsets
// cannot tell a million rows apart.
type Panel struct {
	ui    *widget.Context
	model *model.Model

	System   string
	by       sortKey
	top      float64 // in rows
	left     float64 // in pixels
	selected uint64  // a particle's id, followed from frame to frame
	feed     feed
}

// tableColumn is one component of an attribute.
type tableColumn struct {
	runner.Column
	part int
	x    float32
}

func (t *Panel) systemNames() (names []string) {
	if t.model.Session.Effect != nil {
		for _, system := range t.model.Session.Effect.Plan.Types {
			names = append(names, system.Name)
		}
	}
	return names
}

// New returns an empty table.
func New(ui *widget.Context, m *model.Model) *Panel { return &Panel{ui: ui, model: m} }

// Show draws the particles of the frame that is in the viewport. running says whether time is passing.
func (t *Panel) Show(area geom.Rect, frame *runner.Frame, running bool) {
	p, systems := t.ui.Paint(), t.systemNames()
	p.Fill(area, theme.Canvas, 0)
	if len(systems) == 0 {
		t.ui.EmptyPage(area, "Add a System node, and its particles are listed here.")
		return
	}
	if !slices.Contains(systems, t.System) {
		t.System = systems[0]
	}
	bar, area := area.CutTop(barHeight)
	chooser, bar := bar.Inset(10, 8).CutLeft(min(180, bar.Width()/2))
	if picked, ok := t.ui.Dropdown("table system", chooser, t.System, systems); ok {
		t.System, t.top = picked, 0
	}
	sample := t.newestSample(frame, running)
	if sample == nil {
		t.ui.EmptyPage(area, "Reading the particles…")
		return
	}
	t.ui.WithRegular(theme.SmallText, func() {
		p.Text(
			bar.Inset(6, 0),
			widget.AlignRight,
			theme.TextSoft,
			format.Counted(len(sample.Rows), "particle")+" at "+t.model.TimeText(float64(sample.Frame)),
		)
	})
	if len(sample.Rows) == 0 {
		t.ui.EmptyPage(area, "No particle is alive at this time.")
		return
	}
	t.ui.WithRegular(theme.SmallText, func() { t.particleGrid(area, sample) })
}

func (t *Panel) particleGrid(area geom.Rect, sample *sortedSample) {
	p := t.ui.Paint()
	across, area := area.CutBottom(theme.ScrollbarWidth)
	down, area := area.CutRight(theme.ScrollbarWidth)
	head, body := area.CutTop(headHeight)
	down.Min.Y, across.Min.X, across.Max.X = body.Min.Y, area.Min.X+idWidth, area.Max.X

	var columns []tableColumn
	for _, column := range sample.Columns {
		for part := range column.Parts {
			columns = append(columns, tableColumn{column, part, float32(len(columns)) * columnWidth})
		}
	}
	if widget.Hovering(area) {
		x, y := imgui.CurrentIO().MouseWheel()
		if t.ui.Input.Holding(glfw.ModShift) {
			x, y = x+y, 0
		}
		t.top, t.left = t.top-3*float64(y), t.left-columnWidth*float64(x)
	}
	t.ui.Scrollbar("rows", down, &t.top, math.Floor(float64(body.Height()/rowHeight)), float64(len(sample.Rows)))
	t.ui.Scrollbar("columns", across, &t.left, float64(across.Width()), float64(len(columns)*columnWidth))
	for i := range columns {
		columns[i].x += across.Min.X - float32(math.Round(t.left))
	}
	t.particleHeadings(head, columns)
	p.Clipped(body, func() { t.paintRows(body, sample, columns) })
}

func (t *Panel) particleHeadings(head geom.Rect, columns []tableColumn) {
	p := t.ui.Paint()
	p.Fill(head, theme.Panel, 0)
	heading := func(cell, visible geom.Rect, key sortKey, label string, ink theme.Color) {
		if visible.Width() <= 0 {
			return
		}
		touch := widget.Sense(fmt.Sprint("sort ", key), visible)
		current := t.by.attribute == key.attribute && t.by.part == key.part
		if touch.Clicked {
			key.falling = current && !t.by.falling
			t.by, t.top = key, 0
		}
		_, line := cell.CutTop(headHeight / 2)
		if touch.Hovered {
			p.Fill(line, theme.Field, 0)
		}
		width := p.Text(line.Inset(8, 0), widget.AlignRight, ink, label)
		if at := geom.Pt(line.Max.X-width-17, line.Center().Y).Round(); current && t.by.falling {
			widget.IconDown(p, at, theme.Accent)
		} else if current {
			widget.IconUp(p, at, theme.Accent)
		}
	}
	id, rest := head.CutLeft(idWidth)
	p.Text(geom.Sized(id.Min.Shift(8, 3), idWidth-16, rowHeight), widget.AlignRight, theme.Text, "Particle")
	heading(id, id, sortKey{}, "id", theme.TextFaint)
	p.Clipped(rest, func() {
		for _, c := range columns {
			cell := geom.Sized(geom.Pt(c.x, head.Min.Y), columnWidth, headHeight)
			if title := geom.Sized(cell.Min.Shift(0, 3), columnWidth*float32(len(c.Parts)), rowHeight); c.part == 0 {
				p.Fill(geom.Sized(cell.Min.Shift(0, 6), 1, headHeight-12), theme.Line, 0)
				align := widget.AlignCenter
				if len(c.Parts) == 1 {
					align = widget.AlignRight
				} else { // it stays over those of its parts that are in view
					title.Min.X, title.Max.X = max(title.Min.X, rest.Min.X), min(title.Max.X, rest.Max.X)
				}
				p.Text(title.Inset(8, 0), align, theme.Text, graph.Label(c.Name))
				if widget.Hovering(title) {
					t.ui.Tooltip("In formulas: " + c.Name + "\nClick to sort.")
				}
			}
			visible := cell
			visible.Min.X, visible.Max.X = max(cell.Min.X, rest.Min.X), min(cell.Max.X, rest.Max.X)
			label, ink := c.label()
			heading(cell, visible, sortKey{attribute: c.Name, part: c.part}, label, ink)
		}
	})
}

var attributeUnits = map[string]string{"age": "s", "lifetime": "s", "size": "m", "mass": "kg"}

func (c tableColumn) label() (string, theme.Color) {
	switch {
	case len(c.Parts) == 1:
		return attributeUnits[c.Name], theme.TextFaint
	case len(c.Parts) == 4 && c.Name != "orientation":
		return "RGBA"[c.part : c.part+1], theme.AxisColors[c.part]
	}
	return "XYZW"[c.part : c.part+1], theme.AxisColors[c.part]
}

func (t *Panel) paintRows(body geom.Rect, sample *sortedSample, columns []tableColumn) {
	p, touch := t.ui.Paint(), widget.Sense("particle rows", body)
	rows := sample.Rows[int(t.top):]
	rows = rows[:min(len(rows), int(body.Height()/rowHeight)+1)]
	lineOf := func(i int) geom.Rect {
		return geom.Sized(body.Min.Shift(0, float32(i*rowHeight)), body.Width(), rowHeight)
	}
	for i, row := range rows {
		line, id := lineOf(i), sample.IDs[row]
		pointed := touch.Hovered && line.Contains(widget.Pointer())
		if pointed && touch.Pressed {
			t.selected = id
		}
		switch {
		case id == t.selected && id != 0:
			p.Fill(line, theme.Selection, 0)
		case pointed:
			p.Fill(line, theme.Node, 0)
		case (int(t.top)+i)%2 == 1:
			p.Fill(line, theme.Panel.Alpha(0.5), 0)
		}
		cell, _ := line.CutLeft(idWidth)
		p.Text(cell.Inset(8, 0), widget.AlignRight, theme.TextFaint, shortID(id))
	}
	_, scrolled := body.CutLeft(idWidth)
	p.Clipped(scrolled, func() {
		for _, c := range columns {
			if c.x+columnWidth < scrolled.Min.X || c.x > scrolled.Max.X {
				continue
			}
			for i, row := range rows {
				cell := geom.Sized(geom.Pt(c.x+2, lineOf(i).Min.Y), columnWidth-10, rowHeight)
				p.Text(cell, widget.AlignRight, theme.TextSoft, formatCell(c.Float(int(row), c.part), c.Whole))
			}
		}
	})
}

// shortID keeps an id's last digits, which are the ones that differ between neighbours.
func shortID(id uint64) string {
	const kept = 7
	digits := strconv.FormatUint(id, 10)
	if len(digits) > kept+1 {
		return "…" + digits[len(digits)-kept:]
	}
	return digits
}

// formatCell gives ordinary numbers the same decimals, so that their points line up.
func formatCell(n float64, whole bool) string {
	switch size := math.Abs(n); {
	case math.IsInf(n, 1):
		return "∞"
	case size >= 1e7 || size > 0 && size < 5e-4:
		return strconv.FormatFloat(n, 'e', 1, 64)
	case whole || size >= 1e3:
		return strconv.FormatFloat(n, 'f', 0, 64)
	case size == 0:
		n = 0 // not -0
	}
	return strconv.FormatFloat(n, 'f', 3, 64)
}
