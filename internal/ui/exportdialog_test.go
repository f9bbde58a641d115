package ui

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/assets"
	"mote/internal/effect"
	"mote/internal/export"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// openExport shows the dialog for a fountain that is alone in a folder.
func openExport(t *testing.T, format string) (d *driver, folder string) {
	t.Helper()
	folder = t.TempDir()
	path := filepath.Join(folder, "jet.mote")
	data, _ := assets.Example("fountain")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	doc, err := effect.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	d = drive(t, Options{Path: path, Document: doc, Backend: "cpu"})
	d.press(widget.Ctrl(glfw.KeyE))
	d.settle()
	d.click(d.exports.Dialog.Places[format].Center())
	if d.exports.Dialog.Format.Name != format {
		t.Fatalf("the dialog has no format %s", format)
	}
	return d, folder
}

func (d *driver) typeExport(key, text string) {
	d.t.Helper()
	for _, f := range d.exports.Dialog.Fields.Drawn {
		if f.Key == key {
			d.click(f.Area.Center())
			d.enter(text)
			return
		}
	}
	d.t.Fatalf("the dialog has no field %q", key)
}

func (d *driver) awaitExport(busy func() bool) {
	d.t.Helper()
	for d.settle(); busy(); d.settle() {
		select {
		case <-d.woken:
		case <-time.After(2 * time.Minute):
			d.t.Fatal("the export never ended")
		}
	}
}

