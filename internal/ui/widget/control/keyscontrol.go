package control

import (
	"slices"
	"strconv"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect/edit/keys"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// mostKeyRows is how many keys are listed. A recording has one for every frame.
const mostKeyRows = 24

// keysControl lists a keyframes node's keys below the input's own row: the time, and then the value.
func (cs *Set) keysControl(col *widget.Column, area geom.Rect, s Slot, track LimitedTrack) {
	if cs.keyDiamond(DiamondCell(area), track.Track) {
		if frame := cs.model.Clock.Frame; track.Index(frame) < 0 {
			cs.host.EditTrack("Add key", track.Split(frame))
		} else if rest := track.Without(frame); len(rest.Keys) > 0 {
			cs.host.EditTrack("Remove key", rest)
		}
	}
	if cs.ui.Button("Edit curve", area, theme.Field) {
		cs.host.OpenCurves()
		cs.host.ChooseCurve(track.ID)
	}
	if !imgui.IsAnyItemActive() {
		next, _ := slices.BinarySearchFunc(
			track.Keys,
			cs.model.Clock.Frame,
			func(key keys.Key, frame int) int { return track.Frame(key) - frame },
		)
		cs.FirstKeyRow = next - mostKeyRows/2
	}
	first := max(min(cs.FirstKeyRow, len(track.Keys)-mostKeyRows), 0)
	for i := first; i < min(first+mostKeyRows, len(track.Keys)); i++ {
		col.Take(3)
		imgui.PushIDInt(i)
		cs.keyRow(col.Take(theme.FieldHeight), area, s.Key+strconv.Itoa(i), track, i)
		imgui.PopID()
	}
	if len(track.Keys) > mostKeyRows {
		col.Take(3)
		cs.ui.Note(col, "These are the nearest to the playhead of "+format.Counted(len(track.Keys), "key")+".", theme.TextFaint)
	}
}

// keyRow lines a key's value up with the control above it.
func (cs *Set) keyRow(row, above geom.Rect, field string, track LimitedTrack, i int) {
	key := track.Keys[i]
	when, value := row.CutLeft(above.Min.X - row.Min.X)
	value, corner := value.CutLeft(above.Width())
	when.Min.X, when.Max.X, corner.Min.X = when.Min.X+12, when.Max.X-DiamondWidth-2, corner.Min.X+2
	change := func(label string, to keys.Key) { cs.host.EditTrack(label, track.Replaced(i, to)) }

	times := widget.Unbounded()
	times.Unit = "s"
	cs.ui.Fields.Number(field+"time", when, key.Time, times, func(time float64) {
		if cs.ui.Fields.Typing == "" { // a drag stays in its row, short of the keys on either side
			time = track.BetweenNeighbors(i, time)
		}
		change("Move key", keys.Key{Time: time, Value: key.Value, Shape: key.Shape})
	})
	if track.Frame(key) == cs.model.Clock.Frame {
		cs.ui.Paint().Diamond(DiamondCell(value).Center().Round(), 3.5, theme.Key)
	}
	set := func(numbers []float64) { change("Set key", keys.Key{Time: key.Time, Value: numbers, Shape: key.Shape}) }
	switch width := track.Width(); {
	case track.Switch:
		if cs.ui.Checkbox("on", value, key.Value[0] != 0) {
			set([]float64{1 - key.Value[0]})
		}
	case width == 1:
		cs.ui.Fields.Number(field+"value", value, key.Value[0], track.Limits, func(n float64) { set([]float64{n}) })
	case width == 3:
		cs.ui.Fields.Numbers(field+"value", value, key.Value, track.Limits, set)
	default:
		cs.colorControl(field+"value", value, key.Value, set)
	}
	if len(track.Keys) > 1 && cs.ui.IconButton("Remove this key", corner, widget.IconCross, theme.TextFaint) {
		track.Keys = slices.Delete(slices.Clone(track.Keys), i, i+1)
		cs.host.EditTrack("Remove key", track.Track)
	}
}
