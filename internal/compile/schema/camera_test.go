package schema

import (
	"testing"

	"mote/internal/effect"
)

func TestTheCameraFollowsItsKeysAndAlwaysLooksSomewhere(t *testing.T) {
	doc, err := effect.Parse("a.mote", []byte(`{"format": 1, "nodes": {}, "camera": {"target": [0, 0, 0],
		"position": {"keys": [[0, [0, 0, 0]], [1, [4, 0, 0]], [3, [-4, 0, 0]]]}, "fov": {"keys": [[0, 20], [2, 60]]}}}`))
	if err != nil {
		t.Fatal(err)
	}
	at := CameraOverTime(doc.Camera)
	for seconds, want := range map[float64]effect.Camera{
		0:   {Target: [3]float64{-1, 0, 0}, FOV: 20}, // as it is about to look
		1.5: {Position: [3]float64{2, 0, 0}, FOV: 50},
		2:   {Target: [3]float64{-1, 0, 0}, FOV: 60}, // as it came
		9:   {Position: [3]float64{-4, 0, 0}, FOV: 60},
	} {
		if got := at(seconds); got.Position != want.Position || got.Target != want.Target || got.FOV != want.FOV || got.IsKeyed() {
			t.Errorf("at %v s it is %+v, not %+v", seconds, got, want)
		}
	}
	if got := CameraOverTime(nil)(1); got.Position != effect.DefaultCamera().Position {
		t.Errorf("no camera gives %+v", got)
	}
}
