package timeline

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"mote/internal/compile"
	"mote/internal/effect"
)

// keyedRain has the chain's cloud follow keys. Only rain and splashes depend on them.
func keyedRain(t *testing.T, interpolation, lastKeys string) *compile.Effect {
	t.Helper()
	text := strings.Replace(chain, `"nodes": {`,
		fmt.Sprintf(`"prewarm": 0.5, "nodes": {"path": {"type": "value.keyframes", "inputs": {
		"interpolation": %q, "keys": [[0, [0, 2, 0]], [0.5, [1, 2, 0]], [1, [2, 1, 0]], [1.5, [3, 2, 0]], %s]}},`,
			interpolation, lastKeys), 1)
	return compiled(t, text, `cloud.position={"link": "path"}`, "cloud.inherit_velocity=1")
}

func TestEditingAKeyKeepsTheSpansBeforeItsInfluence(t *testing.T) {
	// Spans end at frames 16, 32… 112 and 120, and the key is at frame 114.
	for interpolation, lost := range map[string]int{"step": 1, "linear": 3, "smooth": 5} {
		b, edited := newBench(t, Options{}), keyedRain(t, interpolation, "[1.9, [9, 1, 0]]")
		b.fillFor(keyedRain(t, interpolation, "[1.9, [4, 2, 0]]"))
		before := len(b.store.entries)
		if got := strings.Join(b.fillFor(edited), " "); got != "rain splashes" || len(b.store.entries)-before != 2*lost {
			t.Errorf("editing a %s key simulated %q and recorded %d spans, want %d",
				interpolation, got, len(b.store.entries)-before, 2*lost)
		}
	}
}

func TestFramesAfterEditingAKeyAreThoseOfAStraightRun(t *testing.T) {
	for _, interpolation := range effect.Interpolations {
		for _, uncached := range []bool{false, true} {
			p := newPlayerWith(t, Options{Threads: 2, Uncached: uncached})
			for _, lastKeys := range []string{
				"[1.9, [4, 2, 0]]", "[1.6, [9, 1, 0]]", "[1.6, [9, 1, 0]], [1.7, 1], [1.8, 2], [1.9, 1], [2, 3]",
			} {
				e := keyedRain(t, interpolation, lastKeys)
				p.SetEffect(e)
				for _, frame := range []int{120, 20, 60, 90, 96, 100} {
					p.Seek(frame)
					if !alike(p.settled(t).Records, straightRun(t, e, frame), map[bool]float64{false: 0.001}[uncached]) {
						t.Fatalf("with %s keys ending %s, frame %d has other particles", interpolation, lastKeys, frame)
					}
				}
			}
		}
	}
}

func TestABakeOutlivesEditsToKeysAfterItsEnd(t *testing.T) {
	e := keyedRain(t, "linear", "[2.5, 1], [3, 1]")
	path := bakeTo(t, e, effect.DefaultCache)
	later := keyedRain(t, "linear", "[2.5, 1], [3, 7]")
	if !reflect.DeepEqual(tablesAt(t, openBaked(t, path, later), 2), tablesAt(t, openBaked(t, path, e), 2)) {
		t.Error("the last frame differs")
	}
	if _, err := OpenBaked(path, keyedRain(t, "linear", "[2.5, 7], [3, 1]"), 1); err == nil ||
		!strings.Contains(err.Error(), "stale") {
		t.Errorf("after editing a key that shapes the last frames: %v", err)
	}
}
