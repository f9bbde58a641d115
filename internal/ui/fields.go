package ui

import (
	"slices"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
)

// fields is the state of the inspector's number and text fields, each known by a key. imgui's own
// hold float32, which would turn a file's 0.1 into 0.10000000149.
type fields struct {
	input *input
	warn  func(text string)

	drawn     []field // so far in this frame, in the order that Tab follows
	wanted    string  // a field to type in as soon as it is drawn, or the start of its key
	typing    string  // the field being typed in
	text      string
	focused   bool // that field has had the keyboard
	committed bool // typing ended in this frame
	tabbed    int  // it ended with Tab (1) or Shift+Tab (-1)

	dragged bool
	exact   float64 // the dragged number before rounding
}

type field struct {
	key  string
	area geom.Rect
}

// request starts typing in the first field whose key begins with prefix.
func (f *fields) request(prefix string) { f.wanted = prefix }

func (f *fields) begin() {
	f.drawn, f.committed, f.tabbed = f.drawn[:0], false, 0
	if f.typing != "" && f.input.take(glfw.KeyTab) {
		if f.tabbed = 1; f.input.holding(glfw.ModShift) {
			f.tabbed = -1
		}
		imgui.ClearActiveID()
	}
}

func (f *fields) end() {
	at := slices.IndexFunc(f.drawn, func(d field) bool { return d.key == f.typing })
	if !imgui.IsAnyMouseDown() {
		f.wanted = ""
	}
	if f.committed && f.tabbed != 0 {
		next := f.drawn[(at+f.tabbed+len(f.drawn))%len(f.drawn)]
		f.wanted = next.key
	}
	if f.committed || at < 0 {
		f.typing = ""
	}
}

// claim reports whether a field is the one requested, and scrolls to it if so.
func (f *fields) claim(key string, area geom.Rect) bool {
	if f.wanted == "" || f.typing != "" || !strings.HasPrefix(key, f.wanted) || imgui.IsAnyMouseDown() {
		return false
	}
	f.wanted = ""
	scrollTo(area.Inset(0, -padding))
	return true
}

// typeIn draws a field as a text box if it is being typed in, and reports whether it did.
// When the user has finished with something new, that is passed to commit.
func (f *fields) typeIn(key string, area geom.Rect, initial string, commit func(text string)) bool {
	f.drawn = append(f.drawn, field{key, area})
	if f.claim(key, area) {
		f.clicked(key, initial)
	}
	if f.typing != key {
		return false
	}
	imgui.SetCursorScreenPos(imgui.Vec2(area.Min))
	imgui.SetNextItemWidth(area.Width())
	if !f.focused {
		imgui.SetKeyboardFocusHere()
	}
	throughBox(&f.text, func(held *string) bool {
		return imgui.InputTextV("##typing "+key, held, imgui.InputTextFlagsAutoSelectAll, nil)
	})
	paint().outline(area, colorAccent, rounding, 1)
	if imgui.IsItemActive() {
		f.focused = true
	} else if f.focused {
		f.committed = true
		if !f.input.take(glfw.KeyEscape) && f.text != initial {
			commit(f.text)
		}
	}
	return true
}

// clicked begins typing in a field.
func (f *fields) clicked(key, initial string) { f.typing, f.text, f.focused = key, initial, false }

// textField shows text, and passes what the user types in its place to set.
func (f *fields) textField(key string, area geom.Rect, text string, set func(string)) {
	if f.typeIn(key, area, text, set) {
		return
	}
	t, p := sense(key, area), paint()
	p.fill(area, t.shade(colorField), rounding)
	p.text(area.Inset(8, 0), alignLeft, colorText, text)
	if t.hovered {
		imgui.SetMouseCursor(imgui.MouseCursorTextInput)
	}
	if t.clicked {
		f.clicked(key, text)
	}
}
