package ui

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/dialog/filedialog"
	"mote/internal/ui/dialog/recovery"
	"mote/internal/ui/dialog/start"
	"mote/internal/ui/geom"
	"mote/internal/ui/panel/timelinepanel"
	"mote/internal/ui/scene"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

// probe prints a scene.Scene whenever it changes, so that a test outside the process can find things and wait for them.
type probe struct {
	on   bool
	last []byte
}

func newProbe() probe { return probe{on: os.Getenv(scene.Variable) != ""} }

func (p *probe) print(e *Editor, d *desktop) {
	if !p.on {
		return
	}
	width, _ := d.window.GetSize()
	line, err := json.Marshal(e.scene(float32(width) / e.UI.Size.X))
	if err == nil && !bytes.Equal(line, p.last) {
		p.last = line
		_, _ = os.Stdout.Write(append(line, '\n')) // the reader may have gone
	}
}

func (e *Editor) scene(scale float32) scene.Scene {
	const animating = 100 * time.Millisecond
	s := scene.Scene{
		Title: e.Model.Session.Title(), Document: string(e.Model.Session.Document().Marshal()),
		Problems: len(e.Model.Session.Problems),
		Playing:  e.Model.Clock.Playing, Frame: e.Model.Clock.Frame, Typing: e.UI.Fields.Typing != "",
		Popup: imgui.IsPopupOpenV("", imgui.PopupFlagsAnyPopup), Held: imgui.IsAnyMouseDown(), Pointer: widget.Pointer().Scale(scale),
		Still: e.UI.RedrawAt.IsZero() || e.UI.RedrawAt.Sub(e.UI.Now) > animating, Places: map[string]geom.Rect{},
	}
	switch d := e.UI.Dialog.(type) {
	case *widget.Question:
		s.Dialog = d.Title
	case *filedialog.Dialog:
		s.Dialog = d.Title
	case *start.Screen:
		s.Dialog = scene.StartScreen
	case *recovery.Dialog:
		s.Dialog = scene.Recovery
	}
	place := func(name string, area geom.Rect) {
		s.Places[name] = geom.Rect{Min: area.Min.Scale(scale), Max: area.Max.Scale(scale)}
	}
	for _, entry := range e.InputMenu.Entries {
		place(scene.MenuEntry(entry.Label), entry.Area)
	}
	view := &e.Model.Canvas.View
	place(scene.Graph, view.Area)
	place(scene.Ruler, timelinepanel.Divide(e.Areas().Timeline).Ruler)
	for i, knob := range e.Timeline.Knobs() {
		place(scene.Tangent(i), geom.Rect{Min: knob, Max: knob})
	}
	place(scene.Curves, timelinepanel.Divide(e.Areas().Timeline).Curves)
	for _, bar := range e.Timeline.Bars() {
		place(scene.Bar(bar.Name), bar.Area)
	}
	for _, box := range e.Model.Canvas.Model().Boxes {
		place(scene.Node(box.ID), view.RectToScreen(box.Rect))
		for _, row := range box.Rows {
			if at := view.ToScreen(row.Socket.At); row.HasSocket {
				place(scene.Socket(box.ID, row.Socket.Name), geom.Rect{Min: at, Max: at})
			}
		}
	}
	for _, box := range e.Model.Canvas.Selection() {
		for _, input := range box.Type.Inputs {
			for _, f := range slices.Backward(e.UI.Fields.Drawn) { // so that the first is left
				if strings.HasPrefix(f.Key, control.InputKey(box.ID, input.Name)) {
					place(scene.Field(box.ID, input.Name), f.Area)
				}
			}
		}
	}
	return s
}
