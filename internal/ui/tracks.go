package ui

import (
	"slices"

	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/ui/graph"
	"mote/internal/ui/widget"
)

// listedTrack is a track with what the graph says of it.
type listedTrack struct {
	keys.Track
	owner, title string
	limits       widget.Scale // what every input that it feeds allows
	nodes        []string     // its own node and those that it feeds
}

// trackList is the tracks of one document.
type trackList struct {
	of     *effect.Document
	tracks []listedTrack
}

// tracks returns the parameters' tracks, and then the nodes'.
func (e *editor) tracks() []listedTrack {
	list, doc := &e.timeline.list, e.model.Session.Graph()
	if list.of != doc {
		*list = trackList{of: doc}
		for _, track := range keys.All(doc) {
			list.tracks = append(list.tracks, e.describeTrack(track))
		}
	}
	return list.tracks
}

func (e *editor) listedTrack(id keys.ID) (listedTrack, bool) {
	tracks := e.tracks()
	if i := slices.IndexFunc(tracks, func(t listedTrack) bool { return t.ID == id }); i >= 0 {
		return tracks[i], true
	}
	return listedTrack{}, false
}

func (e *editor) describeTrack(track keys.Track) listedTrack {
	t := listedTrack{Track: track, title: track.ID.Node, limits: widget.Unbounded()}
	if name := track.ID.Parameter; name != "" {
		parameter := e.model.Session.Graph().Parameters[name]
		t.owner, t.title = "parameter", name
		if parameter.Min != nil {
			t.limits.Min = *parameter.Min
		}
		if parameter.Max != nil {
			t.limits.Max = *parameter.Max
		}
	} else {
		t.nodes = []string{track.ID.Node}
		t.addConsumers(e.model.Canvas.Model())
	}
	if track.Switch {
		t.limits = widget.Scale{Max: 1, Whole: true}
	}
	return t
}

// addConsumers names a track for the input that it feeds, if there is just one.
func (t *listedTrack) addConsumers(model *graph.Model) {
	for _, wire := range model.Wires {
		if wire.From.Node != t.ID.Node {
			continue
		}
		limits := scaleOf(model.Box(wire.To.Node).Type.Input(wire.To.Name))
		t.limits = widget.Scale{
			Min: max(t.limits.Min, limits.Min), Max: min(t.limits.Max, limits.Max),
			Whole: t.limits.Whole || limits.Whole, Unit: limits.Unit,
		}
		t.owner, t.title = wire.To.Node, graph.Label(wire.To.Name)
		if t.nodes = append(t.nodes, wire.To.Node); len(t.nodes) > 2 {
			t.owner, t.title = "", t.ID.Node
		}
	}
}

func (t listedTrack) name() string {
	if t.owner == "" {
		return t.title
	}
	return t.title + " (" + t.owner + ")"
}

// focusedTracks returns those of the selected nodes, or all if they have none.
func (e *editor) focusedTracks() []listedTrack {
	focused := slices.DeleteFunc(slices.Clone(e.tracks()), func(t listedTrack) bool { return !slices.ContainsFunc(t.nodes, e.model.Canvas.IsSelected) })
	if len(focused) == 0 {
		return e.tracks()
	}
	return focused
}

// neighborKey returns the frame of the next key (direction 1) or the one before (-1).
func (e *editor) neighborKey(direction int) (frame int, found bool) {
	var tracks []keys.Track
	for _, t := range e.focusedTracks() {
		tracks = append(tracks, t.Track)
	}
	return keys.Neighbor(tracks, e.model.Clock.Frame, direction, e.model.Clock.Last())
}

func (e *editor) jumpToKey(direction int) {
	if frame, found := e.neighborKey(direction); found {
		e.model.Clock.Step(frame - e.model.Clock.Frame)
	}
}
