package play_test

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"mote/internal/look"
	"mote/play"
)

// trails has an effect for each way to leave a ribbon with some inputs behind a point of the instance.
func trails(position, inputs string) map[string]string {
	emits := `"velocity": [0, 0, 0], "lifetime": 9, "position": ` + position
	traced := system(point(emits+`, "rate": 0, "burst": 1`),
		`"modifier.trace", "inputs": {"system": "tail", "rate": 13, "lifetime": 9}`)
	traced = strings.Replace(traced, `"renderers": [{"link": "look"}]`, `"space": "local"`, 1)
	return map[string]string{
		"emitter": drawnAs(point(emits+`, "rate": 13`), "ribbon", inputs),
		"trace": source("", traced+`"band": {"type": "render.ribbon", "inputs": {`+inputs+`}},
			"tail": {"type": "system", "inputs": {"renderers": [{"link": "band"}]}},`),
	}
}

// movedThrough returns the records after an instance has been moved for a while. The last frame ends between two steps.
func movedThrough(t *testing.T, text string, place func(seconds float32) play.Transform) []look.Record {
	t.Helper()
	const rate, frames = 70, 66
	w, in := start(t, text)
	for frame := range frames {
		check(t, in.Move(place(float32(frame+1)/rate)))
		run(t, w, 1, rate)
	}
	var content look.Content
	w.Content(&content, nil)
	if len(content.Records) < 12 {
		t.Fatalf("there are only %d records", len(content.Records))
	}
	return content.Records
}

func TestARibbonKeepsTheAxisThatAnInstanceHadAtEachBirth(t *testing.T) {
	for by, text := range trails("[0, 1, 0]", `"facing": "axis"`) {
		for _, r := range movedThrough(t, text, func(seconds float32) play.Transform { return placed(0, 0, 0, 200*seconds, 1) }) {
			if axis := mgl32.Vec3(r.Axis()).Normalize(); axis.Sub(r.Position).Len() > 0.02 {
				t.Errorf("on the %s, the axis at %v is %v, and should point away from the middle", by, r.Position, axis)
			}
		}
	}
}

func TestTilesFollowTheWayThatAnInstanceHasGone(t *testing.T) {
	for by, text := range trails("[0, 0, 0]", `"tile": 0.5`) {
		for _, r := range movedThrough(t, text, func(seconds float32) play.Transform { return play.At(6*seconds*seconds, 0, 0) }) {
			if math.Abs(float64(r.Shape[0]-2*r.Position[0])) > 0.02 {
				t.Errorf("on the %s, u is %v at x = %v, and should be twice that", by, r.Shape[0], r.Position[0])
			}
		}
	}
}
