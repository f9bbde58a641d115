package ui_test

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/assets"
	"mote/internal/effect"
	"mote/internal/ui"
	"mote/internal/ui/dialog/filedialog"
	"mote/internal/ui/dialog/start"
	"mote/internal/ui/geom"
	"mote/internal/ui/session"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
)

func effectFile(t *testing.T, path, nodes string) ui.Options {
	t.Helper()
	doc := uitest.DocumentOf(t, nodes)
	uitest.WriteFile(t, path, doc.Marshal())
	return ui.Options{Path: path, Document: doc}
}

// lookAtDisk does at once what the watcher does in its own time.
func lookAtDisk(d *uitest.Driver) {
	for range 3 {
		d.Watcher().Look()
	}
	d.Simulate()
}

func drop(d *uitest.Driver, paths ...string) {
	d.Drop(paths)
	d.Settle()
}

func typeText(d *uitest.Driver, text string) {
	for _, char := range text {
		d.UI.Input.Char(char)
	}
	d.Settle()
}

func TestATextureReloadsWhenItAppearsAndChanges(t *testing.T) {
	folder := t.TempDir()
	d := uitest.Drive(t, effectFile(t, filepath.Join(folder, "a.mote"), uitest.Squares(1, `"t.png"`)))
	lookAtDisk(d)
	var clearPNG bytes.Buffer
	if err := png.Encode(&clearPNG, image.NewNRGBA(image.Rect(0, 0, 64, 64))); err != nil {
		t.Fatal(err)
	}
	for i, file := range [][]byte{uitest.GreenPNG(t), clearPNG.Bytes()} {
		uitest.WriteFile(t, filepath.Join(folder, "t.png"), file)
		lookAtDisk(d)
		green := d.Count(d.Middle(), uitest.IsGreen)
		if (green > 5000) != (i == 0) || len(d.Model.Problems()) > 0 || d.Model.Session.History.Dirty() {
			t.Errorf("picture %d: %d green pixels, with the problems %v", i, green, d.Model.Problems())
		}
	}
}

func TestTheDocumentOutlivesItsFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.mote")
	d := uitest.Drive(t, effectFile(t, path, uitest.Fountain))
	lookAtDisk(d)
	uitest.WriteFile(t, path, []byte("{\n\n]"))
	lookAtDisk(d)
	d.Expect("jet", "rate", "500")
	if !strings.Contains(d.Model.Notice.Text, "a.mote:3") {
		t.Errorf("a broken file says %q", d.Model.Notice.Text)
	}
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	lookAtDisk(d)
	d.Press(widget.Ctrl(glfw.KeyQ))
	if d.Finished() {
		t.Fatal("the only copy was closed with no question")
	}
	d.Press(widget.Plain(glfw.KeyEnter))
	if !d.Finished() || !session.Exists(path) {
		t.Error("it was not saved again")
	}
}

func TestKeepingEditsLeavesTheNewerFileProtected(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.mote")
	d := uitest.Drive(t, effectFile(t, path, uitest.Fountain))
	d.Model.Session.History.Do(effect.SetInput("jet", "rate", effect.NumberOf(7)))
	lookAtDisk(d)
	effectFile(t, path, "")
	lookAtDisk(d)
	for _, keys := range [][]widget.Chord{{}, {widget.Ctrl(glfw.KeyS)}} {
		d.Press(keys...)
		if d.UI.Dialog == nil {
			t.Fatalf("no question after %v", keys)
		}
		d.Press(widget.Plain(glfw.KeyEscape))
		lookAtDisk(d)
		d.Expect("jet", "rate", "7")
		if d.UI.Dialog != nil {
			t.Fatal("it asks twice")
		}
	}
}

func TestDroppedFiles(t *testing.T) {
	folder := t.TempDir()
	picture, model := filepath.Join(folder, "art", "t.PNG"), filepath.Join(folder, "m.obj")
	uitest.WriteFile(t, picture, uitest.GreenPNG(t))
	uitest.WriteFile(t, model, []byte("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"))
	d := uitest.Drive(t, effectFile(t, filepath.Join(folder, "a.mote"), uitest.Fountain))
	d.Model.Canvas.Select("look")
	drop(d, picture)
	d.Expect("look", "texture", `"art/t.PNG"`)

	before := d.Model.Session.Document()
	drop(d, model)
	d.Expect("mesh", "mesh", `"m.obj"`)
	if text := string(d.Model.Session.Document().Marshal()); !strings.Contains(text, `{"link": "mesh"}`) {
		t.Errorf("the new node has no wire in\n%s", text)
	}
	d.Press(widget.Ctrl(glfw.KeyZ))
	drop(d,
		filepath.Join(folder, "notes.txt"),
	)
	if !d.Model.Session.Document().Equal(before) || !strings.Contains(d.Model.Notice.Text, "notes.txt") {
		t.Errorf("%q, and\n%s", d.Model.Notice.Text, d.Model.Session.Document().Marshal())
	}

	other := effectFile(t, filepath.Join(folder, "b.mote"), "").Path
	drop(d, other)
	if d.UI.Dialog == nil {
		t.Fatal("unsaved edits were dropped with no question")
	}
	d.Press(widget.Plain(glfw.KeyEnter))
	if !slices.Equal(d.Model.RecentFiles(), []string{other, filepath.Join(folder, "a.mote")}) || d.Model.Session.Path != other {
		t.Errorf("%s is open, after %v", d.Model.Session.Path, d.Model.RecentFiles())
	}
}

