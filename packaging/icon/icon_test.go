package icon

import (
	"slices"
	"testing"
)

func TestEveryInstalledSizeIsThere(t *testing.T) {
	var sides []int
	for _, picture := range Images() {
		sides = append(sides, picture.Bounds().Dx(), picture.Bounds().Dy())
	}
	if slices.Sort(sides); !slices.Equal(sides, []int{16, 16, 32, 32, 48, 48, 128, 128, 256, 256}) {
		t.Errorf("the sides are %v", sides)
	}
}
