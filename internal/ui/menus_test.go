package ui_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/assets"
	"mote/internal/ui"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/picker"
)

func TestEveryReadyMadeGroupIsPlacedFromTheAddMenu(t *testing.T) {
	d := uitest.Drive(t, ui.Options{})
	for _, name := range assets.Presets() {
		d.Press(widget.Plain(glfw.KeyTab))
		i := slices.IndexFunc(
			d.Graph.Picker.Choices,
			func(c picker.Choice) bool { return c.Title == graph.Label(name) && c.Help != "" },
		)
		if i < 0 {
			t.Errorf("%s is not offered with its help", name)
		}
		d.Enter(graph.Label(name) + " ready-made")
		d.Expect(name, "of", strconv.Quote(name))
		box := d.Model.Canvas.Model().Box(name)
		if box.Type.Title != graph.Label(name) || len(box.Type.Inputs) < 2 || len(d.Model.Problems()) > 0 {
			t.Errorf("%s is placed as %+v, with the problems %v", name, box.Type, d.Model.Problems())
		}
		d.Press(widget.Ctrl(glfw.KeyZ))
		if len(d.Model.Session.Document().Nodes) > 0 {
			t.Fatalf("placing %s took more than one step", name)
		}
	}
}

func TestSceneNodesNeedNoWire(t *testing.T) {
	d := uitest.DriveNodes(t, uitest.Fountain)
	for _, name := range []string{"scene.picture", "scene.reference"} {
		d.Press(widget.Plain(glfw.KeyTab))
		d.Enter(name)
	}
	d.Simulate()
	if model := d.Model.Canvas.Model(); model.Box("picture") == nil || len(d.Viewport.Picture.Frame.Props) != 1 ||
		len(d.Model.Problems()) > 0 {
		t.Errorf("%d props, with the problems %v", len(d.Viewport.Picture.Frame.Props), d.Model.Problems())
	}
}

func TestALongSubmenuFitsTheSmallestWindow(t *testing.T) {
	d, reached := uitest.Drive(t, ui.Options{}), map[int]bool{}
	for i, item := range d.Menus()[0].Items() {
		if item.Run != nil {
			d.Menus()[0].Items()[i].Run = func() {} // the clicks also sweep the File menu's edge, and Quit is there
		}
	}
	examples := &d.Menus()[0].Items()[2]
	examples.Items = nil
	for i := range 30 {
		examples.Items = append(
			examples.Items,
			widget.Command{Name: "A long name " + strconv.Itoa(i), Run: func() { reached[i] = true }},
		)
	}
	for x := float32(260); x < ui.MinWindowWidth; x += 100 {
		for y := float32(90); y < ui.MinWindowHeight; y += theme.FieldHeight {
			d.Press(widget.Plain(glfw.KeyEscape), widget.Plain(glfw.KeyEscape))
			d.Click(geom.Pt(55, theme.MenuHeight/2))
			d.Click(geom.Pt(80, 98))
			d.Click(geom.Pt(x, y))
		}
	}
	if len(reached) != len(examples.Items) {
		t.Errorf("only %v can be clicked", reached)
	}
}
