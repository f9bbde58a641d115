package ui

import (
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
)

const anyButton = imgui.ButtonFlagsMouseButtonLeft | imgui.ButtonFlagsMouseButtonRight | imgui.ButtonFlagsMouseButtonMiddle

// touch is what the pointer is doing to an area.
type touch struct {
	hovered bool
	pressed bool // a button went down in this frame
	held    bool
	clicked bool // it came up again inside
	let     bool // it came up, anywhere
}

// sense makes an area respond to the left button. Where areas overlap, the first to be sensed wins.
func sense(id string, area geom.Rect) touch {
	return senseButtons(id, area, imgui.ButtonFlagsMouseButtonLeft)
}

func senseButtons(id string, area geom.Rect, buttons imgui.ButtonFlags) touch {
	imgui.SetCursorScreenPos(imgui.Vec2(area.Min))
	clicked := imgui.InvisibleButtonV(id, imgui.Vec2{X: max(area.Width(), 1), Y: max(area.Height(), 1)}, buttons)
	return touch{imgui.IsItemHovered(), imgui.IsItemActivated(), imgui.IsItemActive(), clicked, imgui.IsItemDeactivated()}
}

// hovering reports whether the pointer is over an area of the current window, without claiming it.
func hovering(area geom.Rect) bool { return imgui.IsWindowHovered() && area.Contains(pointer()) }

func (t touch) shade(resting color) color {
	if t.hovered || t.held {
		return resting.mix(colorWhite, 0.07)
	}
	return resting
}

// button draws a button, and reports whether it was clicked.
func button(label string, area geom.Rect, fill color) bool {
	t, p := sense(label, area), paint()
	p.fill(area, t.shade(fill), rounding)
	p.text(area.Inset(6, 0), alignCenter, colorText, label)
	return t.clicked
}

// iconButton draws a button with a symbol and no frame, and reports whether it was clicked.
func (e *editor) iconButton(help string, area geom.Rect, symbol icon, c color) bool {
	t, p := sense(help, area), paint()
	if t.hovered {
		p.fill(area, colorFieldHot, rounding)
		c = c.mix(colorWhite, 0.4)
		e.tooltip(help)
	}
	symbol(p, area.Center().Round(), c)
	return t.clicked
}

// checkbox draws a box at the left of an area, and reports whether it was clicked.
func checkbox(id string, area geom.Rect, checked bool) bool {
	area, _ = area.CutLeft(area.Height())
	t, p := sense(id, area), paint()
	box := geom.Sized(area.Min.Shift(0, 3), 18, 18)
	if checked {
		p.fill(box, t.shade(colorSelection), rounding)
		iconCheck(p, box.Center(), colorText)
	} else {
		p.fill(box, t.shade(colorField), rounding)
	}
	return t.clicked
}

// dropdown draws a button that opens a list of choices below it, or above if there is no room. It returns the one picked, if any.
func (e *editor) dropdown(id string, area geom.Rect, current string, choices []string) (picked string, ok bool) {
	t, p := sense(id, area), paint()
	p.fill(area, t.shade(colorField), rounding)
	arrow, label := area.CutRight(fieldHeight)
	_, label = label.CutLeft(8)
	if current == "" {
		p.text(label, alignLeft, colorTextFaint, "Choose…")
	} else {
		p.text(label, alignLeft, colorText, current)
	}
	iconDown(p, arrow.Center().Round(), colorTextSoft)
	if t.clicked {
		imgui.OpenPopup(id)
	}
	const most = 400
	size := geom.Pt(area.Width(), min(float32(len(choices))*fieldHeight+2*padding, most))
	for _, choice := range choices {
		size.X = min(max(size.X, textWidth(choice)+2*fieldHeight), most)
	}
	if below := area.Max.Y + 2; below+size.Y <= e.size.Y {
		imgui.SetNextWindowPos(e.onScreen(geom.Pt(area.Min.X, below), size))
	} else {
		imgui.SetNextWindowPosV(e.onScreen(area.Min.Shift(0, -2), geom.Pt(size.X, 0)), imgui.ConditionAlways, imgui.Vec2{Y: 1})
	}
	imgui.SetNextWindowSizeConstraints(imgui.Vec2{X: area.Width()}, imgui.Vec2{X: most, Y: most})
	e.popup(id, func() {
		if len(choices) == 0 {
			menuItem("Nothing to choose from", "", false, false)
		}
		for _, choice := range choices {
			if menuItem(choice, "", choice == current, true) {
				picked, ok = choice, true
			}
		}
	})
	return picked, ok
}

