package timelinepanel

import (
	"slices"

	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/ui/format"
	"mote/internal/ui/graph"
	"mote/internal/ui/model"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

// ListedTrack is a track with what the graph says of it.
type ListedTrack struct {
	keys.Track
	owner, title string
	Limits       widget.Scale // what every input that it feeds allows
	nodes        []string     // its own node and those that it feeds
}

// Tracks is the animated values of the graph that is shown, and which of them the curve editor has.
type Tracks struct {
	model *model.Model

	of     *effect.Document // that the list was made from
	list   []ListedTrack
	chosen chosenCurves
}

// all returns the parameters' tracks, and then the nodes'.
func (tr *Tracks) all() []ListedTrack {
	if doc := tr.model.Session.Graph(); tr.of != doc {
		tr.of, tr.list = doc, nil
		for _, track := range keys.All(doc) {
			tr.list = append(tr.list, tr.describe(track))
		}
	}
	return tr.list
}

// Find returns a track of the graph that is shown.
func (tr *Tracks) Find(id keys.ID) (ListedTrack, bool) {
	tracks := tr.all()
	if i := slices.IndexFunc(tracks, func(t ListedTrack) bool { return t.ID == id }); i >= 0 {
		return tracks[i], true
	}
	return ListedTrack{}, false
}

func (tr *Tracks) describe(track keys.Track) ListedTrack {
	t := ListedTrack{Track: track, title: track.ID.Node, Limits: widget.Unbounded()}
	if name := track.ID.Parameter; name != "" {
		parameter := tr.model.Session.Graph().Parameters[name]
		t.owner, t.title = "parameter", name
		if parameter.Min != nil {
			t.Limits.Min = *parameter.Min
		}
		if parameter.Max != nil {
			t.Limits.Max = *parameter.Max
		}
	} else if setting := track.ID.Camera; setting != "" {
		t.owner, t.title, t.Limits = "camera", control.CameraLabel(setting), control.CameraScale(setting)
	} else {
		t.nodes = []string{track.ID.Node}
		t.addConsumers(tr.model.Canvas.Model())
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

// focused returns those of the selected nodes, or all if they have none.
func (tr *Tracks) focused() []ListedTrack {
	unrelated := func(t ListedTrack) bool { return !slices.ContainsFunc(t.nodes, tr.model.Canvas.IsSelected) }
	focused := slices.DeleteFunc(slices.Clone(tr.all()), unrelated)
	if len(focused) == 0 {
		return tr.all()
	}
	return focused
}

// neighborKey returns the frame of the next key (direction 1) or the one before (-1).
func (tr *Tracks) neighborKey(direction int) (frame int, found bool) {
	var tracks []keys.Track
	for _, t := range tr.focused() {
		tracks = append(tracks, t.Track)
	}
	return keys.Neighbor(tracks, tr.model.Clock.Frame, direction, tr.model.Clock.Last())
}

// JumpToKey moves the playhead to the next key (direction 1) or the one before (-1).
func (tr *Tracks) JumpToKey(direction int) {
	if frame, found := tr.neighborKey(direction); found {
		tr.model.Clock.Step(frame - tr.model.Clock.Frame)
	}
}

// Edit stores a changed track, and makes it the curve editor's.
func (tr *Tracks) Edit(label string, track keys.Track) {
	doc := tr.model.Session.Graph()
	// A parameter is held to its range here, or the saved file would not open.
	if err := doc.Parameters[track.ID.Parameter].CheckKeys(track.Value()); err != nil && len(track.Keys) > 0 {
		tr.model.Warn(format.Sentence(err.Error()))
		return
	}
	tr.model.Edit(effect.Together(label, track.Store(doc, tr.model.Clock.Frame)))
	tr.chosen.choose(track.ID)
}

// Choose brings a track to the front of the curve editor.
func (tr *Tracks) Choose(id keys.ID) { tr.chosen.choose(id) }
