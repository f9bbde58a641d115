package nodes_test

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"

	"mote/internal/asset"
	"mote/internal/compile"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/nodes"
)

func compileFor(t *testing.T, options compile.Options, renderer *node) (*compile.Effect, diag.Problems) {
	t.Helper()
	doc, err := effect.Parse("a.mote", []byte(file(n("system", in{"emitters": list{burst(1)}, "renderers": list{renderer}}))))
	if err != nil {
		t.Fatal(err)
	}
	return compile.Compile(nodes.All, doc, options)
}

// pictureFiles returns a PNG of 8 by 4 pixels, and one that ends after its header.
func pictureFiles(t *testing.T) (sound, cut string) {
	t.Helper()
	var data bytes.Buffer
	if err := png.Encode(&data, image.NewGray(image.Rect(0, 0, 8, 4))); err != nil {
		t.Fatal(err)
	}
	return written(t, "sound.png", data.String()), written(t, "cut.png", data.String()[:45])
}

func TestPixelsAreKeptOnlyForDrawing(t *testing.T) {
	sound, _ := pictureFiles(t)
	for purpose, values := range map[asset.Purpose]int{asset.ForDrawing: 8 * 4 * 4, asset.ForSimulating: 0, asset.ForChecking: 0} {
		options := compile.Options{Purpose: purpose}
		e, problems := compileFor(t, options, n("render.billboard", in{"texture": sound, "columns": 2}))
		if e == nil {
			t.Fatal(problems)
		}
		if sheet := e.Look.Layers[0].Material.Texture; len(sheet.Pix) != values || sheet.Frames != 2 || sheet.Width != 4 {
			t.Errorf("purpose %d: %d values in %d frames %d wide", purpose, len(sheet.Pix), sheet.Frames, sheet.Width)
		}
		e, _ = compileFor(t, options, n("render.mesh"))
		if cube := e.Look.Layers[0].Material.Model; (cube.Vertices == nil) != (values == 0) || cube.High[0] != 0.5 {
			t.Errorf("purpose %d: the cube has %d vertices, and reaches to %v", purpose, len(cube.Vertices), cube.High)
		}
	}
}

func TestBrokenPixelsAreFoundUnlessOnlySimulating(t *testing.T) {
	_, cut := pictureFiles(t)
	library := written(t, "a.mtl", "newmtl m\nmap_d "+cut)
	model := written(t, "a.obj", "mtllib "+library+"\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
	for options, want := range map[compile.Options]struct{ named, fatal bool }{
		{Purpose: asset.ForDrawing}:    {true, true},
		{Placeholders: true}:           {true, false},
		{Purpose: asset.ForChecking}:   {true, true},
		{Purpose: asset.ForSimulating}: {false, false},
	} {
		_, problems := compileFor(t, options, n("render.billboard", in{"texture": cut}))
		if strings.Contains(problems.Error(), "cut.png: the PNG is cut short") != want.named || problems.Fatal() != want.fatal {
			t.Errorf("%+v: a billboard gave %v", options, problems)
		}
		_, problems = compileFor(t, options, n("render.mesh", in{"mesh": model}))
		if strings.Contains(problems.Error(), "cut.png: the PNG is cut short") != want.named || problems.Fatal() {
			t.Errorf("%+v: a model gave %v", options, problems)
		}
	}
}
