// Package uitest works a whole editor from a test, with the pointer and the keyboard.
//
// It imports every panel, so a panel's tests that use it are in an external package, such as viewport_test.
// An export_test.go beside them shows them what they need of the panel's private state.
package uitest

import (
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/platform"
	"mote/internal/ui"
	"mote/internal/ui/geom"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

// The size of the window.
const (
	ScreenWidth  = 1280
	ScreenHeight = 720
)

// Driver works a real editor as a user would, on a clock of its own.
type Driver struct {
	*ui.Editor
	Window *platform.Window
	T      testing.TB
	Time   time.Time
	Pace   time.Duration // between updates
	Woken  chan struct{} // receives when the editor asks for an update
}

// Drive opens an editor in a window, until the test ends.
func Drive(t testing.TB, opts ui.Options) *Driver {
	t.Helper()
	window, err := platform.OpenWindow("Mote", ScreenWidth, ScreenHeight)
	if err != nil {
		t.Fatal(err)
	}
	var d *Driver
	t.Cleanup(func() {
		if d != nil {
			window = d.Window // a test may have replaced it
		}
		window.Close()
	})
	d = DriveInContext(t, opts, window)
	d.Window = window
	return d
}

// DriveNodes opens an editor on an untitled effect, given as for DocumentOf.
func DriveNodes(t testing.TB, nodes string) *Driver {
	t.Helper()
	return Drive(t, ui.Options{Document: DocumentOf(t, nodes)})
}

// DriveInContext uses the current GL context. One with no window serves for all but drawing.
func DriveInContext(t testing.TB, opts ui.Options, context ui.GLContext) *Driver {
	t.Helper()
	var err error
	d := &Driver{T: t, Time: time.Unix(0, 0), Pace: time.Second, Woken: make(chan struct{}, 1)}
	d.Editor, err = ui.NewEditor(opts, context, func() {
		select {
		case d.Woken <- struct{}{}:
		default:
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.Close)
	d.Settle()
	return d
}

// Settle runs the waiting input, long enough after the last that two clicks are not a double click.
func (d *Driver) Settle() {
	d.Time = d.Time.Add(d.Pace)
	d.Update(d.Time, geom.Pt(ScreenWidth, ScreenHeight))
}

// Simulate waits for the player to reach the clock's frame, on the back end that was chosen.
func (d *Driver) Simulate() {
	d.T.Helper()
	for d.Settle(); d.Model.Status.Pending || d.Model.Status.Compiling; d.Settle() {
		select {
		case <-d.Woken:
		case <-time.After(30 * time.Second):
			d.T.Fatal("the frame never came")
		}
	}
	d.Settle()
}

// Press presses and lets go of each key in turn.
func (d *Driver) Press(keys ...widget.Chord) {
	for _, c := range keys {
		d.UI.Input.Key(c.Key, true, c.Mods)
		d.UI.Input.Key(c.Key, false, 0)
	}
	d.Settle()
}

// Enter types some text and presses Enter, all faster than a frame.
func (d *Driver) Enter(text string) {
	for _, char := range text {
		d.UI.Input.Char(char)
	}
	d.Press(widget.Plain(glfw.KeyEnter))
}

// Stroke presses a button at the first point, passes through the rest, and lets go.
func (d *Driver) Stroke(button int, points ...geom.Point) {
	d.UI.Input.Move(points[0])
	d.UI.Input.Button(button, true, 0)
	for _, point := range points[1:] {
		d.Settle()
		d.UI.Input.Move(point)
	}
	d.UI.Input.Button(button, false, 0)
	d.Settle()
}

// Click clicks the left button.
func (d *Driver) Click(at geom.Point) { d.Stroke(widget.LeftButton, at) }

// Header returns a point on a node's header.
func (d *Driver) Header(id string) geom.Point {
	return d.Model.Canvas.View.ToScreen(d.Model.Canvas.Model().Box(id).Rect.Min.Shift(60, 12))
}

// Socket returns where one of a node's input sockets is.
func (d *Driver) Socket(id, input string) geom.Point {
	d.T.Helper()
	for _, row := range d.Model.Canvas.Model().Box(id).Rows {
		if row.Socket.Name == input {
			return d.Model.Canvas.View.ToScreen(row.Socket.At)
		}
	}
	d.T.Fatalf("%s shows no %s", id, input)
	return geom.Point{}
}

// Field returns the middle of an input's first field in the inspector.
func (d *Driver) Field(node, input, part string) geom.Point {
	d.T.Helper()
	for _, f := range d.UI.Fields.Drawn {
		if f.Key == control.InputKey(node, input)+part {
			return f.Area.Center()
		}
	}
	d.T.Fatalf("the inspector has no field for %s.%s", node, input)
	return geom.Point{}
}

// Expect fails the test unless a node's input has a value, given as JSON.
func (d *Driver) Expect(node, input, want string) {
	d.T.Helper()
	if n := d.Model.Session.Document().Nodes[node]; n == nil || n.Inputs[input].String() != want {
		d.T.Fatalf("%s.%s is not %s in\n%s", node, input, want, d.Model.Session.Document().Marshal())
	}
}

// ClickBeside clicks at an offset from the top right corner of a field.
func (d *Driver) ClickBeside(key string, x, y float32) {
	d.T.Helper()
	for _, f := range d.UI.Fields.Drawn {
		if f.Key == key {
			d.Click(f.Area.Min.Shift(f.Area.Width()+x, y))
			return
		}
	}
	d.T.Fatalf("the inspector has no field %s", key)
}

// Until updates the editor whenever it is woken, until something holds.
func (d *Driver) Until(what string, holds func() bool) {
	d.T.Helper()
	deadline := time.After(time.Minute)
	for d.Settle(); !holds(); d.Settle() {
		if !d.UI.RedrawAt.IsZero() {
			continue
		}
		select {
		case <-d.Woken:
		case <-deadline:
			d.T.Fatal("still waiting for " + what)
		}
	}
}

// Middle is a part of the viewport that no caption or button covers.

// Middle returns a square in the middle of the viewport.
func (d *Driver) Middle() geom.Rect {
	return geom.Sized(d.Areas().Viewport.Center().Round().Shift(-100, -100), 200, 200)
}

// Pasteboard is a clipboard that needs no window.
type Pasteboard struct{ Held string }

// Text returns what was last set.
func (p *Pasteboard) Text() (string, error) { return p.Held, nil }

// SetText replaces the text.
func (p *Pasteboard) SetText(text string) { p.Held = text }
