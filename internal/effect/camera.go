package effect

import (
	"fmt"
	"maps"
	"slices"
)

// Camera is the effect's own view.
type Camera struct {
	Position, Target [3]float64
	FOV              float64 // vertical, in degrees
	Ortho            float64 // the view's height in metres; 0 for perspective
	// Keyed has the settings that follow keys. The field of such a setting holds its first key's value.
	Keyed map[CameraSetting]CameraKeys
	Extra []Field
}

// CameraKeys is the animation of one of the camera's settings.
type CameraKeys struct {
	Keys          Value  // as ReadKeys takes them
	Interpolation string // one of Interpolations, or "" for the first
}

// CameraSetting is one of the camera's values, by its name in a file.
type CameraSetting string

// The camera's settings.
const (
	CameraPosition CameraSetting = "position"
	CameraTarget   CameraSetting = "target"
	CameraFOV      CameraSetting = "fov"
	CameraOrtho    CameraSetting = "ortho"
)

// Range returns the bounds of each of the setting's numbers.
func (s CameraSetting) Range() (low, high float64) {
	switch s {
	case CameraFOV:
		return MinFOV, MaxFOV
	case CameraOrtho:
		return 1e-6, 1e9
	default:
		return -1e9, 1e9
	}
}

// DefaultCamera returns the values that a file's camera takes where it gives none.
func DefaultCamera() Camera {
	return Camera{Position: [3]float64{0, 2, 8}, Target: [3]float64{0, 1, 0}, FOV: 45}
}

// OrDefault returns a copy of the camera, or DefaultCamera if it is nil.
func (c *Camera) OrDefault() Camera {
	if c == nil {
		return DefaultCamera()
	}
	return *c
}

// Values returns what a renderer needs of a camera that has no keys. A nil camera gives the values of DefaultCamera.
func (c *Camera) Values() (position, target [3]float64, fov, ortho float64) {
	given := c.OrDefault()
	return given.Position, given.Target, given.FOV, given.Ortho
}

// IsKeyed reports whether any setting follows keys. The camera may be nil.
func (c *Camera) IsKeyed() bool { return c != nil && len(c.Keyed) > 0 }

// Settings lists those that apply: the position, the target, and the field of view or else the view's height.
func (c *Camera) Settings() []CameraSetting {
	if c != nil && c.Ortho > 0 {
		return []CameraSetting{CameraPosition, CameraTarget, CameraOrtho}
	}
	return []CameraSetting{CameraPosition, CameraTarget, CameraFOV}
}

// Get returns a setting's value, whatever its keys.
func (c *Camera) Get(setting CameraSetting) Value {
	switch setting {
	case CameraPosition:
		return NumbersOf(c.Position[:]...)
	case CameraTarget:
		return NumbersOf(c.Target[:]...)
	case CameraFOV:
		return NumberOf(c.FOV)
	default:
		return NumberOf(c.Ortho)
	}
}

// Set gives a setting a value, which is brought into its range. It leaves the keys alone.
func (c *Camera) Set(setting CameraSetting, value Value) {
	low, high := setting.Range()
	numbers := [3]float64{min(max(value.Number, low), high)}
	for i, item := range value.Items[:min(len(value.Items), len(numbers))] {
		numbers[i] = min(max(item.Number, low), high)
	}
	switch setting {
	case CameraPosition:
		c.Position = numbers
	case CameraTarget:
		c.Target = numbers
	case CameraFOV:
		c.FOV = numbers[0]
	default:
		c.Ortho = numbers[0]
	}
}

// LooksNowhere reports whether the camera stands at its target for good, which a file may not say. Keys may take it through.
func (c *Camera) LooksNowhere() bool {
	_, moves := c.Keyed[CameraPosition]
	_, turns := c.Keyed[CameraTarget]
	return !moves && !turns && c.Position == c.Target
}

// SetCameraKeys makes one of the camera's settings follow keys, which must be valid for it.
func SetCameraKeys(setting CameraSetting, keys CameraKeys) Edit {
	return Edit{"Key the camera", func(d *Document) {
		camera := d.Camera.OrDefault()
		camera.follow(setting, keys)
		d.Camera = &camera
	}}
}

// HoldCamera gives one of the camera's settings a value, in place of any keys.
func HoldCamera(setting CameraSetting, value Value) Edit {
	return Edit{"Set camera", func(d *Document) {
		camera := d.Camera.OrDefault()
		camera.Keyed = maps.Clone(camera.Keyed)
		delete(camera.Keyed, setting)
		camera.Set(setting, value)
		if camera.LooksNowhere() {
			camera.Target[2]-- // or the saved file would not open
		}
		d.Camera = &camera
	}}
}

