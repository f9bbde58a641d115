package ui

import (
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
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
func (e *editor) overrideSummary(col *column, slots []slot) {
	var names []string
	var resets []effect.Edit
	for _, s := range slots {
		if s.given && s.original != "" {
			names, resets = append(names, graph.Label(s.input.Name)), append(resets, effect.ResetInput(s.box.ID, s.input.Name))
		}
	}
	col.take(8)
	if len(names) == 0 {
		e.note(col, "It overrides nothing. Change an input to give it a value of its own.", colorTextFaint)
		return
	}
	revert, row := col.take(fieldHeight).CutRight(84)
	paint().text(row, alignLeft, colorAccent, "Overrides "+counted(len(names), "input"))
	if button("Revert all", revert, colorField) {
		e.session.History.Do(effect.Together("Revert overrides", resets...))
	}
	e.note(col, strings.Join(names, ", "), colorTextSoft)
}

// marginMark is a stripe in the margin beside a row.
func marginMark(col *column, c color) {
	paint().fill(geom.Sized(col.rest.Min.Shift(-7, 3), 3, fieldHeight-6), c, 1.5)
}

// scriptAt returns the script that sets an input, if any, and its value at the playhead. That is Null on the frames
// where every script leaves it alone. Inside a group, it is for the node through which that was entered.
func (e *editor) scriptAt(id, input string) (script string, value effect.Value) {
	doc, compiled, prefix := e.session.Graph(), e.session.Effect, e.pathPrefix()
	// The count ends a ring of instances.
	for left := len(doc.Nodes); left > 0 && compiled != nil && doc.Nodes[id] != nil; left-- {
		for _, s := range compiled.Scripts(prefix+id, input) {
			if given := s.At(e.clock.Frame); given.Kind != effect.Null || value.Kind == effect.Null {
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
func (e *editor) scriptRow(col *column, s slot, script string, value effect.Value) {
	col.take(3)
	row := col.take(20)
	row.Max.X -= resetWidth
	t, p, ink := sense("script", row), paint(), familyColor("Actions")
	p.fill(row, t.shade(ink.mix(colorPanel, 0.88)), rounding)
	withFont(e.fonts.regular[smallText], func() {
		text, label := "not on this frame", row.Inset(8, 0)
		if value.Kind != effect.Null {
			text = summary(value, s.input.Unit)
		}
		room, _ := label.CutRight(label.Width() * 0.6)
		label.Max.X -= p.text(room, alignRight, colorText, text) + 8
		p.text(label, alignLeft, ink, "Set by "+script)
	})
	if t.hovered {
		imgui.SetMouseCursor(imgui.MouseCursorHand)
		e.tooltip("The script " + script + " sets this, and here is its value at the playhead. The value above counts only on frames where the script gives none. Click to open the script.")
	}
	if t.clicked {
		e.afterFrame = func() { e.goToPath(script) } // the rest of this frame still shows the graph that may be left
	}
}

// goToPath leaves as many groups as it takes to show the node that a path leads to or through.
func (e *editor) goToPath(path string) {
	for !strings.HasPrefix(path, e.pathPrefix()) {
		e.leaveGroups(len(e.graph.trail) - 1)
	}
	if id := firstNode(e.session.Graph().Nodes, strings.TrimPrefix(path, e.pathPrefix())); id != "" {
		e.goTo(id, "")
	}
	e.redrawBy(e.now)
}
