package inspector

import (
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/effect"
	"mote/internal/effect/edit/keys"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

var cameraHelp = map[effect.CameraSetting]string{
	effect.CameraPosition: "Where rendered pictures are seen from",
	effect.CameraTarget:   "The point in the middle of the picture",
	effect.CameraFOV:      "From the top of the picture to the bottom",
	effect.CameraOrtho:    "The height of the orthographic view",
}

// cameraRows edits the effect's own camera, and shows each change in the viewport.
func (ip *Panel) cameraRows(col *widget.Column) {
	for _, track := range keys.OfCamera(ip.model.Session.Document()) {
		imgui.PushID(string(track.ID.Camera))
		ip.cameraRow(col, track)
		imgui.PopID()
		col.Take(control.RowSpacing)
	}
	buttons := col.Take(theme.FieldHeight + 2)
	buttons.Max.X -= control.ResetWidth
	pair := widget.Cells(buttons, 2, 6)
	if ip.ui.Button("Use this view", pair[0], theme.Field) {
		ip.host.KeepViewAsCamera()
	}
	if ip.ui.Button("Look through it", pair[1], theme.Field) {
		ip.host.LookThroughCamera()
	}
}

func (ip *Panel) cameraRow(col *widget.Column, track keys.Track) {
	setting, camera := track.ID.Camera, ip.model.Session.Document().Camera.OrDefault()
	cell, corner := ip.controls.Labelled(col, control.CameraLabel(setting), cameraHelp[setting], theme.Text)
	s := control.Slot{Key: "camera " + string(setting), Value: camera.Get(setting), Given: true}
	s.Set = func(value effect.Value) {
		camera.Set(setting, value)
		if camera.LooksNowhere() {
			ip.model.Warn("The camera cannot be at its own target, so nothing changed")
		} else {
			ip.model.Edit(effect.HoldCamera(setting, value))
		}
	}
	s = ip.controls.Keyable(cell, s, track)
	if len(track.Keys) > 0 && ip.ui.IconButton("Remove all keys, and keep this value", corner, widget.IconCross, theme.TextFaint) {
		ip.model.Edit(effect.Together("Remove keys", effect.HoldCamera(setting, s.Value)))
	}
	set := func(value effect.Value) {
		s.Set(value)
		ip.host.LookThroughCamera()
	}
	if scale := control.CameraScale(setting); s.Value.Kind == effect.Number {
		ip.ui.Fields.Number(s.Key, cell, s.Value.Number, scale, func(n float64) { set(effect.NumberOf(n)) })
	} else {
		numbers, _ := s.Value.Numbers()
		ip.ui.Fields.Numbers(s.Key, cell, numbers, scale, func(v []float64) { set(effect.NumbersOf(v...)) })
	}
}
