package texture

import (
	"slices"
	"testing"
)

func greySheet(width, height int, levels ...uint16) *Sheet {
	sheet := &Sheet{Width: width, Height: height, Frames: len(levels) / (width * height), Opaque: true}
	for _, level := range levels {
		sheet.Pix = append(sheet.Pix, level, level, level, Full)
	}
	return sheet
}

func sameSheet(t *testing.T, got, want *Sheet) {
	t.Helper()
	if got.Width != want.Width || got.Height != want.Height || got.Frames != want.Frames ||
		got.Opaque != want.Opaque || !slices.Equal(got.Pix, want.Pix) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func near(t *testing.T, what string, got, want []uint16, tolerance int) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b uint16) bool { return int(max(a, b)-min(a, b)) <= tolerance }) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestSplit(t *testing.T) {
	for _, c := range []struct {
		whole         *Sheet
		columns, rows int
		want          *Sheet
	}{
		{greySheet(4, 2, 1, 2, 3, 4, 5, 6, 7, 8), 2, 2, greySheet(2, 1, 1, 2, 3, 4, 5, 6, 7, 8)},
		{greySheet(4, 2, 1, 2, 3, 4, 5, 6, 7, 8), 2, 1, greySheet(2, 2, 1, 2, 5, 6, 3, 4, 7, 8)},
		{greySheet(8, 1, 1, 2, 3, 4, 5, 6, 7, 8), 3, 1, greySheet(2, 1, 1, 2, 3, 4, 6, 7)},
		{greySheet(1, 5, 1, 2, 3, 4, 5), 1, 3, greySheet(1, 1, 1, 2, 4)},
		{greySheet(2, 1, 1, 2, 3, 4), 2, 1, greySheet(1, 1, 1, 2, 3, 4)},
	} {
		got, err := c.whole.Split(c.columns, c.rows)
		if err != nil {
			t.Fatal(err)
		}
		sameSheet(t, got, c.want)
	}
}

func TestSplitNeedsAPixelInEachCell(t *testing.T) {
	for _, grid := range [][2]int{{3, 1}, {1, 2}, {0, 1}, {1, -1}} {
		if _, err := greySheet(2, 1, 1, 2).Split(grid[0], grid[1]); err == nil {
			t.Errorf("%v was accepted", grid)
		}
	}
}

func TestEnlargingInterpolates(t *testing.T) {
	sameSheet(t, greySheet(2, 1, 0, 400).Resized(4, 1), greySheet(4, 1, 0, 100, 300, 400))
	sameSheet(t, greySheet(1, 2, 0, 400).Resized(1, 4), greySheet(1, 4, 0, 100, 300, 400))
}

func TestShrinkingAveragesEachFrame(t *testing.T) {
	sameSheet(t, greySheet(2, 2, 0, 100, 200, 300, 8, 8, 8, 8).Resized(1, 1), greySheet(1, 1, 150, 8))
}

func TestShrinkingDoesNotAlias(t *testing.T) {
	stripes := greySheet(300, 1, slices.Repeat([]uint16{0, 2000}, 150)...)
	near(t, "stripes", stripes.Resized(7, 1).Pix, greySheet(7, 1, slices.Repeat([]uint16{1000}, 7)...).Pix, 20)
}

func TestResizingKeepsWhiteExactly(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {3, 700}, {1000, 37}} {
		got := BuiltIn("square").Resized(size[0], size[1])
		if !got.Opaque || slices.Min(got.Pix) != Full {
			t.Errorf("at %v the darkest value is %d", size, slices.Min(got.Pix))
		}
	}
}
