package ui_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/ui"
	"mote/internal/ui/dialog/filedialog"
	"mote/internal/ui/geom"
	"mote/internal/ui/panel/timelinepanel"
	"mote/internal/ui/theme"
	"mote/internal/ui/uitest"
	"mote/internal/ui/widget"
)

func TestBuildSaveAndReopenAFountain(t *testing.T) {
	d := uitest.Drive(t, ui.Options{})
	middle := d.Areas().Graph.Center()
	d.Stroke(widget.RightButton, middle.Shift(100, -60))
	d.Enter("system")
	d.Stroke(widget.LeftButton, d.Socket("system", "emitters"), middle.Shift(0, -190))
	d.Enter("emitter.point")
	d.Stroke(widget.LeftButton, d.Socket("system", "renderers"), middle.Shift(0, 100))
	d.Enter("billboard")
	d.UI.Input.Move(middle.Shift(-200, -40))
	d.Press(widget.Plain(glfw.KeyTab))
	d.Enter("gravity")
	d.Stroke(
		widget.LeftButton,
		d.Model.Canvas.View.ToScreen(d.Model.Canvas.Model().Box("gravity").Outputs[0].At),
		d.Socket("system", "behaviors"),
	)
	d.Expect("system", "emitters", `[{"link": "point"}]`)
	d.Expect("system", "behaviors", `[{"link": "gravity"}]`)
	d.Expect("system", "renderers", `[{"link": "billboard"}]`)

	d.Click(d.Header("point"))
	d.Click(d.Field("point", "rate", ""))
	d.Enter("600")
	d.Click(d.Field("point", "velocity", "x"))
	d.Press(widget.Plain(glfw.KeyTab))
	d.Enter("6.1")
	d.Expect("point", "velocity", "[0, 6.1, 0]")
	d.Press(widget.Plain(glfw.KeyHome), widget.Plain(glfw.KeyRight), widget.Plain(glfw.KeyRight), widget.Plain(glfw.KeyRight))
	d.Simulate()
	if d.Viewport.Picture.Frame.Particles < 30 || d.Viewport.Picture.Frame.Particles > 31 {
		t.Errorf("%d particles after 0.05 s at 600 a second", d.Viewport.Picture.Frame.Particles)
	}

	built, path := d.Model.Session.Document(), filepath.Join(t.TempDir(), "źródło")
	d.Press(widget.Ctrl(glfw.KeyS))
	d.Enter(path)
	d.Press(widget.Ctrl(glfw.KeyN))
	if len(d.Model.Session.Document().Nodes) != 0 {
		t.Fatal("New did not empty the graph")
	}
	d.Press(widget.Ctrl(glfw.KeyO))
	d.Enter(path + ".mote")
	if !d.Model.Session.Document().Equal(built) || d.Model.Session.Title() != "źródło.mote - Mote" {
		t.Errorf("reopened %q as\n%s", d.Model.Session.Title(), d.Model.Session.Document().Marshal())
	}
}

func TestScrubbingDrawsThatFrame(t *testing.T) {
	d := uitest.DriveNodes(t, uitest.Fountain)
	ruler := timelinepanel.Divide(d.Areas().Timeline).Ruler
	d.Stroke(widget.LeftButton, ruler.Center(), geom.Pt(ruler.Max.X+50, 0))
	d.Simulate()
	green := d.Count(d.Areas().Viewport, uitest.IsGreen)
	if d.Viewport.Picture.Frame.Number != 300 || green < 200 {
		t.Errorf("frame %d, with %d green pixels", d.Viewport.Picture.Frame.Number, green)
	}
	d.Stroke(widget.LeftButton, ruler.Center(), ruler.Min)
	d.Simulate()
	if d.Viewport.Picture.Frame.Number != 0 || d.Count(d.Areas().Viewport, uitest.IsGreen) > green/4 {
		t.Errorf("frame %d does not look like the start", d.Viewport.Picture.Frame.Number)
	}
}

func TestDraggingANumberIsOneStep(t *testing.T) {
	d := uitest.DriveNodes(t, uitest.Fountain)
	d.Click(d.Header("jet"))
	at := d.Field("jet", "rate", "")
	d.Stroke(widget.LeftButton, at, at.Shift(20, 0), at.Shift(-900, 0))
	d.Expect("jet", "rate", "0")
	d.Press(widget.Ctrl(glfw.KeyZ))
	d.Expect("jet", "rate", "500")
	d.Press(widget.CtrlShift(glfw.KeyZ))
	d.Expect("jet", "rate", "0")
}

