//go:build window

package window

import (
	"encoding/json"
	"fmt"
	"testing"

	"mote/internal/effect"
	"mote/internal/ui/geom"
	"mote/internal/ui/scene"
)

func jet(rate int) string {
	return fmt.Sprintf(`{"format": 1, "nodes": {
		"jet": {"type": "emitter.point", "inputs": {"rate": %d}},
		"drops": {"type": "system", "inputs": {"emitters": [{"link": "jet"}]}}}}`, rate)
}

func expectSame(t *testing.T, got, want *effect.Document) {
	t.Helper()
	if !got.Equal(want) {
		t.Fatalf("got\n%s\nwant\n%s", got.Marshal(), want.Marshal())
	}
}

func TestAnEffectIsBuiltSavedReopenedAndRecovered(t *testing.T) {
	u := newUser(t)
	e := u.start()
	e.awaitDialog(scene.StartScreen)
	e.press("ctrl+n")
	e.await("an empty effect", func(s scene.Scene) bool { return s.Dialog == "" && len(documentIn(s).Nodes) == 0 })
	e.pause()

	e.press("Tab")
	system := e.pick("system", "system")
	emitter := e.feed(system, "emitters", "point emitter", "emitter.point")
	look := e.feed(system, "renderers", "billboard", "render.billboard")
	e.set(emitter, "burst", "10")
	e.set(emitter, "rate", "250")
	e.set(emitter, "rate", "999")
	e.press("ctrl+z")
	e.awaitInput(emitter, "rate", "250")
	e.press("ctrl+z")
	e.awaitInput(emitter, "rate", "null")
	e.press("ctrl+shift+z")
	built := e.awaitInput(emitter, "rate", "250")

	ruler := e.find(scene.Ruler)
	e.drag(geom.Pt(ruler.Min.X+ruler.Width()/4, ruler.Center().Y), ruler.Center())
	e.await("the middle of 300 frames", func(s scene.Scene) bool { return s.Frame >= 148 && s.Frame <= 152 })

	e.press("ctrl+s")
	e.awaitDialog("Save the effect as")
	e.enter("my sparks")
	e.awaitTitle("my sparks.mote")
	saved := u.load("my sparks.mote")
	expectSame(t, saved, built)
	for input, id := range map[string]string{"emitters": emitter, "renderers": look} {
		if got := saved.Nodes[system].Inputs[input]; !got.Equal(effect.ListOf(effect.LinkTo(id))) {
			t.Errorf("the saved %s are %v", input, got)
		}
	}
	// At 250 a second from time 0, the 126th is born at 0.5 s. The burst adds 10.
	var summary struct{ Count int }
	out, err := u.mote("dump", "my sparks.mote", "--time", "0.502", "--summary").Output()
	if err != nil || json.Unmarshal(out, &summary) != nil || summary.Count != 136 {
		t.Errorf("the saved effect gives %s, %v", out, err)
	}
	e.press("ctrl+q")
	e.awaitExit()

	e = u.start()
	e.awaitDialog(scene.StartScreen)
	e.press("ctrl+o")
	e.awaitDialog("Open an effect")
	e.enter("my sp")
	e.awaitTitle("my sparks.mote")
	expectSame(t, documentIn(e.now()), saved)
	e.pause()
	edited := e.set(emitter, "rate", "40")
	u.awaitAutosave(edited)
	e.kill()
	expectSame(t, u.load("my sparks.mote"), saved)

	e = u.start()
	e.awaitDialog(scene.Recovery)
	e.press("Return")
	e.awaitTitle("my sparks.mote*")
	e.press("ctrl+s")
	e.awaitTitle("my sparks.mote")
	expectSame(t, u.load("my sparks.mote"), edited)
	e.press("ctrl+q")
	e.awaitExit()
	if left := u.autosaves(); len(left) > 0 {
		t.Errorf("%v are left", left)
	}
}

func TestUntitledWorkIsOfferedOnlyOnceItsEditorIsGone(t *testing.T) {
	u := newUser(t)
	first := u.start()
	first.press("ctrl+n", "space", "Tab")
	first.pick("gravity", "force.gravity")
	work := documentIn(first.settle())
	u.awaitAutosave(work)

	second := u.start()
	second.awaitDialog(scene.StartScreen)
	second.press("ctrl+q")
	second.awaitExit()
	first.kill()

	third := u.start()
	third.awaitDialog(scene.Recovery)
	third.press("Return")
	third.awaitTitle("Untitled*")
	third.press("ctrl+q")
	third.awaitDialog("Save the changes to Untitled?")
	third.press("Return")
	third.awaitDialog("Save the effect as")
	third.enter("found")
	third.awaitExit()
	expectSame(t, u.load("found.mote"), work)
}

func TestAnIdleEditorFollowsItsFile(t *testing.T) {
	u := newUser(t)
	u.write("a.mote", jet(5))
	e := u.start("a.mote")
	e.pause()
	u.write("a.mote", jet(60))
	e.awaitInput("jet", "rate", "60")

	e.set("jet", "rate", "7")
	u.write("a.mote", jet(800))
	e.awaitDialog("a.mote has changed on disk")
	e.awaitInput("jet", "rate", "7")
	e.press("Return")
	e.awaitInput("jet", "rate", "800")
	e.press("ctrl+z")
	e.awaitInput("jet", "rate", "7")
}
