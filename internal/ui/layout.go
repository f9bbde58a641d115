package ui

import (
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/prefs"
	"mote/internal/ui/geom"
	"mote/internal/ui/panel/playtestpanel"
	"mote/internal/ui/panel/timelinepanel"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

const minPanelSize = 140

// leastLayersShare leaves room for about two rows.
const leastLayersShare = 0.06

// layout is where the user has put the borders between panels.
type layout struct {
	inspectorWidth float32
	viewportShare  float32 // of the room that the viewport and the graph share
	curvesShare    float32 // of the window's height
	layersShare    float32 // likewise
	sideBySide     bool
	tab            string // the page in the graph's panel

	scale float32 // of the whole interface, over the monitor's own

	noMinimap        bool
	parametersFolded bool
	layers           bool // the timeline shows them, unless the curve editor is open
	curves           bool // the curve editor is open
	playTest         bool // its bar takes the timeline's place
}

func defaultLayout() layout {
	return layout{
		inspectorWidth: 330, viewportShare: 0.45, curvesShare: 0.26, layersShare: 0.14,
		sideBySide: true, layers: true, tab: graphTab, scale: 1,
	}
}

const layoutKey = "layout"

// savedLayout is the part of the layout that outlasts the window.
type savedLayout struct {
	InspectorWidth   float32 `json:"inspector_width"`
	ViewportShare    float32 `json:"viewport_share"`
	CurvesShare      float32 `json:"curves_share"`
	LayersShare      float32 `json:"layers_share"`
	Layers           bool    `json:"layers"`
	SideBySide       bool    `json:"side_by_side"`
	ParametersFolded bool    `json:"parameters_folded"`
	Scale            float32 `json:"scale"`
}

func (l layout) saved() savedLayout {
	return savedLayout{
		l.inspectorWidth, l.viewportShare, l.curvesShare, l.layersShare, l.layers, l.sideBySide, l.parametersFolded, l.scale,
	}
}

func (w *Workspace) restoreLayout() {
	l := &w.layout
	s := prefs.Get(w.model.Prefs, layoutKey, l.saved())
	l.inspectorWidth, l.viewportShare = s.InspectorWidth, min(max(s.ViewportShare, 0), 1)
	l.setCurvesShare(s.CurvesShare)
	l.setLayersShare(s.LayersShare)
	l.layers = s.Layers
	l.sideBySide, l.parametersFolded = s.SideBySide, s.ParametersFolded
	l.scale = min(max(s.Scale, interfaceScales[0]), interfaceScales[len(interfaceScales)-1])
	w.remembered = l.saved()
}

func (l *layout) setCurvesShare(share float32) { l.curvesShare = min(max(share, 0.15), 0.42) }

func (l *layout) setLayersShare(share float32) {
	l.layersShare = min(max(share, leastLayersShare), 0.5)
}

// dragTimeline moves the timeline's top edge up. The layers close when they are pushed down, and open when pulled up.
func (l *layout) dragTimeline(by float32, window geom.Point) {
	share := (l.timelineHeight(window) - timelinepanel.Height() + by) / window.Y
	if l.curves {
		l.setCurvesShare(share)
		return
	}
	l.layers = share > leastLayersShare/2
	if l.layers {
		l.setLayersShare(share)
	}
}

func (w *Workspace) rememberLayout() {
	if now := w.layout.saved(); now != w.remembered {
		w.remembered = now
		prefs.Set(w.model.Prefs, layoutKey, now)
	}
}

func (w *Workspace) resetPanels() {
	scale := w.layout.scale
	w.layout = defaultLayout()
	w.Graph.Refit()
	w.layout.scale = scale
}

// Areas is where each panel and splitter lies.
type Areas struct {
	Viewport, Timeline, Graph, Inspector geom.Rect
	Tabs                                 geom.Rect // above the graph
	stage                                geom.Rect // the viewport and the graph together
	stageSplitter, inspectorSplitter     geom.Rect
	timelineSplitter                     geom.Rect // over the timeline's top edge
}

func (l layout) divide(size geom.Point) Areas {
	var a Areas
	_, rest := geom.Rect{Max: size}.CutTop(theme.MenuHeight + 1)
	a.Inspector, rest = rest.CutRight(float32(int(min(max(l.inspectorWidth, 280), size.X/2))))
	a.inspectorSplitter, a.stage = rest.CutRight(theme.SplitterSize)
	share := func(length float32) float32 {
		return float32(int(min(max(length*l.viewportShare, minPanelSize), max(length-minPanelSize, length/2))))
	}
	if l.sideBySide {
		a.Timeline, a.stage = a.stage.CutBottom(l.timelineHeight(size))
		a.timelineSplitter, _ = a.Timeline.CutTop(theme.SplitterSize)
		a.Viewport, rest = a.stage.CutLeft(share(a.stage.Width()))
		a.stageSplitter, a.Graph = rest.CutLeft(theme.SplitterSize)
		a.Tabs, a.Graph = a.Graph.CutTop(tabsHeight)
		return a
	}
	a.Viewport, rest = a.stage.CutTop(share(a.stage.Height() - l.timelineHeight(size)))
	a.Timeline, rest = rest.CutTop(l.timelineHeight(size))
	a.timelineSplitter, _ = a.Timeline.CutTop(theme.SplitterSize)
	a.stageSplitter, a.Graph = rest.CutTop(theme.SplitterSize)
	a.Tabs, a.Graph = a.Graph.CutTop(tabsHeight)
	return a
}

const panelFlags = imgui.WindowFlagsNoTitleBar | imgui.WindowFlagsNoResize | imgui.WindowFlagsNoMove |
	imgui.WindowFlagsNoBringToFrontOnFocus | imgui.WindowFlagsNoFocusOnAppearing | imgui.WindowFlagsNoBackground

const noScrolling = imgui.WindowFlagsNoScrollbar | imgui.WindowFlagsNoScrollWithMouse

// Areas returns where the panels lie now.
func (w *Workspace) Areas() Areas {
	w.layout.playTest = w.model.PlayTest != nil
	return w.layout.divide(w.ui.Size)
}

// show draws the panels, and reports whether the timeline's view has moved since it was painted.
func (w *Workspace) show(running func() bool) (moved bool) {
	a := w.Areas()
	// The inspector is first, so that a click elsewhere commits a typed value before the selection changes.
	w.ui.Fields.Begin()
	panel("inspector", a.Inspector, noScrolling, w.sidebar)
	// The play-test's page has fields too. The graph instead asks for one, which ending them afterwards would forget.
	if w.frontTab().name == playTestTab {
		defer w.endFields()
	} else {
		w.endFields()
	}
	panel("stage", geom.Rect{Min: a.stage.Min, Max: geom.Pt(a.Inspector.Min.X, w.ui.Size.Y)}, noScrolling, func(geom.Rect) {
		w.Viewport.Show(a.Viewport)
		if w.model.PlayTest != nil {
			w.PlayTestBar.Show(a.Timeline)
		} else {
			picture := timelinepanel.Picture{Marked: w.Viewport.Picture.Marked(), Outdated: w.Viewport.Picture.IsOutdated()}
			moved = w.Timeline.Show(a.Timeline, picture, running())
		}
		w.tabbedPanel(a.Tabs, a.Graph)
		w.splitters(a)
	})
	return moved
}

// sidebar is the inspector with the parameters under it. Tab goes through the fields of both.
// Beside a play-test's page the document's parameters are left out, since they would be taken for the instance's.
func (w *Workspace) sidebar(area geom.Rect) {
	if w.frontTab().name == playTestTab {
		w.Inspector.Show(area)
		return
	}
	parameters, inspector := area.CutBottom(w.Inspector.ParameterPanelHeight(area.Height()))
	w.Inspector.Show(inspector)
	w.Inspector.ParameterPanel(parameters)
	w.Graph.ShowCanvasPopup()
}

func (w *Workspace) endFields() {
	w.ui.Fields.End()
	if w.ui.Fields.Committed {
		w.model.Session.History.EndGesture() // the click that ended the typing may begin a drag
	}
}

func panel(name string, area geom.Rect, flags imgui.WindowFlags, content func(geom.Rect)) {
	imgui.SetNextWindowPos(imgui.Vec2(area.Min))
	imgui.SetNextWindowSize(imgui.Vec2(area.Size()))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, imgui.Vec2{})
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, 0)
	visible := imgui.BeginV(name, nil, panelFlags|flags)
	imgui.PopStyleVarV(2)
	if visible {
		content(area)
	}
	imgui.End()
}

