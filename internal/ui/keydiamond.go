package ui

import (
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/nodes"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

const colorKey theme.Color = 0xf2c14eff

const diamondWidth = 18

func paintDiamond(p widget.Painter, at geom.Point, radius float32, c theme.Color) {
	// The halves overlap, or antialiasing would leave a seam.
	top, right, bottom, left := at.Shift(0, -radius), at.Shift(radius, 0), at.Shift(0, radius), at.Shift(-radius, 0)
	p.Triangle(left, top, right, c)
	p.Triangle(right, bottom, left, c)
	p.Fill(geom.Rect{Min: at.Shift(1-radius, -1), Max: at.Shift(radius-1, 1)}, c, 0)
}

func paintHollowDiamond(p widget.Painter, at geom.Point, radius float32, c theme.Color) {
	p.Path(c, 1.3, at.Shift(0, -radius), at.Shift(radius, 0), at.Shift(0, radius), at.Shift(-radius, 0), at.Shift(0, -radius))
}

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
		paintDiamond(p, at, 5.5, colorKey)
	case len(track.Keys) > 0:
		paintHollowDiamond(p, at, 5, colorKey)
	case t.Hovered:
		paintHollowDiamond(p, at, 4, theme.Text)
	default:
		paintHollowDiamond(p, at, 4, theme.TextFaint.Alpha(0.7))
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
			e.editTrack("Set key", track.With(e.model.Clock.Frame, value))
		}
	}
	if e.keyDiamond(diamondCell(control), track) {
		if track.Index(e.model.Clock.Frame) >= 0 {
			e.editTrack("Remove key", track.Without(e.model.Clock.Frame))
		} else {
			e.editTrack("Add key", track.With(e.model.Clock.Frame, s.value))
		}
	}
	return s
}

// editTrack stores a changed track, and makes it the curve editor's.
func (e *editor) editTrack(label string, track keys.Track) {
	doc := e.model.Session.Graph()
	// A parameter is held to its range here, or the saved file would not open.
	if err := doc.Parameters[track.ID.Parameter].CheckKeys(track.Value()); err != nil && len(track.Keys) > 0 {
		e.model.Warn(format.Sentence(err.Error()))
		return
	}
	e.model.Edit(effect.Together(label, track.Store(doc, e.model.Clock.Frame)))
	e.timeline.curves.choose(track.ID)
}

// firstKey returns a new track that holds an input's literal, or an empty one if no key can hold that.
func firstKey(doc *effect.Document, node string, input *nodes.Input, literal effect.Value, frame int) keys.Track {
	if literal.Kind == effect.Null {
		literal = startingValue(input, input.Kind)
	}
	width := map[nodes.Kind]int{nodes.Vector: 3, nodes.Color: 4}[input.Kind]
	return keys.Start(doc, node+"_"+input.Name).With(frame, literal).Widened(width)
}

// offerFirstKey draws the diamond of an input that has no link. A click feeds it from a new keyframes node.
func (e *editor) offerFirstKey(control geom.Rect, s slot) {
	track := firstKey(e.model.Session.Graph(), s.box.ID, s.input, s.value, e.model.Clock.Frame)
	if len(track.Keys) > 0 && e.keyDiamond(diamondCell(control), keys.Track{}) {
		e.model.Edit(effect.Together("Add key", e.model.Canvas.Feed(s.box.ID, s.input.Name, track.ID.Node, track.Node())))
		e.timeline.curves.choose(track.ID)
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
