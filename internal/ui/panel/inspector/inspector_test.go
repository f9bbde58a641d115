package inspector_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/ui"
	"mote/internal/ui/dialog/naming"
	"mote/internal/ui/model"
	"mote/internal/ui/panel/inspector"
	"mote/internal/ui/theme"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
	"mote/internal/ui/widget/problemlist"
)

func TestANumberThatIsNotTakenAsTypedIsExplained(t *testing.T) {
	d := uitest.DriveNodes(t, uitest.Fountain)
	d.Click(d.Header("jet"))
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
		d.Model.Notice = model.Notice{}
		d.Click(d.Field("jet", c.input, ""))
		d.Enter(c.typed)
		d.Expect("jet", c.input, c.value)
		if got := d.Model.Notice.Text; !strings.Contains(got, c.notice) || c.notice == "" && got != "" {
			t.Errorf("%s as %s: %q", c.typed, c.input, got)
		}
	}
}

// From a row's top to the middle of the button in the heading above it.
const toHeading = -18

func TestAttributesAreAddedEditedAndRemoved(t *testing.T) {
	d := uitest.DriveNodes(t, `"pull": {"type": "force.gravity", "attributes": {"drift": 0.3}}`)
	opened := d.Model.Session.Document()
	d.Click(d.Header("pull"))
	d.ClickBeside(inspector.AttributeKey("pull", "drift"), -20, toHeading)
	dialog, _ := d.UI.Dialog.(*naming.NewValue)
	d.Enter("drift")
	if dialog == nil || !strings.Contains(dialog.Failure, "taken") {
		t.Fatalf("after a name that is taken: %+v", dialog)
	}
	dialog.Kind = 1
	d.Enter("lift")
	d.ClickBeside(inspector.AttributeKey("pull", "lift")+"y", -10, 10)
	d.Enter("2")
	d.ClickBeside(inspector.AttributeKey("pull", "drift"), 12, 12)
	if got := d.Model.Session.Document().Nodes["pull"].Attributes; len(got) != 1 || got["lift"].String() != "[0, 2, 0]" {
		t.Fatalf("the attributes are %v", got)
	}
	d.Press(widget.Ctrl(glfw.KeyZ), widget.Ctrl(glfw.KeyZ), widget.Ctrl(glfw.KeyZ))
	if d.Model.Session.Document() != opened || len(opened.Nodes["pull"].Attributes) != 1 {
		t.Errorf("three steps back is\n%s", d.Model.Session.Document().Marshal())
	}
}

func TestParametersAndPrewarmAreEdited(t *testing.T) {
	opened := effect.SetParameter("power", effect.NumberOf(6)).Apply(effect.New())
	d := uitest.Drive(t, ui.Options{Document: opened})
	d.ClickBeside("prewarm", -20, 10)
	d.Enter("1.5")
	d.ClickBeside(control.InputKey("", "power"), -20, toHeading)
	d.Enter("2 fast")
	if d.UI.Dialog == nil {
		t.Fatal("a name that no formula can spell was taken")
	}
	d.Enter("wind")
	d.ClickBeside(control.InputKey("", "power"), 12, 12)
	if doc := d.Model.Session.Document(); doc.Prewarm != 1.5 || len(doc.Parameters) != 1 ||
		doc.Parameters["wind"].Value.Kind != effect.Number {
		t.Fatalf("the effect is\n%s", doc.Marshal())
	}
	d.Press(widget.Ctrl(glfw.KeyZ), widget.Ctrl(glfw.KeyZ), widget.Ctrl(glfw.KeyZ))
	if d.Model.Session.Document() != opened {
		t.Errorf("three steps back is\n%s", d.Model.Session.Document().Marshal())
	}
}

func shows(d *uitest.Driver, key string) bool {
	return slices.ContainsFunc(
		d.UI.Fields.Drawn,
		func(f widget.Field) bool { return f.Key == key && d.Areas().Inspector.Contains(f.Area.Center()) },
	)
}

