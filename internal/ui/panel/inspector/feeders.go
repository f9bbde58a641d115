package inspector

import (
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/control"
)

// bornFrom lists the nodes that spawn into a box's systems. A click goes to one.
func (ip *Panel) bornFrom(col *widget.Column, box *graph.Box) {
	label := "Fed by"
	for _, id := range ip.model.Canvas.Model().Feeders(box.ID) {
		col.Take(control.RowSpacing)
		chip, _ := ip.controls.Labelled(col, label, "The nodes whose new particles join this system", theme.Text)
		ip.ui.Paint().Fill(chip, theme.Birth.Mix(theme.Panel, 0.82), theme.Rounding)
		imgui.PushID("fed by " + id)
		ip.linkChip(chip, id, theme.Birth)
		imgui.PopID()
		label = ""
	}
}
