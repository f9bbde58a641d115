package render

import "testing"

func TestLightIsThePictureBeforeItIsEncoded(t *testing.T) {
	r := openRenderer(t)
	scene := Scene{Camera: front, Width: 3, Height: 2, Background: [4]float32{4, 0.5, 0, 0.5}}
	for output, want := range map[Output][4]float32{DisplayedLight: {1, 0.25, 0, 0.5}, UnclampedLight: {2, 0.25, 0, 0.5}} {
		scene.Output = output
		if err := r.Draw(scene); err != nil {
			t.Fatal(err)
		}
		if got, err := r.Light(); err != nil || len(got) != 24 || [4]float32(got[20:]) != want {
			t.Errorf("output %d is %v, want %v: %v", output, got, want, err)
		}
		if _, err := r.Image(); err == nil {
			t.Error("it gave a picture that was not drawn")
		}
	}
}
