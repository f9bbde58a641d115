//go:build window

package window

import (
	"encoding/json"
	"strings"
	"testing"

	"mote/internal/effect"
	"mote/internal/ui/scene"
)

func TestARandomRangeIsSetFromTheMenuOfAnInput(t *testing.T) {
	u := newUser(t)
	u.write("jet.mote", jet(100))
	e := u.start("jet.mote")
	e.awaitTitle("jet.mote")
	e.pause()
	e.set("jet", "lifetime", "4")

	e.move(e.find(scene.Field("jet", "lifetime")).Center())
	e.xdotool("click", "3")
	e.await("the menu", func(s scene.Scene) bool { return s.Popup })
	e.drag(e.find(scene.MenuEntry("Random range")).Center())
	e.awaitInput("jet", "lifetime", `{"random": [3, 5]}`)

	first := e.find(scene.Field("jet", "lifetime")).Center()
	e.drag(first, first.Shift(-10, 0), first.Shift(-20, 0))
	e.await("a lower first end", func(s scene.Scene) bool {
		r, err := effect.ReadRange(documentIn(s).Nodes["jet"].Inputs["lifetime"])
		return err == nil && r.Ends[0].Number < 3 && r.Ends[1].Number == 5
	})
	e.press("ctrl+z")
	e.awaitInput("jet", "lifetime", `{"random": [3, 5]}`)
	e.press("ctrl+s")
	e.awaitTitle("jet.mote")

	out, err := u.mote("dump", "jet.mote", "--time", "1").Output()
	if err != nil {
		t.Fatal(err)
	}
	lifetimes := map[float64]bool{}
	for line := range strings.Lines(string(out)) {
		var particle struct{ Lifetime float64 }
		if err := json.Unmarshal([]byte(line), &particle); err != nil || particle.Lifetime < 3 || particle.Lifetime > 5 {
			t.Fatalf("a particle is %s, %v", line, err)
		}
		lifetimes[particle.Lifetime] = true
	}
	if len(lifetimes) < 90 {
		t.Errorf("100 particles have only %d lifetimes", len(lifetimes))
	}
}
