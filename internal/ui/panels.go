package ui

import (
	"strings"

	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/platform"
	"mote/internal/ui/dialog/exporting"
	"mote/internal/ui/format"
	"mote/internal/ui/model"
	"mote/internal/ui/panel/graphpanel"
	"mote/internal/ui/panel/inspector"
	"mote/internal/ui/panel/particles"
	"mote/internal/ui/panel/scriptpanel"
	"mote/internal/ui/panel/statistics"
	"mote/internal/ui/panel/timelinepanel"
	"mote/internal/ui/panel/viewport"
	"mote/internal/ui/widget/control"
)

// makePanels is the one place where panels are joined: each is given what it needs of the others as functions.
func (e *editor) makePanels() {
	e.exports = exporting.New(e.ui, e.model, func() (*platform.Shared, error) { return e.graphics.context.Share() })
	e.timeline = timelinepanel.New(e.ui, e.model, &e.layout.curves)
	e.viewport = viewport.New(e.ui, e.model, viewport.Host{
		Running: e.running, SyncPlayer: e.syncPlayer, EditTrack: e.timeline.EditTrack, SetParameter: e.setParameter,
		Texture:   func() uint32 { return e.graphics.renderer.Texture() },
		NoCompute: func() error { return e.graphics.noCompute },
	})
	e.script = scriptpanel.New(e.ui, e.model)
	e.controls = control.New(e.ui, e.model, control.Host{
		EditTrack: e.timeline.EditTrack, ChooseCurve: e.timeline.ChooseCurve, FocusScript: e.script.Focus, ChooseAsset: e.chooseAsset,
		OpenCurves: func() { e.layout.curves = true },
		Track: func(id keys.ID) (control.LimitedTrack, bool) {
			track, found := e.timeline.Track(id)
			return control.LimitedTrack{Track: track.Track, Limits: track.Limits}, found
		},
	})
	e.graph = graphpanel.New(e.ui, e.model, e.controls, graphpanel.Host{
		NoMinimap: &e.layout.noMinimap, ApplyScript: e.script.Apply, CloseScript: e.script.Reset, GoTo: e.goTo,
	})
	e.inspector = inspector.New(e.ui, e.model, e.controls, inspector.Host{
		ParametersFolded: &e.layout.parametersFolded,
		GoTo:             e.goTo, EditTrack: e.timeline.EditTrack, SetParameter: e.setParameter,
		KeepViewAsCamera: e.viewport.KeepViewAsCamera, LookThroughCamera: e.viewport.LookThroughCamera,
		FollowButtons: e.viewport.FollowButtons,
		Following:     func() bool { return e.viewport.Follow.On },
		GoToPathSoon:  func(path string) { e.afterFrame = func() { e.goToPath(path) } },
	})
	e.particles = particles.New(e.ui, e.model)
	e.statistics = statistics.New(e.ui, e.model, e.listParticles)
}

// goTo selects a node and brings it into view, with one of its inputs if that is named.
func (e *editor) goTo(id, input string) {
	if box := e.model.Canvas.Model().Box(id); box != nil {
		e.showTab(graphTab)
		e.model.Canvas.Select(id)
		e.model.Canvas.View.Reveal(box)
		e.inspector.Reveal = control.InputKey(id, input)
		e.ui.RedrawBy(e.ui.Now)
	}
}

// goToPath leaves as many groups as it takes to show the node that a path leads to or through.
func (e *editor) goToPath(path string) {
	for !strings.HasPrefix(path, e.model.PathPrefix()) {
		e.graph.LeaveGroups(len(e.model.Trail) - 1)
	}
	if id := model.FirstNode(e.model.Session.Graph().Nodes, strings.TrimPrefix(path, e.model.PathPrefix())); id != "" {
		e.goTo(id, "")
	}
	e.ui.RedrawBy(e.ui.Now)
}

// setParameter sets a parameter's value, or its key at the playhead if it has keys.
func (e *editor) setParameter(name string, value effect.Value) {
	parameter := e.model.Session.Document().Parameters[name]
	if err := parameter.Check(value); err != nil { // the saved file would not open
		e.model.Warn(format.Sentence(err.Error()))
		return
	}
	if track := keys.Find(e.model.Session.Document(), keys.ID{Parameter: name}); len(track.Keys) > 0 {
		e.timeline.EditTrack("Set key", track.With(e.model.Clock.Frame, value))
	} else {
		e.model.Edit(effect.SetParameter(name, value))
	}
}