func (c *Camera) follow(setting CameraSetting, keys CameraKeys) {
	if sorted, err := ReadKeys(keys.Keys); err == nil {
		c.Keyed = cloneMap(c.Keyed)
		c.Keyed[setting] = keys
		c.Set(setting, sorted[0].Value)
	}
}

func (c *Camera) equal(other *Camera) bool {
	if c == nil || other == nil || c == other {
		return c == other
	}
	sameKeys := func(a, b CameraKeys) bool { return a.Interpolation == b.Interpolation && a.Keys.Equal(b.Keys) }
	return c.Position == other.Position && c.Target == other.Target && c.Ortho == other.Ortho &&
		(c.Ortho > 0 || c.FOV == other.FOV) && maps.EqualFunc(c.Keyed, other.Keyed, sameKeys) && equalFields(c.Extra, other.Extra)
}

func (r *reader) camera(value Value) *Camera {
	camera, before := DefaultCamera(), len(r.problems)
	for _, field := range r.members(value, `"camera"`) {
		setting, name := CameraSetting(field.Name), fmt.Sprintf("the camera's %q", field.Name)
		switch {
		case !slices.Contains([]CameraSetting{CameraPosition, CameraTarget, CameraFOV, CameraOrtho}, setting):
			camera.Extra = append(camera.Extra, field)
		case field.Value.Kind == Object:
			camera.follow(setting, r.cameraKeys(field.Value, setting, name))
		default:
			r.cameraValue(field.Value, setting, name)
			camera.Set(setting, field.Value)
		}
	}
	_, zooms := camera.Keyed[CameraFOV]
	switch {
	case len(r.problems) > before:
	case camera.LooksNowhere():
		r.fail(value, `the camera's "position" and "target" are the same point, so it looks nowhere`)
	case zooms && camera.Ortho > 0:
		r.fail(value, `the camera's "fov" has keys, but "ortho" makes the view orthographic; remove one of the two`)
	}
	return &camera
}

func (r *reader) cameraValue(value Value, setting CameraSetting, name string) {
	if setting == CameraPosition || setting == CameraTarget {
		r.numbers(value, name, make([]float64, 3))
		return
	}
	low, high := setting.Range()
	r.within(value, name, low, high)
}

func (r *reader) cameraKeys(value Value, setting CameraSetting, name string) (keys CameraKeys) {
	for _, field := range value.Fields {
		switch field.Name {
		case "keys":
			keys.Keys = field.Value
		case "interpolation":
			keys.Interpolation = field.Value.Text
			known := field.Value.Kind == Text && slices.Contains(Interpolations, field.Value.Text)
			r.require(known, field.Value, `the "interpolation" of `+name, `"linear", "smooth" or "step"`)
		default:
			r.fail(field.Value, `%s has no setting %q, only "keys" and "interpolation"`, name, field.Name)
		}
	}
	if keys.Keys.Kind == Null {
		r.fail(value, `%s is an object, so it needs "keys"`, name)
		return keys
	}
	sorted, err := ReadKeys(keys.Keys)
	if err != nil {
		r.fail(firstFaultyKey(keys.Keys), "%s: %v", name, err)
	}
	for _, key := range sorted {
		r.cameraValue(key.Value, setting, fmt.Sprintf("%s at %s s", name, NumberOf(key.Time)))
	}
	return keys
}

// firstFaultyKey finds the place for an error of ReadKeys. That is the list itself if no one key is at fault.
func firstFaultyKey(keys Value) Value {
	for _, item := range keys.Items {
		if _, err := ReadKeys(ListOf(item)); err != nil {
			return item
		}
	}
	return keys
}

// entry is one line, or a line for each setting if there are keys.
func (c *Camera) entry() entry {
	var fields []Field
	for _, setting := range c.Settings() {
		value := c.Get(setting)
		if keys, keyed := c.Keyed[setting]; keyed {
			value = Value{Kind: Object, Fields: []Field{{"keys", keys.Keys}}}
			if keys.Interpolation != "" {
				value.Fields = append(value.Fields, Field{"interpolation", TextOf(keys.Interpolation)})
			}
		}
		fields = append(fields, Field{string(setting), value})
	}
	fields = append(fields, c.Extra...)
	if !c.IsKeyed() {
		return entry{name: "camera", line: Value{Kind: Object, Fields: fields}.String()}
	}
	whole := entry{name: "camera"}
	for _, field := range fields {
		whole.members = append(whole.members, entry{name: field.Name, line: field.Value.String()})
	}
	return whole
}
