package ui

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/ui/dialog/recovery"
	"mote/internal/ui/dialog/start"
	"mote/internal/ui/widget"
)

func (e *Editor) showStartScreen() {
	e.UI.Dialog = &start.Screen{
		Model: e.Model, Picture: e.picture,
		New: e.files.newEffect, Browse: e.files.chooseAndOpen, Open: e.files.openOrReport, OpenExample: e.files.openExample,
	}
}

// dismissOpeningDialog closes the start screen or the offer of recovery, if the next event is meant for what is behind it.
func (e *Editor) dismissOpeningDialog() {
	next, key := e.UI.Input.NextKey()
	key = key && modifierOf(next.Key) == 0 && next.Key != glfw.KeyEscape
	switch d := e.UI.Dialog.(type) {
	case *start.Screen:
		if beside := e.UI.Input.NextIsClick() && !d.Area.Contains(widget.Pointer()); !key && !beside {
			return
		}
		if key && next.Key == glfw.KeySpace {
			e.Model.Clock.Playing = false // it looked paused, so Space should play it
		}
	case *recovery.Dialog:
		if !key || next.Mods&glfw.ModControl == 0 {
			return
		}
		d.Release()
	default:
		return
	}
	e.UI.Dialog = nil
	e.frame(0)
	e.frame(0) // imgui finds what is hovered from the frame before
}
