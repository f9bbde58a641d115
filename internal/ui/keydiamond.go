package ui

import (
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

const diamondWidth = 18

// diamondCell is the room that labelled leaves before a control.
func diamondCell(control geom.Rect) geom.Rect {
	return geom.Sized(control.Min.Shift(-diamondWidth-1, 0), diamondWidth, theme.FieldHeight)
}

// keyDiamond shows whether a track has a key at the playhead, or any at all, and reports whether it was clicked.
func (e *editor) keyDiamond(area geom.Rect, track keys.Track) bool {
	t, p, at := widget.Sense("key", area), e.ui.Paint(), area.Center().Round()
	help := "Add a key at the playhead"
	if t.Hovered {
		p.Fill(area, theme.FieldHot, theme.Rounding)
	}
	switch {
	case track.Index(e.model.Clock.Frame) >= 0:
		help = "Remove the key at the playhead"
		p.Diamond(at, 5.5, theme.Key)
	case len(track.Keys) > 0:
		p.HollowDiamond(at, 5, theme.Key)
	case t.Hovered:
		p.HollowDiamond(at, 4, theme.Text)
	default:
		p.HollowDiamond(at, 4, theme.TextFaint.Alpha(0.7))
	}
	if t.Hovered {
		e.ui.Tooltip(help)
	}
	if t.Clicked {
		e.model.Clock.Step(0)
	}
	return t.Clicked
}

// keyable draws a slot's diamond before its control. If the track has keys, the slot that is returned
// shows the value at the playhead, and sets a key there.
func (e *editor) keyable(control geom.Rect, s slot, track keys.Track) slot {
	if len(track.Keys) > 0 {
		// Playback would change the value under the pointer, and a drag would leave a key on every frame.
		pressed := widget.Hovering(control) && imgui.IsMouseClicked(widget.LeftButton)
		if pressed || strings.HasPrefix(e.ui.Fields.Typing, s.key) {
			e.model.Clock.Step(0)
		}
		s.value, s.given = track.ValueOn(e.model.Clock.Frame), true
		s.set = func(value effect.Value) {
			e.model.Clock.Step(0)
			e.timeline.EditTrack("Set key", track.With(e.model.Clock.Frame, value))
		}
	}
	if e.keyDiamond(diamondCell(control), track) {
		if track.Index(e.model.Clock.Frame) >= 0 {
			e.timeline.EditTrack("Remove key", track.Without(e.model.Clock.Frame))
		} else {
			e.timeline.EditTrack("Add key", track.With(e.model.Clock.Frame, s.value))
		}
	}
	return s
}

// firstKey returns a new track that holds an input's literal, or an empty one if no key can hold that.
func firstKey(doc *effect.Document, node string, input *schema.Input, literal effect.Value, frame int) keys.Track {
	if literal.Kind == effect.Null {
		literal = startingValue(input, input.Kind)
	}
	width := map[schema.Kind]int{schema.Vector: 3, schema.Color: 4}[input.Kind]
	return keys.Start(doc, node+"_"+input.Name).With(frame, literal).Widened(width)
}

// offerFirstKey draws the diamond of an input that has no link. A click feeds it from a new keyframes node.
func (e *editor) offerFirstKey(control geom.Rect, s slot) {
	track := firstKey(e.model.Session.Graph(), s.box.ID, s.input, s.value, e.model.Clock.Frame)
	if len(track.Keys) > 0 && e.keyDiamond(diamondCell(control), keys.Track{}) {
		e.model.Edit(effect.Together("Add key", e.model.Canvas.Feed(s.box.ID, s.input.Name, track.ID.Node, track.Node())))
		e.timeline.ChooseCurve(track.ID)
	}
}

// keyedRow shows an input that a keyframes node feeds as if the keys were its own.
func (e *editor) keyedRow(col *widget.Column, control, corner geom.Rect, s slot, track keys.Track) {
	s = e.keyable(control, s, track)
	if e.ui.IconButton("Remove all keys, and keep this value", corner, widget.IconCross, theme.TextFaint) {
		e.model.Edit(keys.Unlink(e.model.Session.Graph(), s.box.ID, s.input.Name, s.value))
	}
	e.control(col, control, s)
}