func (w *Workspace) splitters(a Areas) {
	if w.ui.Splitter("inspector splitter", a.inspectorSplitter) {
		w.layout.inspectorWidth = w.ui.Size.X - widget.Pointer().X - theme.SplitterSize/2
	}
	if l := &w.layout; !l.playTest && w.ui.Splitter("timeline splitter", a.timelineSplitter) {
		l.dragTimeline(a.timelineSplitter.Center().Y-widget.Pointer().Y, w.ui.Size)
		if height := l.timelineHeight(w.ui.Size); !l.sideBySide { // the viewport gives the room, and the graph stays
			l.viewportShare = (a.Timeline.Max.Y - height - a.stage.Min.Y + 0.5) / (a.stage.Height() - height)
		}
	}
	if w.ui.Splitter("stage splitter", a.stageSplitter) {
		from := widget.Pointer().Sub(a.stage.Min)
		if w.layout.sideBySide {
			w.layout.viewportShare = from.X / a.stage.Width()
		} else {
			w.layout.viewportShare = (from.Y - a.Timeline.Height()) / (a.stage.Height() - a.Timeline.Height())
		}
	}
}

// timelineHeight returns the panel's height in a window of some size.
func (l layout) timelineHeight(window geom.Point) float32 {
	if l.playTest {
		return playtestpanel.BarHeight
	}
	var share float32
	if l.curves {
		share = l.curvesShare
	} else if l.layers {
		share = l.layersShare
	}
	return timelinepanel.Height() + float32(int(window.Y*share))
}

func (w *Workspace) arrangementCommands() []widget.Command {
	sideBySide := widget.Toggle("Graph beside viewport", &w.layout.sideBySide)
	sideBySide.Run = func() {
		w.layout.sideBySide = !w.layout.sideBySide
		w.Graph.Refit()
	}
	return []widget.Command{sideBySide}
}

func (w *Workspace) timelineCommands() []widget.Command {
	return []widget.Command{
		{Name: "Show the whole timeline", Keys: []widget.Chord{widget.Shift(glfw.KeyF)}, Run: w.Timeline.ShowAll},
		{Name: "Layers", Keys: []widget.Chord{widget.Shift(glfw.KeyT)}, Run: w.Timeline.ToggleLayers, Checked: w.Timeline.ShowsLayers},
		widget.Toggle("Curve editor", &w.layout.curves, widget.Shift(glfw.KeyC)),
		widget.Toggle("Time in frames", &w.model.InFrames, widget.Plain(glfw.KeyT)),
	}
}
