package ui

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"mote/internal/effect"
	"mote/internal/ui/geom"
)

type remark struct {
	text string
	ink  color
}

func (d *exportDialog) status(e *editor, area geom.Rect, fault error) {
	shown := d.outcome
	if fault != nil {
		shown = remark{sentence(fault.Error()), colorError}
	}
	if shown.text == "" {
		shown = remark{"The effect keeps these settings. Once it is saved, “mote export” repeats them.", colorTextFaint}
	} else if shown.ink == colorError || shown.ink == colorWarning {
		var symbol geom.Rect
		symbol, area = area.CutLeft(32)
		iconAlert(paint(), symbol.Center().Shift(3, 0).Round(), shown.ink)
	}
	area.Min.X += 12
	withFont(e.fonts.regular[smallText], func() {
		lines := wrap(shown.text, area.Width())
		if len(lines) > 2 {
			lines = []string{lines[0], strings.Join(lines[1:], " ")}
			if hovering(area) {
				e.hint(shown.text, shown.ink)
			}
		}
		const lineHeight = smallText + 4
		col := column{area.Inset(0, (area.Height()-float32(len(lines))*lineHeight)/2)}
		for _, line := range lines {
			paint().text(col.take(lineHeight), alignLeft, shown.ink, line)
		}
	})
}

func (*exportDialog) progress(e *editor, area geom.Rect) {
	job, p := &e.exports.job, paint()
	share, spent := job.progress(), e.now.Sub(job.started)
	text := fmt.Sprintf("Exporting %.0f%%", share*100)
	if share > 0.02 && share < 1 && spent > 2*time.Second {
		text += "  •  " + time.Duration(float32(spent)*(1-share)/share).Round(time.Second).String() + " left"
	}
	label, bar := area.Inset(12, 0).CutLeft(min(220, area.Width()/2))
	withFont(e.fonts.regular[smallText], func() { p.text(label, alignLeft, colorTextSoft, text) })
	bar = bar.Inset(0, (bar.Height()-6)/2)
	p.fill(bar, colorWell, 3)
	done, _ := bar.CutLeft(max(bar.Width()*share, 6))
	p.fill(done, colorAccent, 3)
}

func (d *exportDialog) finish(outcome exportOutcome) {
	switch {
	case errors.Is(outcome.err, context.Canceled):
		d.outcome = remark{"The export was cancelled, and no file changed.", colorTextSoft}
	case outcome.err != nil:
		d.outcome = remark{sentence(outcome.err.Error()), colorError}
		if problems, ofEffect := errors.AsType[effect.Problems](outcome.err); ofEffect {
			d.outcome.text = recount(problems)
		} else if problem, ofEffect := errors.AsType[effect.Problem](outcome.err); ofEffect && problem.Node != "" {
			d.outcome.text = recount(effect.Problems{problem})
		}
	case len(outcome.Warnings) > 0:
		d.outcome = remark{"Exported " + counted(len(outcome.Files), "file") + ". " + recount(outcome.Warnings), colorWarning}
	default:
		d.outcome = remark{"Exported " + counted(len(outcome.Files), "file") + ".", colorAccent}
	}
}

// recount gives problems as sentences, in the words of the list under the graph.
func recount(problems effect.Problems) string {
	var sentences []string
	for _, problem := range problems {
		if problem.Warning && problems.Fatal() {
			continue
		}
		text := describeProblem(problem)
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