func TestAClickOnAProblemUnfoldsAndShowsItsInput(t *testing.T) {
	d := uitest.DriveNodes(t, `"jet": {"type": "emitter.point", "inputs": {"mass": -1}}`)
	d.Click(d.Header("jet"))
	d.ClickBeside(control.InputKey("jet", "rate"), -20, -16)
	if shows(d, control.InputKey("jet", "rate")) {
		t.Error("a click on a heading folds nothing")
	}
	d.Inspector.Fold("Matter")
	d.Model.Canvas.Select()
	d.Settle()
	d.Click(d.Areas().Graph.Max.Shift(-100, -problemlist.Margin-8))
	for range 3 {
		d.Settle()
	}
	if !shows(d, control.InputKey("jet", "mass")) {
		t.Error("the faulty input is out of sight")
	}
}

func TestAScriptsValueIsThatAtThePlayhead(t *testing.T) {
	d := uitest.DriveNodes(t, `"jet": {"type": "emitter.point"},
		"twin": {"type": "instance", "inputs": {"of": {"link": "jet"}}},
		"own": {"type": "instance", "inputs": {"of": {"link": "jet"}, "rate": 5}},
		"pulse": {"type": "script", "inputs": {"source":
			"def update(time, observer, parameters):\n    return {'jet.rate': 10 * time} if time < 3 else {}\n"}}`)
	fps := int(d.Model.Session.Document().FPS)
	for _, c := range []struct {
		node, script, value string
		second              int
	}{{"jet", "pulse", "10", 1}, {"twin", "pulse", "20", 2}, {"jet", "pulse", "null", 4}, {"own", "", "null", 1}} {
		d.Model.Clock.Seek(c.second * fps)
		if script, value := d.Inspector.ScriptAt(c.node, "rate"); script != c.script || value.String() != c.value {
			t.Errorf("%+v: %s by %q", c, value, script)
		}
	}
}

func TestAnInstanceMarksItsOverridesAndRevertsThem(t *testing.T) {
	d := uitest.DriveNodes(t, `"jet": {"type": "emitter.point"},
		"twin": {"type": "instance", "inputs": {"of": {"link": "jet"}, "rate": 5, "size": 1}}`)
	d.Click(d.Header("twin"))
	margin, _ := d.Areas().Inspector.CutLeft(7)
	if marks := d.Count(margin, uitest.Near(theme.Accent)); marks < 60 {
		t.Errorf("%d pixels mark the overrides", marks)
	}
	// The button is above the original's link, a heading, a rule and the list of names.
	d.ClickBeside(control.InputKey("twin", "rate"), -10, -110)
	d.Expect("twin", "rate", "null")
	d.Expect("twin", "of", `{"link": "jet"}`)
	d.Press(widget.Ctrl(glfw.KeyZ))
	d.Expect("twin", "size", "1")
}

func TestInsideAGroupSystemsAndScriptsAreItsOwn(t *testing.T) {
	d := uitest.InsideGroup(t, uitest.SmallEffect+`, "mist": {"type": "system"}, "pulse": {"type": "script",
		"inputs": {"source": "def update(time, observer, parameters):\n    return {'jet.rate': 7 + time}\n"}}`, "jet", "drops")
	systems := func() []string { return d.Controls.ChoicesFor(nodes.Lookup("action.spawn").Input("system")) }
	if got := systems(); !slices.Equal(got, []string{"drops", "mist"}) {
		t.Errorf("inside, the systems are %q", got)
	}
	script, value := d.Inspector.ScriptAt("jet", "rate")
	if script != "pulse" || value.String() != "7" {
		t.Fatalf("the rate is set to %s by %q", value, script)
	}
	d.Inspector.GoToPathSoon(script)
	d.Settle()
	selected := d.Model.Canvas.Selection()
	if len(selected) != 1 || selected[0].ID != "pulse" || !slices.Equal(systems(), []string{"inner/drops", "mist"}) {
		t.Errorf("outside, %v is selected and the systems are %q", selected, systems())
	}
}
