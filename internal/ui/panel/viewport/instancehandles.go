package viewport

import (
	"math"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect/edit/ramp"
	"mote/internal/ui/geom"
	"mote/internal/ui/gizmo"
	"mote/internal/ui/playtest"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// instanceHandles moves, turns and sizes a play-test's instance.
type instanceHandles struct {
	*stage
	tool *gizmo.Tool // shared with the nodes' handles

	buttons [gizmo.ToolCount]viewTool
	list    []gizmo.Handle
	hot     int // the one pointed at or held, or -1

	held    bool
	drag    gizmo.Drag
	twist   gizmo.Twist
	pressed geom.Point
	from    playtest.Place // when the handle was taken
}

func (h *instanceHandles) layOut(view gizmo.View) {
	at := h.model.PlayTest.Position
	switch {
	case !h.options.grid:
		h.list = nil
	case *h.tool == gizmo.Turn:
		h.list = gizmo.Turner(view, at, gizmo.World)
	default:
		h.list = gizmo.Mover(view, at, gizmo.World)
	}
	if *h.tool == gizmo.Size { // an instance's scale is even, so the dot is all that it needs
		h.list = h.list[:min(len(h.list), 1)]
	}
}

// sense reads the pointer. Call it before the picture behind reads it, or a drag on a handle would orbit the camera.
func (h *instanceHandles) sense(area geom.Rect) {
	view, test := h.camera.view(area), h.model.PlayTest
	h.senseButtons(area)
	h.layOut(view)
	if !h.held {
		h.hot = gizmo.Pick(h.list, widget.Pointer())
		if h.hot < 0 || !area.Contains(widget.Pointer()) {
			h.hot = -1
			return
		}
	}
	switch t := widget.Sense("instance", area); {
	case t.Pressed:
		h.grab(view, h.list[h.hot])
	case !t.Held:
		h.held = false
		if !t.Hovered {
			h.hot = -1
		}
	case !h.held:
	case h.ui.Input.Take(glfw.KeyEscape):
		test.Teleport(h.from)
		h.held = false
	case widget.PointerDelta() != (geom.Point{}):
		h.follow(view, &test.Place, h.ui.Input.Holding(glfw.ModControl))
	}
}

func (h *instanceHandles) senseButtons(area geom.Rect) {
	h.buttons = [gizmo.ToolCount]viewTool{}
	for tool := gizmo.Move; h.options.grid && tool < gizmo.ToolCount; tool++ {
		corner := geom.Pt(area.Min.X+10, area.Center().Y+float32(tool-1)*viewToolSide).Round()
		cell := geom.Sized(corner, viewToolSide, viewToolSide)
		h.buttons[tool] = viewTool{cell, widget.Sense(gizmoTools[tool].name+" handles", cell)}
		if h.buttons[tool].touch.Clicked {
			*h.tool = tool
		}
	}
}

func (h *instanceHandles) grab(view gizmo.View, handle gizmo.Handle) {
	h.from, h.pressed = h.model.PlayTest.Place, widget.Pointer()
	h.drag, h.held = handle.Grab(view.Ray(h.pressed))
	if handle.Shape == gizmo.Ring {
		h.twist, h.held = handle.Twist(view, h.pressed), true
	}
}

func (h *instanceHandles) follow(view gizmo.View, place *playtest.Place, snap bool) {
	switch *h.tool {
	case gizmo.Turn:
		step := 0.1
		if snap {
			step = 15
		}
		h.twist.Follow(widget.Pointer())
		degrees := step * math.Round(mgl64.RadToDeg(h.twist.Angle)/step)
		turned := gizmo.Rotation(h.drag.Axis, mgl64.DegToRad(degrees)).Mul3(gizmo.FromEuler(h.from.Rotation))
		for axis, angle := range gizmo.ToEuler(turned, place.Rotation) {
			place.Rotation[axis] = ramp.Round(angle, 0.01)
		}
	case gizmo.Size:
		const doubling = 100 // pixels
		scale := h.from.Scale * math.Exp2(float64(widget.Pointer().X-h.pressed.X)/doubling)
		if snap {
			scale = max(math.Round(scale*4), 1) / 4
		}
		place.Scale = min(max(ramp.Round(scale, scale/100), playtest.LeastScale), playtest.MostScale)
	default:
		if offset, ok := h.drag.Offset(view.Ray(widget.Pointer())); ok {
			place.Position = gizmo.MovedBy(h.from.Position, offset, view.PixelSize(h.from.Position), snap)
		}
	}
}

func (h *instanceHandles) paint(area geom.Rect) {
	if !h.options.grid {
		return
	}
	view, p, test := h.camera.view(area), h.ui.Paint(), h.model.PlayTest
	h.layOut(view) // the camera or the instance may have moved in this frame
	paintSegment(p, view, test.Position, mgl64.Vec3{test.Position[0], 0, test.Position[2]}, theme.PlayTest.Alpha(0.45))
	if test.Circling {
		h.paintCircle(view, test)
	}
	for i, handle := range slices.Backward(h.list) {
		hot := i == h.hot
		if h.held {
			hot = handle.Shape == h.drag.Shape && handle.Axis == h.drag.Axis
		}
		paintHandle(p, handle, theme.PlayTest, hot)
	}
	if h.hot >= 0 {
		imgui.SetMouseCursor(imgui.MouseCursorHand)
	}
	h.paintToolButtons(h.buttons, *h.tool)
}

func (h *instanceHandles) paintCircle(view gizmo.View, test *playtest.Test) {
	const segments = 64
	point := func(i int) mgl64.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / segments)
		return test.Position.Add(mgl64.Vec3{cos, 0, sin}.Mul(test.Radius))
	}
	for i := range segments {
		paintSegment(h.ui.Paint(), view, point(i), point(i+1), theme.PlayTest.Alpha(0.4))
	}
	if at, visible := view.Project(test.Status.Origin); visible {
		h.ui.Paint().Disc(at, 4, theme.PlayTest)
	}
}
