package uitest

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/effect"
	"mote/internal/ui"
	"mote/internal/ui/widget"
)

// Fountain is the nodes of a jet of green squares.
const Fountain = `
	"jet": {"type": "emitter.point", "inputs": {"rate": 500, "velocity": [0, 4, 0], "spread": 20}},
	"look": {"type": "render.billboard", "inputs": {"size": 0.2, "color": [0, 1, 0, 1]}},
	"drops": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "renderers": [{"link": "look"}]}},`

// SmallEffect is the nodes of a jet under gravity.
const SmallEffect = `"jet": {"type": "emitter.point"}, "fall": {"type": "force.gravity"}, "look": {"type": "render.billboard"},
	"drops": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "behaviors": [{"link": "fall"}],
	"renderers": [{"link": "look"}]}}`

// DocumentOf parses the members of a file's "nodes".
func DocumentOf(t testing.TB, nodes string) *effect.Document {
	t.Helper()
	doc, err := effect.Parse("test", []byte(`{"format": 1, "nodes": {`+nodes+`}}`))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// Squares is a stack of particles that fills the middle of the view. texture is JSON.

// Squares returns the nodes of some squares with a texture, one over another.
func Squares(count int, texture string) string {
	return fmt.Sprintf(`
	"jet": {"type": "emitter.point", "inputs": {"rate": 0, "burst": %d, "endless": true, "velocity": [0, 0, 0],
	"position": [0, 1, 0]}},
	"look": {"type": "render.billboard", "inputs": {"size": 4, "texture": %s}},
	"stack": {"type": "system", "inputs": {"emitters": [{"link": "jet"}], "renderers": [{"link": "look"}]}},`, count, texture)
}

// FineFountain is cached so closely that a frame covers the same pixels whether it was read or simulated.
func FineFountain(t *testing.T) *effect.Document {
	t.Helper()
	return effect.SetCache(effect.Cache{Tolerance: 1e-6, MaxGap: 16}).Apply(DocumentOf(t, Fountain))
}

// PausedFountain shows frame 30, and returns how many of the viewport's pixels are green.
func PausedFountain(t *testing.T, backend string) (*Driver, int) {
	t.Helper()
	d := Drive(t, ui.Options{Document: FineFountain(t), Backend: backend})
	d.Model.Clock.Step(30)
	d.Simulate()
	green := d.Count(d.Areas().Viewport, IsGreen)
	if green < 200 {
		t.Fatalf("only %d green pixels", green)
	}
	return d, green
}

// InsideGroup groups some nodes as "inner", and enters it.
func InsideGroup(t *testing.T, nodes string, ids ...string) *Driver {
	t.Helper()
	d := Drive(t, ui.Options{Document: DocumentOf(t, nodes)})
	d.Model.Clock.Step(0)
	d.Model.Canvas.Select(ids...)
	d.Press(widget.Ctrl(glfw.KeyG))
	d.Enter("inner")
	d.Press(widget.Plain(glfw.KeyI))
	if d.Model.Session.Graph().Inside != "inner" {
		t.Fatalf("the group was not entered: %v", d.Model.Session.Problems)
	}
	d.Settle()
	return d
}

// WriteFile writes a file, and makes its folder.
func WriteFile(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
}

// GreenPNG returns a picture of one green pixel.
func GreenPNG(t *testing.T) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, &image.NRGBA{Pix: []byte{0, 255, 0, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}
