package nodes_test

import (
	"image"
	"image/png"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mote/assets"
	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/look"
	"mote/internal/nodes"
	"mote/internal/runner"
)

func contentOf(t *testing.T, e *compile.Effect, seconds float64) look.Content {
	t.Helper()
	s := runner.NewSimulation(e.Program, 1)
	defer s.Close()
	finish(t, s, seconds)
	var frame runner.Frame
	if err := s.Draw(&frame); err != nil {
		t.Fatal(err)
	}
	return frame.Content
}

func drawnBy(emitter, renderer *node) string {
	return file(system(emitter).with(in{"renderers": renderer}))
}

func TestEachRendererWritesARecordOfItsKindAndSize(t *testing.T) {
	for name, want := range map[string]struct {
		kind look.Kind
		size float32
	}{
		"render.billboard": {look.Billboard, 3}, "render.mesh": {look.Mesh, 3}, "render.ribbon": {look.Ribbon, 3},
		"render.tube": {look.Tube, 3}, "render.faces": {look.Faces, 1}, "render.metaballs": {look.Metaball, 1.5},
		"render.light": {look.Lamp, 3}, "render.decal": {look.Decal, 3},
	} {
		content := contentOf(t, mustCompile(t, drawnBy(shaped("grid", 1, in{"counts": vec{2, 3, 1}, "size": 3}), n(name))), 0)
		if len(content.Records) != 6 || content.Materials[0].Kind != want.kind || content.Records[0].Size != want.size {
			t.Errorf("%s: %d records of kind %d and size %v",
				name, len(content.Records), content.Materials[0].Kind, content.Records[0].Size)
		}
	}
}

func TestSceneNodesFollowTheClock(t *testing.T) {
	picture := n("scene.picture", in{"exposure": formula("2 * t"), "tone_map": "filmic"})
	floor := n("scene.reference", in{"position": formula("vec(t, 0, 0)"), "export": "holdout"})
	content := contentOf(t, mustCompile(t, file(system(burst(1)), picture, floor)), 0.5)
	if content.Picture.Grades[look.Exposure] != 1 || content.Picture.ToneMap != look.Filmic {
		t.Errorf("the picture is %+v", content.Picture)
	}
	if prop := content.Props[0]; prop.Role != look.Holdout || math.Abs(float64(prop.Record.Position[0])-0.5) > 1e-6 {
		t.Errorf("the reference is %+v", prop)
	}
}

func TestAssetsOfAnyNameAreFoundAndMissingOnesAreNamed(t *testing.T) {
	var picture strings.Builder
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 4, 4))); err != nil {
		t.Fatal(err)
	}
	mustCompile(t, drawnBy(burst(1), n("render.billboard", in{"texture": written(t, "炎 100%+é.png", picture.String())})))

	gone := filepath.Join(t.TempDir(), "gone")
	for _, renderer := range []*node{
		n("render.billboard", in{"texture": gone + ".png"}), n("render.mesh", in{"mesh": gone + ".obj"}),
		n("render.ribbon", in{"texture": written(t, "gone.png", "not a picture")}),
	} {
		text := drawnBy(burst(1), renderer.named("look"))
		refused(t, text, "look", "gone.")
		doc, _ := effect.Parse("test.mote", []byte(text))
		e, problems := compile.Compile(nodes.All, doc, compile.Options{Placeholders: true})
		if e == nil || len(problems) != 1 || problems[0].Node != "look" {
			t.Errorf("with placeholders: %v", problems)
		}
	}
}

func TestEveryReadyMadeGroupDrawsSomethingWithItsDefaults(t *testing.T) {
	for _, name := range assets.Presets() {
		e := mustCompile(t, file(n("group", in{"of": name})))
		if !slices.ContainsFunc([]float64{0.05, 0.5, 2}, func(at float64) bool { return len(contentOf(t, e, at).Records) > 0 }) {
			t.Errorf("%s draws nothing", name)
		}
	}
}
