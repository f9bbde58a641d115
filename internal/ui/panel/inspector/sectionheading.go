package inspector

import (
	"strconv"
	"strings"

	"mote/internal/compile/schema"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

// sectionHeading reports whether the section is open. A folded one says how much it hides.
func (ip *Panel) sectionHeading(col *widget.Column, title string, slots []control.Slot) bool {
	if ip.folded == nil {
		ip.folded = map[string]bool{}
	}
	folded, set, faulty := ip.folded, 0, false
	for _, s := range slots {
		if s.Key == ip.Reveal || strings.HasPrefix(ip.ui.Fields.Wanted, s.Key) {
			folded[title] = false
		}
		faulty = faulty || len(s.Problems) > 0
		if s.Given {
			set++
		}
	}
	row := col.Take(22).Inset(-4, 0)
	t, p := widget.Sense("section "+title, row), ip.ui.Paint()
	if t.Clicked {
		folded[title] = !folded[title]
	}
	p.Fill(row, t.Shade(theme.Node), theme.Rounding)
	arrow, label := row.CutLeft(22)
	label.Max.X -= 8
	ip.ui.WithMedium(theme.SmallText, func() { p.Text(label, widget.AlignLeft, theme.Text, title) })
	col.Take(control.RowSpacing)
	if !folded[title] {
		widget.IconDown(p, arrow.Center().Round(), theme.TextFaint)
		return true
	}
	iconRight(p, arrow.Center().Round(), theme.TextFaint)
	ip.ui.WithRegular(theme.SmallText, func() {
		if faulty {
			p.Text(label, widget.AlignRight, theme.Error, "has a problem")
		} else if set > 0 {
			p.Text(label, widget.AlignRight, theme.TextFaint, strconv.Itoa(set)+" set")
		}
	})
	return false
}

func iconRight(p widget.Painter, at geom.Point, c theme.Color) {
	p.Path(c, 1.5, at.Shift(-2, -4), at.Shift(2, 0), at.Shift(-2, 4))
}

// inputSection is some of a node's inputs. It has no title if they are all of them.
type inputSection struct {
	Title  string
	Inputs []*schema.Input
}
