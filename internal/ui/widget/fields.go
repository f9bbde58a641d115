package widget

import (
	"slices"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/typeface"
)

// Fields is the state of the inspector's number and text fields, each known by a key. imgui's own
// hold float32, which would turn a file's 0.1 into 0.10000000149.
type Fields struct {
	ui   *Context
	warn func(text string)

	Drawn     []Field // so far in this frame, in the order that Tab follows
	Wanted    string  // a field to type in as soon as it is drawn, or the start of its key
	Typing    string  // the field being typed in
	text      string
	prose     typeface.Folded // in place of text, in a Prose field
	focused   bool            // that field has had the keyboard
	Committed bool            // typing ended in this frame
	tabbed    int             // it ended with Tab (1) or Shift+Tab (-1)

	Cancel func() // takes back what a drag has done, when Escape is pressed; may be nil

	dragged, cancelled bool
	exact              float64 // the dragged number before rounding
}

// NewFields makes a set of fields, through which Tab goes in turn. They pass warn their complaints about what is typed.
func NewFields(ui *Context, warn func(text string)) Fields { return Fields{ui: ui, warn: warn} }

// Field is where a field was drawn.
type Field struct {
	Key  string
	Area geom.Rect
}

// Request starts typing in the first field whose key begins with prefix.
func (f *Fields) Request(prefix string) { f.Wanted = prefix }

// Begin comes before the fields of a frame.
func (f *Fields) Begin() {
	f.Drawn, f.Committed, f.tabbed = f.Drawn[:0], false, 0
	if f.Typing != "" && f.ui.Input.Take(glfw.KeyTab) {
		f.tabbed = 1
		if f.ui.Input.Holding(glfw.ModShift) {
			f.tabbed = -1
		}
		imgui.ClearActiveID()
	}
}

// End comes after the fields of a frame, and acts on Tab.
func (f *Fields) End() {
	at := slices.IndexFunc(f.Drawn, func(d Field) bool { return d.Key == f.Typing })
	if !imgui.IsAnyMouseDown() {
		f.Wanted = ""
	}
	if f.Committed && f.tabbed != 0 {
		next := f.Drawn[(at+f.tabbed+len(f.Drawn))%len(f.Drawn)]
		f.Wanted = next.Key
	}
	if f.Committed || at < 0 {
		f.Typing = ""
	}
}

// claim reports whether a field is the one requested, and scrolls to it if so.
func (f *Fields) claim(key string, area geom.Rect) bool {
	if f.Wanted == "" || f.Typing != "" || !strings.HasPrefix(key, f.Wanted) || imgui.IsAnyMouseDown() {
		return false
	}
	f.Wanted = ""
	ScrollTo(area.Inset(0, -theme.Padding))
	return true
}

// TypeIn draws a field as a text box if it is being typed in, and reports whether it did.
// When the user has finished with something new, that is passed to commit.
func (f *Fields) TypeIn(key string, area geom.Rect, initial string, commit func(text string)) bool {
	f.Drawn = append(f.Drawn, Field{key, area})
	if f.claim(key, area) {
		f.Clicked(key, initial)
	}
	if f.Typing != key {
		return false
	}
	imgui.SetCursorScreenPos(imgui.Vec2(area.Min))
	imgui.SetNextItemWidth(area.Width())
	if !f.focused {
		imgui.SetKeyboardFocusHere()
	}
	f.ui.ThroughBox(&f.text, func(held *string) bool {
		return imgui.InputTextV("##typing "+key, held, imgui.InputTextFlagsAutoSelectAll, nil)
	})
	f.ui.Paint().Outline(area, theme.Accent, theme.Rounding, 1)
	if imgui.IsItemActive() {
		f.focused = true
	} else if f.focused {
		f.Committed = true
		if !f.ui.Input.Take(glfw.KeyEscape) && f.text != initial {
			commit(f.text)
		}
	}
	return true
}

// Clicked begins typing in a field.
func (f *Fields) Clicked(key, initial string) { f.Typing, f.text, f.focused = key, initial, false }

// TextField shows text, and passes what the user types in its place to set.
func (f *Fields) TextField(key string, area geom.Rect, text string, set func(string)) {
	if f.TypeIn(key, area, text, set) {
		return
	}
	t, p := Sense(key, area), f.ui.Paint()
	p.Fill(area, t.Shade(theme.Field), theme.Rounding)
	p.Text(area.Inset(8, 0), AlignLeft, theme.Text, text)
	if t.Hovered {
		imgui.SetMouseCursor(imgui.MouseCursorTextInput)
	}
	if t.Clicked {
		f.Clicked(key, text)
	}
}

// TextBox is a field of several lines in which a click places the caret. Enter ends the typing.
func (f *Fields) TextBox(key string, area geom.Rect, initial string, commit func(text string)) {
	f.Drawn = append(f.Drawn, Field{key, area})
	imgui.SetCursorScreenPos(imgui.Vec2(area.Min))
	if f.claim(key, area) {
		imgui.SetKeyboardFocusHere()
	}
	text := initial
	if f.Typing == key {
		text = f.text
	}
	imgui.PushStyleColor(imgui.StyleColorFrameBg, imgui.Vec4{}) // the caller's marks lie behind the text
	f.ui.ThroughBox(&text, func(held *string) bool {
		return imgui.InputTextMultilineV("##box "+key, held, imgui.Vec2(area.Size()), imgui.InputTextFlagsCtrlEnterForNewLine, nil)
	})
	imgui.PopStyleColor()
	switch {
	case imgui.IsItemActive():
		f.ui.Paint().Outline(area, theme.Accent, theme.Rounding, 1)
		// Another field that is still being typed in has yet to commit its text.
		if f.Typing == "" || f.Typing == key {
			f.Typing, f.text = key, text
		}
	case f.Typing == key:
		f.Committed = true
		if !f.ui.Input.Take(glfw.KeyEscape) && text != initial {
			commit(text)
		}
	}
}
