package inputmenu_test

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/nodes"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
)

type user struct{ *uitest.Driver }

func sparks(t *testing.T) user {
	t.Helper()
	u := user{uitest.DriveNodes(t, `
		"jet": {"type": "emitter.point", "inputs": {"size": 0.03, "velocity": [0, 4, 0], "color": [1, 0.5, 0, 1]}},
		"slow": {"type": "force.drag", "inputs": {"coefficient": 2}},
		"look": {"type": "render.billboard", "inputs": {"lighting": 0.5, "rotation": 0}},
		"all": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "behaviors": [{"link": "slow"}],
			"renderers": [{"link": "look"}]}}`)}
	u.UI.Clipboard = &uitest.Pasteboard{}
	u.Model.Clock.Step(0)
	return u
}

// onNode brings a node near, and returns a point of an input's row, at a distance from its right edge.
func (u user) onNode(id, input string, fromRight float32) geom.Point {
	u.Model.Canvas.Select(id)
	u.UI.Input.Move(u.Model.Canvas.View.Area.Center())
	u.Press(widget.Plain(glfw.KeyF))
	u.Until("rest", func() bool { return u.UI.RedrawAt.IsZero() })
	return u.Socket(id, input).Shift((graph.BoxWidth-fromRight)*u.Model.Canvas.View.Zoom(), 0)
}

func (u user) open(id, input string) { u.Stroke(widget.RightButton, u.onNode(id, input, 150)) }

// choose clicks an entry of the open menu, and returns why it is dimmed, if it is.
func (u user) choose(label string) string {
	u.T.Helper()
	u.Settle()
	for _, entry := range u.InputMenu.Entries {
		if entry.Label == label && entry.Reason != "" {
			u.Press(widget.Plain(glfw.KeyEscape))
			return entry.Reason
		} else if entry.Label == label {
			u.Click(entry.Area.Center())
			return ""
		}
	}
	u.T.Fatalf("the menu has no %s", label)
	return ""
}

func TestEachEntryStartsFromThePresentValueInOneStep(t *testing.T) {
	u := sparks(t)
	before := u.Model.Session.Document()
	for _, c := range []struct{ id, input, entry, changed, its, want string }{
		{"jet", "size", "Random range", "jet", "size", `{"random": [0.0225, 0.0375]}`},
		{"jet", "velocity", "Random range", "jet", "velocity", `{"random": [[-1, 3, -1], [1, 5, 1]]}`},
		{"jet", "color", "Random range", "jet", "color", `{"random": [[0.75, 0.375, 0, 1], [1.25, 0.625, 0, 1]], "together": true}`},
		{"look", "size", "Random range", "look", "size", `{"random": [0.0225, 0.0375]}`},
		{"jet", "size", "Curve over life", "look", "size_over_life", `[[0, 1], [1, 1]]`},
		{"look", "color", "Gradient over life", "look", "color_over_life", `[[0, [1, 1, 1, 1]], [1, [1, 1, 1, 1]]]`},
		{"slow", "coefficient", "Curve over life", "curve", "scale", `2`},
		{"look", "rotation", "Curve over life", "curve", "keys", `[[0, 0], [1, 0]]`},
		{"jet", "velocity", "Formula", "formula", "formula", `"vec(0, 4, 0)"`},
		{"look", "size", "Formula", "formula", "formula", `"size"`},
		{"jet", "size", "Make a parameter", "jet_size", "name", `"jet_size"`},
		{"jet", "rate", "Make a parameter", "rate", "name", `"rate"`},
		{"jet", "size", "Reset", "jet", "size", `null`},
		{"jet", "size", "Keys", "jet_size", "keys", `[[0, 0.03]]`},
	} {
		u.open(c.id, c.input)
		if reason := u.choose(c.entry); reason != "" {
			t.Fatalf("%v: %s", c, reason)
		}
		u.Expect(c.changed, c.its, c.want)
		u.Until("the compiler", func() bool { return !u.Model.Session.Compiling() })
		if problems := u.Model.Session.Problems; len(problems) > 0 {
			t.Errorf("%v: %v", c, problems)
		}
		u.Press(widget.Ctrl(glfw.KeyZ))
		if !u.Model.Session.Document().Equal(before) {
			t.Fatalf("%v took more than one step", c)
		}
	}
}

