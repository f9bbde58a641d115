package ui

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
	"mote/internal/ui/widget/problemlist"
)

func (d *driver) shows(key string) bool {
	return slices.ContainsFunc(
		d.ui.Fields.Drawn,
		func(f widget.Field) bool { return f.Key == key && d.areas().inspector.Contains(f.Area.Center()) },
	)
}

func TestAClickOnAProblemUnfoldsAndShowsItsInput(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, `"jet": {"type": "emitter.point", "inputs": {"mass": -1}}`)})
	d.click(d.header("jet"))
	if d.clickBeside(control.InputKey("jet", "rate"), -20, -16); d.shows(control.InputKey("jet", "rate")) {
		t.Error("a click on a heading folds nothing")
	}
	d.inspector.Folded["Matter"] = true
	d.model.Canvas.Select()
	d.settle()
	d.click(d.areas().graph.Max.Shift(-100, -problemlist.Margin-8))
	for range 3 {
		d.settle()
	}
	if !d.shows(control.InputKey("jet", "mass")) {
		t.Error("the faulty input is out of sight")
	}
}

func TestAScriptsValueIsThatAtThePlayhead(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, `"jet": {"type": "emitter.point"},
		"twin": {"type": "instance", "inputs": {"of": {"link": "jet"}}},
		"own": {"type": "instance", "inputs": {"of": {"link": "jet"}, "rate": 5}},
		"pulse": {"type": "script", "inputs": {"source": "def update(time, observer, parameters):\n    return {'jet.rate': 10 * time} if time < 3 else {}\n"}}`)})
	fps := int(d.model.Session.Document().FPS)
	for _, c := range []struct {
		node, script, value string
		second              int
	}{{"jet", "pulse", "10", 1}, {"twin", "pulse", "20", 2}, {"jet", "pulse", "null", 4}, {"own", "", "null", 1}} {
		d.model.Clock.Seek(c.second * fps)
		if script, value := d.inspector.ScriptAt(c.node, "rate"); script != c.script || value.String() != c.value {
			t.Errorf("%+v: %s by %q", c, value, script)
		}
	}
}

func TestAnInstanceMarksItsOverridesAndRevertsThem(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, `"jet": {"type": "emitter.point"},
		"twin": {"type": "instance", "inputs": {"of": {"link": "jet"}, "rate": 5, "size": 1}}`)})
	d.click(d.header("twin"))
	margin, _ := d.areas().inspector.CutLeft(7)
	if marks := d.count(margin, near(theme.Accent)); marks < 60 {
		t.Errorf("%d pixels mark the overrides", marks)
	}
	// The button is above the original's link, a heading, a rule and the list of names.
	d.clickBeside(control.InputKey("twin", "rate"), -10, -110)
	d.expect("twin", "rate", "null")
	d.expect("twin", "of", `{"link": "jet"}`)
	d.press(widget.Ctrl(glfw.KeyZ))
	d.expect("twin", "size", "1")
}

func TestTypedArithmetic(t *testing.T) {
	for text, want := range map[string]float64{
		"2*pi": 2 * math.Pi, "*2": 12, "/4": 1.5, "+=1": 7, "-=1+1": 4, "^2": 36, "-2": -2, "+2": 2, "1/8": 0.125, "1,5*2": 3,
		"sqrt(16) + abs(-1)": 5, "2^3 m": 8, "7 % 4": 3,
	} {
		if got, _, ok := (widget.Scale{Min: -99, Max: 99, Unit: "m"}).ReadChange(6, text); !ok || math.Abs(got-want) > 1e-12 {
			t.Errorf("%q gives %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"*", "1/0", "sqrt(-1)", "2*", "age", "1..9", "'a'", "sin()"} {
		if got, _, ok := widget.Unbounded().ReadChange(6, text); ok {
			t.Errorf("%q gives %v", text, got)
		}
	}
}