// popup draws a popup if it is open. Escape closes it.
func (e *editor) popup(id string, content func()) {
	if imgui.BeginPopupV(id, imgui.WindowFlagsNoMove) {
		content()
		e.closeOnEscape()
		imgui.EndPopup()
	}
}

// closeOnEscape closes the current popup on Escape, or to make way for a command.
func (e *editor) closeOnEscape() {
	if e.closePopups || e.input.take(glfw.KeyEscape) {
		imgui.CloseCurrentPopup()
	}
}

// tooltip shows help once the pointer has rested.
func (e *editor) tooltip(text string) {
	if due := e.lastInput.Add(450 * time.Millisecond); e.now.Before(due) {
		e.redrawBy(due)
	} else if text != "" && !imgui.IsAnyMouseDown() {
		e.hint(text, colorText)
	}
}

// hint shows text by the pointer at once.
func (e *editor) hint(text string, c color) {
	const lineHeight = bodyText + 4
	lines, width := wrap(text, 320), float32(0)
	for _, line := range lines {
		width = max(width, textWidth(line))
	}
	size := geom.Pt(width+20, float32(len(lines))*lineHeight+12)
	corner := pointer().Shift(14, 18)
	if corner.X = min(corner.X, e.size.X-size.X-4); corner.Y+size.Y > e.size.Y {
		corner.Y -= size.Y + 26
	}
	area, p := geom.Sized(corner.Round(), size.X, size.Y), painter{imgui.ForegroundDrawList()}
	p.fill(area, colorShadow, 5)
	p.outline(area, colorLine, 5, 1)
	col := column{area.Inset(10, 6)}
	for _, line := range lines {
		p.text(col.take(lineHeight), alignLeft, c, line)
	}
}

// column hands out rows from the top of an area. It may run past the bottom, for a window that scrolls.
type column struct{ rest geom.Rect }

// windowColumn starts at the current window's cursor.
func windowColumn(width float32) *column {
	return &column{geom.Sized(geom.Point(imgui.CursorScreenPos()), width, 0)}
}

func (c *column) take(height float32) (row geom.Rect) {
	row, c.rest = c.rest.CutTop(height)
	return row
}

func (c *column) paragraph(text string, ink color) {
	for _, line := range wrap(text, c.rest.Width()) {
		paint().text(c.take(imgui.FontSize()+4), alignLeft, ink, line)
	}
}

func (c *column) rule() {
	paint().fill(c.take(21).Inset(0, 10), colorLine, 0)
}

// end tells imgui how far the content reaches.
func (c *column) end() {
	imgui.SetCursorScreenPos(imgui.Vec2(c.rest.Min))
	imgui.Dummy(imgui.Vec2{X: c.rest.Width()})
}

// cells divides a row into equal parts.
func cells(row geom.Rect, count int, gap float32) []geom.Rect {
	width, parts := (row.Width()+gap)/float32(count), make([]geom.Rect, count)
	for i := range parts {
		from := row.Min.Shift(float32(i)*width, 0)
		parts[i] = geom.Rect{Min: from.Round(), Max: from.Shift(width-gap, row.Height()).Round()}
	}
	return parts
}

// scrolling draws a list that scrolls within an area.
func scrolling(id string, area geom.Rect, content func(*column)) {
	imgui.SetCursorScreenPos(imgui.Vec2(area.Min))
	if imgui.BeginChildV(id, imgui.Vec2{X: max(area.Width(), 1), Y: max(area.Height(), 1)}, false, 0) {
		col := windowColumn(imgui.ContentRegionAvail().X)
		content(col)
		col.end()
	}
	imgui.EndChild()
}

// scrollTo scrolls the current window just enough to show a row.
func scrollTo(row geom.Rect) {
	top := imgui.WindowPos().Y
	if over := row.Max.Y - top - imgui.WindowHeight(); over > 0 {
		imgui.SetScrollY(imgui.ScrollY() + over)
	} else if row.Min.Y < top {
		imgui.SetScrollY(imgui.ScrollY() + row.Min.Y - top)
	}
}

// searchBox draws a text box that keeps the keyboard, and reports whether its text changed.
func searchBox(area geom.Rect, placeholder string, text *string) bool {
	imgui.SetCursorScreenPos(imgui.Vec2(area.Min))
	imgui.SetNextItemWidth(area.Width())
	changed := throughBox(text, func(held *string) bool {
		return imgui.InputTextWithHintV("##search", placeholder, held, imgui.InputTextFlagsAutoSelectAll, nil)
	})
	// Asked before the box, this would be true in every frame, since imgui grants it by first clearing the active item.
	if !imgui.IsAnyItemActive() && !imgui.IsAnyMouseDown() {
		imgui.SetKeyboardFocusHereV(-1)
	}
	return changed
}
