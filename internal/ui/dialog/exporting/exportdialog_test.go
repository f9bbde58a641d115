package exporting_test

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
	"mote/internal/ui"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
	"mote/internal/webfiles"
)

// openExport shows the dialog for a fountain that is alone in a folder.
func openExport(t *testing.T, format string) (d *uitest.Driver, folder string) {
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
	d = uitest.Drive(t, ui.Options{Path: path, Document: doc, Backend: "cpu"})
	d.Press(widget.Ctrl(glfw.KeyE))
	d.Settle()
	d.Click(d.Exports.Dialog().Places()[format].Center())
	if d.Exports.Dialog().Settings().Format.Name != format {
		t.Fatalf("the dialog has no format %s", format)
	}
	return d, folder
}

func typeExport(d *uitest.Driver, key, text string) {
	d.T.Helper()
	for _, f := range d.Exports.Dialog().Fields() {
		if f.Key == key {
			d.Click(f.Area.Center())
			d.Enter(text)
			return
		}
	}
	d.T.Fatalf("the dialog has no field %q", key)
}

func awaitExport(d *uitest.Driver, busy func() bool) {
	d.T.Helper()
	for d.Settle(); busy(); d.Settle() {
		select {
		case <-d.Woken:
		case <-time.After(2 * time.Minute):
			d.T.Fatal("the export never ended")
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
			files[entry.Name()], err = os.ReadFile(path)
			if err == nil {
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
	output, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, "mote/cmd/editor").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for _, format := range export.Formats() {
		t.Run(format.Name, func(t *testing.T) {
			if _, err := webfiles.Read(webfiles.Page); err != nil && format.Name == "web" {
				t.Skip(err)
			}
			d, folder := openExport(t, format.Name)
			for _, typed := range [][3]string{{"size", "0", "96"}, {"size", "1", "64"}, {"grid", "0", "2"}, {"grid", "1", "2"},
				{"frames", "1", "13"}, {"frames", "0", "10"}} {
				option, key := format.Option(typed[0]), "option "+typed[0]+" "
				if option == nil {
					continue
				}
				if option.Kind == export.Pair && d.Exports.Dialog().Settings().Text(option) == "" {
					d.Click(d.Exports.Dialog().Places()[key+"given"].Center())
				}
				typeExport(d, key+typed[1], typed[2])
			}
			typeExport(d, "output", "out put")
			if d.Exports.Busy() || d.Model.Session.History.Dirty() {
				t.Fatal("Enter in a field started the export")
			}
			d.Press(widget.Plain(glfw.KeyEnter))
			awaitExport(d, d.Exports.Busy)
			dialog := d.Exports.Dialog()
			want := takeExported(t, folder)
			if count := dialog.Settings().FileCount(d.Model.Session.Document()); len(want) != count || format.Sequence && count != 4 {
				t.Fatalf("it wrote %d files, listed %d, and says %q", len(want), count, dialog.Outcome().Text)
			}
			d.Press(widget.Plain(glfw.KeyEscape))
			d.Press(widget.Ctrl(glfw.KeyS))

			command := exec.CommandContext(t.Context(), program, "export", d.Model.Session.Path)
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
	typeExport(d, "option frames 1", "1")
	old := filepath.Join(folder, "jet_0001.png")
	if err := os.WriteFile(old, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, answer := range []glfw.Key{glfw.KeyEscape, glfw.KeyEnter} {
		d.Press(widget.Plain(glfw.KeyEnter))
		if q, asked := d.UI.Dialog.(*widget.Question); !asked || q.Title != "Replace jet_0001.png?" {
			t.Fatalf("the dialog is %+v", d.UI.Dialog)
		}
		d.Press(widget.Plain(answer))
		awaitExport(d, d.Exports.Busy)
		data, _ := os.ReadFile(old)
		if (string(data) == "old") != (answer == glfw.KeyEscape) || d.UI.Dialog != widget.Dialog(d.Exports.Dialog()) {
			t.Fatalf("after %v the file has %d bytes, and the dialog is %T", widget.Plain(answer), len(data), d.UI.Dialog)
		}
	}
	typeExport(d, "output", filepath.Join(old, "below a file"))
	d.Press(widget.Plain(glfw.KeyEnter))
	awaitExport(d, d.Exports.Busy)
	if outcome := d.Exports.Dialog().Outcome(); outcome.Ink != theme.Error || !strings.Contains(outcome.Text, "below a file") ||
		d.UI.Dialog == nil {
		t.Errorf("it says %q", outcome.Text)
	}
}

func TestAnExportRunsBehindTheEditorAndCancelsCleanly(t *testing.T) {
	d, folder := openExport(t, "png")
	typeExport(d, "option frames 1", "50000")
	d.Press(widget.Plain(glfw.KeyEnter))
	d.Press(widget.Plain(glfw.KeyEnter)) // Hide
	d.Settle()
	if d.UI.Dialog != nil || !d.Exports.Busy() || !strings.HasPrefix(d.Model.Notice.Text, "Exporting") {
		t.Fatalf("the dialog is %T, and the notice %q", d.UI.Dialog, d.Model.Notice.Text)
	}
	d.Press(widget.Ctrl(glfw.KeyQ))
	if q, asked := d.UI.Dialog.(*widget.Question); !asked || !strings.Contains(q.Title, "export") {
		t.Fatalf("quitting shows %+v", d.UI.Dialog)
	}
	for _, key := range []widget.Chord{widget.Plain(glfw.KeyEscape), widget.Ctrl(glfw.KeyE), widget.Plain(glfw.KeyEscape)} {
		d.Press(key)
	}
	awaitExport(d, d.Exports.Busy)
	files, says := takeExported(t, folder), d.Exports.Dialog().Outcome().Text
	if len(files) > 0 || !strings.Contains(says, "cancelled") {
		t.Errorf("%d files are left, and it says %q", len(files), says)
	}
}

func TestTheExportPreviewFollowsTheSettings(t *testing.T) {
	d, _ := openExport(t, "png")
	typeExport(d, "option size 0", "200")
	typeExport(d, "option size 1", "100")
	d.Click(d.Exports.Dialog().Places()["option background given"].Center())
	typeExport(d, "option background ", "#00ff00")
	awaitExport(d, d.Exports.PreviewPending)
	green := d.Count(
		geom.Sized(geom.Point{}, uitest.ScreenWidth, uitest.ScreenHeight),
		func(r, g, b uint8) bool { return r < 9 && g > 245 && b < 9 },
	)
	if size := d.Exports.PreviewSize(); size != geom.Pt(200, 100) || green < 50_000 {
		t.Errorf("the preview is %v, with %d green pixels: %s", size, green, d.Exports.PreviewFailure())
	}
	d.Press(widget.Plain(glfw.KeyEscape))
	d.Press(widget.Ctrl(glfw.KeyE))
	if s := d.Exports.Dialog().Settings(); s.Format.Name != "png" || s.Text(export.SizeOption) != "200x100" {
		t.Errorf("it opens again with %s %v", s.Format.Name, s.Values)
	}
}

func TestTheExportPreviewShowsTheWholeSheet(t *testing.T) {
	d, folder := openExport(t, "flipbook")
	typeExport(d, "option frames 1", "5")
	d.Click(d.Exports.Dialog().Places()["option grid given"].Center())
	typeExport(d, "option grid 0", "4")
	typeExport(d, "option grid 1", "1")
	awaitExport(d, d.Exports.PreviewPending)
	if size := d.Exports.PreviewSize(); size != geom.Pt(640, 160) || len(takeExported(t, folder)) > 0 {
		t.Errorf("the preview is %v, or left a file: %s", size, d.Exports.PreviewFailure())
	}
}

func TestAnExportForAGameSaysWhatNeedsShaders(t *testing.T) {
	d, _ := openExport(t, "play")
	d.Press(widget.Plain(glfw.KeyEnter))
	awaitExport(d, d.Exports.Busy)
	dialog := d.Exports.Dialog()
	if said := dialog.Outcome().Text; !strings.Contains(said, "shaders are needed for 2 features") {
		t.Errorf("of a fountain with bloom and tone mapping, it says %q", said)
	}
}
