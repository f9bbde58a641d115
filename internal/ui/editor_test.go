package ui

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/ui/dialog/filedialog"
	"mote/internal/ui/geom"
	"mote/internal/ui/panel/timelinepanel"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

const fountain = `
	"jet": {"type": "emitter.point", "inputs": {"rate": 500, "velocity": [0, 4, 0], "spread": 20}},
	"look": {"type": "render.billboard", "inputs": {"size": 0.2, "color": [0, 1, 0, 1]}},
	"drops": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "renderers": [{"link": "look"}]}},`

func isGreen(r, g, b uint8) bool { return g > 200 && r < 60 && b < 60 }

var isErrorColor = exactly(theme.Error)

func TestBuildSaveAndReopenAFountain(t *testing.T) {
	d := drive(t, Options{})
	middle := d.areas().graph.Center()
	d.stroke(widget.RightButton, middle.Shift(100, -60))
	d.enter("system")
	d.stroke(widget.LeftButton, d.socket("system", "emitters"), middle.Shift(0, -240))
	d.enter("emitter.point")
	d.stroke(widget.LeftButton, d.socket("system", "renderers"), middle.Shift(0, 100))
	d.enter("billboard")
	d.ui.Input.Move(middle.Shift(-200, -40))
	d.press(widget.Plain(glfw.KeyTab))
	d.enter("gravity")
	d.stroke(
		widget.LeftButton,
		d.model.Canvas.View.ToScreen(d.model.Canvas.Model().Box("gravity").Outputs[0].At),
		d.socket("system", "behaviors"),
	)
	d.expect("system", "emitters", `[{"link": "point"}]`)
	d.expect("system", "behaviors", `[{"link": "gravity"}]`)
	d.expect("system", "renderers", `[{"link": "billboard"}]`)

	d.click(d.header("point"))
	d.click(d.field("point", "rate", ""))
	d.enter("600")
	d.click(d.field("point", "velocity", "x"))
	d.press(widget.Plain(glfw.KeyTab))
	d.enter("6.1")
	d.expect("point", "velocity", "[0, 6.1, 0]")
	d.press(widget.Plain(glfw.KeyHome), widget.Plain(glfw.KeyRight), widget.Plain(glfw.KeyRight), widget.Plain(glfw.KeyRight))
	if d.simulate(); d.viewport.Frame.Particles < 30 || d.viewport.Frame.Particles > 31 {
		t.Errorf("%d particles after 0.05 s at 600 a second", d.viewport.Frame.Particles)
	}

	built, path := d.model.Session.Document(), filepath.Join(t.TempDir(), "źródło")
	d.press(widget.Ctrl(glfw.KeyS))
	d.enter(path)
	d.press(widget.Ctrl(glfw.KeyN))
	if len(d.model.Session.Document().Nodes) != 0 {
		t.Fatal("New did not empty the graph")
	}
	d.press(widget.Ctrl(glfw.KeyO))
	d.enter(path + ".mote")
	if !d.model.Session.Document().Equal(built) || d.model.Session.Title() != "źródło.mote - Mote" {
		t.Errorf("reopened %q as\n%s", d.model.Session.Title(), d.model.Session.Document().Marshal())
	}
}

func TestScrubbingDrawsThatFrame(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, fountain)})
	ruler := timelinepanel.Divide(d.areas().timeline).Ruler
	d.stroke(widget.LeftButton, ruler.Center(), geom.Pt(ruler.Max.X+50, 0))
	d.simulate()
	green := d.count(d.areas().viewport, isGreen)
	if d.viewport.Frame.Number != 300 || green < 200 {
		t.Errorf("frame %d, with %d green pixels", d.viewport.Frame.Number, green)
	}
	d.stroke(widget.LeftButton, ruler.Center(), ruler.Min)
	if d.simulate(); d.viewport.Frame.Number != 0 || d.count(d.areas().viewport, isGreen) > green/4 {
		t.Errorf("frame %d does not look like the start", d.viewport.Frame.Number)
	}
}

