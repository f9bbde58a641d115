package webpage

import (
	"math"
	"slices"

	"mote/internal/compile/schema"
	"mote/internal/effect"
	"mote/internal/look"
	"mote/internal/program"
	"mote/internal/scenery"
)

// stageOf leaves out what is neither seen nor hit. It would be large, and may be the artist's private reference.
func stageOf(s Source) *program.Stage {
	stage := scenery.StageOf(s.Editors, s.Playable)
	stage.Shots, stage.Background = shotsOf(s.Document), s.Background
	stage.Look.Props = slices.DeleteFunc(slices.Clone(stage.Look.Props), func(prop look.PropLayer) bool {
		return prop.Role == look.LeftOut && !stage.Solid
	})
	if !stage.Look.Picture.BackplateExported {
		stage.Look.Picture.Backplate = nil
	}
	return stage
}

// shotsOf samples the camera, since the module has no code for keys and their easings.
func shotsOf(doc *effect.Document) (shots []program.Shot) {
	cameraAt := schema.CameraOverTime(doc.Camera)
	for _, seconds := range shotTimes(doc) {
		c := cameraAt(seconds)
		numbers := slices.Concat(c.Position[:], c.Target[:], []float64{c.FOV, c.Ortho})
		shot := program.Shot{Seconds: seconds, Camera: [8]float64(numbers)}
		// A camera that stands still needs only the first and the last shot of that.
		if n := len(shots); n >= 2 && shots[n-1].Camera == shot.Camera && shots[n-2].Camera == shot.Camera {
			shots = shots[:n-1]
		}
		shots = append(shots, shot)
	}
	return shots
}

// shotTimes has every frame, at least 60 times a second, and both sides of each key, so that a cut stays one.
func shotTimes(doc *effect.Document) []float64 {
	const leastRate, mostSamples, instant = 60, 20_000, 1e-4
	times, end := []float64{0}, 0.0
	if !doc.Camera.IsKeyed() {
		return times
	}
	for _, keyed := range doc.Camera.Keyed {
		keys, _ := effect.ReadKeys(keyed.Keys) // the compiler has checked them
		for _, key := range keys {
			times, end = append(times, key.Time-instant, key.Time), max(end, key.Time)
		}
	}
	end = max(end, doc.Duration)
	rate := min(doc.FPS*math.Ceil(leastRate/doc.FPS), mostSamples/end)
	for i := 1; float64(i) < end*rate+1; i++ {
		times = append(times, float64(i)/rate)
	}
	slices.Sort(times)
	return slices.Compact(times)
}
