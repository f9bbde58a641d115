package timelinepanel

import (
	"maps"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/timeaxis"
	"mote/internal/ui/widget"
)

// keyReach is how near the pointer must be to a key, in pixels.
const keyReach = 7

// KeyEditor selects and moves keys, in the lane of keys and for the curve editor.
type KeyEditor struct {
	*timeScale
	tracks *Tracks

	keys  keys.Selection
	nodes []string // the nodes that were selected with them

	// A drag works from the state at its press, so that a key which it passes over is not lost.
	pressedAt     geom.Point
	before        keys.Selection
	pressedTracks []ListedTrack
	held          []keys.Ref // none if the drag draws a box
	dragged       bool
	grip          float32 // from the held key to the pointer
	panning       bool    // the press was one that pans
	cancelled     bool    // Escape has ended the drag, and the button is still down
	deselects     bool    // a click lets go of the held keys, where a drag would move them
}

// keyMark is one diamond, which may stand for several keys on a frame.
type keyMark struct {
	at        geom.Point
	refs      []keys.Ref
	component int
}

func nearestMark(marks []keyMark, to geom.Point) (nearest *keyMark) {
	reach := float32(keyReach)
	for i := range marks {
		if distance := marks[i].at.Distance(to); distance <= reach {
			nearest, reach = &marks[i], distance
		}
	}
	return nearest
}

func (s *KeyEditor) selectedNodes() (ids []string) {
	for _, box := range s.model.Canvas.Selection() {
		ids = append(ids, box.ID)
	}
	return ids
}

// followGraph lets go of the keys once the user turns to the graph, so that Delete means the nodes again.
// The curve editor turns to the tracks of the nodes that were picked.
func (s *KeyEditor) followGraph() {
	nodes := s.selectedNodes()
	if widget.Hovering(s.model.Canvas.View.Area) && imgui.IsAnyMouseDown() {
		s.keys = nil
	}
	if slices.Equal(s.nodes, nodes) {
		return
	}
	s.keys, s.nodes = nil, nodes
	if focused := s.tracks.focused(); len(focused) > 0 && slices.ContainsFunc(focused[0].nodes, s.model.Canvas.IsSelected) {
		s.tracks.chosen.showOnly(focused...)
	}
}

// HasSelection reports whether any key that still exists is selected.
func (s *KeyEditor) HasSelection() bool {
	return slices.ContainsFunc(s.tracks.all(), func(t ListedTrack) bool { return len(s.keys.Frames(t.Track)) > 0 })
}

// Deselect leaves no key selected.
func (s *KeyEditor) Deselect() { s.keys = nil }

// DeleteSelection removes the selected keys, or else the selected nodes. Keys that an undo has taken
// away still count, or the nodes would go in their place.
func (s *KeyEditor) DeleteSelection() {
	if len(s.keys) == 0 {
		s.model.Canvas.Delete()
		return
	}
	remove := func(t ListedTrack, frames []int) keys.Track { return t.Without(frames...) }
	s.model.Session.History.Do(s.change("Delete keys", s.tracks.all(), s.keys, remove))
	s.keys = nil
}

// change returns the edit that changes each track with selected keys.
func (s *KeyEditor) change(
	label string,
	tracks []ListedTrack,
	selected keys.Selection,
	change func(t ListedTrack, frames []int) keys.Track,
) effect.Edit {
	var edits []effect.Edit
	doc := s.model.Session.Graph()
	for _, t := range tracks {
		if frames := selected.Frames(t.Track); len(frames) > 0 {
			edits = append(edits, change(t, frames).Store(doc, s.model.Clock.Frame))
		}
	}
	return effect.Together(label, edits...)
}

// press begins a gesture on a mark, or on none. Shift adds to the selection.
func (s *KeyEditor) press(mark *keyMark) {
	adding := s.ui.Input.Holding(glfw.ModShift)
	s.pressedAt, s.pressedTracks, s.held, s.dragged = widget.Pointer(), s.tracks.all(), nil, false
	s.deselects = adding && mark != nil && s.keys.Holds(mark.refs...)
	switch {
	case mark == nil && !adding:
		s.keys = nil
	case mark == nil:
	case adding:
		s.keys = s.keys.With(mark.refs...)
	case !s.keys.Holds(mark.refs...):
		s.keys = keys.Select(mark.refs...)
	}
	s.before = maps.Clone(s.keys)
	if mark != nil {
		s.held = mark.refs
		s.grip = widget.Pointer().X - mark.at.X
		if !slices.ContainsFunc(mark.refs, func(ref keys.Ref) bool { return ref.Track == s.tracks.chosen.track }) {
			s.tracks.chosen.choose(mark.refs[0].Track)
		}
	}
}

