package ui

import (
	"slices"
	"strconv"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect/edit/keys"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/panel/timelinepanel"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// mostKeyRows is how many keys are listed. A recording has one for every frame.
const mostKeyRows = 24

// keysControl lists a keyframes node's keys below the input's own row: the time, and then the value.
func (e *editor) keysControl(col *widget.Column, area geom.Rect, s slot, track timelinepanel.ListedTrack) {
	if e.keyDiamond(diamondCell(area), track.Track) {
		if frame := e.model.Clock.Frame; track.Index(frame) < 0 {
			e.timeline.EditTrack("Add key", track.With(frame, track.ValueOn(frame)))
		} else if rest := track.Without(frame); len(rest.Keys) > 0 {
			e.timeline.EditTrack("Remove key", rest)
		}
	}
	if e.ui.Button("Edit curve", area, theme.Field) {
		e.layout.curves = true
		e.timeline.ChooseCurve(track.ID)
	}
	if !imgui.IsAnyItemActive() {
		next, _ := slices.BinarySearchFunc(track.Keys, e.model.Clock.Frame, func(key keys.Key, frame int) int { return track.Frame(key) - frame })
		e.inspection.firstKeyRow = next - mostKeyRows/2
	}
	first := max(min(e.inspection.firstKeyRow, len(track.Keys)-mostKeyRows), 0)
	for i := first; i < min(first+mostKeyRows, len(track.Keys)); i++ {
		col.Take(3)
		imgui.PushIDInt(i)
		e.keyRow(col.Take(theme.FieldHeight), area, s.key+strconv.Itoa(i), track, i)
		imgui.PopID()
	}
	if len(track.Keys) > mostKeyRows {
		col.Take(3)
		e.ui.Note(col, "These are the nearest to the playhead of "+format.Counted(len(track.Keys), "key")+".", theme.TextFaint)
	}
}

// keyRow lines a key's value up with the control above it.
func (e *editor) keyRow(row, above geom.Rect, field string, track timelinepanel.ListedTrack, i int) {
	key := track.Keys[i]
	when, value := row.CutLeft(above.Min.X - row.Min.X)
	value, corner := value.CutLeft(above.Width())
	when.Min.X, when.Max.X, corner.Min.X = when.Min.X+12, when.Max.X-diamondWidth-2, corner.Min.X+2
	change := func(label string, to keys.Key) { e.timeline.EditTrack(label, track.Replaced(i, to)) }

	times := widget.Unbounded()
	times.Unit = "s"
	e.ui.Fields.Number(field+"time", when, key.Time, times, func(time float64) {
		if e.ui.Fields.Typing == "" { // a drag stays in its row, short of the keys on either side
			time = track.BetweenNeighbors(i, time)
		}
		change("Move key", keys.Key{Time: time, Value: key.Value})
	})
	if track.Frame(key) == e.model.Clock.Frame {
		e.ui.Paint().Diamond(diamondCell(value).Center().Round(), 3.5, theme.Key)
	}
	set := func(numbers []float64) { change("Set key", keys.Key{Time: key.Time, Value: numbers}) }
	switch width := track.Width(); {
	case track.Switch:
		if e.ui.Checkbox("on", value, key.Value[0] != 0) {
			set([]float64{1 - key.Value[0]})
		}
	case width == 1:
		e.ui.Fields.Number(field+"value", value, key.Value[0], track.Limits, func(n float64) { set([]float64{n}) })
	case width == 3:
		e.ui.Fields.Numbers(field+"value", value, key.Value, track.Limits, set)
	default:
		e.colorControl(field+"value", value, key.Value, set)
	}
	if len(track.Keys) > 1 && e.ui.IconButton("Remove this key", corner, widget.IconCross, theme.TextFaint) {
		track.Keys = slices.Delete(slices.Clone(track.Keys), i, i+1)
		e.timeline.EditTrack("Remove key", track.Track)
	}
}
