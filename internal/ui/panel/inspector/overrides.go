package inspector

import (
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

// This file shows values that come from elsewhere: an instance's original, or a script.

// OriginalInput is the input that links an instance to its original.
const OriginalInput = "of"

// originalOf returns the node that an instance follows, or "".
func originalOf(doc *effect.Document, id string) string {
	if node := doc.Nodes[id]; node != nil && node.Type == schema.InstanceType {
		for _, link := range node.Inputs[OriginalInput].Links() {
			original, _ := effect.SplitLink(doc.Nodes, link)
			return original
		}
	}
	return ""
}

// overrideSummary lists what an instance overrides, and offers to undo it all.
func (ip *Panel) overrideSummary(col *widget.Column, slots []control.Slot) {
	var names []string
	var resets []effect.Edit
	for _, s := range slots {
		if s.Given && s.Original != "" {
			names, resets = append(names, graph.Label(s.Input.Name)), append(resets, effect.ResetInput(s.Box.ID, s.Input.Name))
		}
	}
	col.Take(8)
	if len(names) == 0 {
		ip.ui.Note(col, "It overrides nothing. Change an input to give it a value of its own.", theme.TextFaint)
		return
	}
	revert, row := col.Take(theme.FieldHeight).CutRight(84)
	ip.ui.Paint().Text(row, widget.AlignLeft, theme.Accent, "Overrides "+format.Counted(len(names), "input"))
	if ip.ui.Button("Revert all", revert, theme.Field) {
		ip.model.Session.History.Do(effect.Together("Revert overrides", resets...))
	}
	ip.ui.Note(col, strings.Join(names, ", "), theme.TextSoft)
}

// marginMark is a stripe in the margin beside a row.
func marginMark(ui *widget.Context, col *widget.Column, c theme.Color) {
	ui.Paint().Fill(geom.Sized(col.Rest.Min.Shift(-7, 3), 3, theme.FieldHeight-6), c, 1.5)
}

// scriptAt returns the script that sets an input, if any, and its value at the playhead. That is Null on the frames
// where every script leaves it alone. Inside a group, it is for the node through which that was entered.
func (ip *Panel) scriptAt(id, input string) (script string, value effect.Value) {
	doc, compiled, prefix := ip.model.Session.Graph(), ip.model.Session.Effect, ip.model.PathPrefix()
	// The limit ends the search if instances follow each other in a loop.
	for left := len(doc.Nodes); left > 0 && compiled != nil && doc.Nodes[id] != nil; left-- {
		for _, s := range compiled.Scripts(prefix+id, input) {
			if given := s.At(ip.model.Clock.Frame); given.Kind != effect.Null || value.Kind == effect.Null {
				script, value = s.Script, given
			}
		}
		if _, own := doc.Nodes[id].Inputs[input]; own || script != "" {
			break
		}
		id = originalOf(doc, id)
	}
	return script, value
}

// scriptRow says, under an input, what a script makes of it. A click goes to the script.
func (ip *Panel) scriptRow(col *widget.Column, s control.Slot, script string, value effect.Value) {
	col.Take(3)
	row := col.Take(20)
	row.Max.X -= control.ResetWidth
	t, p, ink := widget.Sense("script", row), ip.ui.Paint(), theme.CategoryColor("Actions")
	p.Fill(row, t.Shade(ink.Mix(theme.Panel, 0.88)), theme.Rounding)
	ip.ui.WithRegular(theme.SmallText, func() {
		text, label := "not on this frame", row.Inset(8, 0)
		if value.Kind != effect.Null {
			text = format.Summary(value, s.Input.Unit)
		}
		room, _ := label.CutRight(label.Width() * 0.6)
		label.Max.X -= p.Text(room, widget.AlignRight, theme.Text, text) + 8
		p.Text(label, widget.AlignLeft, ink, "Set by "+script)
	})
	if t.Hovered {
		imgui.SetMouseCursor(imgui.MouseCursorHand)
		ip.ui.Tooltip(
			"The script " + script + " sets this, and here is its value at the playhead. " +
				"The value above counts only on frames where the script gives none. Click to open the script.",
		)
	}
	if t.Clicked {
		ip.host.GoToPathSoon(script)
	}
}
