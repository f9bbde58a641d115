package ui

import (
	"image"
	"testing"
	"time"

	"github.com/go-gl/gl/all-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/glutil"
	"mote/internal/platform"
	"mote/internal/ui/geom"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

const screenWidth, screenHeight = 1280, 720

// driver works a real editor as a user would, on a clock of its own.
type driver struct {
	*editor
	window *platform.Window
	t      testing.TB
	time   time.Time
	pace   time.Duration // between frames
	woken  chan struct{}
}

func drive(t testing.TB, opts Options) *driver {
	t.Helper()
	window, err := platform.OpenWindow("Mote", screenWidth, screenHeight)
	if err != nil {
		t.Fatal(err)
	}
	var d *driver
	t.Cleanup(func() {
		if d != nil {
			window = d.window // a test may have replaced it
		}
		window.Close()
	})
	d = driveInContext(t, opts, window)
	d.window = window
	return d
}

// driveInContext uses the current GL context. One with no window serves for all but drawing.
func driveInContext(t testing.TB, opts Options, context glContext) *driver {
	t.Helper()
	var err error
	d := &driver{t: t, time: time.Unix(0, 0), pace: time.Second, woken: make(chan struct{}, 1)}
	d.editor, err = newEditor(opts, context, func() {
		select {
		case d.woken <- struct{}{}:
		default:
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(d.close)
	d.settle()
	return d
}

func documentOf(t testing.TB, nodes string) *effect.Document {
	t.Helper()
	doc, err := effect.Parse("test", []byte(`{"format": 1, "nodes": {`+nodes+`}}`))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// settle runs the waiting input, long enough after the last that two clicks are not a double click.
func (d *driver) settle() {
	d.time = d.time.Add(d.pace)
	d.update(d.time, geom.Pt(screenWidth, screenHeight))
}

// simulate waits for the player to reach the clock's frame, on the back end that was chosen.
func (d *driver) simulate() {
	d.t.Helper()
	for d.settle(); d.model.Status.Pending || d.model.Status.Compiling; d.settle() {
		select {
		case <-d.woken:
		case <-time.After(30 * time.Second):
			d.t.Fatal("the frame never came")
		}
	}
	d.settle()
}

func (d *driver) press(keys ...widget.Chord) {
	for _, c := range keys {
		d.ui.Input.Key(c.Key, true, c.Mods)
		d.ui.Input.Key(c.Key, false, 0)
	}
	d.settle()
}

// enter types some text and presses Enter, all faster than a frame.
func (d *driver) enter(text string) {
	for _, char := range text {
		d.ui.Input.Char(char)
	}
	d.press(widget.Plain(glfw.KeyEnter))
}

// stroke presses a button at the first point, passes through the rest, and lets go.
func (d *driver) stroke(button int, points ...geom.Point) {
	d.ui.Input.Move(points[0])
	d.ui.Input.Button(button, true, 0)
	for _, point := range points[1:] {
		d.settle()
		d.ui.Input.Move(point)
	}
	d.ui.Input.Button(button, false, 0)
	d.settle()
}

func (d *driver) click(at geom.Point) { d.stroke(widget.LeftButton, at) }

func (d *driver) areas() areas { return d.layout.divide(d.ui.Size) }

func (d *driver) header(id string) geom.Point {
	return d.model.Canvas.View.ToScreen(d.model.Canvas.Model().Box(id).Rect.Min.Shift(60, 12))
}

func (d *driver) socket(id, input string) geom.Point {
	d.t.Helper()
	for _, row := range d.model.Canvas.Model().Box(id).Rows {
		if row.Socket.Name == input {
			return d.model.Canvas.View.ToScreen(row.Socket.At)
		}
	}
	d.t.Fatalf("%s shows no %s", id, input)
	return geom.Point{}
}

// field returns the middle of an input's first field in the inspector.
func (d *driver) field(node, input, part string) geom.Point {
	d.t.Helper()
	for _, f := range d.ui.Fields.Drawn {
		if f.Key == control.InputKey(node, input)+part {
			return f.Area.Center()
		}
	}
	d.t.Fatalf("the inspector has no field for %s.%s", node, input)
	return geom.Point{}
}

func (d *driver) expect(node, input, want string) {
	d.t.Helper()
	if n := d.model.Session.Document().Nodes[node]; n == nil || n.Inputs[input].String() != want {
		d.t.Fatalf("%s.%s is not %s in\n%s", node, input, want, d.model.Session.Document().Marshal())
	}
}

// count draws the window, and counts the pixels of an area that pass a test.
func (d *driver) count(area geom.Rect, test func(r, g, b uint8) bool) int {
	d.t.Helper()
	d.draw(screenWidth, screenHeight)
	picture := image.NewRGBA(image.Rect(0, 0, int(area.Width()), int(area.Height())))
	gl.ReadPixels(int32(area.Min.X), screenHeight-int32(area.Max.Y), int32(area.Width()), int32(area.Height()),
		gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
	if err := glutil.TakeError(); err != nil {
		d.t.Fatal(err)
	}
	count := 0
	for i := 0; i < len(picture.Pix); i += 4 {
		if test(picture.Pix[i], picture.Pix[i+1], picture.Pix[i+2]) {
			count++
		}
	}
	return count
}
