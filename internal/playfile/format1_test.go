package playfile_test

import (
	"bytes"
	"errors"
	"math"
	"os"
	"testing"

	"mote/play"
)

// The stored file stands for those that games already ship, so it is never made again.
func TestTheSampleOfFormat1StillPlays(t *testing.T) {
	w := must(play.NewWorld(play.Settings{Threads: 1}))
	defer w.Close()
	e, err := w.Load(must(os.ReadFile("testdata/format1.moteplay")))
	if err != nil {
		t.Fatal(err)
	}
	in := must(e.Play(origin, play.FileSeed))
	err = errors.Join(in.Set("power", 2), in.Set("observer", 1, 0, 0), in.Trigger("shot", play.Vec3{}, play.Vec3{0, 1, 0}))
	for range 20 {
		err = errors.Join(err, w.Update(0.05))
	}
	var list play.DrawList
	if err := errors.Join(err, w.Draw(camera, &list)); err != nil {
		t.Fatal(err)
	}
	expect := func(what string, got, want, within float64) {
		t.Helper()
		if !(math.Abs(got-want) <= within) {
			t.Errorf("%s is %v, want %v", what, got, want)
		}
	}

	// The script throws the stone at 3 m/s from 1.5 m, at the start of a prewarm of 0.1 s. It rebounds at half that speed.
	events := make([]play.Event, 9)
	if count := w.Events(events); count != 1 || events[0].Name != "landed" {
		t.Fatalf("the events are %v", events[:count])
	}
	expect("the time of landing", events[0].Time, 0.4, 0.02)
	expect("the stone's speed", float64(must(in.Particles(nil, "stone"))[0].Velocity[1]), 1.5, 1e-3)
	// One is triggered, four are spawned, and a keyed rate makes one at its start and five more.
	expect("the number of chips", float64(len(must(in.Particles(nil, "chips")))), 11, 0)
	// A kilogram hangs from a spring of 1 m and 400 N/m.
	plumb := must(in.Particles(nil, "plumb"))
	expect("the spring's length", math.Abs(float64(plumb[0].Position[1]-plumb[1].Position[1])), 1.025, 1e-3)

	// Three of the stone's faces are towards the camera. Each chip is a quad, and the ribbon has more.
	if b := list.Batches; len(b) != 2 || b[0].Blend != play.Opaque || b[0].IndexCount != 3*3 || b[1].IndexCount <= 11*6 {
		t.Fatalf("the batches are %v", b)
	}
	redThenBlue := []byte{255, 0, 0, 255, 0, 0, 255, 255}
	if !bytes.Contains(must(w.Pixels(nil, list.Batches[1].Texture, play.Gamma8)), redThenBlue) {
		t.Error("the texture lacks its two pixels")
	}
}
