package inspector

import (
	"slices"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

func (ip *Panel) inputRow(col *widget.Column, s control.Slot) {
	c := theme.TextSoft
	if s.Given {
		c = theme.Text
	}
	label := graph.Label(s.Input.Name)
	cell, corner := ip.controls.Labelled(col, label, inputHelp(s.Input, s.Original), c)
	if s.Input.Kind == schema.Vector {
		ip.unitAfterLabel(
			geom.Between(
				geom.Pt(col.Rest.Min.X+ip.ui.TextWidth(label)+5, cell.Min.Y+2),
				geom.Pt(cell.Min.X-control.DiamondWidth, cell.Max.Y),
			),
			s.Input.Unit,
		)
	}
	if track := keys.Linked(ip.model.Session.Graph(), s.Value); s.Given && s.Input.Kind.IsValue() && len(track.Keys) > 0 {
		ip.controls.KeyedRow(col, cell, corner, s, track)
		return
	}
	if links := s.Value.Links(); s.Given && len(links) > 0 {
		ip.linkRows(col, s, cell, links)
		return
	}
	if s.Given {
		help, symbol := "Reset to the default", widget.IconReset
		if s.Input.Kind == graph.Unknown {
			help, symbol = "Remove this input", widget.IconCross
		} else if s.Original != "" {
			help = "Follow " + s.Original + " again"
		}
		if ip.ui.IconButton(help, corner, symbol, theme.TextFaint) {
			s.Reset()
		}
	}
	if s.Input.Kind.IsValue() && !s.Input.Fixed && !s.Value.IsRange() {
		ip.controls.OfferFirstKey(cell, s)
	}
	ip.controls.Show(col, cell, s)
}

// offerMenu opens an input's menu at a right click on the row that has just been drawn. What lies under a row, such as a curve,
// has its own use for that button.
func (ip *Panel) offerMenu(top geom.Point, col *widget.Column, s control.Slot) {
	row := geom.Sized(top, col.Rest.Width(), theme.FieldHeight)
	if s.Input.Kind.IsValue() {
		row.Max.Y = col.Rest.Min.Y
	}
	if imgui.IsMouseReleased(widget.RightButton) && widget.Hovering(row) && !s.Input.Kind.IsPart() {
		ip.host.InputMenu.Open(s)
	}
	ip.host.InputMenu.Show()
}

// unitAfterLabel is for a vector, whose fields have no room for it.
func (ip *Panel) unitAfterLabel(area geom.Rect, unit string) {
	ip.ui.WithRegular(theme.SmallText, func() {
		if ip.ui.TextWidth(unit) <= area.Width() {
			ip.ui.Paint().Text(area, widget.AlignLeft, theme.TextFaint, unit)
		}
	})
}

// inputHelp is the tooltip of an input. original is the node that an instance follows, or "".
func inputHelp(input *schema.Input, original string) string {
	lines, fallback := []string{control.Help(input)}, "Default: "
	if original != "" {
		fallback = "In " + original + ": "
	}
	if input.Unit != "" {
		lines = append(lines, "Unit: "+input.Unit)
	}
	if input.Default.Kind != effect.Null &&
		!slices.Contains([]schema.Kind{schema.Curve, schema.Gradient, schema.Points, schema.Keys}, input.Kind) &&
		!input.List {
		lines = append(lines, fallback+format.Summary(input.Default, input.Unit))
	}
	if input.Default.Kind == effect.Null && input.Unset != "" {
		lines = append(lines, "Default: "+format.Prose(input.Unset))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// linkRows shows what an input is wired to. A click goes to that node.
func (ip *Panel) linkRows(col *widget.Column, s control.Slot, area geom.Rect, links []string) {
	for i, target := range links {
		if i > 0 {
			col.Take(3)
			row := col.Take(theme.FieldHeight)
			area.Min.Y, area.Max.Y = row.Min.Y, row.Max.Y
		}
		imgui.PushIDInt(i)
		chip := area
		if ip.ui.IconButton(
			"Disconnect",
			geom.Sized(geom.Pt(area.Max.X+2, area.Min.Y), control.ResetWidth-2, theme.FieldHeight),
			widget.IconCross,
			theme.TextFaint,
		) {
			ip.model.Edit(effect.Disconnect(s.Box.ID, s.Input.Name, target))
		}
		ip.ui.Paint().Fill(chip, theme.KindColor(s.Input.Kind).Mix(theme.Panel, 0.82), theme.Rounding)
		if i > 0 && len(links) == len(s.Value.Items) {
			var up geom.Rect
			up, chip = chip.CutRight(theme.FieldHeight)
			if ip.ui.IconButton("Move up", up, widget.IconUp, theme.TextSoft) {
				items := slices.Clone(s.Value.Items)
				items[i-1], items[i] = items[i], items[i-1]
				s.Set(effect.ListOf(items...))
			}
		}
		ip.linkChip(chip, target, theme.KindColor(s.Input.Kind))
		imgui.PopID()
	}
}

func (ip *Panel) linkChip(area geom.Rect, target string, c theme.Color) {
	id, _ := effect.SplitLink(ip.model.Session.Graph().Nodes, target)
	t, p, source := widget.Sense("link", area), ip.ui.Paint(), ip.model.Canvas.Model().Box(id)
	dot, label := area.CutLeft(22)
	p.Disc(dot.Center(), 3.5, c)
	p.Text(label, widget.AlignLeft, theme.Text, target)
	if source != nil && t.Hovered {
		imgui.SetMouseCursor(imgui.MouseCursorHand)
	}
	if source != nil && t.Clicked {
		ip.host.GoTo(id, "")
	}
}
