package widget

import (
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
)

// AnyButton is for an area that responds to all three mouse buttons.
const AnyButton = imgui.ButtonFlagsMouseButtonLeft | imgui.ButtonFlagsMouseButtonRight | imgui.ButtonFlagsMouseButtonMiddle

// Touch is what the pointer is doing to an area.
type Touch struct {
	Hovered  bool
	Pressed  bool // a button went down in this frame
	Held     bool
	Clicked  bool // it came up again inside
	Released bool // it came up, anywhere
}

// Sense makes an area respond to the left button. Where areas overlap, the first to be sensed wins.
func Sense(id string, area geom.Rect) Touch {
	return SenseButtons(id, area, imgui.ButtonFlagsMouseButtonLeft)
}

// SenseButtons is Sense for a choice of buttons.
func SenseButtons(id string, area geom.Rect, buttons imgui.ButtonFlags) Touch {
	imgui.SetCursorScreenPos(imgui.Vec2(area.Min))
	clicked := imgui.InvisibleButtonV(id, imgui.Vec2{X: max(area.Width(), 1), Y: max(area.Height(), 1)}, buttons)
	return Touch{imgui.IsItemHovered(), imgui.IsItemActivated(), imgui.IsItemActive(), clicked, imgui.IsItemDeactivated()}
}

// Hovering reports whether the pointer is over an area of the current window, without claiming it.
func Hovering(area geom.Rect) bool { return imgui.IsWindowHovered() && area.Contains(Pointer()) }

// Shade lightens a colour while the area is under the pointer or held.
func (t Touch) Shade(resting theme.Color) theme.Color {
	if t.Hovered || t.Held {
		return resting.Mix(theme.White, 0.07)
	}
	return resting
}

// Button draws a button, and reports whether it was clicked.
func (ui *Context) Button(label string, area geom.Rect, fill theme.Color) bool {
	t, p := Sense(label, area), ui.Paint()
	p.Fill(area, t.Shade(fill), theme.Rounding)
	p.Text(area.Inset(6, 0), AlignCenter, theme.Text, label)
	return t.Clicked
}

// IconButton draws a button with a symbol and no frame, and reports whether it was clicked.
func (ui *Context) IconButton(help string, area geom.Rect, symbol Icon, c theme.Color) bool {
	t, p := Sense(help, area), ui.Paint()
	if t.Hovered {
		p.Fill(area, theme.FieldHot, theme.Rounding)
		c = c.Mix(theme.White, 0.4)
		ui.Tooltip(help)
	}
	symbol(p, area.Center().Round(), c)
	return t.Clicked
}

// Checkbox draws a box at the left of an area, and reports whether it was clicked.
func (ui *Context) Checkbox(id string, area geom.Rect, checked bool) bool {
	area, _ = area.CutLeft(area.Height())
	t, p := Sense(id, area), ui.Paint()
	box := geom.Sized(area.Min.Shift(0, 3), 18, 18)
	if checked {
		p.Fill(box, t.Shade(theme.Selection), theme.Rounding)
		iconCheck(p, box.Center(), theme.Text)
	} else {
		p.Fill(box, t.Shade(theme.Field), theme.Rounding)
	}
	return t.Clicked
}

