package flipbook_test

import (
	"fmt"
	"image"
	"math"
	"testing"
)

func TestALightDoesNotWidenTheFit(t *testing.T) {
	b := newBench(t)
	const once, options = `"rate": 0, "burst": 1`, "frames=1-2 grid=2x1 size=96x48 fit=true"
	sprite := system("sprite", once, "billboard", `"size": 0.5`)
	alone := b.flipbook(document(t, front, sprite), options)
	lit := b.flipbook(document(t, front, sprite, system("lamp", once, "light", `"radius": 500`)), options)
	largest, _ := difference(alone.sheet, lit.sheet)
	near(t, "the difference", largest, 0, 0)
}

func redDifference(a, b *image.NRGBA) (largest float64) {
	eachPixel(a, func(x, y int, rgba []uint8) {
		largest = max(largest, math.Abs(float64(rgba[0])-float64(b.NRGBAAt(x, y).R)))
	})
	return largest
}

func TestLightsAndDecalsLoop(t *testing.T) {
	b := newBench(t)
	const stream = `"rate": 5, "lifetime": 2.53, "position": [-1.5, 0, 0.2], "velocity": [1.1, 0.2, 0]`
	const wall = `"wall": {"type": "scene.reference", "inputs": {"mesh": "quad", "size": 8, "export": "visible"}},`
	const options = "grid=2x2 size=96x96 fit=false "
	bare := b.flipbook(document(t, front, wall), options+"frames=0-3")
	for kind, inputs := range map[string]string{"light": `"radius": 0.5`, "decal": `"size": 0.6, "rotation": [90, 0, 0]`} {
		doc := document(t, front, wall, system("stream", stream, kind, inputs+`, "color": [1, 0, 0]`))
		running, loop := b.flipbook(doc, options+"frames=40-43"), b.flipbook(doc, options+"frames=0-3 loop=true")
		near(t, fmt.Sprintf("the error of the %s", kind), redDifference(loop.sheet, running.sheet), 0, 2)
		if shown := redDifference(loop.sheet, bare.sheet); shown < 20 {
			t.Errorf("the %s changes the wall by only %v", kind, shown)
		}
	}
}
