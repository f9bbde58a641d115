package flipbook_test

import (
	"fmt"
	"image"
	"testing"

	"mote/internal/export/flipbook"
)

func TestADefaultSheetIsFullAndAPowerOfTwo(t *testing.T) {
	for frames, grid := range map[int]image.Point{1: {1, 1}, 2: {2, 1}, 3: {2, 2}, 16: {4, 4},
		31: {8, 4}, 36: {8, 8}, 601: {8, 8}} {
		for _, loop := range []bool{false, true} {
			l, err := flipbook.NewLayout(flipbook.Options{Last: frames - 1, FPS: 60, Loop: loop})
			if err != nil || l.Grid != grid || l.Size != grid.Mul(256) || l.Count != grid.X*grid.Y {
				t.Errorf("%d frames fill %d cells of %v on %v (%v)", frames, l.Count, l.Grid, l.Size, err)
			}
		}
	}
}

func TestSpareCellsShowTheTimesBetweenFrames(t *testing.T) {
	b := newBench(t)
	dot := system("dot", `"rate": 0, "burst": 1, "position": [-1.5, 0, 0], "velocity": [7, 0, 0]`, "billboard", `"size": 0.5`)
	book := b.flipbook(document(t, front, dot), "frames=0-4 size=256x128")
	near(t, "the rate", book.Meta.FPS, 17.5, 1e-9)
	for i := range 8 {
		_, x := balance(book.cell(i))
		near(t, fmt.Sprint("the place in cell ", i), x, 8+16*7*float64(i)/book.Meta.FPS, 0.2)
	}
}

func TestGreenCanPointUp(t *testing.T) {
	b := newBench(t)
	riser := document(t, front, system("dot", `"rate": 0, "burst": 1, "velocity": [2, 2, 0]`, "billboard", `"size": 1`))
	for way, green := range map[string]uint8{"down": 1, "up": 255} {
		book := b.flipbook(riser, "frames=0-1 size=128x64 motion-vectors=true motion-green="+way)
		if got := b.picture(book.Meta.MotionVectors.Image).NRGBAAt(32, 32); got.R < 250 || got.G>>2 != green>>2 {
			t.Errorf("with green %s, rising to the right is %v", way, got)
		}
	}
}
