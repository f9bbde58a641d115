package ui

import (
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/nodes"
	"mote/internal/sim"
	"mote/internal/ui/geom"
	"mote/internal/ui/gizmo"
	"mote/internal/ui/widget"
)

// gizmos is the nodes as they stand in the viewport, and the handles of the selected one.
type gizmos struct {
	poses  []nodes.Pose
	survey *nodes.Survey // that the poses are of, at the clock
	clock  sim.Clock

	pointed *nodes.Pose // under the pointer
	clicked int         // the pose last clicked, since one node can have several
	tool    gizmo.Tool
	buttons [gizmo.ToolCount]viewTool

	rig     gizmo.Rig // its Pose has no Site while nothing has handles
	handles []gizmo.Handle
	hot     int
	change  *gizmo.Change // nil unless a handle is held
	value   effect.Value  // that the change last gave
	spent   bool          // the change was cancelled, and the button is still down
}

var gizmoTools = [gizmo.ToolCount]struct {
	name   string
	key    glfw.Key
	symbol widget.Icon
}{{"Move", glfw.KeyG, iconMove}, {"Turn", glfw.KeyR, iconTurn}, {"Size", glfw.KeyS, iconSize}}

func (e *editor) handleCommands() (commands []widget.Command) {
	current := &e.viewport.gizmos.tool
	for tool := range gizmo.ToolCount {
		commands = append(commands, widget.Command{
			Name: gizmoTools[tool].name + " handles", Keys: []widget.Chord{widget.Shift(gizmoTools[tool].key)},
			Run: func() { e.viewport.gizmos.choose(tool) }, Checked: func() bool { return *current == tool },
		})
	}
	return commands
}

func (g *gizmos) choose(tool gizmo.Tool) { g.tool, g.rig.Point = tool, gizmo.NoPoint }

// layOutGizmos follows the effect, the playhead, the selection and the camera.
func (e *editor) layOutGizmos(view gizmo.View) {
	g := &e.viewport.gizmos
	if !e.viewport.options.grid {
		*g = gizmos{tool: g.tool}
		return
	}
	survey := e.model.Session.Survey()
	if clock := survey.Clock(e.model.Clock.Frame, e.model.Clock.Phase); survey != g.survey || clock != g.clock {
		g.survey, g.clock, g.poses = survey, clock, nil
		for _, site := range survey.Sites {
			if pose, finite := site.At(clock); finite {
				g.poses = append(g.poses, pose)
			}
		}
	}
	before, best := g.rig, -1
	g.rig, g.handles = gizmo.Rig{Point: gizmo.NoPoint}, nil
	if selection := e.model.Canvas.Selection(); len(selection) == 1 {
		for i, pose := range g.poses {
			if rank := g.rank(i); pose.Node == selection[0].ID && rank > best {
				best, g.rig.Pose, g.rig.Tool = rank, pose, g.tool.For(pose.Site)
			}
		}
	}
	if best < 0 {
		return
	}
	if pose := g.rig.Pose; before.Pose.Site != nil && before.Pose.Node == pose.Node && pose.Points.Free() && before.Point < len(pose.Controls()) {
		g.rig.Point = before.Point
	}
	g.handles = g.rig.Handles(view)
}

// rank orders the poses of one node: best is one that the tool can work on, and then the one that was clicked.
func (g *gizmos) rank(index int) (rank int) {
	site := g.poses[index].Site
	for weight, counts := range []bool{index == g.clicked, g.tool.For(site).Grip(site).Free() || site.Points.Free(), g.tool.Grip(site).Free()} {
		if counts {
			rank |= 1 << weight
		}
	}
	return rank
}

// senseGizmos must come before the viewport is sensed, so that a drag on a handle does not orbit.
func (e *editor) senseGizmos(area geom.Rect) {
	g, view := &e.viewport.gizmos, e.viewport.gizmoView(area)
	e.layOutGizmos(view)
	e.senseGizmoButtons(area)
	if g.change == nil {
		if g.hot = gizmo.Pick(g.handles, widget.Pointer()); g.hot < 0 || !area.Contains(widget.Pointer()) {
			g.hot = -1
			return
		}
	}
	switch t := widget.Sense("gizmo", area); {
	case t.Pressed:
		e.grabGizmo(view)
	case !t.Held:
		if g.change = nil; !t.Hovered {
			g.hot = -1
		}
	case g.change == nil || g.spent:
	case e.ui.Input.Take(glfw.KeyEscape):
		e.model.Session.History.CancelGesture()
		g.spent = true
	case widget.PointerDelta() != (geom.Point{}):
		if value, ok := g.change.Value(view, widget.Pointer(), e.ui.Input.Holding(glfw.ModControl)); ok {
			g.value = value
			e.setGrip(g.change.Pose.Node, g.change.Grip, value)
		}
	}
}

