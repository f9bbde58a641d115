package control_test

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

// rampRow returns the control that lies some rows below the chosen key's position.
func rampRow(d *uitest.Driver, below float32) geom.Rect {
	d.T.Helper()
	for _, f := range d.UI.Fields.Drawn {
		if f.Key == control.InputKey("n", "keys")+"position" {
			return geom.Sized(f.Area.Min.Shift(0, below*(theme.FieldHeight+control.RowSpacing)), f.Area.Width(), theme.FieldHeight)
		}
	}
	d.T.Fatal("the inspector shows no key")
	return geom.Rect{}
}

func TestACurveOverLifeIsEasedAndItsTangentTurned(t *testing.T) {
	d := inspect(t, "", `{"type": "value.curve", "inputs": {"keys": [[0, 1], [1, 0]]}}`)
	d.Click(widget.Cells(rampRow(d, 3), 4, 2)[1].Center())
	d.Expect("n", "keys", `[[0, 1, {"interpolation": "smooth", "out": 0}], [1, 0, {"in": -3}]]`)

	// A press on the plot, here one that changes nothing, tells where it lies.
	d.Stroke(widget.RightButton, rampRow(d, -3).Center())
	eased, plot := d.Model.Session.Document(), d.Controls.PressedPlot()
	knob := plot.Point(0, 1).Shift(46, 0)
	d.Stroke(widget.LeftButton, knob, knob.Shift(0, 20), plot.Point(0.5, 0))
	slope := d.Model.Session.Document().Nodes["n"].Inputs["keys"].Items[0].Items[2].Fields[1].Value.Number
	if slope < -2.05 || slope > -1.95 {
		t.Errorf("the slope is %v", slope)
	}
	d.Press(widget.Ctrl(glfw.KeyZ))
	if d.Model.Session.Document() != eased {
		t.Fatal("the drag was not one step")
	}

	d.UI.Input.Move(plot.Point(1, 0))
	d.UI.Input.Button(widget.LeftButton, true, 0)
	d.UI.Input.Move(plot.Point(0.5, 0.5))
	d.Settle()
	d.Expect("n", "keys", `[[0, 1, {"interpolation": "smooth", "out": 0}], [0.5, 0.5, {"in": -3}]]`)
	d.Press(widget.Plain(glfw.KeyEscape))
	d.UI.Input.Move(plot.Point(0.4, 0.5))
	d.UI.Input.Button(widget.LeftButton, false, 0)
	d.Settle()
	if d.Model.Session.Document() != eased {
		t.Error("Escape did not cancel the drag")
	}
}

func TestAGradientsKeyHasItsOwnInterpolation(t *testing.T) {
	d := inspect(t, "", `{"type": "value.gradient", "inputs": {"keys": [[0, [1, 0, 0, 1]], [1, [0, 0, 1, 1]]]}}`)
	d.Click(rampRow(d, 2).Center())
	d.Click(rampRow(d, 2).Center().Shift(0, 3*theme.FieldHeight+8))
	d.Expect("n", "keys", `[[0, [1, 0, 0, 1], {"interpolation": "step"}], [1, [0, 0, 1, 1]]]`)
}
