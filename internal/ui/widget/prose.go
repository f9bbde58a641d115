package widget

import (
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/typeface"
)

// Prose is a field of wrapped text, which takes as much of a column as it needs. Enter starts a new line.
// Ctrl+Enter, Tab or a click elsewhere ends the typing, and passes new text to commit.
func (f *Fields) Prose(key string, col *Column, initial string, ink theme.Color, commit func(text string)) {
	const margins, mostLines = 22, 16
	folded := f.prose
	if f.Typing != key {
		folded = typeface.Fold(ToBox(initial), (col.Rest.Width()-margins)/theme.SmallText)
	}
	lines := strings.Count(folded.Shown, "\n") + 1
	if f.Typing == key {
		lines++ // so that a new line does not scroll the box
	}
	area := col.Take(float32(min(lines, mostLines)*theme.SmallText + theme.FieldHeight - theme.SmallText))
	f.Drawn = append(f.Drawn, Field{key, area})
	if f.claim(key, area) {
		f.Clicked(key, "")
		f.prose = folded
	}
	asked := f.Typing == key && !f.focused
	active := f.proseBox(key, area, &folded, ink, asked)
	switch {
	case active && (f.Typing == "" || f.Typing == key): // another field may have yet to commit its text
		f.ui.Paint().Outline(area.Inset(-1, -1), theme.Accent, theme.Rounding, 1)
		f.Typing, f.prose, f.focused = key, folded, true
	case f.Typing == key && f.focused:
		f.Committed = true
		if !f.ui.Input.Take(glfw.KeyEscape) && folded.Text != ToBox(initial) {
			commit(FromBox(folded.Text))
		}
	}
}

// proseBox draws the text box, and reports whether it has the keyboard. If asked, it takes that, with the caret at the end.
func (f *Fields) proseBox(key string, area geom.Rect, folded *typeface.Folded, ink theme.Color, asked bool) bool {
	refold := func(box imgui.InputTextCallbackData) int32 {
		held := box.Buffer()
		if asked {
			box.SetCursorPos(len(held))
			box.SetSelectionStart(len(held))
			box.SetSelectionEnd(len(held))
		}
		folded.Edit(string(held), box.CursorPos())
		if folded.Shown != string(held) {
			copy(held, folded.Shown)
			box.MarkBufferModified()
		}
		return 0
	}
	imgui.SetCursorScreenPos(imgui.Vec2(area.Min))
	if asked {
		imgui.SetKeyboardFocusHere()
	}
	imgui.PushStyleColor(imgui.StyleColorText, vec(ink))
	imgui.PushStyleColor(imgui.StyleColorFrameBg, vec(theme.Node))
	defer imgui.PopStyleColorV(2)
	f.ui.WithRegular(theme.SmallText, func() {
		shown := folded.Shown
		f.ui.needGlyphs(shown)
		imgui.InputTextMultilineV("##prose "+key, &shown, imgui.Vec2(area.Size()), imgui.InputTextFlagsCallbackAlways, refold)
	})
	return imgui.IsItemActive()
}
