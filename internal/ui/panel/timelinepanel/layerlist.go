package timelinepanel

import (
	"math"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/effect/edit/layers"
	"mote/internal/ui/geom"
	"mote/internal/ui/model"
	"mote/internal/ui/widget"
)

// barLaneHeight is the height that each bar has to itself.
const barLaneHeight = 20

// layerList is the layers as lines of equal height, and how far they are scrolled. The names and the bars share it.
type layerList struct {
	model *model.Model

	sheet  *layers.Sheet
	lanes  []barLane
	scroll float64 // in units of layout

	// What the sheet was read from.
	doc      *effect.Document
	compiled *compile.Effect
	inside   string
}

// barLane is one line of a row. A row has one for each bar, or one with no bar.
type barLane struct {
	row   *layers.Row
	bar   *layers.Bar
	first int  // the index of the row's first lane
	odd   bool // every other row is shaded
}

// follow reads the rows again if the document has changed. Moving a node does not count.
func (l *layerList) follow() {
	session := l.model.Session
	doc, inside := session.Document(), l.model.PathPrefix()
	same := l.doc != nil && doc.SameParticles(l.doc) && session.Effect == l.compiled && inside == l.inside
	l.doc, l.compiled, l.inside = doc, session.Effect, inside
	if same {
		return
	}
	options := layers.Options{File: session.Path}
	if compiled := session.Effect; compiled != nil {
		options.Scripts = compiled.Scripts
	}
	for _, visit := range l.model.Trail {
		options.Trail = append(options.Trail, visit.Node)
	}
	l.sheet, l.lanes = layers.Read(doc, options), nil
	for i, row := range l.sheet.Rows {
		lane := barLane{row: row, first: len(l.lanes), odd: i%2 == 1}
		if len(row.Bars) == 0 {
			l.lanes = append(l.lanes, lane)
		}
		for _, bar := range row.Bars {
			lane.bar = bar
			l.lanes = append(l.lanes, lane)
		}
	}
}

func (l *layerList) height() float64 { return float64(len(l.lanes) * barLaneHeight) }

func (l *layerList) scrollBy(by float32, area geom.Rect) {
	l.scroll = max(min(l.scroll+float64(by), l.height()-float64(area.Height())), 0)
}

// wheel scrolls while the pointer is over an area.
func (l *layerList) wheel(area geom.Rect) {
	const step = 2 * barLaneHeight
	if _, wheel := imgui.CurrentIO().MouseWheel(); widget.Hovering(area) {
		l.scrollBy(-wheel*step, area)
	}
}

// top returns where the first lane lies, which may be far above the area.
func (l *layerList) top(area geom.Rect) float32 { return area.Min.Y - float32(math.Round(l.scroll)) }

// place returns where a lane crosses an area.
func (l *layerList) place(area geom.Rect, lane int) geom.Rect {
	return geom.Sized(geom.Pt(area.Min.X, l.top(area)+float32(lane*barLaneHeight)), area.Width(), barLaneHeight)
}

// between returns the lanes that reach between two heights, from the first up to the end.
func (l *layerList) between(area geom.Rect, from, to float32) (first, end int) {
	index := func(y float32) int { return int(math.Floor(float64(y-l.top(area)) / barLaneHeight)) }
	return min(max(index(from), 0), len(l.lanes)), min(max(index(to)+1, 0), len(l.lanes))
}

func (l *layerList) inView(area geom.Rect) (first, end int) {
	return l.between(area, area.Min.Y, area.Max.Y-1)
}