// dragging reports whether the pointer has moved far enough since the press to mean a drag.
func (s *KeyEditor) dragging() bool {
	s.dragged = s.dragged || widget.Pointer().Distance(s.pressedAt) > 3
	return s.dragged
}

// draggedBy returns how many frames the pointer has taken the held key.
func (s *KeyEditor) draggedBy(axis timeaxis.Axis) int {
	if dx := widget.Pointer().X - s.pressedAt.X; dx > -2 && dx < 2 && !s.view.Zoomed() { // a pixel may span many frames
		return 0
	}
	return s.before.Limit(s.draggedFrame(axis, widget.Pointer().X-s.grip)-s.held[0].Frame, s.model.Clock.Last())
}

// drag moves the selected keys by some frames, after a change to their values.
func (s *KeyEditor) drag(by int, change func(t ListedTrack, frames []int) keys.Track) {
	move := func(t ListedTrack, frames []int) keys.Track { return change(t, frames).Moved(frames, by) }
	s.model.Edit(s.change("Move keys", s.pressedTracks, s.before, move))
	s.keys = s.before.Moved(by)
}

// box selects the marks in a box, and draws it.
func (s *KeyEditor) box(box geom.Rect, marks []keyMark) {
	var inside []keys.Ref
	for _, mark := range marks {
		if box.Contains(mark.at) {
			inside = append(inside, mark.refs...)
		}
	}
	s.keys = s.before.With(inside...)
	s.ui.Paint().Fill(box, theme.Accent.Alpha(0.14), 0)
	s.ui.Paint().Outline(box, theme.Accent.Alpha(0.7), 0, 1)
}

// click ends a gesture that was no drag. On a key it selects that alone; beside them it moves the playhead.
func (s *KeyEditor) click(axis timeaxis.Axis) {
	switch {
	case s.deselects && !s.dragged:
		s.keys = s.keys.Without(s.held...)
	case s.dragged || s.ui.Input.Holding(glfw.ModShift):
	case len(s.held) > 0:
		s.keys = keys.Select(s.held...)
	default:
		s.model.Clock.Seek(s.nearestFrame(axis.At(widget.Pointer().X)))
	}
}

// sense claims the left button over an area of keys. The others, and Alt, pan the time axis. Escape cancels a drag.
func (s *KeyEditor) sense(id string, area geom.Rect, axis timeaxis.Axis) (t widget.Touch, panning bool) {
	t = widget.SenseButtons(id, area, widget.AnyButton)
	if t.Pressed {
		s.panning = !imgui.IsMouseDown(widget.LeftButton) || s.ui.Input.Holding(glfw.ModAlt)
		s.cancelled = false
	}
	if t.Held && !t.Pressed && !s.panning && s.ui.Input.Take(glfw.KeyEscape) {
		s.model.Session.History.CancelGesture()
		s.keys, s.cancelled = s.before, true
	}
	if s.cancelled && (t.Held || t.Released) {
		return widget.Touch{}, false
	}
	if !s.panning || !t.Held && !t.Released {
		return t, false
	}
	s.view.Pan(-float64(widget.PointerDelta().X) * axis.PerPixel())
	return widget.Touch{}, true
}

// paint draws diamonds, in white if they are selected. Of a crowd, such as a recording,
// it draws as many as can be told apart.
func (s *KeyEditor) paint(marks []keyMark, hovered *keyMark, ink func(i int) theme.Color) {
	const apart = 5
	p, last := s.ui.Paint(), geom.Pt(-apart, -apart)
	for i, mark := range marks {
		radius, c := float32(5), ink(i)
		if hovered == &marks[i] {
			radius++
		} else if i > 0 && mark.component == marks[i-1].component && mark.at.Distance(last) < apart {
			continue
		}
		if slices.ContainsFunc(mark.refs, func(ref keys.Ref) bool { return s.keys[ref] }) {
			c = theme.White
		}
		last = mark.at
		p.Diamond(mark.at, radius+1.5, theme.Well)
		p.Diamond(mark.at, radius, c)
	}
}
