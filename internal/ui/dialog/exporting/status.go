package exporting

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"mote/internal/diag"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// remark is a line of status in its colour.
type remark struct {
	Text string
	Ink  theme.Color
}

func (d *Dialog) status(x *Exports, area geom.Rect, fault error) {
	shown := d.outcome
	if fault != nil {
		shown = remark{format.Sentence(fault.Error()), theme.Error}
	}
	if shown.Text == "" {
		shown = remark{"The effect keeps these settings. Once it is saved, “mote export” repeats them.", theme.TextFaint}
	} else if shown.Ink == theme.Error || shown.Ink == theme.Warning {
		var symbol geom.Rect
		symbol, area = area.CutLeft(32)
		widget.IconAlert(x.ui.Paint(), symbol.Center().Shift(3, 0).Round(), shown.Ink)
	}
	area.Min.X += 12
	x.ui.WithRegular(theme.SmallText, func() {
		lines := x.ui.Wrap(shown.Text, area.Width())
		if len(lines) > 2 {
			lines = []string{lines[0], strings.Join(lines[1:], " ")}
			if widget.Hovering(area) {
				x.ui.Hint(shown.Text, shown.Ink)
			}
		}
		const lineHeight = theme.SmallText + 4
		col := widget.Column{Rest: area.Inset(0, (area.Height()-float32(len(lines))*lineHeight)/2)}
		for _, line := range lines {
			x.ui.Paint().Text(col.Take(lineHeight), widget.AlignLeft, shown.Ink, line)
		}
	})
}

func (*Dialog) progress(x *Exports, area geom.Rect) {
	job, p := &x.job, x.ui.Paint()
	share, spent := job.progress(), x.ui.Now.Sub(job.started)
	text := fmt.Sprintf("Exporting %.0f%%", share*100)
	if share > 0.02 && share < 1 && spent > 2*time.Second {
		text += "  •  " + time.Duration(float32(spent)*(1-share)/share).Round(time.Second).String() + " left"
	}
	label, bar := area.Inset(12, 0).CutLeft(min(220, area.Width()/2))
	x.ui.WithRegular(theme.SmallText, func() { p.Text(label, widget.AlignLeft, theme.TextSoft, text) })
	bar = bar.Inset(0, (bar.Height()-6)/2)
	p.Fill(bar, theme.Well, 3)
	done, _ := bar.CutLeft(max(bar.Width()*share, 6))
	p.Fill(done, theme.Accent, 3)
}

func (d *Dialog) finish(outcome jobOutcome) {
	d.losses = outcome.Losses
	switch {
	case errors.Is(outcome.err, context.Canceled):
		d.outcome = remark{"The export was cancelled, and no file changed.", theme.TextSoft}
	case outcome.err != nil:
		d.outcome = remark{format.Sentence(outcome.err.Error()), theme.Error}
		if problems, ofEffect := errors.AsType[diag.Problems](outcome.err); ofEffect {
			d.outcome.Text = inSentences(problems)
		} else if problem, ofEffect := errors.AsType[diag.Problem](outcome.err); ofEffect && problem.Node != "" {
			d.outcome.Text = inSentences(diag.Problems{problem})
		}
	case len(outcome.Warnings) > 0:
		text := "Exported " + format.Counted(len(outcome.Files), "file") + ". " + inSentences(outcome.Warnings)
		d.outcome = remark{text, theme.Warning}
	default:
		d.outcome = remark{"Exported " + format.Counted(len(outcome.Files), "file") + ".", theme.Accent}
	}
	if len(d.losses) > 0 {
		d.outcome.Text += " Mote's shaders are needed for " + format.Counted(len(d.losses), "feature") + ", as listed above."
	}
}

// inSentences words problems as the list under the graph does.
func inSentences(problems diag.Problems) string {
	var sentences []string
	for _, problem := range problems {
		if problem.Warning && problems.Fatal() {
			continue
		}
		text := model.DescribeProblem(problem)
		if problem.Node != "" {
			text = "“" + problem.Node + "” – " + text
		}
		if !strings.HasSuffix(text, "?") && !strings.HasSuffix(text, ".") {
			text += "."
		}
		sentences = append(sentences, text)
	}
	return strings.Join(sentences, " ")
}
