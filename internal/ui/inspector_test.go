package ui

import (
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/ui/dialog/naming"
	"mote/internal/ui/model"
	"mote/internal/ui/panel/inspector"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

func TestANumberThatIsNotTakenAsTypedIsExplained(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, fountain)})
	d.click(d.header("jet"))
	for _, c := range []struct{ input, typed, value, notice string }{
		{"rate", "abc", "500", `"abc" is not a number or a calculation`},
		{"size", "5 cm", "null", `"5 cm" is not a number or a calculation (the unit is m)`},
		{"rate", "-5", "0", "-5 is below the minimum, so it became 0/s"},
		{"spread", "200", "180", "above the maximum"},
		{"burst", "2.6", "3", "not a whole number"},
		{"size", "5 m", "5", ""},
		{"size", "*2", "10", ""},
		{"size", "-= 1 + 2 m", "7", ""},
		{"size", "/0", "7", `"/0" is not a number`},
	} {
		d.model.Notice = model.Notice{}
		d.click(d.field("jet", c.input, ""))
		d.enter(c.typed)
		d.expect("jet", c.input, c.value)
		if got := d.model.Notice.Text; !strings.Contains(got, c.notice) || c.notice == "" && got != "" {
			t.Errorf("%s as %s: %q", c.typed, c.input, got)
		}
	}
}

// clickBeside clicks at an offset from the top right corner of a field.
func (d *driver) clickBeside(key string, x, y float32) {
	d.t.Helper()
	for _, f := range d.ui.Fields.Drawn {
		if f.Key == key {
			d.click(f.Area.Min.Shift(f.Area.Width()+x, y))
			return
		}
	}
	d.t.Fatalf("the inspector has no field %s", key)
}

// From a row's top to the middle of the button in the heading above it.
const toHeading = -18

func TestAttributesAreAddedEditedAndRemoved(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, `"pull": {"type": "force.gravity", "attributes": {"drift": 0.3}}`)})
	opened := d.model.Session.Document()
	d.click(d.header("pull"))
	d.clickBeside(inspector.AttributeKey("pull", "drift"), -20, toHeading)
	dialog, _ := d.ui.Dialog.(*naming.NewValue)
	if d.enter("drift"); dialog == nil || !strings.Contains(dialog.Failure, "taken") {
		t.Fatalf("after a name that is taken: %+v", dialog)
	}
	dialog.Kind = 1
	d.enter("lift")
	d.clickBeside(inspector.AttributeKey("pull", "lift")+"y", -10, 10)
	d.enter("2")
	d.clickBeside(inspector.AttributeKey("pull", "drift"), 12, 12)
	if got := d.model.Session.Document().Nodes["pull"].Attributes; len(got) != 1 || got["lift"].String() != "[0, 2, 0]" {
		t.Fatalf("the attributes are %v", got)
	}
	if d.press(
		widget.Ctrl(glfw.KeyZ),
		widget.Ctrl(glfw.KeyZ),
		widget.Ctrl(glfw.KeyZ),
	); d.model.Session.Document() != opened ||
		len(opened.Nodes["pull"].Attributes) != 1 {
		t.Errorf("three steps back is\n%s", d.model.Session.Document().Marshal())
	}
}

func TestParametersAndPrewarmAreEdited(t *testing.T) {
	opened := effect.SetParameter("power", effect.NumberOf(6)).Apply(effect.New())
	d := drive(t, Options{Document: opened})
	d.clickBeside("prewarm", -20, 10)
	d.enter("1.5")
	d.clickBeside(control.InputKey("", "power"), -20, toHeading)
	if d.enter("2 fast"); d.ui.Dialog == nil {
		t.Fatal("a name that no formula can spell was taken")
	}
	d.enter("wind")
	d.clickBeside(control.InputKey("", "power"), 12, 12)
	if doc := d.model.Session.Document(); doc.Prewarm != 1.5 || len(doc.Parameters) != 1 ||
		doc.Parameters["wind"].Value.Kind != effect.Number {
		t.Fatalf("the effect is\n%s", doc.Marshal())
	}
	if d.press(widget.Ctrl(glfw.KeyZ), widget.Ctrl(glfw.KeyZ), widget.Ctrl(glfw.KeyZ)); d.model.Session.Document() != opened {
		t.Errorf("three steps back is\n%s", d.model.Session.Document().Marshal())
	}
}