// Dropdown draws a button that opens a list of choices below it, or above if there is no room. It returns the one picked, if any.
func (ui *Context) Dropdown(id string, area geom.Rect, current string, choices []string) (picked string, ok bool) {
	t, p := Sense(id, area), ui.Paint()
	p.Fill(area, t.Shade(theme.Field), theme.Rounding)
	arrow, label := area.CutRight(theme.FieldHeight)
	_, label = label.CutLeft(8)
	if current == "" {
		p.Text(label, AlignLeft, theme.TextFaint, "Choose…")
	} else {
		p.Text(label, AlignLeft, theme.Text, current)
	}
	IconDown(p, arrow.Center().Round(), theme.TextSoft)
	if t.Clicked {
		imgui.OpenPopup(id)
	}
	const most = 400
	size := geom.Pt(area.Width(), min(float32(len(choices))*theme.FieldHeight+2*theme.Padding, most))
	for _, choice := range choices {
		size.X = min(max(size.X, ui.TextWidth(choice)+2*theme.FieldHeight), most)
	}
	if below := area.Max.Y + 2; below+size.Y <= ui.Size.Y {
		imgui.SetNextWindowPos(ui.OnScreen(geom.Pt(area.Min.X, below), size))
	} else {
		imgui.SetNextWindowPosV(ui.OnScreen(area.Min.Shift(0, -2), geom.Pt(size.X, 0)), imgui.ConditionAlways, imgui.Vec2{Y: 1})
	}
	imgui.SetNextWindowSizeConstraints(imgui.Vec2{X: area.Width()}, imgui.Vec2{X: most, Y: most})
	ui.Popup(id, func() {
		if len(choices) == 0 {
			ui.MenuItem("Nothing to choose from", "", false, false)
		}
		for _, choice := range choices {
			if ui.MenuItem(choice, "", choice == current, true) {
				picked, ok = choice, true
			}
		}
	})
	return picked, ok
}

// Popup draws a popup if it is open. Escape closes it.
func (ui *Context) Popup(id string, content func()) {
	if imgui.BeginPopupV(id, imgui.WindowFlagsNoMove) {
		content()
		ui.closeOnEscape()
		imgui.EndPopup()
	}
}

// closeOnEscape closes the current popup on Escape, or to make way for a command.
func (ui *Context) closeOnEscape() {
	if ui.ClosePopups || ui.Input.Take(glfw.KeyEscape) {
		imgui.CloseCurrentPopup()
	}
}

// Tooltip shows help once the pointer has rested.
func (ui *Context) Tooltip(text string) {
	if due := ui.LastInput.Add(450 * time.Millisecond); ui.Now.Before(due) {
		ui.RedrawBy(due)
	} else if text != "" && !imgui.IsAnyMouseDown() {
		ui.Hint(text, theme.Text)
	}
}

// Hint shows text by the pointer at once.
func (ui *Context) Hint(text string, c theme.Color) {
	const lineHeight = theme.BodyText + 4
	lines, width := ui.Wrap(text, 320), float32(0)
	for _, line := range lines {
		width = max(width, ui.TextWidth(line))
	}
	size := geom.Pt(width+20, float32(len(lines))*lineHeight+12)
	corner := Pointer().Shift(14, 18)
	corner.X = min(corner.X, ui.Size.X-size.X-4)
	if corner.Y+size.Y > ui.Size.Y {
		corner.Y -= size.Y + 26
	}
	area, p := geom.Sized(corner.Round(), size.X, size.Y), Painter{ui, imgui.ForegroundDrawList()}
	p.Fill(area, theme.Shadow, 5)
	p.Outline(area, theme.Line, 5, 1)
	col := Column{area.Inset(10, 6)}
	for _, line := range lines {
		p.Text(col.Take(lineHeight), AlignLeft, c, line)
	}
}

// Column hands out rows from the top of an area. It may run past the bottom, for a window that scrolls.
type Column struct{ Rest geom.Rect }

// WindowColumn starts at the current window's cursor.
func WindowColumn(width float32) *Column {
	return &Column{geom.Sized(geom.Point(imgui.CursorScreenPos()), width, 0)}
}

// Take cuts off the next row.
func (c *Column) Take(height float32) (row geom.Rect) {
	row, c.Rest = c.Rest.CutTop(height)
	return row
}

// Paragraph draws text in as many rows as it needs.
func (ui *Context) Paragraph(c *Column, text string, ink theme.Color) {
	for _, line := range ui.Wrap(text, c.Rest.Width()) {
		ui.Paint().Text(c.Take(imgui.FontSize()+4), AlignLeft, ink, line)
	}
}

