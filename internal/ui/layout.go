package ui

import (
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/prefs"
	"mote/internal/ui/geom"
	"mote/internal/ui/panel/timelinepanel"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

const (
	minPanelSize = 140
)

// layout is where the user has put the borders between panels.
type layout struct {
	inspectorWidth float32
	viewportShare  float32 // of the room that the viewport and the graph share
	curvesShare    float32 // of the window's height
	sideBySide     bool
	tab            string // the page in the graph's panel

	scale float32 // of the whole interface, over the monitor's own

	noMinimap        bool
	parametersFolded bool
	curves           bool // the curve editor is open
}

func defaultLayout() layout {
	return layout{inspectorWidth: 330, viewportShare: 0.45, curvesShare: 0.26, sideBySide: true, tab: graphTab, scale: 1}
}

const layoutKey = "layout"

// savedLayout is the part of the layout that outlasts the window.
type savedLayout struct {
	InspectorWidth   float32 `json:"inspector_width"`
	ViewportShare    float32 `json:"viewport_share"`
	CurvesShare      float32 `json:"curves_share"`
	SideBySide       bool    `json:"side_by_side"`
	ParametersFolded bool    `json:"parameters_folded"`
	Scale            float32 `json:"scale"`
}

func (l layout) saved() savedLayout {
	return savedLayout{l.inspectorWidth, l.viewportShare, l.curvesShare, l.sideBySide, l.parametersFolded, l.scale}
}

func (e *editor) restoreLayout() {
	l := &e.layout
	s := prefs.Get(e.model.Prefs, layoutKey, l.saved())
	l.inspectorWidth, l.viewportShare = s.InspectorWidth, min(max(s.ViewportShare, 0), 1)
	l.setCurvesShare(s.CurvesShare)
	l.sideBySide, l.parametersFolded = s.SideBySide, s.ParametersFolded
	l.scale = min(max(s.Scale, interfaceScales[0]), interfaceScales[len(interfaceScales)-1])
	e.remembered = l.saved()
}

func (l *layout) setCurvesShare(share float32) { l.curvesShare = min(max(share, 0.15), 0.42) }

func (e *editor) rememberLayout() {
	if now := e.layout.saved(); now != e.remembered {
		e.remembered = now
		prefs.Set(e.model.Prefs, layoutKey, now)
	}
}

func (e *editor) resetPanels() {
	scale := e.layout.scale
	e.layout = defaultLayout()
	e.graph.Refit()
	e.layout.scale = scale
}

// areas is where each panel and splitter lies.
type areas struct {
	viewport, timeline, graph, inspector geom.Rect
	tabs                                 geom.Rect // above the graph
	stage                                geom.Rect // the viewport and the graph together
	stageSplitter, inspectorSplitter     geom.Rect
	timelineSplitter                     geom.Rect // over the timeline's top edge, when the graph is beside the viewport
}

func (l layout) divide(size geom.Point) areas {
	var a areas
	_, rest := geom.Rect{Max: size}.CutTop(theme.MenuHeight + 1)
	a.inspector, rest = rest.CutRight(float32(int(min(max(l.inspectorWidth, 280), size.X/2))))
	a.inspectorSplitter, a.stage = rest.CutRight(theme.SplitterSize)
	share := func(length float32) float32 {
		return float32(int(min(max(length*l.viewportShare, minPanelSize), max(length-minPanelSize, length/2))))
	}
	if l.sideBySide {
		a.timeline, a.stage = a.stage.CutBottom(l.timelineHeight(size))
		a.timelineSplitter, _ = a.timeline.CutTop(theme.SplitterSize)
		a.viewport, rest = a.stage.CutLeft(share(a.stage.Width()))
		a.stageSplitter, a.graph = rest.CutLeft(theme.SplitterSize)
		a.tabs, a.graph = a.graph.CutTop(tabsHeight)
		return a
	}
	a.viewport, rest = a.stage.CutTop(share(a.stage.Height() - l.timelineHeight(size)))
	a.timeline, rest = rest.CutTop(l.timelineHeight(size))
	a.stageSplitter, a.graph = rest.CutTop(theme.SplitterSize)
	a.tabs, a.graph = a.graph.CutTop(tabsHeight)
	return a
}

const panelFlags = imgui.WindowFlagsNoTitleBar | imgui.WindowFlagsNoResize | imgui.WindowFlagsNoMove |
	imgui.WindowFlagsNoBringToFrontOnFocus | imgui.WindowFlagsNoFocusOnAppearing | imgui.WindowFlagsNoBackground

const noScrolling = imgui.WindowFlagsNoScrollbar | imgui.WindowFlagsNoScrollWithMouse

func (e *editor) panels() {
	a := e.layout.divide(e.ui.Size)
	// The inspector is first, so that a click elsewhere commits a typed value before the selection changes.
	panel("inspector", a.inspector, noScrolling, e.sidebar)
	panel("stage", geom.Rect{Min: a.stage.Min, Max: geom.Pt(a.inspector.Min.X, e.ui.Size.Y)}, noScrolling, func(geom.Rect) {
		e.viewport.Show(a.viewport)
		picture := timelinepanel.Picture{Marked: e.viewport.Marked(), Outdated: e.viewport.IsOutdated()}
		if e.timeline.Show(a.timeline, picture, e.running()) {
			e.unshown = true
		}
		e.tabbedPanel(a.tabs, a.graph)
		e.splitters(a)
	})
}

// sidebar is the inspector with the parameters under it. Tab goes through the fields of both.
func (e *editor) sidebar(area geom.Rect) {
	parameters, inspector := area.CutBottom(e.inspector.ParameterPanelHeight(area.Height()))
	e.ui.Fields.Begin()
	e.inspector.Show(inspector)
	e.inspector.ParameterPanel(parameters)
	e.graph.ShowCanvasPopup()
	e.ui.Fields.End()
	if e.ui.Fields.Committed {
		e.model.Session.History.EndGesture() // the click that ended the typing may begin a drag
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

func (e *editor) splitters(a areas) {
	if e.ui.Splitter("inspector splitter", a.inspectorSplitter) {
		e.layout.inspectorWidth = e.ui.Size.X - widget.Pointer().X - theme.SplitterSize/2
	}
	if l := &e.layout; l.curves && l.sideBySide && e.ui.Splitter("timeline splitter", a.timelineSplitter) {
		l.setCurvesShare(l.curvesShare + (a.timelineSplitter.Center().Y-widget.Pointer().Y)/e.ui.Size.Y)
	}
	if e.ui.Splitter("stage splitter", a.stageSplitter) {
		from := widget.Pointer().Sub(a.stage.Min)
		if e.layout.sideBySide {
			e.layout.viewportShare = from.X / a.stage.Width()
		} else {
			e.layout.viewportShare = (from.Y - a.timeline.Height()) / (a.stage.Height() - a.timeline.Height())
		}
	}
}

// timelineHeight returns the panel's height in a window of some size.
func (l layout) timelineHeight(window geom.Point) float32 {
	height := timelinepanel.Height()
	if l.curves {
		height += float32(int(window.Y * l.curvesShare))
	}
	return height
}
