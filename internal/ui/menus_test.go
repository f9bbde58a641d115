package ui

import (
	"slices"
	"strconv"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/assets"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/picker"
)

func TestEveryReadyMadeGroupIsPlacedFromTheAddMenu(t *testing.T) {
	d := drive(t, Options{})
	for _, name := range assets.Presets() {
		d.press(widget.Plain(glfw.KeyTab))
		if i := slices.IndexFunc(
			d.graph.Picker.Choices,
			func(c picker.Choice) bool { return c.Title == graph.Label(name) && c.Help != "" },
		); i < 0 {
			t.Errorf("%s is not offered with its help", name)
		}
		d.enter(graph.Label(name) + " ready-made")
		d.expect(name, "of", strconv.Quote(name))
		if box := d.model.Canvas.Model().Box(
			name,
		); box.Type.Title != graph.Label(name) || len(box.Type.Inputs) < 2 ||
			len(d.model.Problems()) > 0 {
			t.Errorf("%s is placed as %+v, with the problems %v", name, box.Type, d.model.Problems())
		}
		if d.press(widget.Ctrl(glfw.KeyZ)); len(d.model.Session.Document().Nodes) > 0 {
			t.Fatalf("placing %s took more than one step", name)
		}
	}
}

func TestSceneNodesNeedNoWire(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, fountain)})
	for _, name := range []string{"scene.picture", "scene.reference"} {
		d.press(widget.Plain(glfw.KeyTab))
		d.enter(name)
	}
	d.simulate()
	if model := d.model.Canvas.Model(); model.Box("picture") == nil || len(d.viewport.Frame.Props) != 1 ||
		len(d.model.Problems()) > 0 {
		t.Errorf("%d props, with the problems %v", len(d.viewport.Frame.Props), d.model.Problems())
	}
}

func TestALongSubmenuFitsTheSmallestWindow(t *testing.T) {
	d, reached := drive(t, Options{}), map[int]bool{}
	for i, item := range d.menus[0].items {
		if item.Run != nil {
			d.menus[0].items[i].Run = func() {} // the clicks also sweep the File menu's edge, and Quit is there
		}
	}
	examples := &d.menus[0].items[2]
	examples.Items = nil
	for i := range 30 {
		examples.Items = append(
			examples.Items,
			widget.Command{Name: "A long name " + strconv.Itoa(i), Run: func() { reached[i] = true }},
		)
	}
	for x := float32(260); x < minWindowWidth; x += 100 {
		for y := float32(90); y < minWindowHeight; y += theme.FieldHeight {
			d.press(widget.Plain(glfw.KeyEscape), widget.Plain(glfw.KeyEscape))
			d.click(geom.Pt(55, theme.MenuHeight/2))
			d.click(geom.Pt(80, 98))
			d.click(geom.Pt(x, y))
		}
	}
	if len(reached) != len(examples.Items) {
		t.Errorf("only %v can be clicked", reached)
	}
}
