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

// keySelection is the selected keys, which the key lane and the curve editor share, and the gesture that holds them.
type keySelection struct {
	keys  keys.Selection
	nodes []string // the nodes that were selected with them

	// A drag works from the state at its press, so that a key which it passes over is not lost.
	pressedAt geom.Point
	before    keys.Selection
	tracks    []ListedTrack
	held      []keys.Ref // none if the drag draws a box
	dragged   bool
	unpicks   bool // a click lets go of the held keys, where a drag would move them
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

func (tl *Panel) selectedNodes() (ids []string) {
	for _, box := range tl.model.Canvas.Selection() {
		ids = append(ids, box.ID)
	}
	return ids
}

// followGraph lets go of the keys once the user turns to the graph, so that Delete means the nodes again.
// The curve editor turns to a track of the nodes that were picked.
func (tl *Panel) followGraph() {
	s, nodes := &tl.selection, tl.selectedNodes()
	if widget.Hovering(tl.model.Canvas.View.Area) && imgui.IsAnyMouseDown() {
		s.keys = nil
	}
	if slices.Equal(s.nodes, nodes) {
		return
	}
	s.keys, s.nodes = nil, nodes
	focused := tl.focusedTracks()
	if len(focused) > 0 && !slices.ContainsFunc(focused, func(t ListedTrack) bool { return t.ID == tl.curves.track }) {
		tl.curves.choose(focused[0].ID)
	}
}

// HasSelectedKeys reports whether any key that still exists is selected.
func (tl *Panel) HasSelectedKeys() bool {
	return slices.ContainsFunc(tl.tracks(), func(t ListedTrack) bool { return len(tl.selection.keys.Frames(t.Track)) > 0 })
}

// DeleteSelection removes the selected keys, or else the selected nodes. Keys that an undo has taken
// away still count, or the nodes would go in their place.
func (tl *Panel) DeleteSelection() {
	s := &tl.selection
	if len(s.keys) == 0 {
		tl.model.Canvas.Delete()
		return
	}
	tl.model.Session.History.Do(
		tl.changeKeys("Delete keys", tl.tracks(), s.keys, func(t ListedTrack, frames []int) keys.Track { return t.Without(frames...) }),
	)
	s.keys = nil
}

// changeKeys returns the edit that changes each track with selected keys.
func (tl *Panel) changeKeys(
	label string,
	tracks []ListedTrack,
	selected keys.Selection,
	change func(t ListedTrack, frames []int) keys.Track,
) effect.Edit {
	var edits []effect.Edit
	doc := tl.model.Session.Graph()
	for _, t := range tracks {
		if frames := selected.Frames(t.Track); len(frames) > 0 {
			edits = append(edits, change(t, frames).Store(doc, tl.model.Clock.Frame))
		}
	}
	return effect.Together(label, edits...)
}

// pressKeys begins a gesture on a mark, or on none. Shift adds to the selection.
func (tl *Panel) pressKeys(mark *keyMark) {
	s, adding := &tl.selection, tl.ui.Input.Holding(glfw.ModShift)
	s.pressedAt, s.tracks, s.held, s.dragged = widget.Pointer(), tl.tracks(), nil, false
	s.unpicks = adding && mark != nil && s.keys.Holds(mark.refs...)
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
		tl.grip = widget.Pointer().X - mark.at.X
		if !slices.ContainsFunc(mark.refs, func(ref keys.Ref) bool { return ref.Track == tl.curves.track }) {
			tl.curves.choose(mark.refs[0].Track)
		}
	}
}

// dragging reports whether the pointer has moved far enough since the press to mean a drag.
func (s *keySelection) dragging() bool {
	s.dragged = s.dragged || widget.Pointer().Distance(s.pressedAt) > 3
	return s.dragged
}

// draggedBy returns how many frames the pointer has taken the held key.
func (tl *Panel) draggedBy(axis timeaxis.Axis) int {
	s := &tl.selection
	if dx := widget.Pointer().X - s.pressedAt.X; dx > -2 && dx < 2 && !tl.View.Zoomed() { // a pixel may span many frames
		return 0
	}
	return s.before.Limit(tl.draggedFrame(axis, widget.Pointer().X-tl.grip)-s.held[0].Frame, tl.model.Clock.Last())
}

// dragKeys moves the selected keys by some frames, after a change to their values.
func (tl *Panel) dragKeys(by int, change func(t ListedTrack, frames []int) keys.Track) {
	s := &tl.selection
	tl.model.Edit(
		tl.changeKeys(
			"Move keys",
			s.tracks,
			s.before,
			func(t ListedTrack, frames []int) keys.Track { return change(t, frames).Moved(frames, by) },
		),
	)
	s.keys = s.before.Moved(by)
}

// boxKeys selects the marks in a box, and draws it.
func (tl *Panel) boxKeys(box geom.Rect, marks []keyMark) {
	s := &tl.selection
	var inside []keys.Ref
	for _, mark := range marks {
		if box.Contains(mark.at) {
			inside = append(inside, mark.refs...)
		}
	}
	s.keys = s.before.With(inside...)
	tl.ui.Paint().Fill(box, theme.Accent.Alpha(0.14), 0)
	tl.ui.Paint().Outline(box, theme.Accent.Alpha(0.7), 0, 1)
}

// clickKeys ends a gesture that was no drag. On a key it selects that alone; beside them it moves the playhead.
func (tl *Panel) clickKeys(axis timeaxis.Axis) {
	switch s := &tl.selection; {
	case s.unpicks && !s.dragged:
		s.keys = s.keys.Without(s.held...)
	case s.dragged || tl.ui.Input.Holding(glfw.ModShift):
	case len(s.held) > 0:
		s.keys = keys.Select(s.held...)
	default:
		tl.model.Clock.Seek(tl.nearestFrame(axis.At(widget.Pointer().X)))
	}
}

// senseKeys claims the left button over an area of keys. The others, and Alt, pan the time axis.
func (tl *Panel) senseKeys(id string, area geom.Rect, axis timeaxis.Axis) (t widget.Touch, panning bool) {
	t = widget.SenseButtons(id, area, widget.AnyButton)
	if t.Pressed {
		tl.panning = !imgui.IsMouseDown(widget.LeftButton) || tl.ui.Input.Holding(glfw.ModAlt)
	}
	if !tl.panning || !t.Held && !t.Let {
		return t, false
	}
	tl.View.Pan(-float64(widget.PointerDelta().X) * axis.PerPixel())
	return widget.Touch{}, true
}

// paintKeys draws diamonds, in white if they are selected. Of a crowd, such as a recording,
// it draws as many as can be told apart.
func (tl *Panel) paintKeys(marks []keyMark, hovered *keyMark, ink func(i int) theme.Color) {
	const apart = 5
	p, last := tl.ui.Paint(), geom.Pt(-apart, -apart)
	for i, mark := range marks {
		radius, c := float32(5), ink(i)
		if hovered == &marks[i] {
			radius++
		} else if i > 0 && mark.component == marks[i-1].component && mark.at.Distance(last) < apart {
			continue
		}
		if slices.ContainsFunc(mark.refs, func(ref keys.Ref) bool { return tl.selection.keys[ref] }) {
			c = theme.White
		}
		last = mark.at
		p.Diamond(mark.at, radius+1.5, theme.Well)
		p.Diamond(mark.at, radius, c)
	}
}