func TestDraggingANumberIsOneStep(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, fountain)})
	d.click(d.header("jet"))
	at := d.field("jet", "rate", "")
	d.stroke(widget.LeftButton, at, at.Shift(20, 0), at.Shift(-900, 0))
	d.expect("jet", "rate", "0")
	d.press(widget.Ctrl(glfw.KeyZ))
	d.expect("jet", "rate", "500")
	d.press(widget.CtrlShift(glfw.KeyZ))
	d.expect("jet", "rate", "0")
}

func TestTypingIsKeptByAClickOrASaveAndDroppedByEscape(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.mote")
	d := drive(t, Options{Path: path, Document: documentOf(t, fountain)})
	typeRate := func(digit rune) {
		d.click(d.header("jet"))
		d.click(d.field("jet", "rate", ""))
		d.press(widget.Plain(glfw.KeyDelete)) // of the text, not the node
		d.ui.Input.Char(digit)
	}
	typeRate('1')
	d.press(widget.Plain(glfw.KeyEscape))
	d.expect("jet", "rate", "500")
	typeRate('2')
	d.click(d.header("look"))
	d.expect("jet", "rate", "2")
	typeRate('3')
	d.press(widget.Ctrl(glfw.KeyS))
	if saved, err := os.ReadFile(path); err != nil || !strings.Contains(string(saved), `"rate": 3,`) {
		t.Errorf("%v in\n%s", err, saved)
	}
}

func TestAFaultIsMarkedWhileTheLastGoodEffectPlays(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, fountain)})
	if marks := d.count(d.areas().graph, isErrorColor); marks != 0 {
		t.Errorf("%d red pixels in a sound graph", marks)
	}
	d.model.Session.History.Do(effect.SetType("jet", "emitter.piont"))
	d.press(widget.Plain(glfw.KeyEnd))
	d.simulate()
	jet := d.model.Canvas.View.RectToScreen(d.model.Canvas.Model().Box("jet").Rect).Inset(-3, -3)
	if marks, green := d.count(jet, isErrorColor), d.count(d.areas().viewport, isGreen); marks < 100 || green < 200 {
		t.Errorf("%d red pixels around the node, %d green in the viewport", marks, green)
	}
}

func TestUnsavedWorkSurvivesFailuresAndSecondThoughts(t *testing.T) {
	folder := t.TempDir()
	broken := filepath.Join(folder, "broken.mote")
	if err := os.WriteFile(broken, []byte("{\n\n]"), 0o644); err != nil {
		t.Fatal(err)
	}
	d := drive(t, Options{Path: filepath.Join(folder, "gone", "a.mote"), Document: documentOf(t, fountain)})
	d.click(d.header("look"))
	d.press(widget.Plain(glfw.KeyDelete))
	edited := d.model.Session.Document()

	d.press(widget.Ctrl(glfw.KeyO))
	d.enter(broken)
	if dialog, _ := d.ui.Dialog.(*filedialog.Dialog); dialog == nil || !strings.Contains(dialog.Failure, "broken.mote:3") {
		t.Fatalf("after opening a broken file: %+v", d.ui.Dialog)
	}
	d.press(
		widget.Plain(glfw.KeyEscape),
		widget.Ctrl(glfw.KeyN),
		widget.Plain(glfw.KeyEscape),
		widget.Ctrl(glfw.KeyQ),
		widget.Plain(glfw.KeyEnter),
	)
	if dialog, _ := d.ui.Dialog.(*widget.Question); dialog == nil || !strings.Contains(dialog.Text, "folder does not exist") {
		t.Fatalf("after a failed save: %+v", d.ui.Dialog)
	}
	if d.done || d.model.Session.Document() != edited || !d.model.Session.History.Dirty() {
		t.Fatal("the work was lost")
	}
	d.press(widget.Plain(glfw.KeyEnter))
	d.enter(broken)
	d.press(widget.Plain(glfw.KeyEnter)) // Replace
	if saved, err := effect.Load(broken); err != nil || !saved.Equal(edited) || !d.done {
		t.Errorf("done %v, %v", d.done, err)
	}
}

