package ui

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
	"mote/internal/ui/dialog/filedialog"
	"mote/internal/ui/dialog/start"
	"mote/internal/ui/geom"
	"mote/internal/ui/session"
	"mote/internal/ui/widget"
)

func effectFile(t *testing.T, path, nodes string) Options {
	t.Helper()
	doc := documentOf(t, nodes)
	writeFile(t, path, doc.Marshal())
	return Options{Path: path, Document: doc}
}

// lookAtDisk does at once what the watcher does in its own time.
func (d *driver) lookAtDisk() {
	for range 3 {
		d.disk.watcher.Look()
	}
	d.simulate()
}

func (d *driver) drop(paths ...string) {
	d.disk.dropped = paths
	d.settle()
}

func (d *driver) typeText(text string) {
	for _, char := range text {
		d.ui.Input.Char(char)
	}
	d.settle()
}

func TestATextureReloadsWhenItAppearsAndChanges(t *testing.T) {
	folder := t.TempDir()
	d := drive(t, effectFile(t, filepath.Join(folder, "a.mote"), squares(1, `"t.png"`)))
	d.lookAtDisk()
	var clearPNG bytes.Buffer
	if err := png.Encode(&clearPNG, image.NewNRGBA(image.Rect(0, 0, 64, 64))); err != nil {
		t.Fatal(err)
	}
	for i, file := range [][]byte{greenPNG(t), clearPNG.Bytes()} {
		writeFile(t, filepath.Join(folder, "t.png"), file)
		d.lookAtDisk()
		if green := d.count(
			d.middle(),
			isGreen,
		); (green > 5000) != (i == 0) || len(d.model.Problems()) > 0 ||
			d.model.Session.History.Dirty() {
			t.Errorf("picture %d: %d green pixels, with the problems %v", i, green, d.model.Problems())
		}
	}
}

func TestTheDocumentOutlivesItsFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.mote")
	d := drive(t, effectFile(t, path, fountain))
	d.lookAtDisk()
	writeFile(t, path, []byte("{\n\n]"))
	d.lookAtDisk()
	if d.expect("jet", "rate", "500"); !strings.Contains(d.model.Notice.Text, "a.mote:3") {
		t.Errorf("a broken file says %q", d.model.Notice.Text)
	}
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	d.lookAtDisk()
	if d.press(widget.Ctrl(glfw.KeyQ)); d.done {
		t.Fatal("the only copy was closed with no question")
	}
	if d.press(widget.Plain(glfw.KeyEnter)); !d.done || !session.Exists(path) {
		t.Error("it was not saved again")
	}
}

func TestKeepingEditsLeavesTheNewerFileProtected(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.mote")
	d := drive(t, effectFile(t, path, fountain))
	d.model.Session.History.Do(effect.SetInput("jet", "rate", effect.NumberOf(7)))
	d.lookAtDisk()
	effectFile(t, path, "")
	d.lookAtDisk()
	for _, keys := range [][]widget.Chord{{}, {widget.Ctrl(glfw.KeyS)}} {
		if d.press(keys...); d.ui.Dialog == nil {
			t.Fatalf("no question after %v", keys)
		}
		d.press(widget.Plain(glfw.KeyEscape))
		d.lookAtDisk()
		if d.expect("jet", "rate", "7"); d.ui.Dialog != nil {
			t.Fatal("it asks twice")
		}
	}
}

func TestDroppedFiles(t *testing.T) {
	folder := t.TempDir()
	picture, model := filepath.Join(folder, "art", "t.PNG"), filepath.Join(folder, "m.obj")
	writeFile(t, picture, greenPNG(t))
	writeFile(t, model, []byte("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"))
	d := drive(t, effectFile(t, filepath.Join(folder, "a.mote"), fountain))
	d.model.Canvas.Select("look")
	d.drop(picture)
	d.expect("look", "texture", `"art/t.PNG"`)

	before := d.model.Session.Document()
	d.drop(model)
	d.expect("mesh", "mesh", `"m.obj"`)
	if text := string(d.model.Session.Document().Marshal()); !strings.Contains(text, `{"link": "mesh"}`) {
		t.Errorf("the new node has no wire in\n%s", text)
	}
	d.press(widget.Ctrl(glfw.KeyZ))
	if d.drop(
		filepath.Join(folder, "notes.txt"),
	); !d.model.Session.Document().Equal(before) ||
		!strings.Contains(d.model.Notice.Text, "notes.txt") {
		t.Errorf("%q, and\n%s", d.model.Notice.Text, d.model.Session.Document().Marshal())
	}

	other := effectFile(t, filepath.Join(folder, "b.mote"), "").Path
	if d.drop(other); d.ui.Dialog == nil {
		t.Fatal("unsaved edits were dropped with no question")
	}
	if d.press(
		widget.Plain(glfw.KeyEnter),
	); !slices.Equal(d.model.RecentFiles(), []string{other, filepath.Join(folder, "a.mote")}) ||
		d.model.Session.Path != other {
		t.Errorf("%s is open, after %v", d.model.Session.Path, d.model.RecentFiles())
	}
}

