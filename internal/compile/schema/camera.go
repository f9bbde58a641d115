package schema

import (
	"github.com/go-gl/mathgl/mgl64"

	"mote/internal/effect"
)

// CameraOverTime returns an effect's camera, which may be nil, as a function of the timeline's time.
// The cameras that it gives have no keys, and always make a view.
func CameraOverTime(camera *effect.Camera) func(seconds float64) effect.Camera {
	still := camera.OrDefault()
	curves := map[effect.CameraSetting]func(float64) effect.Value{}
	for setting, keys := range still.Keyed {
		curves[setting] = ParameterOverTime(effect.Parameter{Keys: keys.Keys, Interpolation: keys.Interpolation})
	}
	still.Keyed = nil
	at := func(seconds float64) effect.Camera {
		now := still
		for setting, curve := range curves {
			now.Set(setting, curve(seconds))
		}
		return now
	}
	return func(seconds float64) effect.Camera {
		now := at(seconds)
		if _, looks := sightOf(now); !looks && len(curves) > 0 {
			now.Target = nearestSight(at, seconds).Add(now.Position)
		}
		return now
	}
}

// sightOf returns the way from a camera to its target, and whether that is long enough to have a direction.
func sightOf(c effect.Camera) (mgl64.Vec3, bool) {
	sight := mgl64.Vec3(c.Target).Sub(c.Position)
	return sight, sight.Len() > 1e-6
}

// nearestSight is for a camera that has come to its target. It looks the way that it did just before, or else just after.
func nearestSight(at func(seconds float64) effect.Camera, seconds float64) mgl64.Vec3 {
	for _, direction := range []float64{-1, 1} {
		for away := 1e-3; away < effect.MaxDuration; away *= 2 {
			if sight, looks := sightOf(at(seconds + direction*away)); looks {
				return sight.Normalize()
			}
		}
	}
	sight, _ := sightOf(effect.DefaultCamera())
	return sight
}
