package ui

import (
	"strings"

	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/model"
	"mote/internal/ui/panel/graphpanel"
	"mote/internal/ui/panel/inspector"
	"mote/internal/ui/panel/particles"
	"mote/internal/ui/panel/playtestpanel"
	"mote/internal/ui/panel/scriptpanel"
	"mote/internal/ui/panel/statistics"
	"mote/internal/ui/panel/timelinepanel"
	"mote/internal/ui/panel/viewport"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
	"mote/internal/ui/widget/inputmenu"
)

// Workspace is the panels, and where they lie in the window.
type Workspace struct {
	ui    *widget.Context
	model *model.Model

	Viewport   *viewport.Panel
	Timeline   *timelinepanel.Panel
	Graph      *graphpanel.Panel
	Script     *scriptpanel.Panel
	Inspector  *inspector.Panel
	Particles  *particles.Panel
	Statistics *statistics.Panel
	Controls   *control.Set
	InputMenu  *inputmenu.Menu

	PlayTestPage *playtestpanel.Page
	PlayTestBar  *playtestpanel.Bar

	tabs       []tab
	tabBefore  string // the one in front when the play-test began
	layout     layout
	remembered savedLayout // as the preferences have it
}

// makePanels is the one place where panels are joined: each is given what it needs of the others as functions.
func (w *Workspace) makePanels(e *Editor) {
	w.Timeline = timelinepanel.New(w.ui, w.model, timelinepanel.Host{
		CurvesOpen: &w.layout.curves, LayersOpen: &w.layout.layers,
		FrameSelection: func() { w.ShowTab(graphTab); w.Graph.FrameSelection() },
		Rename:         func(id string) { w.Graph.Rename(id) },
	})
	tracks := &w.Timeline.Tracks
	w.Viewport = viewport.New(w.ui, w.model, viewport.Host{
		Running: e.playback.running, SyncPlayer: e.playback.sync, EditTrack: tracks.Edit, SetParameter: w.setParameter,
		Starting:  func() bool { return e.state == starting },
		NoCompute: func() error { return e.graphics.noCompute },

		TogglePlayTest: func() { e.fromPanel = e.togglePlayTest },
	})
	w.Script = scriptpanel.New(w.ui, w.model)
	w.Controls = control.New(w.ui, w.model, control.Host{
		EditTrack: tracks.Edit, ChooseCurve: tracks.Choose, FocusScript: w.Script.Focus, ChooseAsset: e.files.chooseAsset,
		OpenCurves: func() { w.layout.curves = true },
		Track: func(id keys.ID) (control.LimitedTrack, bool) {
			track, found := tracks.Find(id)
			return control.LimitedTrack{Track: track.Track, Limits: track.Limits}, found
		},
	})
	w.ui.Fields.Cancel = func() { w.model.Session.History.CancelGesture() }
	w.InputMenu = inputmenu.New(w.ui, w.model, inputmenu.Host{
		GoTo: w.goTo, ShowTrack: func(id keys.ID) { tracks.Choose(id); w.layout.curves = true },
	})
	w.Graph = graphpanel.New(w.ui, w.model, w.Controls, graphpanel.Host{
		InputMenu: w.InputMenu,
		NoMinimap: &w.layout.noMinimap, ApplyScript: w.Script.Apply, CloseScript: w.Script.Reset, GoTo: w.goTo,
		Picture: e.picture,
	})
	w.Inspector = inspector.New(w.ui, w.model, w.Controls, inspector.Host{
		InputMenu:        w.InputMenu,
		ParametersFolded: &w.layout.parametersFolded,
		GoTo:             w.goTo, EditTrack: tracks.Edit, SetParameter: w.setParameter,
		KeepViewAsCamera: w.Viewport.KeepViewAsCamera, LookThroughCamera: w.Viewport.LookThroughCamera,
		FollowButtons: w.Viewport.Follow.Buttons, Following: w.Viewport.Follow.On,
		GoToPathSoon: func(path string) { e.fromPanel = func() { w.goToPath(path) } },
	})
	w.Particles = particles.New(w.ui, w.model)
	w.Statistics = statistics.New(w.ui, w.model, w.listParticles)
	w.PlayTestBar = playtestpanel.NewBar(w.ui, w.model)
	w.PlayTestPage = playtestpanel.NewPage(w.ui, w.model, w.Controls, playtestpanel.Host{
		Fire: w.Viewport.Fire, ShowCopies: w.Viewport.ShowCopies,
		Following: w.Viewport.Follow.On, ToggleFollow: w.Viewport.Follow.Toggle,
	})

	// The pages that share the graph's area, from left to right.
	picture := &w.Viewport.Picture
	w.tabs = []tab{
		{graphTab, func(area geom.Rect) { w.Graph.Show(w.Script.Show(area)) }},
		{particlesTab, func(area geom.Rect) { w.Particles.Show(area, picture.Frame, e.playback.running()) }},
		{"Statistics", func(area geom.Rect) { w.Statistics.Show(area, picture.Frame) }},
	}
}

// reset makes the panels forget the last document.
func (w *Workspace) reset() {
	w.Graph.Reset()
	w.Script.Reset()
	w.Viewport.Reset()
	w.Timeline.Reset()
	w.Controls.FirstKeyRow = 0
}

// goTo selects a node and brings it into view, with one of its inputs if that is named.
func (w *Workspace) goTo(id, input string) {
	if box := w.model.Canvas.Model().Box(id); box != nil {
		w.ShowTab(graphTab)
		w.model.Canvas.Select(id)
		w.model.Canvas.View.Reveal(box)
		w.Inspector.Reveal = control.InputKey(id, input)
		w.ui.RedrawBy(w.ui.Now)
	}
}

// goToPath leaves as many groups as it takes to show the node that a path leads to or through.
func (w *Workspace) goToPath(path string) {
	for !strings.HasPrefix(path, w.model.PathPrefix()) {
		w.Graph.Groups.Leave(len(w.model.Trail) - 1)
	}
	if id := model.FirstNode(w.model.Session.Graph().Nodes, strings.TrimPrefix(path, w.model.PathPrefix())); id != "" {
		w.goTo(id, "")
	}
	w.ui.RedrawBy(w.ui.Now)
}

// setParameter sets a parameter's value, or its key at the playhead if it has keys.
func (w *Workspace) setParameter(name string, value effect.Value) {
	parameter := w.model.Session.Document().Parameters[name]
	if err := parameter.Check(value); err != nil { // the saved file would not open
		w.model.Warn(format.Sentence(err.Error()))
		return
	}
	if track := keys.Find(w.model.Session.Document(), keys.ID{Parameter: name}); len(track.Keys) > 0 {
		w.Timeline.Tracks.Edit("Set key", track.With(w.model.Clock.Frame, value))
	} else {
		w.model.Edit(effect.SetParameter(name, value))
	}
}