// takeExported returns the contents of all but the effect, by name, and removes them.
func takeExported(t *testing.T, folder string) map[string][]byte {
	t.Helper()
	entries, err := os.ReadDir(folder)
	files := map[string][]byte{}
	for _, entry := range entries {
		if path := filepath.Join(folder, entry.Name()); err == nil && entry.Name() != "jet.mote" {
			if files[entry.Name()], err = os.ReadFile(path); err == nil {
				err = os.Remove(path)
			}
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestTheCommandRepeatsTheExportDialog(t *testing.T) {
	program := filepath.Join(t.TempDir(), "mote.exe")
	if output, err := exec.CommandContext(
		t.Context(),
		"go",
		"build",
		"-o",
		program,
		"mote/cmd/editor",
	).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for _, format := range export.Formats() {
		t.Run(format.Name, func(t *testing.T) {
			d, folder := openExport(t, format.Name)
			for _, typed := range [][3]string{{"size", "0", "96"}, {"size", "1", "64"}, {"grid", "0", "2"}, {"grid", "1", "2"}, {"frames", "1", "13"}, {"frames", "0", "10"}} {
				option, key := format.Option(typed[0]), "option "+typed[0]+" "
				if option == nil {
					continue
				}
				if option.Kind == export.Pair && d.exports.Dialog.Settings().Text(option) == "" {
					d.click(d.exports.Dialog.Places[key+"given"].Center())
				}
				d.typeExport(key+typed[1], typed[2])
			}
			d.typeExport("output", "out put")
			if d.exports.Job.Busy() || d.model.Session.History.Dirty() {
				t.Fatal("Enter in a field started the export")
			}
			d.press(widget.Plain(glfw.KeyEnter))
			d.awaitExport(d.exports.Job.Busy)
			dialog := d.exports.Dialog
			want := takeExported(t, folder)
			if count := dialog.Settings().FileCount(d.model.Session.Document()); len(want) != count || format.Sequence && count != 4 {
				t.Fatalf("it wrote %d files, listed %d, and says %q", len(want), count, dialog.Outcome.Text)
			}
			d.press(widget.Plain(glfw.KeyEscape))
			d.press(widget.Ctrl(glfw.KeyS))

			command := exec.CommandContext(t.Context(), program, "export", d.model.Session.Path)
			if output, err := command.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, output)
			}
			got := takeExported(t, folder)
			for name, data := range want {
				if !strings.HasPrefix(name, "out put") || !bytes.Equal(got[name], data) || len(got) != len(want) {
					t.Errorf(
						"%s: the command wrote %d bytes and %d files, and the dialog %d and %d",
						name,
						len(got[name]),
						len(got),
						len(data),
						len(want),
					)
				}
			}
		})
	}
}

func TestExportingAsksBeforeReplacingAndShowsFailures(t *testing.T) {
	d, folder := openExport(t, "png")
	d.typeExport("option frames 1", "1")
	old := filepath.Join(folder, "jet_0001.png")
	if err := os.WriteFile(old, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, answer := range []glfw.Key{glfw.KeyEscape, glfw.KeyEnter} {
		d.press(widget.Plain(glfw.KeyEnter))
		if q, asked := d.ui.Dialog.(*widget.Question); !asked || q.Title != "Replace jet_0001.png?" {
			t.Fatalf("the dialog is %+v", d.ui.Dialog)
		}
		d.press(widget.Plain(answer))
		d.awaitExport(d.exports.Job.Busy)
		if data, _ := os.ReadFile(
			old,
		); (string(data) == "old") != (answer == glfw.KeyEscape) ||
			d.ui.Dialog != widget.Dialog(d.exports.Dialog) {
			t.Fatalf("after %v the file has %d bytes, and the dialog is %T", widget.Plain(answer), len(data), d.ui.Dialog)
		}
	}
	d.typeExport("output", filepath.Join(old, "below a file"))
	d.press(widget.Plain(glfw.KeyEnter))
	d.awaitExport(d.exports.Job.Busy)
	if outcome := d.exports.Dialog.Outcome; outcome.Ink != theme.Error || !strings.Contains(outcome.Text, "below a file") ||
		d.ui.Dialog == nil {
		t.Errorf("it says %q", outcome.Text)
	}
}

func TestAnExportRunsBehindTheEditorAndCancelsCleanly(t *testing.T) {
	d, folder := openExport(t, "png")
	d.typeExport("option frames 1", "50000")
	d.press(widget.Plain(glfw.KeyEnter))
	d.press(widget.Plain(glfw.KeyEnter)) // Hide
	if d.settle(); d.ui.Dialog != nil || !d.exports.Job.Busy() || !strings.HasPrefix(d.model.Notice.Text, "Exporting") {
		t.Fatalf("the dialog is %T, and the notice %q", d.ui.Dialog, d.model.Notice.Text)
	}
	d.press(widget.Ctrl(glfw.KeyQ))
	if q, asked := d.ui.Dialog.(*widget.Question); !asked || !strings.Contains(q.Title, "export") {
		t.Fatalf("quitting shows %+v", d.ui.Dialog)
	}
	for _, key := range []widget.Chord{widget.Plain(glfw.KeyEscape), widget.Ctrl(glfw.KeyE), widget.Plain(glfw.KeyEscape)} {
		d.press(key)
	}
	d.awaitExport(d.exports.Job.Busy)
	if files, says := takeExported(
		t,
		folder,
	), d.exports.Dialog.Outcome.Text; len(files) > 0 ||
		!strings.Contains(says, "cancelled") {
		t.Errorf("%d files are left, and it says %q", len(files), says)
	}
}

func TestTheExportPreviewFollowsTheSettings(t *testing.T) {
	d, _ := openExport(t, "png")
	d.typeExport("option size 0", "200")
	d.typeExport("option size 1", "100")
	d.click(d.exports.Dialog.Places["option background given"].Center())
	d.typeExport("option background ", "#00ff00")
	d.awaitExport(d.exports.Preview.Pending)
	green := d.count(
		geom.Sized(geom.Point{}, screenWidth, screenHeight),
		func(r, g, b uint8) bool { return r < 9 && g > 245 && b < 9 },
	)
	if size := d.exports.Preview.Size; size != geom.Pt(200, 100) || green < 50_000 {
		t.Errorf("the preview is %v, with %d green pixels: %s", size, green, d.exports.Preview.Failure)
	}
	d.press(widget.Plain(glfw.KeyEscape))
	d.press(widget.Ctrl(glfw.KeyE))
	if s := d.exports.Dialog.Settings(); s.Format.Name != "png" || s.Text(export.SizeOption) != "200x100" {
		t.Errorf("it opens again with %s %v", s.Format.Name, s.Values)
	}
}

func TestTheExportPreviewShowsTheWholeSheet(t *testing.T) {
	d, folder := openExport(t, "flipbook")
	d.typeExport("option frames 1", "5")
	d.click(d.exports.Dialog.Places["option grid given"].Center())
	d.typeExport("option grid 0", "4")
	d.typeExport("option grid 1", "1")
	d.awaitExport(d.exports.Preview.Pending)
	if size := d.exports.Preview.Size; size != geom.Pt(640, 160) || len(takeExported(t, folder)) > 0 {
		t.Errorf("the preview is %v, or left a file: %s", size, d.exports.Preview.Failure)
	}
}
