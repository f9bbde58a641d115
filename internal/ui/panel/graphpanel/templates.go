package graphpanel

import (
	"github.com/inkyblackness/imgui-go/v4"

	"mote/assets"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
	"mote/internal/ui/widget/picker"
)

// layerChoices offers the templates in the add menu.
func (gp *Panel) layerChoices() (choices []picker.Choice) {
	for _, t := range graph.Templates() {
		choices = append(choices, picker.Choice{
			Title: graph.Label(t.Name) + " layer", Detail: "template", Group: "Layers", Help: t.Help,
			Color: theme.CategoryColor("Structure"), Pick: func() { gp.model.Canvas.AddTemplate(t) },
		})
	}
	return choices
}

// TemplateCards returns where the empty graph shows each template, or nothing if the graph is not empty.
func (gp *Panel) TemplateCards() []geom.Rect {
	const widest, gap, margin, words = 190, 14, 20, 84
	if shown := gp.model.Canvas.Model(); len(shown.Boxes)+len(shown.Frames) > 0 {
		return nil
	}
	area, count := gp.model.Canvas.View.Area, len(graph.Templates())
	widthIn := func(across int) float32 {
		rows := float32((count + across - 1) / across)
		high := (area.Height()-words-2*margin)/rows - gap - theme.FieldHeight
		return min(widest, (area.Width()-2*margin+gap)/float32(across)-gap, high*4/3)
	}
	across := (count + 1) / 2
	if widthIn(count) > widthIn(across) {
		across = count
	}
	width := float32(int(max(widthIn(across), 40)))
	pitch := geom.Pt(width+gap, float32(int(width*3/4))+theme.FieldHeight+gap)
	rows := (count + across - 1) / across
	corner := area.Center().Sub(geom.Pt(pitch.X*float32(across)-gap, pitch.Y*float32(rows)-gap).Scale(0.5)).Round()
	cards := make([]geom.Rect, count)
	for i := range cards {
		cards[i] = geom.Sized(corner.Shift(pitch.X*float32(i%across), pitch.Y*float32(i/across)), pitch.X-gap, pitch.Y-gap)
	}
	return cards
}

// offerTemplates fills the empty graph with the templates' cards, and adds the one that is clicked.
// The canvas beneath them still takes the other buttons.
func (gp *Panel) offerTemplates(canvas widget.Touch) {
	cards, ui, p := gp.TemplateCards(), gp.ui, gp.ui.Paint()
	if cards == nil {
		return
	}
	area := gp.model.Canvas.View.Area
	line := func(top float32) geom.Rect { return geom.Sized(geom.Pt(area.Min.X, top), area.Width(), 28) }
	ui.WithMedium(theme.HeadingText, func() {
		p.Text(line(cards[0].Min.Y-42), widget.AlignCenter, theme.Text, "Start from a template")
	})
	p.Text(line(cards[len(cards)-1].Max.Y+12), widget.AlignCenter, theme.TextFaint, "Or right-click, or press Tab, to add any node.")
	for i, t := range graph.Templates() {
		label, picture := cards[i].CutBottom(theme.FieldHeight)
		p.Fill(cards[i], theme.Node, 0)
		if texture := gp.host.Picture(assets.TemplatePicture(t.Name)); texture != 0 {
			p.List.AddImage(imgui.TextureID(texture), imgui.Vec2(picture.Min), imgui.Vec2(picture.Max))
		}
		p.Text(label, widget.AlignCenter, theme.Text, graph.Label(t.Name))
		if !canvas.Hovered || !cards[i].Contains(widget.Pointer()) {
			continue
		}
		p.Outline(cards[i], theme.Accent, 0, 2)
		ui.Tooltip(t.Help)
		if canvas.Released && imgui.IsMouseReleased(widget.LeftButton) && cards[i].Contains(gp.pressedAt) {
			gp.model.Canvas.AddTemplate(t)
			gp.model.Clock.Seek(0)
			gp.model.Clock.Playing = true
			gp.Refit()
			ui.RedrawBy(ui.Now)
		}
	}
}
