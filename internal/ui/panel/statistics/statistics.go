// Package statistics is the page that lists what each system costs.
package statistics

import (
	"strconv"
	"time"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/runner"
	"mote/internal/timeline"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// statistic is a column of the statistics page.
type statistic struct {
	title, help string
	amount      func(timeline.SystemStatistics) int64
	format      func(int64) string
	ink         theme.Color
}

var statistics = []statistic{
	{"Particles", "Alive in the picture", func(s timeline.SystemStatistics) int64 { return int64(s.Count) },
		func(n int64) string { return format.Grouped(int(n)) }, theme.Accent},
	{"Step time", "The median for the frames around this one, from when they were simulated. The GPU times whole steps, " +
		"so there it is shared out by particles and marked ≈.", func(s timeline.SystemStatistics) int64 { return int64(s.StepTime) },
		format.StepTime, theme.Warning},
	{
		"Memory",
		"What the live particles take",
		func(s timeline.SystemStatistics) int64 { return s.Memory },
		formatSize,
		theme.CategoryColor("Renderers"),
	},
	{
		"Cache",
		"All its cached frames, in memory and on disk",
		func(s timeline.SystemStatistics) int64 { return s.Cache },
		formatSize,
		theme.Cached,
	},
}

const stepTimeColumn = 1

func formatSize(bytes int64) string {
	if bytes < 1000<<10 {
		return strconv.FormatInt((bytes+1023)>>10, 10) + " KiB"
	}
	return format.Bytes(bytes)
}

// Panel is the page.
type Panel struct {
	ui     *widget.Context
	model  *model.Model
	choose func(system string)
}

// New returns a page that calls choose when a system's row is clicked.
func New(ui *widget.Context, m *model.Model, choose func(system string)) *Panel {
	return &Panel{ui: ui, model: m, choose: choose}
}

// Show draws the costs of the frame that is in the viewport.
func (page *Panel) Show(area geom.Rect, frame *runner.Frame) {
	const rowHeight = 38
	p, systems := page.ui.Paint(), page.model.Player.Statistics(frame)
	p.Fill(area, theme.Canvas, 0)
	if len(systems) == 0 {
		page.ui.EmptyPage(area, "Add a System node, and its costs are listed here.")
		return
	}
	total := timeline.SystemStatistics{Name: "Total"}
	for _, s := range systems {
		total.Count += s.Count
		total.StepTime += s.StepTime
		total.Memory += s.Memory
		total.Cache += s.Cache
	}
	widget.Scrolling("statistics", area.Inset(6, 6), func(col *widget.Column) {
		page.ui.WithRegular(theme.SmallText, func() {
			name, columns := statisticCells(col.Take(theme.FieldHeight + 4))
			page.ui.Paint().Text(name, widget.AlignLeft, theme.TextFaint, "System")
			for i, cell := range columns {
				page.ui.Paint().Text(cell, widget.AlignRight, theme.TextFaint, statistics[i].title)
				if widget.Hovering(cell) {
					page.ui.Tooltip(statistics[i].help)
				}
			}
		})
		for _, s := range systems {
			row := col.Take(rowHeight)
			t := widget.Sense("system "+s.Name, row)
			page.ui.Paint().Fill(row.Inset(0, 1), t.Shade(theme.Panel), theme.Rounding)
			if t.Hovered {
				imgui.SetMouseCursor(imgui.MouseCursorHand)
				page.ui.Tooltip("Click to list the particles of " + s.Name)
			}
			if t.Clicked {
				page.choose(s.Name)
			}
			if len(systems) == 1 {
				statisticsRow(page.ui, row, s, nil)
			} else {
				statisticsRow(page.ui, row, s, &total)
			}
		}
		if len(systems) > 1 {
			page.ui.WithMedium(theme.BodyText, func() { statisticsRow(page.ui, col.Take(rowHeight), total, nil) })
		}
		page.stepBudget(col, total.StepTime)
	})
}

func statisticCells(row geom.Rect) (name geom.Rect, columns []geom.Rect) {
	row = row.Inset(10, 0)
	numbers, name := row.CutRight(min(row.Width()*0.78, 520))
	return name, widget.Cells(numbers, len(statistics), 12)
}

// statisticsRow underlines each number with its share of a total, if there is one.
func statisticsRow(ui *widget.Context, row geom.Rect, s timeline.SystemStatistics, total *timeline.SystemStatistics) {
	p := ui.Paint()
	name, columns := statisticCells(row)
	p.Text(name, widget.AlignLeft, theme.Text, s.Name)
	for i, cell := range columns {
		amount := statistics[i].amount(s)
		text := statistics[i].format(amount)
		if total != nil {
			if i == stepTimeColumn && s.Estimated {
				text = "≈" + text
			}
			track := geom.Sized(geom.Pt(cell.Min.X, cell.Max.Y-9), cell.Width(), 3)
			share, _ := track.CutRight(track.Width() * float32(amount) / float32(max(statistics[i].amount(*total), 1)))
			p.Fill(track, theme.Field, 1.5)
			p.Fill(share, statistics[i].ink, 1.5)
			cell.Max.Y -= 6
		}
		p.Text(cell, widget.AlignRight, theme.Text, text)
	}
}

// stepBudget says whether the simulation keeps up with the effect's frame rate.
func (page *Panel) stepBudget(col *widget.Column, step time.Duration) {
	if step == 0 {
		return
	}
	fps := page.model.Session.Document().FPS
	share, ink := step.Seconds()*fps, theme.TextFaint
	text := "A step takes " + strconv.FormatFloat(100*share, 'f', 1, 64) + "% of a frame at " + format.Number(fps) + " fps."
	if share > 1 {
		text, ink = text+" Frames that are not cached play slowly.", theme.Warning
	}
	col.Take(8)
	inset := widget.Column{Rest: col.Rest.Inset(10, 0)}
	page.ui.Note(&inset, text, ink)
	col.Rest.Min.Y = inset.Rest.Min.Y
}
