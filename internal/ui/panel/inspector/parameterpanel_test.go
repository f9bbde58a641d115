package inspector_test

import (
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/ui"
	"mote/internal/ui/dialog/naming"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

func driveParameter(t *testing.T) *uitest.Driver {
	t.Helper()
	doc := uitest.DocumentOf(t, `"read": {"type": "value.parameter", "inputs": {"name": "power"}},
		"sum": {"type": "value.formula", "inputs": {"formula": "power + parent.power * power2"}},
		"s": {"type": "script", "inputs": {"source": "def update(t, o, p):\n  power = p['power']\n  return {}"}}`)
	d := uitest.Drive(t, ui.Options{Document: effect.SetParameter("power", effect.NumberOf(6)).Apply(doc)})
	d.Click(d.Header("read"))
	return d
}

func TestAParameterIsSetAndKeyedWhileANodeIsSelected(t *testing.T) {
	d := driveParameter(t)
	d.Click(d.Field("", "power", ""))
	d.Enter("2")
	d.Click(control.DiamondCell(d.UI.Fields.Drawn[len(d.UI.Fields.Drawn)-1].Area).Center())
	d.Model.Clock.Seek(60)
	d.Click(d.Field("", "power", ""))
	d.Enter("5")
	if got := d.Model.Session.Document().Parameters["power"].Keys.String(); got != "[[0, 2], [1, 5]]" {
		t.Errorf("the keys are %s", got)
	}
}

func TestRenamingAParameterTakesItsReadersAlong(t *testing.T) {
	d := driveParameter(t)
	opened := d.Model.Session.Document()
	d.Click(d.Field("", "power", "").Shift(-170, 0))
	dialog, ok := d.UI.Dialog.(*naming.Parameter)
	if !ok {
		t.Fatal("a click on the name opens no dialog")
	}
	for _, text := range []string{"heat", "9"} {
		for _, char := range text {
			d.UI.Input.Char(char)
		}
		d.Press(widget.Plain(glfw.KeyTab))
	}
	d.Enter("4")
	if !strings.Contains(dialog.Failure, "above") || d.Model.Session.Document() != opened {
		t.Fatalf("a range from 9 to 4 gives %+v", dialog)
	}
	d.Press(widget.Shift(glfw.KeyTab))
	d.Enter("1")
	d.Expect("read", "name", `"heat"`)
	d.Expect("sum", "formula", `"heat + parent.power * power2"`)
	d.Expect("s", "source", `"def update(t, o, p):\n  power = p['heat']\n  return {}"`)
	if all := d.Model.Session.Document().Parameters; len(all) != 1 || all["heat"].Value.Number != 4 || *all["heat"].Min != 1 {
		t.Errorf("the parameters are %+v", all)
	}
	d.Press(widget.Ctrl(glfw.KeyZ))
	if d.Model.Session.Document() != opened || opened.Nodes["read"].Inputs["name"].Text != "power" {
		t.Errorf("one step back is\n%s", d.Model.Session.Document().Marshal())
	}
}
