package ui

import (
	"math"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"
)

// pointAtScript places the caret, and selects by a drag or a double click.
func (e *editor) pointAtScript(t touch) {
	s := &e.script
	if t.hovered {
		imgui.SetMouseCursor(imgui.MouseCursorTextInput)
	}
	if !t.pressed && (!t.held || !imgui.IsMouseDragging(leftButton, 2)) {
		return
	}
	at := pointer().Sub(s.origin)
	place := s.buffer.Place(max(int(at.Y/codeLineHeight), 0), int(math.Round(float64(at.X/s.column))))
	if s.buffer.MoveTo(place, !t.pressed || e.input.holding(glfw.ModShift)); imgui.IsMouseDoubleClicked(leftButton) {
		s.buffer.SelectWord()
	}
	s.focused, s.touchedAt, s.reveal = true, e.now, !t.pressed
}

// typeScript acts on this frame's character or key.
func (e *editor) typeScript() {
	s, key := &e.script, e.input.pressed
	switch {
	case e.input.typed != 0:
		s.buffer.Insert(string(e.input.typed))
	case e.moveInScript(key) || e.changeScript(key) || e.commandInScript(key):
		e.input.take(key.key)
	default:
		return
	}
	s.touchedAt, s.reveal = e.now, true
}

func (e *editor) moveInScript(c chord) bool {
	const pageLines = 12
	b, extend := e.script.buffer, c.mods&glfw.ModShift != 0
	from, to := b.Selection()
	if extend || from == to {
		from, to = b.Caret()-1, b.Caret()+1
	}
	c.mods &^= glfw.ModShift
	switch c {
	case plain(glfw.KeyLeft):
		b.MoveTo(from, extend)
	case plain(glfw.KeyRight):
		b.MoveTo(to, extend)
	case ctrl(glfw.KeyLeft):
		b.MoveTo(b.Word(-1), extend)
	case ctrl(glfw.KeyRight):
		b.MoveTo(b.Word(1), extend)
	case plain(glfw.KeyHome):
		b.MoveTo(b.Home(), extend)
	case plain(glfw.KeyEnd):
		b.MoveTo(b.End(), extend)
	case ctrl(glfw.KeyHome):
		b.MoveTo(0, extend)
	case ctrl(glfw.KeyEnd):
		b.MoveTo(b.Len(), extend)
	case plain(glfw.KeyUp):
		b.MoveLines(-1, extend)
	case plain(glfw.KeyDown):
		b.MoveLines(1, extend)
	case plain(glfw.KeyPageUp):
		b.MoveLines(-pageLines, extend)
	case plain(glfw.KeyPageDown):
		b.MoveLines(pageLines, extend)
	default:
		return false
	}
	return true
}

func (e *editor) changeScript(c chord) bool {
	switch b := e.script.buffer; c {
	case plain(glfw.KeyEnter), shift(glfw.KeyEnter):
		b.BreakLine()
	case plain(glfw.KeyTab):
		b.Indent()
	case shift(glfw.KeyTab):
		b.Outdent()
	case plain(glfw.KeyBackspace), shift(glfw.KeyBackspace):
		b.Backspace()
	case plain(glfw.KeyDelete):
		b.Erase(b.Caret() + 1)
	case ctrl(glfw.KeyBackspace):
		b.Erase(b.Word(-1))
	case ctrl(glfw.KeyDelete):
		b.Erase(b.Word(1))
	case ctrl(glfw.KeyZ):
		b.Undo()
	case ctrlShift(glfw.KeyZ), ctrl(glfw.KeyY):
		b.Redo()
	default:
		return false
	}
	return true
}

func (e *editor) commandInScript(c chord) bool {
	switch b := e.script.buffer; c {
	case ctrl(glfw.KeyA):
		b.MoveTo(0, false)
		b.MoveTo(b.Len(), true)
	case ctrl(glfw.KeyC), ctrl(glfw.KeyX):
		if text := b.Selected(); text != "" && e.clipboard != nil {
			if e.clipboard.SetText(toBox(text)); c.key == glfw.KeyX {
				b.Insert("")
			}
		}
	case ctrl(glfw.KeyV):
		if e.clipboard != nil {
			if text, err := e.clipboard.Text(); err == nil && text != "" {
				b.Insert(fromBox(text))
			}
		}
	case ctrl(glfw.KeyEnter):
		e.applyScript()
	case plain(glfw.KeyEscape):
		e.script.focused = false
	default:
		return false
	}
	return true
}
