package flipbook_test

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"mote/internal/export"
)

func TestEveryExportOfPixelArtKeepsItsColours(t *testing.T) {
	b := newBench(t)
	palette := []color.NRGBA{{230, 41, 55, 255}, {3, 121, 241, 255}, {253, 203, 1, 255}, {20, 12, 28, 255}}
	checks := image.NewNRGBA(image.Rect(0, 0, 16, 8))
	eachPixel(checks, func(x, y int, rgba []uint8) {
		c := palette[(x+y+x/8)%len(palette)]
		copy(rgba, []uint8{c.R, c.G, c.B, uint8(40 + x%8*30)})
	})
	var file bytes.Buffer
	path := filepath.Join(b.folder, "checks.png")
	if png.Encode(&file, checks) != nil || os.WriteFile(path, file.Bytes(), 0o600) != nil {
		t.Fatal("cannot write the texture")
	}
	art := `"texture": ` + strconv.Quote(path) + `, "filter": "nearest", "cutoff": 0.4, "color": {"link": "fade"}, `
	const frames, stream = `"columns": 2, "frame_rate": 3.3, `, `"rate": 5, "lifetime": 1, "velocity": [1, 2, 0], "spread": 60`
	const lasting = `"rate": 0, "burst": 1, "lifetime": 1000, "velocity": [0.3, 0.1, 0]`
	for _, renderer := range [][3]string{
		{"billboard", stream, frames + `"size": 1.3, "rotation": 20`},
		{"billboard", lasting, frames + `"size": 2.3, "rotation": 20`},
		{"ribbon", stream, `"size": 0.6`},
		{"ring", lasting, frames + `"size": 1.5, "rotation": [60, 0, 20], "soft_outer": 0.3`},
		{"mesh", stream, frames + `"size": 0.9, "rotation": [30, 40, 0], "lighting": 0`},
	} {
		doc := document(t, front, `"picture": {"type": "scene.picture", "inputs": {"antialias": false}},`,
			formula("fade", "vec(1, 1, 1, 1 - 0.2 * fract(age))"), system("s", renderer[1], renderer[0], art+renderer[2]))
		holdsPalette := func(what string, picture image.Image, others ...color.NRGBA) {
			seen := map[color.NRGBA]bool{}
			for i := range picture.Bounds().Dx() * picture.Bounds().Dy() {
				c := color.NRGBAModel.Convert(picture.At(i%picture.Bounds().Dx(), i/picture.Bounds().Dx())).(color.NRGBA)
				if c.A == 0 && c != (color.NRGBA{}) {
					c.A = 255 // what is bled under a transparent pixel counts too
				}
				seen[c] = true
			}
			want := map[color.NRGBA]bool{}
			for _, c := range append(others, palette...) {
				want[c] = true
			}
			delete(seen, color.NRGBA{})
			if !maps.Equal(seen, want) {
				t.Errorf("%s: %s has %d colours, and not the %d that were used", renderer, what, len(seen), len(want))
			}
		}
		holdsPalette("a picture", b.still(doc, "frames=8-8 size=64x64"))
		for _, options := range []string{"fit=true supersample=3 padding=2", "loop=true alpha=premultiplied"} {
			holdsPalette(options, b.flipbook(doc, "frames=4-11 grid=2x2 size=96x96 "+options).sheet)
		}
		if _, err := export.FindFFmpeg(); err != nil || renderer[0] != "ring" {
			continue
		}
		if _, err := b.run(doc, "video", "fx.gif", "frames=8-8 size=64x64 quality=low"); err != nil {
			t.Fatal(err)
		}
		picture, err := gif.Decode(strings.NewReader(b.text("fx.gif")))
		if err != nil {
			t.Fatal(err)
		}
		holdsPalette("a GIF", picture, color.NRGBA{A: 255})
	}
}
