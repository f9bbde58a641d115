package viewport

import (
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile/locate"
	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/sim"
	"mote/internal/ui/geom"
	"mote/internal/ui/gizmo"
	"mote/internal/ui/widget"
)

// gizmos is the nodes as they stand in the viewport, and the handles of the selected one.
type gizmos struct {
	poses  []locate.Pose
	survey *locate.Set // that the poses are of, at the clock
	clock  sim.Clock

	pointed *locate.Pose // under the pointer
	clicked int          // the pose last clicked, since one node can have several
	tool    gizmo.Tool
	buttons [gizmo.ToolCount]viewTool

	Rig     gizmo.Rig // its Pose has no Site while nothing has handles
	Handles []gizmo.Handle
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

// HandleCommands returns the commands that choose a kind of handle.
func (v *Panel) HandleCommands() (commands []widget.Command) {
	current := &v.Gizmos.tool
	for tool := range gizmo.ToolCount {
		commands = append(commands, widget.Command{
			Name: gizmoTools[tool].name + " handles", Keys: []widget.Chord{widget.Shift(gizmoTools[tool].key)},
			Run: func() { v.Gizmos.choose(tool) }, Checked: func() bool { return *current == tool },
		})
	}
	return commands
}

func (g *gizmos) choose(tool gizmo.Tool) { g.tool, g.Rig.Point = tool, gizmo.NoPoint }

// layOutGizmos follows the effect, the playhead, the selection and the camera.
func (v *Panel) layOutGizmos(view gizmo.View) {
	g := &v.Gizmos
	if !v.Options.Grid {
		*g = gizmos{tool: g.tool}
		return
	}
	survey := v.model.Session.Survey()
	if clock := survey.Clock(v.model.Clock.Frame, v.model.Clock.Phase); survey != g.survey || clock != g.clock {
		g.survey, g.clock, g.poses = survey, clock, nil
		for _, site := range survey.Gizmos {
			if pose, finite := site.At(clock); finite {
				g.poses = append(g.poses, pose)
			}
		}
	}
	before, best := g.Rig, -1
	g.Rig, g.Handles = gizmo.Rig{Point: gizmo.NoPoint}, nil
	if selection := v.model.Canvas.Selection(); len(selection) == 1 {
		for i, pose := range g.poses {
			if rank := g.rank(i); pose.Node == selection[0].ID && rank > best {
				best, g.Rig.Pose, g.Rig.Tool = rank, pose, g.tool.For(pose.Gizmo)
			}
		}
	}
	if best < 0 {
		return
	}
	if pose := g.Rig.Pose; before.Pose.Gizmo != nil && before.Pose.Node == pose.Node && pose.Points.Free() &&
		before.Point < len(pose.Controls()) {
		g.Rig.Point = before.Point
	}
	g.Handles = g.Rig.Handles(view)
}

// rank orders the poses of one node: best is one that the tool can work on, and then the one that was clicked.
func (g *gizmos) rank(index int) (rank int) {
	site := g.poses[index].Gizmo
	free := g.tool.For(site).Grip(site).Free() || site.Points.Free()
	for weight, counts := range []bool{index == g.clicked, free, g.tool.Grip(site).Free()} {
		if counts {
			rank |= 1 << weight
		}
	}
	return rank
}

// senseGizmos must come before the viewport is sensed, so that a drag on a handle does not orbit.
func (v *Panel) senseGizmos(area geom.Rect) {
	g, view := &v.Gizmos, v.GizmoView(area)
	v.layOutGizmos(view)
	v.senseGizmoButtons(area)
	if g.change == nil {
		g.hot = gizmo.Pick(g.Handles, widget.Pointer())
		if g.hot < 0 || !area.Contains(widget.Pointer()) {
			g.hot = -1
			return
		}
	}
	switch t := widget.Sense("gizmo", area); {
	case t.Pressed:
		v.grabGizmo(view)
	case !t.Held:
		g.change = nil
		if !t.Hovered {
			g.hot = -1
		}
	case g.change == nil || g.spent:
	case v.ui.Input.Take(glfw.KeyEscape):
		v.model.Session.History.CancelGesture()
		g.spent = true
	case widget.PointerDelta() != (geom.Point{}):
		if value, ok := g.change.Value(view, widget.Pointer(), v.ui.Input.Holding(glfw.ModControl)); ok {
			g.value = value
			v.setGrip(g.change.Pose.Node, g.change.Grip, value)
		}
	}
}

func (v *Panel) grabGizmo(view gizmo.View) {
	g := &v.Gizmos
	change, ok := g.Rig.Grab(view, g.Handles[g.hot], widget.Pointer())
	if !ok {
		return
	}
	g.change, g.value, g.spent, g.Rig.Point = change, effect.Value{}, false, change.Point
	if len(v.trackOf(change.Pose.Node, change.Grip).Keys) > 0 {
		v.model.Clock.Step(0) // or the drag would leave a key on every frame
	}
}

// trackOf returns the keys that feed an input, if any do.
func (v *Panel) trackOf(node string, grip locate.Handle) keys.Track {
	graph := v.model.Session.Graph()
	if written := graph.Nodes[node]; written != nil {
		return keys.Linked(graph, written.Inputs[grip.Name])
	}
	return keys.Track{}
}

func (v *Panel) setGrip(node string, grip locate.Handle, value effect.Value) {
	// The handles are of the last version that worked, and the input may have been linked since.
	if track, written := v.trackOf(node, grip), v.model.Session.Graph().Nodes[node]; len(track.Keys) > 0 {
		v.host.EditTrack("Set key", track.With(v.model.Clock.Frame, value))
	} else if written != nil && written.Inputs[grip.Name].Kind != effect.Link {
		v.model.Edit(effect.SetInput(node, grip.Name, value))
	}
}

// senseGizmoButtons offers, at the viewport's left edge, the tools that the selected node has a use for.
func (v *Panel) senseGizmoButtons(area geom.Rect) {
	g := &v.Gizmos
	g.buttons = [gizmo.ToolCount]viewTool{}
	if g.Rig.Pose.Gizmo == nil {
		return
	}
	corner := geom.Pt(area.Min.X+10, area.Center().Y-viewToolSide).Round()
	for tool := range gizmo.ToolCount {
		if !slices.ContainsFunc(g.poses, func(p locate.Pose) bool { return p.Node == g.Rig.Pose.Node && tool.Grip(p.Gizmo).Free() }) {
			continue
		}
		cell := geom.Sized(corner, viewToolSide, viewToolSide)
		g.buttons[tool] = (viewTool{cell, widget.Sense(gizmoTools[tool].name+" handles", cell)})
		if g.buttons[tool].touch.Clicked {
			g.choose(tool)
		}
		corner.Y += viewToolSide
	}
}

// pickSite selects the node that is clicked, or none for a click on nothing. Where a click fires, only markers count.
func (v *Panel) pickSite(t widget.Touch, area geom.Rect) {
	g := &v.Gizmos
	g.pointed = nil
	if !t.Hovered || t.Held || g.hot >= 0 {
		return
	}
	index := v.siteAt(v.GizmoView(area), widget.Pointer(), !v.canFire())
	if index >= 0 {
		g.pointed = &g.poses[index]
		imgui.SetMouseCursor(imgui.MouseCursorHand)
	}
	switch {
	case !t.Clicked || !v.trigger.clicking || widget.Pointer().Distance(v.trigger.pressed) > clickSlack:
	case index >= 0:
		g.clicked, g.Rig.Point = index, gizmo.NoPoint
		v.model.Canvas.Select(g.pointed.Node)
		if box := v.model.Canvas.Model().Box(g.pointed.Node); box != nil {
			v.model.Canvas.View.Reveal(box)
		}
	case g.Rig.Pose.Gizmo != nil && !v.canFire():
		v.model.Canvas.Select()
	}
}

// siteAt returns the index of the pose whose marker, or else whose outline, is nearest a point, or -1.
func (v *Panel) siteAt(view gizmo.View, at geom.Point, outlines bool) int {
	const markerReach, outlineReach = 10, 5
	poses, projector := v.Gizmos.poses, view.Projector()
	found, least := -1, float32(markerReach)
	for i, pose := range poses {
		if marker, _, visible := projector.Segment(
			pose.Origin,
			pose.Origin,
		); visible && v.siteShown(pose) &&
			marker.Distance(at) < least {
			found, least = i, marker.Distance(at)
		}
	}
	least = outlineReach
	if found >= 0 || !outlines {
		return found
	}
	for i, pose := range poses {
		if !v.siteShown(pose) {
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

func (v *Panel) siteShown(pose locate.Pose) bool {
	return !pose.Quiet || v.model.Canvas.IsSelected(pose.Node)
}
