package scriptpanel

import (
	"math"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/widget"
)

// pointAtScript places the caret, and selects by a drag or a double click.
func (s *Panel) pointAtScript(t widget.Touch) {
	if t.Hovered {
		imgui.SetMouseCursor(imgui.MouseCursorTextInput)
	}
	if !t.Pressed && (!t.Held || !imgui.IsMouseDragging(widget.LeftButton, 2)) {
		return
	}
	at := widget.Pointer().Sub(s.origin)
	place := s.buffer.Place(max(int(at.Y/codeLineHeight), 0), int(math.Round(float64(at.X/s.column))))
	s.buffer.MoveTo(place, !t.Pressed || s.ui.Input.Holding(glfw.ModShift))
	if imgui.IsMouseDoubleClicked(widget.LeftButton) {
		s.buffer.SelectWord()
	}
	s.Focused, s.touchedAt, s.reveal = true, s.ui.Now, !t.Pressed
}

// typeScript acts on this frame's character or key.
func (s *Panel) typeScript() {
	key := s.ui.Input.Pressed
	switch {
	case s.ui.Input.Typed != 0:
		s.buffer.Insert(string(s.ui.Input.Typed))
	case s.moveInScript(key) || s.changeScript(key) || s.commandInScript(key):
		s.ui.Input.Take(key.Key)
	default:
		return
	}
	s.touchedAt, s.reveal = s.ui.Now, true
}

func (s *Panel) moveInScript(c widget.Chord) bool {
	const pageLines = 12
	b, extend := s.buffer, c.Mods&glfw.ModShift != 0
	from, to := b.Selection()
	if extend || from == to {
		from, to = b.Caret()-1, b.Caret()+1
	}
	c.Mods &^= glfw.ModShift
	switch c {
	case widget.Plain(glfw.KeyLeft):
		b.MoveTo(from, extend)
	case widget.Plain(glfw.KeyRight):
		b.MoveTo(to, extend)
	case widget.Ctrl(glfw.KeyLeft):
		b.MoveTo(b.Word(-1), extend)
	case widget.Ctrl(glfw.KeyRight):
		b.MoveTo(b.Word(1), extend)
	case widget.Plain(glfw.KeyHome):
		b.MoveTo(b.Home(), extend)
	case widget.Plain(glfw.KeyEnd):
		b.MoveTo(b.End(), extend)
	case widget.Ctrl(glfw.KeyHome):
		b.MoveTo(0, extend)
	case widget.Ctrl(glfw.KeyEnd):
		b.MoveTo(b.Len(), extend)
	case widget.Plain(glfw.KeyUp):
		b.MoveLines(-1, extend)
	case widget.Plain(glfw.KeyDown):
		b.MoveLines(1, extend)
	case widget.Plain(glfw.KeyPageUp):
		b.MoveLines(-pageLines, extend)
	case widget.Plain(glfw.KeyPageDown):
		b.MoveLines(pageLines, extend)
	default:
		return false
	}
	return true
}

func (s *Panel) changeScript(c widget.Chord) bool {
	switch b := s.buffer; c {
	case widget.Plain(glfw.KeyEnter), widget.Shift(glfw.KeyEnter):
		b.BreakLine()
	case widget.Plain(glfw.KeyTab):
		b.Indent()
	case widget.Shift(glfw.KeyTab):
		b.Outdent()
	case widget.Plain(glfw.KeyBackspace), widget.Shift(glfw.KeyBackspace):
		b.Backspace()
	case widget.Plain(glfw.KeyDelete):
		b.Erase(b.Caret() + 1)
	case widget.Ctrl(glfw.KeyBackspace):
		b.Erase(b.Word(-1))
	case widget.Ctrl(glfw.KeyDelete):
		b.Erase(b.Word(1))
	case widget.Ctrl(glfw.KeyZ):
		b.Undo()
	case widget.CtrlShift(glfw.KeyZ), widget.Ctrl(glfw.KeyY):
		b.Redo()
	default:
		return false
	}
	return true
}

func (s *Panel) commandInScript(c widget.Chord) bool {
	switch b := s.buffer; c {
	case widget.Ctrl(glfw.KeyA):
		b.MoveTo(0, false)
		b.MoveTo(b.Len(), true)
	case widget.Ctrl(glfw.KeyC), widget.Ctrl(glfw.KeyX):
		if text := b.Selected(); text != "" && s.ui.Clipboard != nil {
			s.ui.Clipboard.SetText(widget.ToBox(text))
			if c.Key == glfw.KeyX {
				b.Insert("")
			}
		}
	case widget.Ctrl(glfw.KeyV):
		if s.ui.Clipboard != nil {
			if text, err := s.ui.Clipboard.Text(); err == nil && text != "" {
				b.Insert(widget.FromBox(text))
			}
		}
	case widget.Ctrl(glfw.KeyEnter):
		s.Apply()
	case widget.Plain(glfw.KeyEscape):
		s.Focused = false
	default:
		return false
	}
	return true
}
