package viewport

import (
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile/locate"
	"mote/internal/effect"
	"mote/internal/effect/edit/feed"
	"mote/internal/effect/edit/keys"
	"mote/internal/sim"
	"mote/internal/ui/geom"
	"mote/internal/ui/gizmo"
	"mote/internal/ui/widget"
)

// handles shows where the nodes stand in the viewport, and has the handles that drag the selected one.
type handles struct {
	*stage

	poses []locate.Pose
	set   *locate.Set // what the poses were worked out from, with the clock
	clock sim.Clock

	pointed *locate.Pose // under the pointer
	clicked int          // the pose last clicked, since one node can have several
	tool    gizmo.Tool
	buttons [gizmo.ToolCount]viewTool

	active    gizmo.Manipulator // its Pose has no Gizmo while nothing has handles
	list      []gizmo.Handle
	hot       int
	change    *gizmo.Change // nil unless a handle is held
	value     effect.Value  // that the change last gave
	cancelled bool          // the change was cancelled, and the button is still down
}

var gizmoTools = [gizmo.ToolCount]struct {
	name   string
	key    glfw.Key
	symbol widget.Icon
}{{"Move", glfw.KeyG, iconMove}, {"Turn", glfw.KeyR, iconTurn}, {"Size", glfw.KeyS, iconSize}}

func (g *handles) choose(tool gizmo.Tool) { g.tool, g.active.Point = tool, gizmo.NoPoint }

// layOut follows the effect, the playhead, the selection and the camera.
func (g *handles) layOut(view gizmo.View) {
	if !g.options.grid {
		*g = handles{stage: g.stage, tool: g.tool}
		return
	}
	set := g.model.Session.Gizmos()
	if clock := set.Clock(g.shownTime()); set != g.set || clock != g.clock {
		g.set, g.clock, g.poses = set, clock, nil
		for _, placed := range set.Gizmos {
			if pose, finite := placed.At(clock); finite {
				g.poses = append(g.poses, pose)
			}
		}
	}
	before, best := g.active, -1
	g.active, g.list = gizmo.Manipulator{Point: gizmo.NoPoint}, nil
	if selection := g.model.Canvas.Selection(); len(selection) == 1 {
		for i, pose := range g.poses {
			if rank := g.rank(i); pose.Node == selection[0].ID && rank > best {
				best, g.active.Pose, g.active.Tool = rank, pose, g.tool.For(pose.Gizmo)
			}
		}
	}
	if best < 0 {
		return
	}
	if pose := g.active.Pose; before.Pose.Gizmo != nil && before.Pose.Node == pose.Node && pose.PointTarget(before.Point).Free() &&
		before.Point < len(pose.Controls()) {
		g.active.Point = before.Point
	}
	g.list = g.active.Handles(view)
}

// rank orders the poses of one node: best is one that the tool can work on, and then the one that was clicked.
func (g *handles) rank(index int) (rank int) {
	placed := g.poses[index].Gizmo
	free := g.tool.For(placed).Target(placed).Free() || placed.HasFreePoint()
	for weight, counts := range []bool{index == g.clicked, free, g.tool.Target(placed).Free()} {
		if counts {
			rank |= 1 << weight
		}
	}
	return rank
}

// sense reads the pointer. Call it before the picture behind reads it, or a drag on a handle would orbit the camera.
func (g *handles) sense(area geom.Rect) {
	view := g.camera.view(area)
	g.layOut(view)
	g.senseButtons(area)
	if g.change == nil {
		g.hot = gizmo.Pick(g.list, widget.Pointer())
		if g.hot < 0 || !area.Contains(widget.Pointer()) {
			g.hot = -1
			return
		}
	}
	switch t := widget.Sense("gizmo", area); {
	case t.Pressed:
		g.grab(view)
	case !t.Held:
		g.change = nil
		if !t.Hovered {
			g.hot = -1
		}
	case g.change == nil || g.cancelled:
	case g.ui.Input.Take(glfw.KeyEscape):
		g.model.Session.History.CancelGesture()
		g.cancelled = true
	case widget.PointerDelta() != (geom.Point{}):
		if value, ok := g.change.Value(view, widget.Pointer(), g.ui.Input.Holding(glfw.ModControl)); ok {
			g.value = value
			g.setInput(g.change.Pose.Node, g.change.Target, value)
		}
	}
}

