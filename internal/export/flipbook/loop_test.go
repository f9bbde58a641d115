package flipbook_test

import (
	"fmt"
	"strings"
	"testing"
)

// A stream with nothing random in it repeats by itself, so its loop must be the running effect.
func TestALoopOfASteadyStreamIsThatStream(t *testing.T) {
	b := newBench(t)
	const stream = `"rate": 5, "lifetime": 2.53, "position": [-1.5, 0, 0], "velocity": [1.1, 0.2, 0]`
	for _, kind := range []string{"billboard", "ribbon"} {
		nodes := system("stream", stream, kind, `"size": 0.3, "color": [1, 1, 1, 0.5]`)
		running := b.flipbook(document(t, front, nodes), "frames=40-47 grid=4x2 size=256x128")
		for _, settings := range []string{front, front + `, "prewarm": 4`} {
			loop := b.flipbook(document(t, settings, nodes), "frames=0-7 grid=4x2 size=256x128 loop=true")
			for i := range 8 {
				largest, _ := difference(loop.cell(i), running.cell(i))
				near(t, fmt.Sprintf("%s, %s: the error in cell %d", kind, settings, i), largest, 0, 2)
			}
		}
	}
}

func TestALoopsSeamIsLikeAnyOtherStep(t *testing.T) {
	b := newBench(t)
	drifter := system("drifter", `"rate": 0, "burst": 1, "endless": true, "position": [-1.5, 1, 0], "velocity": [0.5, 0, 0]`,
		"billboard", `"size": 0.5`)
	for name, nodes := range map[string]string{"smoke": smoke, "an endless particle": drifter} {
		doc := document(t, front+`, "prewarm": 0.5`, nodes)
		book := b.flipbook(doc, "frames=3-12 grid=4x4 size=192x192 loop=true")
		var steepest float64
		for i := range 15 {
			_, step := difference(book.cell(i), book.cell(i+1))
			steepest = max(steepest, step)
		}
		if _, seam := difference(book.cell(15), book.cell(0)); seam > 1.1*steepest || steepest == 0 {
			t.Errorf("%s: the seam changes %.1f pixels, and the other steps at most %.1f", name, seam, steepest)
		}
		want, _ := balance(b.still(doc, "frames=30 size=48x48"))
		for i := range 16 {
			area, _ := balance(book.cell(i))
			near(t, fmt.Sprintf("%s: the coverage of cell %d", name, i), area, want, 0.15*want)
		}
	}
}

func TestALoopWarnsOfWhatItCannotHold(t *testing.T) {
	b := newBench(t)
	for want, emitter := range map[string]string{"shrinks": `"rate": 1, "endless": true`,
		"empty": `"rate": 0, "burst": 1, "lifetime": 0.7`} {
		book := b.flipbook(document(t, front, system("s", emitter, "billboard", "")), "frames=5-24 grid=2x1 size=16x8 loop=true")
		if len(book.warnings) != 1 || !strings.Contains(book.warnings[0].Cause, want) {
			t.Errorf("got %v, want a warning with %q", book.warnings, want)
		}
	}
}