func TestTheFileDialogTypesAhead(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"big fire.mote", "Fireworks.mote", "shots/rain.mote", "shots/rain.mote.mote",
		"shots/rainbow.mote", "fire.txt"} {
		effectFile(t, filepath.Join(folder, name), "")
	}
	d := uitest.Drive(t, effectFile(t, filepath.Join(folder, "a.mote"), ""))
	expect := func(name string) {
		t.Helper()
		if d.Model.Session.Path != filepath.Join(folder, name) || d.UI.Dialog != nil {
			t.Fatalf("%s is open, and not %s; the dialog is %+v", d.Model.Session.Path, name, d.UI.Dialog)
		}
	}
	d.Press(widget.Ctrl(glfw.KeyO))
	typeText(d, "fire")
	if got := d.UI.Dialog.(*filedialog.Dialog).Matches; !slices.Equal(
		got,
		[]session.Entry{{Name: "Fireworks.mote"}, {Name: "big fire.mote"}},
	) {
		t.Errorf("it lists %v", got)
	}
	d.Press(widget.Plain(glfw.KeyDown), widget.Plain(glfw.KeyEnter))
	expect("big fire.mote")

	d.Press(widget.Ctrl(glfw.KeyO))
	typeText(d, "sh")
	d.Press(widget.Plain(glfw.KeyTab))
	d.Enter("rain")
	expect("shots/rain.mote")

	d.Press(widget.Ctrl(glfw.KeyO))
	d.Enter("../firew")
	expect("Fireworks.mote")

	d.Press(widget.CtrlShift(glfw.KeyS))
	d.Enter("big")
	expect("big.mote")

	var chosen string
	accept := func(path string) error { chosen = path; return nil }
	dialog := &filedialog.Dialog{Title: "Export", Verb: "Export", Saving: true, Accept: accept}
	dialog.Open(d.UI, d.Model, "shots", ".png")
	d.Settle()
	d.Settle()
	d.Settle()
	d.Enter("sheet")
	if chosen != filepath.Join(folder, "shots", "sheet.png") {
		t.Errorf("an export goes to %q", chosen)
	}
}

func TestTheStartScreenShowsPicturesAndGivesWay(t *testing.T) {
	for _, name := range assets.Examples() {
		if _, found := assets.Picture(name); !found {
			t.Errorf("%s has no picture; run `make gallery`", name)
		}
	}
	d := uitest.Drive(t, ui.Options{Welcome: true, Document: uitest.DocumentOf(t, uitest.Fountain)})
	d.Press(widget.Ctrl(glfw.KeyA))
	if d.UI.Dialog != nil || !d.Model.Canvas.HasSelection() {
		t.Error("Ctrl+A did not get past it")
	}
	d.ShowStartScreen()
	d.Press(widget.Plain(glfw.KeySpace))
	if !d.Running() {
		t.Error("Space did not start playback")
	}
	d.ShowStartScreen()
	for range 3 {
		d.Settle()
	}
	d.Draw(uitest.ScreenWidth, uitest.ScreenHeight)
	d.Settle()
	area := d.UI.Dialog.(*start.Screen).Area
	if fiery := d.Count(area, func(r, _, b uint8) bool { return r > 200 && b < 120 }); fiery < 500 {
		t.Errorf("only %d pixels of fire", fiery)
	}
	first, _ := assets.Example(assets.Examples()[0])
	want, _ := effect.Parse("example", first)
	d.Click(area.Min.Add(geom.Pt(310, 90)))
	if d.UI.Dialog != nil || !d.Model.Session.Document().Equal(want) {
		t.Error("the first picture does not open the first example")
	}
	d.Settle()
	if seen, whole := d.Model.Canvas.View.Visible(), d.Model.Canvas.Model().Extent(); seen.Union(whole) != seen {
		t.Errorf("it opens on %v of %v", seen, whole)
	}
}

func TestADroppedPictureGoesToTheSelectedTextureNode(t *testing.T) {
	folder := t.TempDir()
	uitest.WriteFile(t, filepath.Join(folder, "green.png"), uitest.GreenPNG(t))
	doc := uitest.DocumentOf(t, `"image": {"type": "value.texture"}`)
	d := uitest.Drive(t, ui.Options{Document: doc, Path: filepath.Join(folder, "a.mote")})
	d.Model.Canvas.Select("image")
	drop(d, filepath.Join(folder, "green.png"))
	d.Expect("image", "texture", `"green.png"`)
	d.Simulate()
	area := d.Model.Canvas.View.RectToScreen(d.Model.Canvas.Model().Box("image").Preview)
	if green := d.Count(area, uitest.IsGreen); green < 10000 {
		t.Errorf("its preview has %d green pixels", green)
	}
}