func (g *handles) grab(view gizmo.View) {
	change, ok := g.active.Grab(view, g.list[g.hot], widget.Pointer())
	if !ok {
		return
	}
	g.change, g.value, g.cancelled, g.active.Point = change, effect.Value{}, false, change.Point
	if len(g.trackOf(change.Pose.Node, change.Target).Keys) > 0 {
		g.model.Clock.Step(0) // or the drag would leave a key on every frame
	}
}

// trackOf returns the keys that feed an input, if any do.
func (g *handles) trackOf(node string, target locate.Target) keys.Track {
	graph := g.model.Session.Graph()
	if written := graph.Nodes[node]; written != nil {
		return keys.Linked(graph, written.Inputs[target.Name])
	}
	return keys.Track{}
}

func (g *handles) setInput(node string, target locate.Target, value effect.Value) {
	// The handles are of the last version that worked, and the input may have been linked since.
	if track, written := g.trackOf(node, target), g.model.Session.Graph().Nodes[node]; len(track.Keys) > 0 {
		g.host.EditTrack("Set key", track.With(g.model.Clock.Frame, value))
	} else if written != nil && written.Inputs[target.Name].Kind != effect.Link {
		if in, ok := g.model.Canvas.Model().Input(g.model.Session.Graph(), node, target.Name); ok {
			value = feed.Centered(target.Input, in.Value(), value)
		}
		g.model.Edit(effect.SetInput(node, target.Name, value))
	}
}

// senseButtons offers, at the viewport's left edge, the tools that the selected node has a use for.
func (g *handles) senseButtons(area geom.Rect) {
	g.buttons = [gizmo.ToolCount]viewTool{}
	if g.active.Pose.Gizmo == nil {
		return
	}
	corner := geom.Pt(area.Min.X+10, area.Center().Y-viewToolSide).Round()
	for tool := range gizmo.ToolCount {
		usable := func(p locate.Pose) bool { return p.Node == g.active.Pose.Node && tool.Target(p.Gizmo).Free() }
		if !slices.ContainsFunc(g.poses, usable) {
			continue
		}
		cell := geom.Sized(corner, viewToolSide, viewToolSide)
		g.buttons[tool] = viewTool{cell, widget.Sense(gizmoTools[tool].name+" handles", cell)}
		if g.buttons[tool].touch.Clicked {
			g.choose(tool)
		}
		corner.Y += viewToolSide
	}
}

// pick selects the node that is clicked, or none for a click on nothing. Where a click fires, only markers count.
func (g *handles) pick(t widget.Touch, clicked bool, area geom.Rect) {
	g.pointed = nil
	if !t.Hovered || t.Held || g.hot >= 0 {
		return
	}
	index := g.poseAt(g.camera.view(area), widget.Pointer(), !g.canFire())
	if index >= 0 {
		g.pointed = &g.poses[index]
		imgui.SetMouseCursor(imgui.MouseCursorHand)
	}
	switch {
	case !clicked:
	case index >= 0:
		g.clicked, g.active.Point = index, gizmo.NoPoint
		g.model.Canvas.Select(g.pointed.Node)
		if box := g.model.Canvas.Model().Box(g.pointed.Node); box != nil {
			g.model.Canvas.View.Reveal(box)
		}
	case g.active.Pose.Gizmo != nil && !g.canFire():
		g.model.Canvas.Select()
	}
}

// poseAt returns the index of the pose whose marker, or else whose outline, is nearest a point, or -1.
func (g *handles) poseAt(view gizmo.View, at geom.Point, outlines bool) int {
	const markerReach, outlineReach = 10, 5
	poses, projector := g.poses, view.Projector()
	found, least := -1, float32(markerReach)
	for i, pose := range poses {
		marker, _, visible := projector.Segment(pose.Origin, pose.Origin)
		if visible && g.shown(pose) && marker.Distance(at) < least {
			found, least = i, marker.Distance(at)
		}
	}
	least = outlineReach
	if found >= 0 || !outlines {
		return found
	}
	for i, pose := range poses {
		if !g.shown(pose) {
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

func (g *handles) shown(pose locate.Pose) bool {
	return !pose.Quiet || g.model.Canvas.IsSelected(pose.Node)
}
