package inspector_test

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/ui/panel/inspector"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

func TestACommentIsTypedInOneStep(t *testing.T) {
	const long = "A jet of water that rises from the middle of the basin, and is far too long for one line. */ 🔥"
	d := uitest.DriveNodes(t, uitest.Fountain)
	d.Simulate()
	compiled := d.Model.Session.Effect
	expect := func(step, want string) {
		t.Helper()
		if got := effect.CommentText(d.Model.Session.Document().Nodes["jet"].Comment); got != want {
			t.Fatalf("%s: the comment is %q", step, got)
		}
	}
	d.Click(d.Header("jet"))
	d.Press(widget.Shift(glfw.KeyF2))
	d.Settle()
	d.Enter(long)
	d.Enter("  m")
	d.Click(d.Header("drops"))
	expect("a click elsewhere", long+"\n  m\n")
	if !d.Model.Session.History.Dirty() || d.Model.Session.Effect != compiled {
		t.Error("it should change the document, and compile nothing")
	}

	d.Click(d.Header("jet"))
	d.Press(widget.Shift(glfw.KeyF2))
	d.Settle()
	d.Enter("no")
	d.Press(widget.Plain(glfw.KeyEscape))
	expect("Escape", long+"\n  m\n")
	d.Press(widget.Shift(glfw.KeyF2))
	d.Settle()
	d.Enter("more")
	d.Press(widget.Plain(glfw.KeyBackspace), widget.Ctrl(glfw.KeyEnter))
	expect("Ctrl+Enter", long+"\n  m\nmore")
	d.ClickBeside(control.CommentKey("jet"), 12, 12)
	expect("the cross", "")
	for range 3 {
		d.Press(widget.Ctrl(glfw.KeyZ))
	}
	if _, more := d.Model.Session.History.UndoLabel(); more {
		t.Error("three changes took more than three steps")
	}

	d.Model.Canvas.Select()
	d.UI.Fields.Request(control.CommentKey(""))
	d.Settle() // the keyboard comes a frame after it is asked for
	d.Settle()
	d.Enter("A fountain.")
	d.Press(widget.Ctrl(glfw.KeyEnter))
	if got := d.Model.Session.Document().HeadComment(); got != "A fountain.\n" {
		t.Errorf("the effect's comment is %q", got)
	}
}

func TestAGroupsInputIsDeclaredOnTheInputsNode(t *testing.T) {
	d := uitest.InsideGroup(t, `"life": {"type": "value.random"},
		"jet": {"type": "emitter.point", "inputs": {"lifetime": {"link": "life"}}}`, "jet")
	d.Model.Canvas.Select(effect.InputsID)
	for _, typed := range [][2]string{{"min", "1"}, {"max", "8"}, {"max", "0"}, {"to", "4"}, {"unit", "beats"}, {"help", "Long."}} {
		d.UI.Fields.Request(inspector.DeclarationKey("life", typed[0]))
		d.Settle() // the keyboard comes a frame after it is asked for
		d.Settle()
		if typed[0] == "help" {
			d.Press(widget.Ctrl(glfw.KeyA))
		}
		d.Enter(typed[1])
	}
	d.Press(widget.Ctrl(glfw.KeyEnter), widget.Plain(glfw.KeyU))
	in := d.Model.Canvas.Model().Box("inner").Type.Input("life")
	if in.Min != 1 || in.Max != 8 || in.Slider != [2]float64{1, 4} || in.Unit != "beats" || in.Help != "Long." {
		t.Errorf("outside, the input is %+v", in)
	}
}