func TestEntriesThatCannotApplySayWhy(t *testing.T) {
	u := sparks(t)
	for _, c := range [][4]string{
		{"look", "lighting", "Random range", "It is the same for all particles"},
		{"look", "blend", "Formula", "It cannot take a wire"},
		{"jet", "rate", "Curve over life", "It is read only at birth"},
		{"jet", "rate", "Reset", "It has its default"},
		{"jet", "rate", "Paste", "No value has been copied"},
		{"jet", "velocity", "Copy", ""},
		{"jet", "rate", "Paste", "What was copied is of another kind"},
		{"slow", "coefficient", "Copy", ""},
		{"look", "lighting", "Paste", "What was copied is out of range"},
		{"jet", "rate", "Paste", ""},
	} {
		u.open(c[0], c[1])
		if reason := u.choose(c[2]); reason != c[3] {
			t.Errorf("%q: the reason is %q", c, reason)
		}
	}
	u.Expect("jet", "rate", "2")
}

func TestARangeIsEditedInTheInspectorAndOnItsNode(t *testing.T) {
	u := sparks(t)
	u.onNode("jet", "lifetime", 0)
	u.Stroke(widget.RightButton, u.Field("jet", "lifetime", ""))
	u.choose("Random range")
	u.Click(u.Field("jet", "lifetime", "max"))
	u.Enter("5")
	u.Click(u.onNode("jet", "lifetime", 85))
	u.Enter("1")
	u.Expect("jet", "lifetime", `{"random": [1, 5]}`)

	for _, from := range []geom.Point{u.Field("jet", "lifetime", "min"), u.onNode("jet", "lifetime", 25)} {
		u.UI.Input.Move(from)
		u.UI.Input.Button(widget.LeftButton, true, 0)
		for _, by := range []float32{0, 10, 20} {
			u.UI.Input.Move(from.Shift(by, 0))
			u.Settle()
		}
		if u.Model.Session.Document().Nodes["jet"].Inputs["lifetime"].String() == `{"random": [1, 5]}` {
			t.Error("the drag changed nothing")
		}
		u.Press(widget.Plain(glfw.KeyEscape))
		u.UI.Input.Button(widget.LeftButton, false, 0)
		u.Settle()
		u.Expect("jet", "lifetime", `{"random": [1, 5]}`)
	}
	u.open("jet", "lifetime")
	u.choose("One value")
	u.Expect("jet", "lifetime", "3")

	u.open("jet", "velocity")
	u.choose("Random range")
	u.Click(u.onNode("jet", "velocity", 20).Shift(0, graph.RowHeight*u.Model.Canvas.View.Zoom()))
	u.Enter("7")
	u.Expect("jet", "velocity", `{"random": [[-1, 3, -1], [1, 5, 7]]}`)
}

func TestACurveAtTheEndOfAWireMultipliesThePresentValue(t *testing.T) {
	u := sparks(t)
	u.Model.Canvas.Add(nodes.Lookup("value.curve"), geom.Pt(-300, 0), &graph.Socket{Node: "look", Name: "size"})
	u.Expect("curve", "scale", `{"link": "size"}`)
	u.Expect("size", "formula", `"size"`)
	u.Press(widget.Ctrl(glfw.KeyZ))
	u.Expect("look", "size", "null")

	socket := u.onNode("jet", "size", graph.BoxWidth)
	u.Stroke(widget.LeftButton, socket, socket.Shift(-30, 0), socket.Shift(-60, 0))
	u.Enter("curve")
	u.Expect("jet", "size", "0.03")
	u.Expect("look", "size_over_life", `[[0, 1], [1, 1]]`)
}
