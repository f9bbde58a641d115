package flipbook_test

import (
	"fmt"
	"strings"
	"testing"
)

// tracking moves a metre to the right in each frame.
const tracking = `"camera": {"ortho": 8, "position": {"keys": [[0, [0, 0, 10]], [0.3, [3, 0, 10]]]},
	"target": {"keys": [[0, [0, 0, 0]], [0.3, [3, 0, 0]]]}}`

var post = system("post", `"rate": 0, "burst": 1, "lifetime": 100, "velocity": [0, 0, 0]`, "billboard", `"size": 1`)

func TestCellsAndPicturesFollowTheCamerasKeys(t *testing.T) {
	b, doc := newBench(t), document(t, tracking, post)
	book := b.flipbook(doc, "frames=0-3 grid=2x2 size=128x128")
	_, start := balance(book.cell(0))
	for i := 1; i < 4; i++ {
		_, inCell := balance(book.cell(i))
		_, inPicture := balance(b.still(doc, fmt.Sprintf("frames=%d-%d size=64x64", i, i)))
		near(t, fmt.Sprint("the post in cell ", i), inCell-start, -8*float64(i), 0.3)
		near(t, fmt.Sprint("the post in picture ", i), inPicture, inCell, 0.3)
	}
	if len(book.warnings) > 0 {
		t.Error(book.warnings)
	}
}

func TestWhatNeedsAStillCameraHoldsItAndSaysSo(t *testing.T) {
	b := newBench(t)
	for _, option := range []string{"fit", "loop", "motion-vectors"} {
		book := b.flipbook(document(t, tracking, post), "frames=1-4 grid=2x2 size=128x128 "+option+"=true")
		_, first := balance(book.cell(0))
		_, last := balance(book.cell(3))
		near(t, "the post's move with "+option, last-first, 0, 0.1)
		if !strings.Contains(fmt.Sprint(book.warnings), "a still camera") {
			t.Errorf("with %s, the warnings are %v", option, book.warnings)
		}
	}
}
