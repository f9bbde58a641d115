package timelinepanel

import (
	"maps"
	"slices"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/effect/edit/tangent"
	"mote/internal/ui/geom"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/curveview"
)

// mostHandled is how many of a track's keys may be selected before their handles, which would be a thicket, are left out.
const mostHandled = 32

// trackHandle is a tangent handle of a selected key.
type trackHandle struct {
	curveview.Handle
	track shownTrack
}

func (ce *curveEditor) handlesOf(plot curvePlot, shown []shownTrack) (handles []trackHandle) {
	for _, t := range shown {
		selected := t.Indices(ce.editor.keys.Frames(t.Track))
		if len(selected) == 0 || len(selected) > mostHandled {
			continue
		}
		curve, view := t.Tangents(), plot.of(t).view(t.FPS)
		for _, component := range t.components() {
			for _, key := range selected {
				for _, h := range view.Handles(curve, key, component, plot.Area) {
					handles = append(handles, trackHandle{h, t})
				}
			}
		}
	}
	return handles
}

// nearestHandle returns the handle under the pointer, unless a key is nearer.
func nearestHandle(handles []trackHandle, mark *keyMark) (nearest *trackHandle) {
	least := float32(keyReach)
	if mark != nil {
		least = mark.at.Distance(widget.Pointer())
	}
	for i := range handles {
		if distance, near := handles[i].Reach(); near && distance <= least {
			nearest, least = &handles[i], distance
		}
	}
	return nearest
}

// tangentInput works the handles, and reports whether the pointer is theirs.
func (ce *curveEditor) tangentInput(t widget.Touch, plot curvePlot, shown []shownTrack, mark *keyMark) bool {
	if ce.turn != nil {
		if curve, moved := ce.turn.Follow(ce.ui); moved {
			ce.tracks.Edit("Turn tangent", shown[len(shown)-1].WithTangents(curve))
		}
		return true
	}
	h := nearestHandle(ce.handlesOf(plot, shown), mark)
	if h == nil || !t.Hovered || t.Held && !t.Pressed {
		return false
	}
	imgui.SetMouseCursor(imgui.MouseCursorHand)
	ce.ui.Tooltip(curveview.HandleHelp)
	if !t.Pressed {
		return true
	}
	ce.editor.before, h.track.component = maps.Clone(ce.editor.keys), h.Component
	ce.tracks.Choose(h.track.ID)
	if imgui.IsMouseDoubleClicked(widget.LeftButton) {
		ce.tracks.Edit("Make tangents automatic", h.track.WithTangents(h.track.Tangents().Automatic(h.Key)))
	} else {
		ce.turn = plot.of(h.track).view(h.track.FPS).Take(h.track.Tangents(), h.Handle)
	}
	return true
}

func (ce *curveEditor) paintHandles(plot curvePlot, shown []shownTrack) {
	ce.handles = ce.handlesOf(plot, shown)
	hovered := nearestHandle(ce.handles, nil)
	for i, h := range ce.handles {
		hot := hovered == &ce.handles[i] && widget.Hovering(plot.Area)
		if ce.turn != nil {
			hot = h.Tangent == ce.turn.Tangent && h.track.ID == ce.tracks.chosen.track
		}
		h.Paint(ce.ui.Paint(), hot)
	}
}

// Knobs returns where the curve editor's tangent handles are, from left to right.
func (tl *Panel) Knobs() (knobs []geom.Point) {
	for _, h := range tl.curves.handles {
		knobs = append(knobs, h.Knob)
	}
	slices.SortStableFunc(knobs, func(a, b geom.Point) int { return int(a.X - b.X) })
	return knobs
}

// shaping is a track that the sidebar's buttons apply to, and which of its keys.
type shaping struct {
	keys.Track
	curve    tangent.Curve
	selected []int
}

// shapings returns the selected keys of the shown tracks. If there are none, it is the whole of the track in front.
func (ce *curveEditor) shapings(shown []shownTrack) (all []shaping, whole bool) {
	for _, t := range shown {
		if selected := t.Indices(ce.editor.keys.Frames(t.Track)); len(selected) > 0 {
			all = append(all, shaping{t.Track, t.Tangents(), selected})
		}
	}
	if len(all) > 0 {
		return all, false
	}
	front := shown[len(shown)-1]
	every := make([]int, len(front.Keys))
	for i := range every {
		every[i] = i
	}
	return []shaping{{front.Track, front.Tangents(), every}}, true
}

// reshape changes the curves of some tracks, as one step.
func (ce *curveEditor) reshape(label string, all []shaping, change func(shaping) tangent.Curve) {
	var edits []effect.Edit
	for _, s := range all {
		edits = append(edits, s.WithTangents(change(s)).Store(ce.model.Session.Graph(), ce.model.Clock.Frame))
	}
	ce.model.Session.History.Do(effect.Together(label, edits...))
}

// commonInterpolation returns the interpolation that all the keys have, or "".
func commonInterpolation(all []shaping) (common string) {
	for _, s := range all {
		for _, segment := range s.curve.SegmentsAfter(s.selected...) {
			if common != "" && common != s.curve.After(segment) {
				return ""
			}
			common = s.curve.After(segment)
		}
	}
	if common == "" {
		return all[0].curve.Interpolation
	}
	return common
}
