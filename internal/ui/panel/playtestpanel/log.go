package playtestpanel

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/playtest"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/play"
)

// logView lists a play-test's events, the newest first.
type logView struct {
	ui    *widget.Context
	top   float64 // in rows
	total int     // of the log, when it was last shown
}

const logRowHeight = 18

// logColumns are the parts of a row. The last ones give way in a narrow window.
type logColumns struct{ time, name, value, position, copy geom.Rect }

func divideLogRow(row geom.Rect) (c logColumns) {
	const timeWidth, copyWidth, numbersWidth, nameWidth = 62, 44, 150, 110
	c.time, row = row.Inset(8, 0).CutLeft(timeWidth)
	if row.Width() >= nameWidth+2*numbersWidth+copyWidth {
		c.copy, row = row.CutRight(copyWidth)
	}
	if row.Width() >= nameWidth+2*numbersWidth {
		c.position, row = row.CutRight(max(numbersWidth, row.Width()/3))
	}
	c.name, c.value = row.CutLeft(row.Width() / 2)
	return c
}

func (l *logView) show(area geom.Rect, test *playtest.Test) {
	p, log := l.ui.Paint(), &test.Log
	head, list := area.CutTop(26)
	list.Min.Y += 8
	p.Fill(list, theme.Well, theme.Rounding)
	button, title := head.CutRight(54)
	l.ui.WithMedium(theme.SmallText, func() {
		if log.Total > 0 && l.ui.Button("Clear", button, theme.Field) {
			*log = playtest.Log{}
		}
	})
	l.ui.WithMedium(theme.BodyText, func() { title.Min.X += p.Text(title.Inset(8, 0), widget.AlignLeft, theme.Text, "Events") + 18 })
	l.ui.WithRegular(theme.SmallText, func() {
		if log.Total == 0 {
			l.top, l.total = 0, 0
			l.ui.EmptyPage(list, emptyLogText(test))
			return
		}
		p.Text(title, widget.AlignLeft, theme.TextFaint, format.Grouped(log.Total)+" so far, the newest first")
		l.rows(list.Inset(0, 3), log)
	})
}

func emptyLogText(test *playtest.Test) string {
	if len(test.Info.Events) == 0 {
		return "A Notify node tells the game of hits and deaths. This effect has none."
	}
	return "Waiting for " + strings.Join(test.Info.Events, ", ")
}

func (l *logView) rows(area geom.Rect, log *playtest.Log) {
	track, area := area.CutRight(theme.ScrollbarWidth)
	head, list := area.CutTop(logRowHeight)
	l.cells(divideLogRow(head), theme.TextFaint, theme.TextFaint, [...]string{"Time", "Name", "Value", "Position", "Copy"})
	visible, total := int(list.Height()/logRowHeight), len(log.Events)
	if l.top > 0 { // what is being read stays where it is
		l.top += float64(log.Total - l.total)
	}
	l.total = log.Total
	if _, wheel := imgui.CurrentIO().MouseWheel(); widget.Hovering(area) {
		l.top -= 2 * float64(wheel)
	}
	l.top = max(min(l.top, float64(total-visible)), 0)
	l.ui.Scrollbar("events", track, &l.top, float64(visible), float64(total))
	col := widget.Column{Rest: list}
	for i := int(l.top); i < min(int(l.top)+visible, total); i++ {
		l.row(col.Take(logRowHeight), &log.Events[total-1-i])
	}
}

func (l *logView) row(area geom.Rect, e *playtest.Event) {
	c, when := divideLogRow(area), fmt.Sprintf("%.2f s", e.Time)
	if e.Kind == play.Notified {
		position := fmt.Sprintf("%.2f, %.2f, %.2f", e.Position[0], e.Position[1], e.Position[2])
		texts := [...]string{when, e.Name, numbersText(e.Value[:]), position, strconv.Itoa(e.Copy)}
		l.cells(c, theme.TextSoft, theme.EventColor(e.Name), texts)
		return
	}
	text, ink := format.Sentence(e.Name), theme.Warning
	switch e.Kind {
	case play.Failed, play.Dropped:
		text, ink = fmt.Sprintf("Copy %d was ended: %s", e.Copy, e.Name), theme.Error
	case play.Lost:
		text, when = format.Counted(int(e.Value[0]), "more event")+" came in one frame than a world keeps", ""
	default:
		when = ""
	}
	c.name.Max.X = area.Max.X
	l.cells(c, theme.TextSoft, ink, [5]string{when, text})
	if widget.Hovering(area) {
		l.ui.Tooltip(text)
	}
}

func (l *logView) cells(c logColumns, ink, nameInk theme.Color, texts [5]string) {
	inks := [...]theme.Color{ink, nameInk, ink, ink, ink}
	for i, cell := range [...]geom.Rect{c.time, c.name, c.value, c.position, c.copy} {
		if cell.Width() > 0 {
			cell.Max.X -= 6
			l.ui.Paint().Text(cell, widget.AlignLeft, inks[i], texts[i])
		}
	}
}