func TestTypingIsKeptByAClickOrASaveAndDroppedByEscape(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.mote")
	d := uitest.Drive(t, ui.Options{Path: path, Document: uitest.DocumentOf(t, uitest.Fountain)})
	typeRate := func(digit rune) {
		d.Click(d.Header("jet"))
		d.Click(d.Field("jet", "rate", ""))
		d.Press(widget.Plain(glfw.KeyDelete)) // of the text, not the node
		d.UI.Input.Char(digit)
	}
	typeRate('1')
	d.Press(widget.Plain(glfw.KeyEscape))
	d.Expect("jet", "rate", "500")
	typeRate('2')
	d.Click(d.Header("look"))
	d.Expect("jet", "rate", "2")
	typeRate('3')
	d.Press(widget.Ctrl(glfw.KeyS))
	if saved, err := os.ReadFile(path); err != nil || !strings.Contains(string(saved), `"rate": 3,`) {
		t.Errorf("%v in\n%s", err, saved)
	}
}

func TestAFaultIsMarkedWhileTheLastGoodEffectPlays(t *testing.T) {
	d := uitest.DriveNodes(t, uitest.Fountain)
	if marks := d.Count(d.Areas().Graph, uitest.Exactly(theme.Error)); marks != 0 {
		t.Errorf("%d red pixels in a sound graph", marks)
	}
	d.Model.Session.History.Do(effect.SetType("jet", "emitter.piont"))
	d.Press(widget.Plain(glfw.KeyEnd))
	d.Simulate()
	jet := d.Model.Canvas.View.RectToScreen(d.Model.Canvas.Model().Box("jet").Rect).Inset(-3, -3)
	marks, green := d.Count(jet, uitest.Exactly(theme.Error)), d.Count(d.Areas().Viewport, uitest.IsGreen)
	if marks < 100 || green < 200 {
		t.Errorf("%d red pixels around the node, %d green in the viewport", marks, green)
	}
}

func TestUnsavedWorkSurvivesFailuresAndSecondThoughts(t *testing.T) {
	folder := t.TempDir()
	broken := filepath.Join(folder, "broken.mote")
	if err := os.WriteFile(broken, []byte("{\n\n]"), 0o644); err != nil {
		t.Fatal(err)
	}
	d := uitest.Drive(t, ui.Options{Path: filepath.Join(folder, "gone", "a.mote"), Document: uitest.DocumentOf(t, uitest.Fountain)})
	d.Click(d.Header("look"))
	d.Press(widget.Plain(glfw.KeyDelete))
	edited := d.Model.Session.Document()

	d.Press(widget.Ctrl(glfw.KeyO))
	d.Enter(broken)
	if dialog, _ := d.UI.Dialog.(*filedialog.Dialog); dialog == nil || !strings.Contains(dialog.Failure, "broken.mote:3") {
		t.Fatalf("after opening a broken file: %+v", d.UI.Dialog)
	}
	d.Press(
		widget.Plain(glfw.KeyEscape),
		widget.Ctrl(glfw.KeyN),
		widget.Plain(glfw.KeyEscape),
		widget.Ctrl(glfw.KeyQ),
		widget.Plain(glfw.KeyEnter),
	)
	if dialog, _ := d.UI.Dialog.(*widget.Question); dialog == nil || !strings.Contains(dialog.Text, "folder does not exist") {
		t.Fatalf("after a failed save: %+v", d.UI.Dialog)
	}
	if d.Finished() || d.Model.Session.Document() != edited || !d.Model.Session.History.Dirty() {
		t.Fatal("the work was lost")
	}
	d.Press(widget.Plain(glfw.KeyEnter))
	d.Enter(broken)
	d.Press(widget.Plain(glfw.KeyEnter)) // Replace
	if saved, err := effect.Load(broken); err != nil || !saved.Equal(edited) || !d.Finished() {
		t.Errorf("done %v, %v", d.Finished(), err)
	}
}

func TestAPausedEditorSleeps(t *testing.T) {
	d := uitest.DriveNodes(t, uitest.Fountain)
	d.Simulate()
	if _, timed := d.IdleFor(d.Time); !timed {
		t.Error("a playing editor would sleep for ever")
	}
	d.Press(widget.Plain(glfw.KeySpace))
	if wait, timed := d.IdleFor(d.Time); timed || d.Tick(d.Time) {
		t.Errorf("a paused editor wakes in %v", wait)
	}
}

