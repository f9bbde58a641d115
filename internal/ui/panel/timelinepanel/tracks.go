package timelinepanel

import (
	"slices"

	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/ui/format"
	"mote/internal/ui/graph"
	"mote/internal/ui/widget"
)

// ListedTrack is a track with what the graph says of it.
type ListedTrack struct {
	keys.Track
	owner, title string
	Limits       widget.Scale // what every input that it feeds allows
	nodes        []string     // its own node and those that it feeds
}

// trackList is the tracks of one document.
type trackList struct {
	of     *effect.Document
	tracks []ListedTrack
}

// tracks returns the parameters' tracks, and then the nodes'.
func (tl *Panel) tracks() []ListedTrack {
	list, doc := &tl.list, tl.model.Session.Graph()
	if list.of != doc {
		*list = trackList{of: doc}
		for _, track := range keys.All(doc) {
			list.tracks = append(list.tracks, tl.describeTrack(track))
		}
	}
	return list.tracks
}

// Track returns a track of the graph that is shown.
func (tl *Panel) Track(id keys.ID) (ListedTrack, bool) {
	tracks := tl.tracks()
	if i := slices.IndexFunc(tracks, func(t ListedTrack) bool { return t.ID == id }); i >= 0 {
		return tracks[i], true
	}
	return ListedTrack{}, false
}

func (tl *Panel) describeTrack(track keys.Track) ListedTrack {
	t := ListedTrack{Track: track, title: track.ID.Node, Limits: widget.Unbounded()}
	if name := track.ID.Parameter; name != "" {
		parameter := tl.model.Session.Graph().Parameters[name]
		t.owner, t.title = "parameter", name
		if parameter.Min != nil {
			t.Limits.Min = *parameter.Min
		}
		if parameter.Max != nil {
			t.Limits.Max = *parameter.Max
		}
	} else {
		t.nodes = []string{track.ID.Node}
		t.addConsumers(tl.model.Canvas.Model())
	}
	if track.Switch {
		t.Limits = widget.Scale{Max: 1, Whole: true}
	}
	return t
}

// addConsumers names a track for the input that it feeds, if there is just one.
func (t *ListedTrack) addConsumers(shown *graph.Model) {
	for _, wire := range shown.Wires {
		if wire.From.Node != t.ID.Node {
			continue
		}
		limits := widget.ScaleOf(shown.Box(wire.To.Node).Type.Input(wire.To.Name))
		t.Limits = widget.Scale{
			Min: max(t.Limits.Min, limits.Min), Max: min(t.Limits.Max, limits.Max),
			Whole: t.Limits.Whole || limits.Whole, Unit: limits.Unit,
		}
		t.owner, t.title = wire.To.Node, graph.Label(wire.To.Name)
		t.nodes = append(t.nodes, wire.To.Node)
		if len(t.nodes) > 2 {
			t.owner, t.title = "", t.ID.Node
		}
	}
}

func (t ListedTrack) name() string {
	if t.owner == "" {
		return t.title
	}
	return t.title + " (" + t.owner + ")"
}

// focusedTracks returns those of the selected nodes, or all if they have none.
func (tl *Panel) focusedTracks() []ListedTrack {
	focused := slices.DeleteFunc(
		slices.Clone(tl.tracks()),
		func(t ListedTrack) bool { return !slices.ContainsFunc(t.nodes, tl.model.Canvas.IsSelected) },
	)
	if len(focused) == 0 {
		return tl.tracks()
	}
	return focused
}

// neighborKey returns the frame of the next key (direction 1) or the one before (-1).
func (tl *Panel) neighborKey(direction int) (frame int, found bool) {
	var tracks []keys.Track
	for _, t := range tl.focusedTracks() {
		tracks = append(tracks, t.Track)
	}
	return keys.Neighbor(tracks, tl.model.Clock.Frame, direction, tl.model.Clock.Last())
}

// JumpToKey moves the playhead to the next key (direction 1) or the one before (-1).
func (tl *Panel) JumpToKey(direction int) {
	if frame, found := tl.neighborKey(direction); found {
		tl.model.Clock.Step(frame - tl.model.Clock.Frame)
	}
}

// EditTrack stores a changed track, and makes it the curve editor's.
func (tl *Panel) EditTrack(label string, track keys.Track) {
	doc := tl.model.Session.Graph()
	// A parameter is held to its range here, or the saved file would not open.
	if err := doc.Parameters[track.ID.Parameter].CheckKeys(track.Value()); err != nil && len(track.Keys) > 0 {
		tl.model.Warn(format.Sentence(err.Error()))
		return
	}
	tl.model.Edit(effect.Together(label, track.Store(doc, tl.model.Clock.Frame)))
	tl.curves.choose(track.ID)
}
