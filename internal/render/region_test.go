//go:build !wasm

package render

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"mote/internal/look"
)

// cluster is some metaballs round a point, of which every other one is translucent.
func cluster(camera Camera, middle [3]float32, size float32) Scene {
	random, balls := rand.New(rand.NewPCG(3, 4)), make([]look.Record, 6)
	for i := range balls {
		near := func(axis int) float32 { return middle[axis] + 4*size*(random.Float32()-0.5) }
		balls[i] = square(near(0), near(1), near(2), size, [4]float32{1, 0.5, 0, 1 - float32(i%2)/2})
		balls[i].ID[0], balls[i].Radius, balls[i].Style = uint32(i), 2*size, 1<<16
	}
	scene := sceneFrom(camera, 96, 64, balls...)
	scene.Materials = []look.Material{{Kind: look.Metaball, Count: len(balls)}}
	scene.Materials[0].Settings[look.Reach] = 2
	return scene
}

// Records on the GPU get the whole picture. Each case also follows another, which leaves its own in the surfaces.
func TestDeviceAndCPUMetaballsLookTheSameDespiteTheRegion(t *testing.T) {
	limited := openRenderer(t)
	whole, err := New()
	if err != nil {
		t.Fatal(err)
	}
	defer whole.Close()
	for _, camera := range []Camera{front, {Position: [3]float64{0, 0, 5}, FOV: 60}} {
		for _, c := range []struct {
			middle [3]float32
			size   float32
			small  bool
		}{
			{[3]float32{0, 0, 0}, 0.9, false}, {[3]float32{0.5, 0.3, 0}, 0.1, true}, {[3]float32{-2.9, 1.9, 1}, 0.2, true},
			{[3]float32{0.3, 0, 4.5}, 0.25, false}, {[3]float32{1, -1, -3}, 0.03, true},
		} {
			scene := cluster(camera, c.middle, c.size)
			got, want := picture(t, limited, scene), picture(t, whole, onDevice(t, scene))
			if !bytes.Equal(got.Pix, want.Pix) || bytes.Count(want.Pix, []byte{0}) == len(want.Pix) {
				t.Errorf("balls at %v seen from %v are missing, or look different in their region", c.middle, camera.Position)
			}
			limited.scene = scene
			g := limited.regionOfBalls(1, 2)
			if pixels := (g.high[0] - g.low[0]) * (g.high[1] - g.low[1]); c.small && pixels > 96*64/8 {
				t.Errorf("balls at %v seen from %v take %d pixels", c.middle, camera.Position, pixels)
			}
		}
	}
}
