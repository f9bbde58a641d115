package ui

import (
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// This file shows values that come from elsewhere: an instance's original, or a script.

const originalInput = "of"

// originalOf returns the node that an instance follows, or "".
func originalOf(doc *effect.Document, id string) string {
	if node := doc.Nodes[id]; node != nil && node.Type == "instance" {
		for _, link := range node.Inputs[originalInput].Links() {
			original, _ := effect.SplitLink(doc.Nodes, link)
			return original
		}
	}
	return ""
}

// overrideSummary lists what an instance overrides, and offers to undo it all.
func (e *editor) overrideSummary(col *widget.Column, slots []slot) {
	var names []string
	var resets []effect.Edit
	for _, s := range slots {
		if s.given && s.original != "" {
			names, resets = append(names, graph.Label(s.input.Name)), append(resets, effect.ResetInput(s.box.ID, s.input.Name))
		}
	}
	col.Take(8)
	if len(names) == 0 {
		e.ui.Note(col, "It overrides nothing. Change an input to give it a value of its own.", theme.TextFaint)
		return
	}
	revert, row := col.Take(theme.FieldHeight).CutRight(84)
	e.ui.Paint().Text(row, widget.AlignLeft, theme.Accent, "Overrides "+format.Counted(len(names), "input"))
	if e.ui.Button("Revert all", revert, theme.Field) {
		e.model.Session.History.Do(effect.Together("Revert overrides", resets...))
	}
	e.ui.Note(col, strings.Join(names, ", "), theme.TextSoft)
}

// marginMark is a stripe in the margin beside a row.
func marginMark(ui *widget.Context, col *widget.Column, c theme.Color) {
	ui.Paint().Fill(geom.Sized(col.Rest.Min.Shift(-7, 3), 3, theme.FieldHeight-6), c, 1.5)
}

// scriptAt returns the script that sets an input, if any, and its value at the playhead. That is Null on the frames
// where every script leaves it alone. Inside a group, it is for the node through which that was entered.
func (e *editor) scriptAt(id, input string) (script string, value effect.Value) {
	doc, compiled, prefix := e.model.Session.Graph(), e.model.Session.Effect, e.pathPrefix()
	// The count ends a ring of instances.
	for left := len(doc.Nodes); left > 0 && compiled != nil && doc.Nodes[id] != nil; left-- {
		for _, s := range compiled.Scripts(prefix+id, input) {
			if given := s.At(e.model.Clock.Frame); given.Kind != effect.Null || value.Kind == effect.Null {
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
func (e *editor) scriptRow(col *widget.Column, s slot, script string, value effect.Value) {
	col.Take(3)
	row := col.Take(20)
	row.Max.X -= resetWidth
	t, p, ink := widget.Sense("script", row), e.ui.Paint(), theme.FamilyColor("Actions")
	p.Fill(row, t.Shade(ink.Mix(theme.Panel, 0.88)), theme.Rounding)
	e.ui.WithRegular(theme.SmallText, func() {
		text, label := "not on this frame", row.Inset(8, 0)
		if value.Kind != effect.Null {
			text = format.Summary(value, s.input.Unit)
		}
		room, _ := label.CutRight(label.Width() * 0.6)
		label.Max.X -= p.Text(room, widget.AlignRight, theme.Text, text) + 8
		p.Text(label, widget.AlignLeft, ink, "Set by "+script)
	})
	if t.Hovered {
		imgui.SetMouseCursor(imgui.MouseCursorHand)
		e.ui.Tooltip("The script " + script + " sets this, and here is its value at the playhead. The value above counts only on frames where the script gives none. Click to open the script.")
	}
	if t.Clicked {
		e.afterFrame = func() { e.goToPath(script) } // the rest of this frame still shows the graph that may be left
	}
}

// goToPath leaves as many groups as it takes to show the node that a path leads to or through.
func (e *editor) goToPath(path string) {
	for !strings.HasPrefix(path, e.pathPrefix()) {
		e.leaveGroups(len(e.graph.trail) - 1)
	}
	if id := model.FirstNode(e.model.Session.Graph().Nodes, strings.TrimPrefix(path, e.pathPrefix())); id != "" {
		e.goTo(id, "")
	}
	e.ui.RedrawBy(e.ui.Now)
}
