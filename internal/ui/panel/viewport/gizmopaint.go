package viewport

import (
	"slices"
	"strconv"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile/locate"
	"mote/internal/ui/geom"
	"mote/internal/ui/gizmo"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// mostOutlineLines is shared among all outlines, which keeps a frame quick however many nodes there are.
const mostOutlineLines = 2000

func (g *handles) paint(area geom.Rect) {
	view, p := g.camera.view(area), g.ui.Paint()
	projector := view.Projector()
	p.Clipped(area, func() {
		for i, pose := range g.poses {
			if g.shown(pose) {
				g.paintPose(view, projector, pose, g.pointed == &g.poses[i])
			}
		}
		for i, h := range slices.Backward(g.list) {
			hot := i == g.hot
			if g.change != nil {
				hot = h.Shape == g.change.Drag.Shape && h.Axis == g.change.Drag.Axis && h.Grip == g.change.Drag.Grip
			}
			paintHandle(p, h, poseColor(g.active.Pose), hot)
		}
		switch {
		case g.change != nil && !g.cancelled:
			g.pointerLabel(area, g.readout(), theme.Text)
		case g.pointed != nil:
			g.pointerLabel(area, g.pointed.Node, poseColor(*g.pointed))
		}
	})
	if g.hot >= 0 && len(g.list) > 0 {
		imgui.SetMouseCursor(imgui.MouseCursorHand)
	}
	g.paintToolButtons(g.buttons, g.active.Tool)
}

func poseColor(pose locate.Pose) theme.Color {
	return theme.CategoryColor(pose.Type.Category).Mix(theme.White, 0.25)
}

func (g *handles) paintPose(view gizmo.View, projector gizmo.Projector, pose locate.Pose, pointed bool) {
	const headingLength, fewestLines = 96, 12 // pixels; a box's lines
	p, ink, selected := g.ui.Paint(), poseColor(pose), g.model.Canvas.IsSelected(pose.Node)
	lines, thickness, strength := mostOutlineLines/len(g.poses), float32(1), float32(0.55)
	if selected || pointed {
		thickness, strength = 1.5, 0.95
	}
	if pointed || g.active.Pose.Gizmo == pose.Gizmo {
		lines = mostOutlineLines
	}
	// The renderer already outlines what particles run into.
	guided := pose.Type.Category == "Shapes" || pose.Type.Category == "Modifiers"
	if lines > fewestLines && (selected || pointed || !guided) {
		for from, to := range pose.Outline(lines) {
			if a, b, visible := projector.Segment(from, to); visible {
				p.Path(ink.Alpha(strength), thickness, a, b)
			}
		}
	}
	at, _, visible := projector.Segment(pose.Origin, pose.Origin)
	if controls := pose.Controls(); selected {
		for i := 0; i+3 < len(controls); i += 3 {
			paintSegment(p, view, pose.World(controls[i]), pose.World(controls[i+1]), ink.Alpha(0.45))
			paintSegment(p, view, pose.World(controls[i+2]), pose.World(controls[i+3]), ink.Alpha(0.45))
		}
		if length := pose.Heading.Len(); visible && length > 0 {
			if tip, seen := view.Project(pose.Origin.Add(pose.Heading.Mul(headingLength * view.PixelSize(pose.Origin) / length))); seen {
				paintArrow(p, at, tip, 10, 1.5, ink)
			}
		}
	}
	if !visible {
		return
	}
	if pointed {
		ink = ink.Mix(theme.White, 0.5)
	}
	switch shadow := theme.Shadow.Alpha(0.7); pose.Type.Category {
	case "Emitters":
		p.Disc(at, 5.5, shadow)
		p.Disc(at, 4, ink)
	case "Forces":
		p.Diamond(at, 7.5, shadow)
		p.Diamond(at, 5.5, ink)
	default:
		p.Fill(geom.Sized(at.Shift(-5, -5), 10, 10), shadow, 2)
		p.Fill(geom.Sized(at.Shift(-3.5, -3.5), 7, 7), ink, 1)
	}
}

// readout gives the value being dragged.
func (g *handles) readout() string {
	name, value := graph.Label(g.change.Target.Name), g.value
	if point := g.change.Point; point != gizmo.NoPoint && g.change.Pose.Points.Free() {
		name = "Point " + strconv.Itoa(point+1)
		if point < len(value.Items) {
			value = value.Items[point]
		}
	}
	numbers, _ := value.Numbers()
	if len(numbers) == 0 {
		return name
	}
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		texts[i] = strconv.FormatFloat(n, 'g', 5, 64)
	}
	return name + "  " + strings.TrimSpace(strings.Join(texts, ", ")+" "+g.change.Target.Input.Unit)
}

func (g *handles) pointerLabel(area geom.Rect, text string, ink theme.Color) {
	g.ui.WithMedium(theme.SmallText, func() {
		width, at := g.ui.TextWidth(text)+14, widget.Pointer().Shift(16, 16)
		corner := geom.Pt(max(min(at.X, area.Max.X-width), area.Min.X), max(min(at.Y, area.Max.Y-20), area.Min.Y))
		plate := geom.Sized(corner.Round(), width, 20)
		g.ui.Paint().Fill(plate, theme.Shadow.Alpha(0.85), theme.Rounding)
		g.ui.Paint().Text(plate, widget.AlignCenter, ink, text)
	})
}

func (s *stage) paintToolButtons(buttons [gizmo.ToolCount]viewTool, active gizmo.Tool) {
	var plate geom.Rect
	for _, button := range buttons {
		if plate == (geom.Rect{}) {
			plate = button.area
		}
		plate.Max.Y = max(plate.Max.Y, button.area.Max.Y)
	}
	s.ui.Paint().Fill(plate, theme.Panel, theme.Rounding+1)
	for i, button := range buttons {
		if tool := gizmoTools[i]; button.area != (geom.Rect{}) {
			help := tool.name + " (" + widget.Shift(tool.key).String() + "). Ctrl snaps"
			s.paintViewTool(button, help, tool.symbol, active == gizmo.Tool(i))
		}
	}
}

func iconMove(p widget.Painter, at geom.Point, c theme.Color) {
	for _, out := range []geom.Point{{X: 8}, {X: -8}, {Y: 8}, {Y: -8}} {
		paintArrow(p, at, at.Add(out), 3.5, 1.3, c)
	}
}

func iconTurn(p widget.Painter, at geom.Point, c theme.Color) {
	p.Path(c, 1.5, at.Shift(6, 2), at.Shift(4, 5), at.Shift(0, 6.5), at.Shift(-4.5, 4.5),
		at.Shift(-6.5, 0), at.Shift(-4.5, -4.5), at.Shift(0, -6.5), at.Shift(4, -5))
	p.Triangle(at.Shift(7, -7), at.Shift(7, -1), at.Shift(1, -2), c)
}

func iconSize(p widget.Painter, at geom.Point, c theme.Color) {
	p.Fill(geom.Sized(at.Shift(-7, 1), 6, 6), c, 1)
	paintArrow(p, at.Shift(-1, 1), at.Shift(6, -6), 5, 1.4, c)
}