// Rule draws a line across a column, with space around it.
func (ui *Context) Rule(c *Column) {
	ui.Paint().Fill(c.Take(21).Inset(0, 10), theme.Line, 0)
}

// End tells imgui how far the content reaches.
func (c *Column) End() {
	imgui.SetCursorScreenPos(imgui.Vec2(c.Rest.Min))
	imgui.Dummy(imgui.Vec2{X: c.Rest.Width()})
}

// Cells divides a row into equal parts.
func Cells(row geom.Rect, count int, gap float32) []geom.Rect {
	width, parts := (row.Width()+gap)/float32(count), make([]geom.Rect, count)
	for i := range parts {
		from := row.Min.Shift(float32(i)*width, 0)
		parts[i] = geom.Rect{Min: from.Round(), Max: from.Shift(width-gap, row.Height()).Round()}
	}
	return parts
}

// Scrolling draws a list that scrolls within an area.
func Scrolling(id string, area geom.Rect, content func(*Column)) {
	imgui.SetCursorScreenPos(imgui.Vec2(area.Min))
	if imgui.BeginChildV(id, imgui.Vec2{X: max(area.Width(), 1), Y: max(area.Height(), 1)}, false, 0) {
		col := WindowColumn(imgui.ContentRegionAvail().X)
		content(col)
		col.End()
	}
	imgui.EndChild()
}

// ScrollTo scrolls the current window just enough to show a row.
func ScrollTo(row geom.Rect) {
	top := imgui.WindowPos().Y
	if over := row.Max.Y - top - imgui.WindowHeight(); over > 0 {
		imgui.SetScrollY(imgui.ScrollY() + over)
	} else if row.Min.Y < top {
		imgui.SetScrollY(imgui.ScrollY() + row.Min.Y - top)
	}
}

// SearchBox draws a text box that keeps the keyboard, and reports whether its text changed.
func (ui *Context) SearchBox(area geom.Rect, placeholder string, text *string) bool {
	imgui.SetCursorScreenPos(imgui.Vec2(area.Min))
	imgui.SetNextItemWidth(area.Width())
	changed := ui.ThroughBox(text, func(held *string) bool {
		return imgui.InputTextWithHintV("##search", placeholder, held, imgui.InputTextFlagsAutoSelectAll, nil)
	})
	// This must be asked after the box is drawn: imgui clears the active item whenever it moves the keyboard's focus.
	if !imgui.IsAnyItemActive() && !imgui.IsAnyMouseDown() {
		imgui.SetKeyboardFocusHereV(-1)
	}
	return changed
}

// OnScreen moves a popup of some size to where all of it shows.
func (ui *Context) OnScreen(corner, size geom.Point) imgui.Vec2 {
	return imgui.Vec2{X: max(min(corner.X, ui.Size.X-size.X), 0), Y: max(min(corner.Y, ui.Size.Y-size.Y), 0)}
}

// Note is a paragraph in small text.
func (ui *Context) Note(col *Column, text string, c theme.Color) {
	ui.WithRegular(theme.SmallText, func() { ui.Paragraph(col, text, c) })
}

// Splitter draws a border between panels, and reports whether it is being dragged.
func (ui *Context) Splitter(id string, area geom.Rect) bool {
	touch, p := Sense(id, area), ui.Paint()
	cursor, line := imgui.MouseCursorResizeNS, area.Inset(0, 2)
	if area.Height() > area.Width() {
		cursor, line = imgui.MouseCursorResizeEW, area.Inset(2, 0)
	}
	p.Fill(area, theme.Panel, 0)
	if touch.Hovered || touch.Held {
		imgui.SetMouseCursor(cursor)
		p.Fill(line, theme.Accent, 0)
	}
	return touch.Held && imgui.IsMouseDragging(LeftButton, 1)
}

// EmptyPage says why a page has nothing to show.
func (ui *Context) EmptyPage(area geom.Rect, text string) {
	ui.Paint().Text(area.Inset(theme.Padding, 0), AlignCenter, theme.TextFaint, text)
}