func (e *editor) grabGizmo(view gizmo.View) {
	g := &e.viewport.gizmos
	change, ok := g.rig.Grab(view, g.handles[g.hot], widget.Pointer())
	if !ok {
		return
	}
	g.change, g.value, g.spent, g.rig.Point = change, effect.Value{}, false, change.Point
	if len(e.trackOf(change.Pose.Node, change.Grip).Keys) > 0 {
		e.model.Clock.Step(0) // or the drag would leave a key on every frame
	}
}

// trackOf returns the keys that feed an input, if any do.
func (e *editor) trackOf(node string, grip nodes.Grip) keys.Track {
	graph := e.model.Session.Graph()
	if written := graph.Nodes[node]; written != nil {
		return keys.Linked(graph, written.Inputs[grip.Name])
	}
	return keys.Track{}
}

func (e *editor) setGrip(node string, grip nodes.Grip, value effect.Value) {
	// The handles are of the last version that worked, and the input may have been linked since.
	if track, written := e.trackOf(node, grip), e.model.Session.Graph().Nodes[node]; len(track.Keys) > 0 {
		e.timeline.EditTrack("Set key", track.With(e.model.Clock.Frame, value))
	} else if written != nil && written.Inputs[grip.Name].Kind != effect.Link {
		e.model.Edit(effect.SetInput(node, grip.Name, value))
	}
}

// senseGizmoButtons offers, at the viewport's left edge, the tools that the selected node has a use for.
func (e *editor) senseGizmoButtons(area geom.Rect) {
	g := &e.viewport.gizmos
	if g.buttons = [gizmo.ToolCount]viewTool{}; g.rig.Pose.Site == nil {
		return
	}
	corner := geom.Pt(area.Min.X+10, area.Center().Y-viewToolSide).Round()
	for tool := range gizmo.ToolCount {
		if !slices.ContainsFunc(g.poses, func(p nodes.Pose) bool { return p.Node == g.rig.Pose.Node && tool.Grip(p.Site).Free() }) {
			continue
		}
		cell := geom.Sized(corner, viewToolSide, viewToolSide)
		if g.buttons[tool] = (viewTool{cell, widget.Sense(gizmoTools[tool].name+" handles", cell)}); g.buttons[tool].touch.Clicked {
			g.choose(tool)
		}
		corner.Y += viewToolSide
	}
}

// pickSite selects the node that is clicked, or none for a click on nothing. Where a click fires, only markers count.
func (e *editor) pickSite(t widget.Touch, area geom.Rect) {
	g := &e.viewport.gizmos
	if g.pointed = nil; !t.Hovered || t.Held || g.hot >= 0 {
		return
	}
	index := e.siteAt(e.viewport.gizmoView(area), widget.Pointer(), !e.canFire())
	if index >= 0 {
		g.pointed = &g.poses[index]
		imgui.SetMouseCursor(imgui.MouseCursorHand)
	}
	switch {
	case !t.Clicked || !e.trigger.clicking || widget.Pointer().Distance(e.trigger.pressed) > clickSlack:
	case index >= 0:
		g.clicked, g.rig.Point = index, gizmo.NoPoint
		e.model.Canvas.Select(g.pointed.Node)
		if box := e.model.Canvas.Model().Box(g.pointed.Node); box != nil {
			e.model.Canvas.View.Reveal(box)
		}
	case g.rig.Pose.Site != nil && !e.canFire():
		e.model.Canvas.Select()
	}
}

// siteAt returns the index of the pose whose marker, or else whose outline, is nearest a point, or -1.
func (e *editor) siteAt(view gizmo.View, at geom.Point, outlines bool) int {
	const markerReach, outlineReach = 10, 5
	poses, projector := e.viewport.gizmos.poses, view.Projector()
	found, least := -1, float32(markerReach)
	for i, pose := range poses {
		if marker, _, visible := projector.Segment(pose.Origin, pose.Origin); visible && e.siteShown(pose) && marker.Distance(at) < least {
			found, least = i, marker.Distance(at)
		}
	}
	if least = outlineReach; found >= 0 || !outlines {
		return found
	}
	for i, pose := range poses {
		if !e.siteShown(pose) {
			continue
		}
		for from, to := range pose.Outline(mostOutlineLines / len(poses)) {
			if a, b, visible := projector.Segment(from, to); visible && at.DistanceToSegment(a, b) < least {
				found, least = i, at.DistanceToSegment(a, b)
			}
		}
	}
	return found
}

func (e *editor) siteShown(pose nodes.Pose) bool {
	return !pose.Quiet || e.model.Canvas.IsSelected(pose.Node)
}
