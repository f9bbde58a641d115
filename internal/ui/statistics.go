package ui

import (
	"strconv"
	"time"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/timeline"
	"mote/internal/ui/geom"
)

const statisticsTab = "Statistics"

// statistic is a column of the statistics page.
type statistic struct {
	title, help string
	amount      func(timeline.SystemStatistics) int64
	format      func(int64) string
	ink         color
}

var statistics = []statistic{
	{"Particles", "Alive in the picture", func(s timeline.SystemStatistics) int64 { return int64(s.Count) },
		func(n int64) string { return grouped(int(n)) }, colorAccent},
	{"Step time", "The median for the frames around this one, from when they were simulated. The GPU times whole steps, " +
		"so there it is shared out by particles and marked ≈.", func(s timeline.SystemStatistics) int64 { return int64(s.StepTime) },
		formatStepTime, colorWarning},
	{"Memory", "What the live particles take", func(s timeline.SystemStatistics) int64 { return s.Memory }, formatSize, familyColor("Renderers")},
	{"Cache", "All its cached frames, in memory and on disk", func(s timeline.SystemStatistics) int64 { return s.Cache }, formatSize, colorCached},
}

const stepTimeColumn = 1

func formatStepTime(nanoseconds int64) string {
	if nanoseconds == 0 {
		return "–"
	}
	return strconv.FormatFloat(max(float64(nanoseconds)/float64(time.Millisecond), 0.01), 'f', 2, 64) + " ms"
}

func formatSize(bytes int64) string {
	if bytes < 1000<<10 {
		return strconv.FormatInt((bytes+1023)>>10, 10) + " KiB"
	}
	return formatBytes(bytes)
}

func (e *editor) statisticsPanel(area geom.Rect) {
	const rowHeight = 38
	p, systems := paint(), e.player.Statistics(e.viewport.frame)
	p.fill(area, colorCanvas, 0)
	if len(systems) == 0 {
		emptyPage(area, "Add a System node, and its costs are listed here.")
		return
	}
	total := timeline.SystemStatistics{Name: "Total"}
	for _, s := range systems {
		total.Count, total.StepTime, total.Memory, total.Cache = total.Count+s.Count, total.StepTime+s.StepTime, total.Memory+s.Memory, total.Cache+s.Cache
	}
	scrolling("statistics", area.Inset(6, 6), func(col *column) {
		withFont(e.fonts.regular[smallText], func() {
			name, columns := statisticCells(col.take(fieldHeight + 4))
			paint().text(name, alignLeft, colorTextFaint, "System")
			for i, cell := range columns {
				if paint().text(cell, alignRight, colorTextFaint, statistics[i].title); hovering(cell) {
					e.tooltip(statistics[i].help)
				}
			}
		})
		for _, s := range systems {
			row := col.take(rowHeight)
			t := sense("system "+s.Name, row)
			paint().fill(row.Inset(0, 1), t.shade(colorPanel), rounding)
			if t.hovered {
				imgui.SetMouseCursor(imgui.MouseCursorHand)
				e.tooltip("Click to list the particles of " + s.Name)
			}
			if t.clicked {
				e.particles.system = s.Name
				e.showTab(particlesTab)
			}
			if len(systems) == 1 {
				statisticsRow(row, s, nil)
			} else {
				statisticsRow(row, s, &total)
			}
		}
		if len(systems) > 1 {
			withFont(e.fonts.medium[bodyText], func() { statisticsRow(col.take(rowHeight), total, nil) })
		}
		e.stepBudget(col, total.StepTime)
	})
}

func statisticCells(row geom.Rect) (name geom.Rect, columns []geom.Rect) {
	row = row.Inset(10, 0)
	numbers, name := row.CutRight(min(row.Width()*0.78, 520))
	return name, cells(numbers, len(statistics), 12)
}

// statisticsRow underlines each number with its share of a total, if there is one.
func statisticsRow(row geom.Rect, s timeline.SystemStatistics, total *timeline.SystemStatistics) {
	p := paint()
	name, columns := statisticCells(row)
	p.text(name, alignLeft, colorText, s.Name)
	for i, cell := range columns {
		amount := statistics[i].amount(s)
		text := statistics[i].format(amount)
		if total != nil {
			if i == stepTimeColumn && s.Estimated {
				text = "≈" + text
			}
			track := geom.Sized(geom.Pt(cell.Min.X, cell.Max.Y-9), cell.Width(), 3)
			share, _ := track.CutRight(track.Width() * float32(amount) / float32(max(statistics[i].amount(*total), 1)))
			p.fill(track, colorField, 1.5)
			p.fill(share, statistics[i].ink, 1.5)
			cell.Max.Y -= 6
		}
		p.text(cell, alignRight, colorText, text)
	}
}

// stepBudget says whether the simulation keeps up with the effect's frame rate.
func (e *editor) stepBudget(col *column, step time.Duration) {
	if step == 0 {
		return
	}
	fps := e.session.Document().FPS
	share, ink := step.Seconds()*fps, colorTextFaint
	text := "A step takes " + strconv.FormatFloat(100*share, 'f', 1, 64) + "% of a frame at " + formatNumber(fps) + " fps."
	if share > 1 {
		text, ink = text+" Frames that are not cached play slowly.", colorWarning
	}
	col.take(8)
	inset := column{col.rest.Inset(10, 0)}
	e.note(&inset, text, ink)
	col.rest.Min.Y = inset.rest.Min.Y
}
