package ui

import (
	"slices"
	"strconv"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/nodes"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
)

// slot is one value being inspected: an input or attribute of a node, or a parameter.
type slot struct {
	box   *graph.Box // nil unless it is an input
	input *nodes.Input
	key   string
	value effect.Value // the default if it is not given
	given bool
	set   func(effect.Value)
	reset func() // back to the default, or away if there is none

	original string // the node that it follows, if it is an instance's
	problems effect.Problems
}

// inputKey begins the key of every field of an input, and of no other input's.
func inputKey(node, input string) string { return strconv.Quote(node) + strconv.Quote(input) }

// labelled starts a row with its label, and returns the room for its control and the corner after that.
func (e *editor) labelled(col *column, label, help string, c color) (control, corner geom.Rect) {
	row := col.take(fieldHeight)
	corner, row = row.CutRight(resetWidth)
	corner.Min.X += 2
	name, control := row.CutLeft(float32(int(row.Width()*0.39)) + diamondWidth/2)
	name.Max.X -= diamondWidth + 1
	paint().text(name, alignLeft, c, label)
	if hovering(name) {
		e.tooltip(help)
	}
	return control, corner
}

func (e *editor) inputRow(col *column, s slot) {
	c := colorTextSoft
	if s.given {
		c = colorText
	}
	label := graph.Label(s.input.Name)
	control, corner := e.labelled(col, label, inputHelp(s.input, s.original), c)
	if s.input.Kind == nodes.Vector {
		e.unitAfterLabel(geom.Between(geom.Pt(col.rest.Min.X+textWidth(label)+5, control.Min.Y+2), geom.Pt(control.Min.X-diamondWidth, control.Max.Y)), s.input.Unit)
	}
	if track := keys.Linked(e.session.Graph(), s.value); s.given && s.input.Kind.IsValue() && len(track.Keys) > 0 {
		e.keyedRow(col, control, corner, s, track)
		return
	}
	if links := s.value.Links(); s.given && len(links) > 0 {
		e.linkRows(col, s, control, links)
		return
	}
	if s.given {
		help, symbol := "Reset to the default", iconReset
		if s.input.Kind == graph.Unknown {
			help, symbol = "Remove this input", iconCross
		} else if s.original != "" {
			help = "Follow " + s.original + " again"
		}
		if e.iconButton(help, corner, symbol, colorTextFaint) {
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
	withFont(e.fonts.regular[smallText], func() {
		if textWidth(unit) <= area.Width() {
			paint().text(area, alignLeft, colorTextFaint, unit)
		}
	})
}

// inputHelp is the help of an input that follows an original, unless that is "".
func inputHelp(input *nodes.Input, original string) string {
	lines, fallback := []string{prose(input.Help)}, "Default: "
	if original != "" {
		fallback = "In " + original + ": "
	}
	if input.Unit != "" {
		lines = append(lines, "Unit: "+input.Unit)
	}
	if input.Default.Kind != effect.Null && !slices.Contains([]nodes.Kind{nodes.Curve, nodes.Gradient, nodes.Points, nodes.Keys}, input.Kind) && !input.List {
		lines = append(lines, fallback+summary(input.Default, input.Unit))
	}
	if input.Default.Kind == effect.Null && input.Unset != "" {
		lines = append(lines, "Default: "+prose(input.Unset))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// linkRows shows what an input is wired to. A click goes to that node.
func (e *editor) linkRows(col *column, s slot, area geom.Rect, links []string) {
	for i, target := range links {
		if i > 0 {
			col.take(3)
			row := col.take(fieldHeight)
			area.Min.Y, area.Max.Y = row.Min.Y, row.Max.Y
		}
		imgui.PushIDInt(i)
		chip := area
		if e.iconButton("Disconnect", geom.Sized(geom.Pt(area.Max.X+2, area.Min.Y), resetWidth-2, fieldHeight), iconCross, colorTextFaint) {
			e.edit(effect.Disconnect(s.box.ID, s.input.Name, target))
		}
		paint().fill(chip, kindColor(s.input.Kind).mix(colorPanel, 0.82), rounding)
		if i > 0 && len(links) == len(s.value.Items) {
			var up geom.Rect
			if up, chip = chip.CutRight(fieldHeight); e.iconButton("Move up", up, iconUp, colorTextSoft) {
				items := slices.Clone(s.value.Items)
				items[i-1], items[i] = items[i], items[i-1]
				s.set(effect.ListOf(items...))
			}
		}
		e.linkChip(chip, target, kindColor(s.input.Kind))
		imgui.PopID()
	}
}

func (e *editor) linkChip(area geom.Rect, target string, c color) {
	id, _ := effect.SplitLink(e.session.Graph().Nodes, target)
	t, p, source := sense("link", area), paint(), e.canvas.Model().Box(id)
	dot, label := area.CutLeft(22)
	p.disc(dot.Center(), 3.5, c)
	p.text(label, alignLeft, colorText, target)
	if source != nil && t.hovered {
		imgui.SetMouseCursor(imgui.MouseCursorHand)
	}
	if source != nil && t.clicked {
		e.goTo(id, "")
	}
}
