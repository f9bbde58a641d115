package play_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"mote/play"
)

func TestAnEffectCarriesThePicturesThatItsSimulationReads(t *testing.T) {
	picture := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	copy(picture.Pix, []byte{255, 0, 0, 255, 0, 90, 255, 128})
	var data bytes.Buffer
	check(t, png.Encode(&data, picture))
	for _, emitter := range []string{
		`"emitter.image", "inputs": {"texture": %q}`,
		`"emitter.mesh", "inputs": {"mesh": "sphere", "mask": %q, "keep_uv": true, "texture_color": true}`,
		`"emitter.mesh", "inputs": {"mesh": "sphere", "mask": %q, "keep_uv": true, "from": "volume"}`,
	} {
		path := filepath.Join(t.TempDir(), "picture.png")
		check(t, os.WriteFile(path, data.Bytes(), 0o600))
		text := source("", fmt.Sprintf(`"uv": {"type": "value.attribute", "inputs": {"name": "uv"}},
			"flow": {"type": "value.texture", "inputs": {"texture": %q, "data": true, "uv": {"link": "uv"}}},`, path)+
			system(fmt.Sprintf(emitter, path), `"force.gravity", "inputs": {"acceleration": {"link": "flow"}}`))
		want, file := simulated(t, document(text), 0.5)["main"], exported(t, text)
		check(t, os.Remove(path))
		w := newWorld(t, play.Settings{})
		instance := must(must(w.Load(file)).Play(origin, play.FileSeed))
		run(t, w, 30, 60)
		if len(want) == 0 || want[0].Velocity == (play.Vec3{}) {
			t.Fatalf("%s: the picture moves nothing", emitter)
		}
		expectSame(t, emitter, particlesOf(instance, "main"), want, 0)
	}
}
