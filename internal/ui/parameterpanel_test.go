package ui

import (
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/ui/dialog/naming"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

func driveParameter(t *testing.T) *driver {
	t.Helper()
	doc := documentOf(t, `"read": {"type": "value.parameter", "inputs": {"name": "power"}},
		"sum": {"type": "value.formula", "inputs": {"formula": "power + parent.power * power2"}},
		"s": {"type": "script", "inputs": {"source": "def update(t, o, p):\n  power = p['power']\n  return {}"}}`)
	d := drive(t, Options{Document: effect.SetParameter("power", effect.NumberOf(6)).Apply(doc)})
	d.click(d.header("read"))
	return d
}

func TestAParameterIsSetAndKeyedWhileANodeIsSelected(t *testing.T) {
	d := driveParameter(t)
	d.click(d.field("", "power", ""))
	d.enter("2")
	d.click(control.DiamondCell(d.ui.Fields.Drawn[len(d.ui.Fields.Drawn)-1].Area).Center())
	d.model.Clock.Seek(60)
	d.click(d.field("", "power", ""))
	d.enter("5")
	if got := d.model.Session.Document().Parameters["power"].Keys.String(); got != "[[0, 2], [1, 5]]" {
		t.Errorf("the keys are %s", got)
	}
}

func TestRenamingAParameterTakesItsReadersAlong(t *testing.T) {
	d := driveParameter(t)
	opened := d.model.Session.Document()
	d.click(d.field("", "power", "").Shift(-170, 0))
	dialog, ok := d.ui.Dialog.(*naming.Parameter)
	if !ok {
		t.Fatal("a click on the name opens no dialog")
	}
	for _, text := range []string{"heat", "9"} {
		for _, char := range text {
			d.ui.Input.Char(char)
		}
		d.press(widget.Plain(glfw.KeyTab))
	}
	if d.enter("4"); !strings.Contains(dialog.Failure, "above") || d.model.Session.Document() != opened {
		t.Fatalf("a range from 9 to 4 gives %+v", dialog)
	}
	d.press(widget.Shift(glfw.KeyTab))
	d.enter("1")
	d.expect("read", "name", `"heat"`)
	d.expect("sum", "formula", `"heat + parent.power * power2"`)
	d.expect("s", "source", `"def update(t, o, p):\n  power = p['heat']\n  return {}"`)
	if all := d.model.Session.Document().Parameters; len(all) != 1 || all["heat"].Value.Number != 4 || *all["heat"].Min != 1 {
		t.Errorf("the parameters are %+v", all)
	}
	if d.press(widget.Ctrl(glfw.KeyZ)); d.model.Session.Document() != opened || opened.Nodes["read"].Inputs["name"].Text != "power" {
		t.Errorf("one step back is\n%s", d.model.Session.Document().Marshal())
	}
}
