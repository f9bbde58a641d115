package playtestpanel

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/model"
	"mote/internal/ui/playtest"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// BarHeight is in units of layout.
const BarHeight = 156

// Bar is the play-test's transport, its cost and its log of events.
type Bar struct {
	ui    *widget.Context
	model *model.Model
	log   logView

	// Places has where each button was last drawn, by name.
	Places map[string]geom.Rect
}

// NewBar returns the bar.
func NewBar(ui *widget.Context, m *model.Model) *Bar {
	return &Bar{ui: ui, model: m, log: logView{ui: ui}, Places: map[string]geom.Rect{}}
}

// Show draws the bar.
func (b *Bar) Show(area geom.Rect) {
	const transportWidth, narrowestLog = 470, 160
	test := b.model.PlayTest
	b.ui.Paint().Fill(area, theme.Panel, 0)
	left, log := area.Inset(8, 8).CutLeft(min(transportWidth, area.Width()-16))
	transport, cost := left.CutTop(26)
	b.transport(transport, test)
	cost.Min.Y += 8
	b.cost(cost, test)
	log.Min.X += 8
	if log.Width() >= narrowestLog {
		b.log.show(log, test)
	}
}

func (b *Bar) transport(row geom.Rect, test *playtest.Test) {
	pause := "Pause"
	if test.Paused {
		pause = "Resume"
	}
	alive := test.Status.State == playtest.Playing || test.Status.State == playtest.Stopping
	buttons := []struct {
		label, help string
		on, enabled bool
		run         func()
	}{
		{"Play again", "From the start (Home)", false, true, test.Restart},
		{pause, "Stop or resume the instance's time (Space)", test.Paused, alive, test.TogglePause},
		{"Stop", "End emission, and let what is alive play out (End)", false, test.Status.State == playtest.Playing, test.Stop},
		{"Kill", "End the instance at once (Shift+End)", false, alive, test.Kill},
		{"Loop", "Start again whenever the effect ends by itself (L)", test.Loop, true, func() { test.Loop = !test.Loop }},
	}
	p := b.ui.Paint()
	b.ui.WithMedium(theme.SmallText, func() {
		for i, button := range buttons {
			var cell geom.Rect
			cell, row = row.CutLeft([...]float32{84, 68, 54, 48, 54}[i])
			cell.Max.X -= 4
			b.Places[button.label] = cell
			t, fill, ink := widget.Sense(button.label, cell), theme.Field, theme.Text
			if button.on {
				fill = theme.Selection
			}
			if button.enabled {
				fill = t.Shade(fill)
			} else {
				ink = theme.TextFaint
			}
			p.Fill(cell, fill, theme.Rounding)
			p.Text(cell, widget.AlignCenter, ink, button.label)
			if t.Hovered {
				b.ui.Tooltip(button.help)
			}
			if t.Clicked && button.enabled {
				button.run()
			}
		}
	})
	p.Text(row.Inset(4, 0), widget.AlignRight, theme.Text, stateText(test))
}

func stateText(test *playtest.Test) string {
	switch test.Status.State {
	case playtest.Loading:
		return ""
	case playtest.Ended:
		return "Ended"
	case playtest.Stopping:
		return fmt.Sprintf("Stopping  ·  %.2f s", test.Status.Time)
	default:
		return fmt.Sprintf("%.2f s", test.Status.Time)
	}
}

// cost shows the figures as tiles, over a bar that stands for one frame of a game.
func (b *Bar) cost(area geom.Rect, test *playtest.Test) {
	const frame = time.Second / 60
	p, status, cost := b.ui.Paint(), &test.Status, test.Status.Cost
	drawInk := theme.CategoryColor("Renderers")
	tiles := []struct {
		label, figure, help string
		ink                 theme.Color
	}{
		{"Update", format.StepTime(int64(cost.Update)), "Moving the instances and updating the world, in the mean, on " +
			format.Counted(test.Options().Threads, "thread") + ". The slowest took " + format.StepTime(int64(cost.Slowest)) + ".",
			theme.Warning},
		{"Draw data", format.StepTime(int64(cost.Draw)),
			"Making and sorting the triangles that this view sees. The graphics card's own work is not counted.", drawInk},
		{"Particles", format.Grouped(status.Particles), "Alive in all the copies", theme.TextSoft},
		{"Instances", format.Grouped(status.Instances), "The copies that are alive", theme.TextSoft},
	}
	row, rest := area.CutTop(58)
	for i, cell := range widget.Cells(row, len(tiles), 4) {
		p.Fill(cell, theme.Well, theme.Rounding)
		label, figure := cell.Inset(10, 6).CutTop(20)
		b.ui.WithMedium(theme.SmallText, func() { p.Text(label, widget.AlignLeft, tiles[i].ink, tiles[i].label) })
		b.ui.WithMedium(theme.HeadingText, func() { p.Text(figure, widget.AlignLeft, theme.Text, tiles[i].figure) })
		if widget.Hovering(cell) {
			b.ui.Tooltip(tiles[i].help)
		}
	}
	rest.Min.Y += 4
	p.Fill(rest, theme.Well, theme.Rounding)
	text, track := rest.Inset(10, 5).CutTop(20)
	track = track.Inset(0, 4)
	share := func(took time.Duration) float32 { return float32(took) / float32(frame) }
	p.Fill(track, theme.Field, 2)
	whole, _ := track.CutLeft(track.Width() * min(share(cost.Update+cost.Draw), 1))
	updates, _ := track.CutLeft(whole.Width() * float32(cost.Update) / float32(max(cost.Update+cost.Draw, 1)))
	p.Fill(whole, drawInk, 2)
	p.Fill(updates, theme.Warning, 2)
	ink := theme.TextSoft
	if cost.Update+cost.Draw > frame {
		ink = theme.Error
	}
	b.ui.WithRegular(theme.SmallText, func() {
		p.Text(text, widget.AlignLeft, ink, fmt.Sprintf("%.1f%% of a game's frame at 60 Hz", 100*share(cost.Update+cost.Draw)))
	})
}

// numbersText gives numbers to four digits, which is enough to read at a glance.
func numbersText(numbers []float32) string {
	var parts []string
	for _, x := range numbers {
		short, _ := strconv.ParseFloat(strconv.FormatFloat(float64(x), 'g', 4, 32), 64)
		parts = append(parts, format.Number(short))
	}
	return strings.Join(parts, ", ")
}
