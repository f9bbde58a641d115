package flipbook_test

import (
	"fmt"
	"image"
	"math"
	"testing"
)

func TestMotionVectorsWarpEachCellOntoTheNext(t *testing.T) {
	b := newBench(t)
	// Black, added and textured colour must all give the same vectors.
	dark := system("dark", `"rate": 0, "burst": 1, "position": [-1.5, -1, 0], "velocity": [2, 0.7, 0]`, "billboard",
		`"size": 0.8, "color": [0, 0, 0, 0.8], "texture": "lava"`)
	light := system("light", `"rate": 0, "burst": 1, "position": [1.5, 1.2, 0], "velocity": [-1.5, -0.4, 1]`,
		"billboard", `"size": 0.8, "color": [0, 0.9, 0, 1], "blend": "add"`)
	stream := system("stream", `"rate": 1.25, "lifetime": 3.5, "position": [-3.5, 0, 0], "velocity": [2, 0, 0]`,
		"billboard", `"size": 0.8`)
	for _, c := range []struct {
		camera, nodes, options string
		steps                  int
	}{
		{front, dark + light, "frames=0-3", 3},
		{`"camera": {"position": [1, 2, 6], "target": [0, 0, 0]}`, dark + light, "frames=0-3", 3},
		{front, stream, "frames=0-7 loop=true", 4},
	} {
		book := b.flipbook(document(t, c.camera, c.nodes), c.options+" grid=2x2 size=192x128 motion-vectors=true")
		vectors := b.picture(book.Meta.MotionVectors.Image)
		for i := range c.steps {
			from, to, motion := book.cell(i), book.cell((i+1)%4), book.cellOf(vectors, i)
			warped := image.NewNRGBA(from.Rect)
			eachPixel(warped, func(x, y int, rgba []uint8) {
				v, scale := motion.NRGBAAt(x, y), book.Meta.MotionVectors.Scale/127
				rgba[3] = alphaAt(from, float64(x)-(float64(v.R)-128)*scale*96, float64(y)-(float64(v.G)-128)*scale*64)
			})
			_, unwarped := difference(from, to)
			_, left := difference(warped, to)
			near(t, fmt.Sprintf("%s, %s: the error left of cell %d's", c.camera, c.options, i), left/unwarped, 0, 0.15)
		}
	}
}

func alphaAt(p *image.NRGBA, x, y float64) uint8 {
	var sum float64
	for _, column := range []float64{math.Floor(x), math.Floor(x) + 1} {
		for _, row := range []float64{math.Floor(y), math.Floor(y) + 1} {
			sum += float64(p.NRGBAAt(int(column), int(row)).A) * (1 - math.Abs(x-column)) * (1 - math.Abs(y-row))
		}
	}
	return uint8(sum + 0.5)
}