// Each node type is inspected with its defaults and with every kind of wrong value, under random clicks and drags.
func TestNoValueOrGestureBreaksTheInspector(t *testing.T) {
	d, random := uitest.Drive(t, ui.Options{}), rand.New(rand.NewPCG(1, 2))
	somewhere := func() geom.Point {
		area := d.Areas().Inspector
		return area.Min.Shift(random.Float32()*area.Width(), random.Float32()*400)
	}
	for _, text := range []string{"", "null", "-1e300", `"%s##"`, "[]", `[[0, 1e308], [1, -1e308]]`, `{"link": "n"}`,
		`[{"link": ""}, 1]`} {
		for _, nodeType := range nodes.Types() {
			node := effect.Node{Type: nodeType.Name, Inputs: map[string]effect.Value{}}
			if value, err := effect.ParseValue(text); err == nil {
				for _, input := range nodeType.Inputs {
					node.Inputs[input.Name] = value
				}
			}
			d.Open(effect.AddNode("n", node).Apply(effect.New()), "")
			d.Model.Canvas.Select("n")
			for range 3 {
				d.Stroke(widget.LeftButton, somewhere(), somewhere())
				d.Click(somewhere())
				d.Press(widget.Plain(glfw.KeyEscape))
			}
			edited := d.Model.Session.Document()
			if saved, err := effect.Parse("saved", edited.Marshal()); err != nil || !saved.Equal(edited) {
				t.Errorf("%s set to %s does not save: %v", nodeType.Name, text, err)
			}
		}
	}
}

func TestSavingAsksBeforeOverwritingAnotherProgramsChanges(t *testing.T) {
	path, doc := filepath.Join(t.TempDir(), "a.mote"), uitest.DocumentOf(t, uitest.Fountain)
	if err := effect.Save(doc, path); err != nil {
		t.Fatal(err)
	}
	d := uitest.Drive(t, ui.Options{Path: path, Document: doc})
	d.Press(widget.Ctrl(glfw.KeyS))
	if d.UI.Dialog != nil {
		t.Fatalf("an untouched file brought up %+v", d.UI.Dialog)
	}
	if err := effect.Save(effect.SetSeed(7).Apply(doc), path); err != nil {
		t.Fatal(err)
	}
	// Enter leads to Save as, which offers the same file, and must ask again.
	for _, keys := range [][]widget.Chord{{widget.Ctrl(glfw.KeyS)}, {widget.Plain(glfw.KeyEnter), widget.Plain(glfw.KeyEnter)}} {
		d.Press(keys...)
		asked, _ := d.UI.Dialog.(*widget.Question)
		saved, err := effect.Load(path)
		if err != nil || saved.Seed != 7 || asked == nil || !strings.Contains(asked.Title, "changed on disk") {
			t.Fatalf("after %v: %v, %+v", keys, err, d.UI.Dialog)
		}
	}
	overwrite := d.UI.Dialog.(*widget.Question).Answers[2].Then
	d.Press(widget.Plain(glfw.KeyEscape))
	overwrite()
	if saved, err := effect.Load(path); err != nil || saved.Seed != 1 || d.Model.Session.ChangedOnDisk() {
		t.Errorf("not overwritten: %v", err)
	}
}

func TestUnsavedWorkIsRescuedWhenNoWindowIsLeft(t *testing.T) {
	d, folder := uitest.DriveNodes(t, uitest.Fountain), t.TempDir()
	t.Setenv("TMPDIR", folder)
	if err := d.RescueDocument(); err != nil {
		t.Errorf("with nothing to lose: %v", err)
	}
	d.Model.Session.History.Do(effect.SetSeed(7))
	message := d.RescueDocument()
	files, err := os.ReadDir(folder)
	if err != nil || len(files) != 1 || message == nil {
		t.Fatalf("%v, %v, %v", files, err, message)
	}
	path := filepath.Join(folder, files[0].Name())
	saved, err := effect.Load(path)
	if err != nil || !saved.Equal(d.Model.Session.Document()) || !strings.Contains(message.Error(), path) {
		t.Errorf("%v, with the message %q", err, message)
	}
}
