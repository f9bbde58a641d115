package ui

import (
	"slices"
	"strconv"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile/schema"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// slot is one value being inspected: an input or attribute of a node, or a parameter.
type slot struct {
	box   *graph.Box // nil unless it is an input
	input *schema.Input
	key   string
	value effect.Value // the default if it is not given
	given bool
	set   func(effect.Value)
	reset func() // back to the default, or away if there is none

	original string // the node that it follows, if it is an instance's
	problems diag.Problems
}

// inputKey begins the key of every field of an input, and of no other input's.
func inputKey(node, input string) string { return strconv.Quote(node) + strconv.Quote(input) }

// labelled starts a row with its label, and returns the room for its control and the corner after that.
func (e *editor) labelled(col *widget.Column, label, help string, c theme.Color) (control, corner geom.Rect) {
	row := col.Take(theme.FieldHeight)
	corner, row = row.CutRight(resetWidth)
	corner.Min.X += 2
	name, control := row.CutLeft(float32(int(row.Width()*0.39)) + diamondWidth/2)
	name.Max.X -= diamondWidth + 1
	e.ui.Paint().Text(name, widget.AlignLeft, c, label)
	if widget.Hovering(name) {
		e.ui.Tooltip(help)
	}
	return control, corner
}

func (e *editor) inputRow(col *widget.Column, s slot) {
	c := theme.TextSoft
	if s.given {
		c = theme.Text
	}
	label := graph.Label(s.input.Name)
	control, corner := e.labelled(col, label, inputHelp(s.input, s.original), c)
	if s.input.Kind == schema.Vector {
		e.unitAfterLabel(geom.Between(geom.Pt(col.Rest.Min.X+e.ui.TextWidth(label)+5, control.Min.Y+2), geom.Pt(control.Min.X-diamondWidth, control.Max.Y)), s.input.Unit)
	}
	if track := keys.Linked(e.model.Session.Graph(), s.value); s.given && s.input.Kind.IsValue() && len(track.Keys) > 0 {
		e.keyedRow(col, control, corner, s, track)
		return
	}
	if links := s.value.Links(); s.given && len(links) > 0 {
		e.linkRows(col, s, control, links)
		return
	}
	if s.given {
		help, symbol := "Reset to the default", widget.IconReset
		if s.input.Kind == graph.Unknown {
			help, symbol = "Remove this input", widget.IconCross
		} else if s.original != "" {
			help = "Follow " + s.original + " again"
		}
		if e.ui.IconButton(help, corner, symbol, theme.TextFaint) {
			s.reset()
		}
	}
	if s.input.Kind.IsValue() && !s.input.Fixed {
		e.offerFirstKey(control, s)
	}
	e.control(col, control, s)
}

// unitAfterLabel is for a vector, whose fields have no room for it.
func (e *editor) unitAfterLabel(area geom.Rect, unit string) {
	e.ui.WithRegular(theme.SmallText, func() {
		if e.ui.TextWidth(unit) <= area.Width() {
			e.ui.Paint().Text(area, widget.AlignLeft, theme.TextFaint, unit)
		}
	})
}

// inputHelp is the help of an input that follows an original, unless that is "".
func inputHelp(input *schema.Input, original string) string {
	lines, fallback := []string{format.Prose(input.Help)}, "Default: "
	if original != "" {
		fallback = "In " + original + ": "
	}
	if input.Unit != "" {
		lines = append(lines, "Unit: "+input.Unit)
	}
	if input.Default.Kind != effect.Null && !slices.Contains([]schema.Kind{schema.Curve, schema.Gradient, schema.Points, schema.Keys}, input.Kind) && !input.List {
		lines = append(lines, fallback+format.Summary(input.Default, input.Unit))
	}
	if input.Default.Kind == effect.Null && input.Unset != "" {
		lines = append(lines, "Default: "+format.Prose(input.Unset))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// linkRows shows what an input is wired to. A click goes to that node.
func (e *editor) linkRows(col *widget.Column, s slot, area geom.Rect, links []string) {
	for i, target := range links {
		if i > 0 {
			col.Take(3)
			row := col.Take(theme.FieldHeight)
			area.Min.Y, area.Max.Y = row.Min.Y, row.Max.Y
		}
		imgui.PushIDInt(i)
		chip := area
		if e.ui.IconButton("Disconnect", geom.Sized(geom.Pt(area.Max.X+2, area.Min.Y), resetWidth-2, theme.FieldHeight), widget.IconCross, theme.TextFaint) {
			e.model.Edit(effect.Disconnect(s.box.ID, s.input.Name, target))
		}
		e.ui.Paint().Fill(chip, theme.KindColor(s.input.Kind).Mix(theme.Panel, 0.82), theme.Rounding)
		if i > 0 && len(links) == len(s.value.Items) {
			var up geom.Rect
			if up, chip = chip.CutRight(theme.FieldHeight); e.ui.IconButton("Move up", up, widget.IconUp, theme.TextSoft) {
				items := slices.Clone(s.value.Items)
				items[i-1], items[i] = items[i], items[i-1]
				s.set(effect.ListOf(items...))
			}
		}
		e.linkChip(chip, target, theme.KindColor(s.input.Kind))
		imgui.PopID()
	}
}

func (e *editor) linkChip(area geom.Rect, target string, c theme.Color) {
	id, _ := effect.SplitLink(e.model.Session.Graph().Nodes, target)
	t, p, source := widget.Sense("link", area), e.ui.Paint(), e.model.Canvas.Model().Box(id)
	dot, label := area.CutLeft(22)
	p.Disc(dot.Center(), 3.5, c)
	p.Text(label, widget.AlignLeft, theme.Text, target)
	if source != nil && t.Hovered {
		imgui.SetMouseCursor(imgui.MouseCursorHand)
	}
	if source != nil && t.Clicked {
		e.goTo(id, "")
	}
}

func inputProblems(problems diag.Problems, input string) diag.Problems {
	return slices.DeleteFunc(slices.Clone(problems), func(p diag.Problem) bool { return p.Input != input })
}
