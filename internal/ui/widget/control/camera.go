package control

import (
	"mote/internal/effect"
	"mote/internal/ui/widget"
)

// CameraLabel returns what the editor calls one of the camera's settings.
func CameraLabel(setting effect.CameraSetting) string {
	return map[effect.CameraSetting]string{
		effect.CameraPosition: "Position", effect.CameraTarget: "Target",
		effect.CameraFOV: "Field of view", effect.CameraOrtho: "View height",
	}[setting]
}

// CameraScale returns the numbers that the editor offers for one of the camera's settings.
func CameraScale(setting effect.CameraSetting) widget.Scale {
	low, high := setting.Range()
	switch setting {
	case effect.CameraFOV:
		return widget.Scale{Min: 1, Max: high, Slider: [2]float64{1, 120}, Unit: "°"}
	case effect.CameraOrtho:
		return widget.Scale{Min: 0.001, Max: high, Unit: "m"}
	default:
		return widget.Scale{Min: low, Max: high}
	}
}