func TestAPausedEditorSleeps(t *testing.T) {
	d := drive(t, Options{Document: documentOf(t, fountain)})
	d.simulate()
	if _, timed := d.idleFor(d.time); !timed {
		t.Error("a playing editor would sleep for ever")
	}
	d.press(widget.Plain(glfw.KeySpace))
	if wait, timed := d.idleFor(d.time); timed || d.tick(d.time) {
		t.Errorf("a paused editor wakes in %v", wait)
	}
}

// Each node type is inspected with its defaults and with every kind of wrong value, under random clicks and drags.
func TestNoValueOrGestureBreaksTheInspector(t *testing.T) {
	d, random := drive(t, Options{}), rand.New(rand.NewPCG(1, 2))
	somewhere := func() geom.Point {
		area := d.areas().inspector
		return area.Min.Shift(random.Float32()*area.Width(), random.Float32()*400)
	}
	for _, text := range []string{"", "null", "-1e300", `"%s##"`, "[]", `[[0, 1e308], [1, -1e308]]`, `{"link": "n"}`, `[{"link": ""}, 1]`} {
		for _, nodeType := range nodes.Types() {
			node := effect.Node{Type: nodeType.Name, Inputs: map[string]effect.Value{}}
			if value, err := effect.ParseValue(text); err == nil {
				for _, input := range nodeType.Inputs {
					node.Inputs[input.Name] = value
				}
			}
			d.open(effect.AddNode("n", node).Apply(effect.New()), "")
			d.model.Canvas.Select("n")
			for range 3 {
				d.stroke(widget.LeftButton, somewhere(), somewhere())
				d.click(somewhere())
				d.press(widget.Plain(glfw.KeyEscape))
			}
			edited := d.model.Session.Document()
			if saved, err := effect.Parse("saved", edited.Marshal()); err != nil || !saved.Equal(edited) {
				t.Errorf("%s set to %s does not save: %v", nodeType.Name, text, err)
			}
		}
	}
}

func TestSavingAsksBeforeOverwritingAnotherProgramsChanges(t *testing.T) {
	path, doc := filepath.Join(t.TempDir(), "a.mote"), documentOf(t, fountain)
	if err := effect.Save(doc, path); err != nil {
		t.Fatal(err)
	}
	d := drive(t, Options{Path: path, Document: doc})
	if d.press(widget.Ctrl(glfw.KeyS)); d.ui.Dialog != nil {
		t.Fatalf("an untouched file brought up %+v", d.ui.Dialog)
	}
	if err := effect.Save(effect.SetSeed(7).Apply(doc), path); err != nil {
		t.Fatal(err)
	}
	// Enter leads to Save as, which offers the same file, and must ask again.
	for _, keys := range [][]widget.Chord{{widget.Ctrl(glfw.KeyS)}, {widget.Plain(glfw.KeyEnter), widget.Plain(glfw.KeyEnter)}} {
		d.press(keys...)
		asked, _ := d.ui.Dialog.(*widget.Question)
		if saved, err := effect.Load(
			path,
		); err != nil || saved.Seed != 7 || asked == nil ||
			!strings.Contains(asked.Title, "changed on disk") {
			t.Fatalf("after %v: %v, %+v", keys, err, d.ui.Dialog)
		}
	}
	overwrite := d.ui.Dialog.(*widget.Question).Answers[2].Then
	d.press(widget.Plain(glfw.KeyEscape))
	overwrite()
	if saved, err := effect.Load(path); err != nil || saved.Seed != 1 || d.model.Session.ChangedOnDisk() {
		t.Errorf("not overwritten: %v", err)
	}
}