func TestTheFileDialogTypesAhead(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"big fire.mote", "Fireworks.mote", "shots/rain.mote", "shots/rain.mote.mote", "shots/rainbow.mote", "fire.txt"} {
		effectFile(t, filepath.Join(folder, name), "")
	}
	d := drive(t, effectFile(t, filepath.Join(folder, "a.mote"), ""))
	expect := func(name string) {
		t.Helper()
		if d.model.Session.Path != filepath.Join(folder, name) || d.ui.Dialog != nil {
			t.Fatalf("%s is open, and not %s; the dialog is %+v", d.model.Session.Path, name, d.ui.Dialog)
		}
	}
	d.press(widget.Ctrl(glfw.KeyO))
	d.typeText("fire")
	if got := d.ui.Dialog.(*filedialog.Dialog).Matches; !slices.Equal(
		got,
		[]session.Entry{{Name: "Fireworks.mote"}, {Name: "big fire.mote"}},
	) {
		t.Errorf("it lists %v", got)
	}
	d.press(widget.Plain(glfw.KeyDown), widget.Plain(glfw.KeyEnter))
	expect("big fire.mote")

	d.press(widget.Ctrl(glfw.KeyO))
	d.typeText("sh")
	d.press(widget.Plain(glfw.KeyTab))
	d.enter("rain")
	expect("shots/rain.mote")

	d.press(widget.Ctrl(glfw.KeyO))
	d.enter("../firew")
	expect("Fireworks.mote")

	d.press(widget.CtrlShift(glfw.KeyS))
	d.enter("big")
	expect("big.mote")

	var chosen string
	d.chooseFile(
		&filedialog.Dialog{
			Title:  "Export",
			Verb:   "Export",
			Saving: true,
			Accept: func(path string) error { chosen = path; return nil },
		},
		"shots",
		".png",
	)
	d.settle()
	d.settle()
	d.settle()
	if d.enter("sheet"); chosen != filepath.Join(folder, "shots", "sheet.png") {
		t.Errorf("an export goes to %q", chosen)
	}
}

func TestTheStartScreenShowsPicturesAndGivesWay(t *testing.T) {
	for _, name := range assets.Examples() {
		if _, found := assets.Picture(name); !found {
			t.Errorf("%s has no picture; run `make gallery`", name)
		}
	}
	d := drive(t, Options{Welcome: true, Document: documentOf(t, fountain)})
	if d.press(widget.Ctrl(glfw.KeyA)); d.ui.Dialog != nil || !d.model.Canvas.HasSelection() {
		t.Error("Ctrl+A did not get past it")
	}
	d.showStartScreen()
	if d.press(widget.Plain(glfw.KeySpace)); !d.running() {
		t.Error("Space did not start playback")
	}
	d.showStartScreen()
	for range 3 {
		d.settle()
	}
	d.draw(screenWidth, screenHeight)
	d.settle()
	area := d.ui.Dialog.(*start.Screen).Area
	if fiery := d.count(area, func(r, _, b uint8) bool { return r > 200 && b < 120 }); fiery < 500 {
		t.Errorf("only %d pixels of fire", fiery)
	}
	first, _ := assets.Example(assets.Examples()[0])
	want, _ := effect.Parse("example", first)
	if d.click(area.Min.Add(geom.Pt(310, 90))); d.ui.Dialog != nil || !d.model.Session.Document().Equal(want) {
		t.Error("the first picture does not open the first example")
	}
}
