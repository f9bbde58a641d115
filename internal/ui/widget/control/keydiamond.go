package control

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

// DiamondWidth is the room for a key's diamond before a control.
const DiamondWidth = 18

// DiamondCell is the room that labelled leaves before a control.
func DiamondCell(control geom.Rect) geom.Rect {
	return geom.Sized(control.Min.Shift(-DiamondWidth-1, 0), DiamondWidth, theme.FieldHeight)
}

// keyDiamond shows whether a track has a key at the playhead, or any at all, and reports whether it was clicked.
func (cs *Set) keyDiamond(area geom.Rect, track keys.Track) bool {
	t, p, at := widget.Sense("key", area), cs.ui.Paint(), area.Center().Round()
	help := "Add a key at the playhead"
	if t.Hovered {
		p.Fill(area, theme.FieldHot, theme.Rounding)
	}
	switch {
	case track.Index(cs.model.Clock.Frame) >= 0:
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
		cs.ui.Tooltip(help)
	}
	if t.Clicked {
		cs.model.Clock.Step(0)
	}
	return t.Clicked
}

// Keyable draws a slot's diamond before its control. If the track has keys, the slot that is returned
// shows the value at the playhead, and sets a key there.
func (cs *Set) Keyable(control geom.Rect, s Slot, track keys.Track) Slot {
	if len(track.Keys) > 0 {
		// Playback would change the value under the pointer, and a drag would leave a key on every frame.
		pressed := widget.Hovering(control) && imgui.IsMouseClicked(widget.LeftButton)
		if pressed || strings.HasPrefix(cs.ui.Fields.Typing, s.Key) {
			cs.model.Clock.Step(0)
		}
		s.Value, s.Given = track.ValueOn(cs.model.Clock.Frame), true
		s.Set = func(value effect.Value) {
			cs.model.Clock.Step(0)
			cs.host.EditTrack("Set key", track.With(cs.model.Clock.Frame, value))
		}
	}
	if cs.keyDiamond(DiamondCell(control), track) {
		switch {
		case track.Index(cs.model.Clock.Frame) >= 0:
			cs.host.EditTrack("Remove key", track.Without(cs.model.Clock.Frame))
		case len(track.Keys) > 0:
			cs.host.EditTrack("Add key", track.Split(cs.model.Clock.Frame))
		default:
			cs.host.EditTrack("Add key", track.With(cs.model.Clock.Frame, s.Value))
		}
	}
	return s
}

// FirstKey returns a new track that holds an input's literal, or an empty one if no key can hold that.
func FirstKey(doc *effect.Document, node string, input *schema.Input, literal effect.Value, frame int) keys.Track {
	if literal.Kind == effect.Null {
		literal = StartingValue(input, input.Kind)
	}
	width := map[schema.Kind]int{schema.Vector: 3, schema.Color: 4}[input.Kind]
	return keys.Start(doc, node+"_"+input.Name).With(frame, literal).Widened(width)
}

// OfferFirstKey draws the diamond of an input that has no link. A click feeds it from a new keyframes node.
func (cs *Set) OfferFirstKey(control geom.Rect, s Slot) {
	track := FirstKey(cs.model.Session.Graph(), s.Box.ID, s.Input, s.Value, cs.model.Clock.Frame)
	if len(track.Keys) > 0 && cs.keyDiamond(DiamondCell(control), keys.Track{}) {
		cs.model.Edit(effect.Together("Add key", cs.model.Canvas.Feed(s.Box.ID, s.Input.Name, track.ID.Node, track.Node())))
		cs.host.ChooseCurve(track.ID)
	}
}

// KeyedRow shows an input that a keyframes node feeds as if the keys were its own.
func (cs *Set) KeyedRow(col *widget.Column, control, corner geom.Rect, s Slot, track keys.Track) {
	s = cs.Keyable(control, s, track)
	if cs.ui.IconButton("Remove all keys, and keep this value", corner, widget.IconCross, theme.TextFaint) {
		cs.model.Edit(keys.Unlink(cs.model.Session.Graph(), s.Box.ID, s.Input.Name, s.Value))
	}
	cs.Show(col, control, s)
}
