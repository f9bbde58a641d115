// Package start is the screen that the editor begins with.
package start

import (
	"path/filepath"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/assets"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// Screen offers the examples and recent files. It never stands in the way: a key, or a click beside it,
// closes it and then does what it always does.
type Screen struct {
	Model   *model.Model
	Picture func(example string) uint32 // its texture, or 0

	New, Browse func()
	Open        func(path string)
	OpenExample func(name string)

	Area geom.Rect // where it was last drawn
}

// Width returns the width of the dialog's content.
func (s *Screen) Width(ui *widget.Context) float32 { return min(ui.Size.X-120, 1080) }

// Show draws the dialog, and acts on its buttons.
func (s *Screen) Show(ui *widget.Context, col *widget.Column) {
	s.Area = geom.Sized(geom.Point(imgui.WindowPos()), imgui.WindowWidth(), imgui.WindowHeight())
	whole := col.Take(min(ui.Size.Y-170, 470))
	side, examples := whole.CutLeft(220)
	_, examples = examples.CutLeft(24)
	s.sidebar(ui, side)

	head, examples := examples.CutTop(32)
	dismiss, head := head.CutRight(theme.FieldHeight)
	dismiss, _ = dismiss.CutTop(theme.FieldHeight)
	if ui.IconButton("Close", dismiss, widget.IconCross, theme.TextSoft) || ui.Input.Take(glfw.KeyEscape) {
		ui.Dialog = nil
	}
	head, _ = head.CutTop(theme.FieldHeight)
	ui.WithMedium(theme.BodyText, func() { ui.Paint().Text(head, widget.AlignLeft, theme.TextSoft, "Start from an example") })
	widget.Scrolling("examples", examples, func(col *widget.Column) { s.examples(ui, col) })
}

func (s *Screen) sidebar(ui *widget.Context, area geom.Rect) {
	const rowHeight = 42
	col, p := &widget.Column{Rest: area}, ui.Paint()
	symbol, name := col.Take(theme.FieldHeight).CutLeft(28)
	widget.IconMotes(p, symbol.Center().Shift(-4, 0), theme.CategoryColor("Emitters"))
	ui.WithMedium(theme.HeadingText, func() { p.Text(name, widget.AlignLeft, theme.Text, "Mote") })
	choose := func(then func()) {
		ui.Dialog = nil
		then()
	}
	col.Take(8)
	if ui.Button("New effect", col.Take(32), theme.Selection.Mix(theme.Accent, 0.25)) {
		choose(s.New)
	}
	col.Take(8)
	if ui.Button("Open…", col.Take(32), theme.FieldHot) {
		choose(s.Browse)
	}
	col.Take(18)
	ui.WithMedium(theme.BodyText, func() { p.Text(col.Take(theme.FieldHeight), widget.AlignLeft, theme.TextSoft, "Recent") })
	recent := s.Model.RecentFiles()
	if len(recent) == 0 {
		ui.Paragraph(col, "Effects that you open or save are listed here. You can also drop one on the window.", theme.TextFaint)
	}
	for _, path := range recent {
		if col.Rest.Height() < rowHeight {
			break
		}
		row := col.Take(rowHeight)
		t := widget.Sense(path, row)
		if t.Hovered {
			p.Fill(row.Inset(-8, 0), theme.FieldHot, theme.Rounding)
			ui.Tooltip(path)
		}
		top, bottom := row.Inset(0, 3).CutTop(19)
		p.Text(top, widget.AlignLeft, theme.Text, filepath.Base(path))
		ui.WithRegular(theme.SmallText, func() {
			p.Text(bottom, widget.AlignLeft, theme.TextFaint, ui.Tail(filepath.Dir(path), bottom.Width()))
		})
		if t.Clicked {
			choose(func() { s.Open(path) })
		}
	}
}

func (s *Screen) examples(ui *widget.Context, col *widget.Column) {
	const leastWidth, gap = 106, 10
	names, p := assets.Examples(), ui.Paint()
	across := max(int((col.Rest.Width()+gap)/(leastWidth+gap)), 1)
	height := float32(int(((col.Rest.Width()+gap)/float32(across) - gap) * 0.7))
	var row []geom.Rect
	for i, name := range names {
		if i%across == 0 {
			row = widget.Cells(col.Take(height+theme.FieldHeight+6), across, gap)
		}
		t, ink := widget.Sense(name, row[i%across]), theme.TextSoft
		picture, label := row[i%across].CutTop(height)
		label, _ = label.CutTop(theme.FieldHeight)
		p.Fill(picture, theme.Well, 0)
		if texture := s.Picture(name); texture != 0 {
			cut := (1 - picture.Height()/picture.Width()*4/3) / 2
			p.List.AddImageV(imgui.TextureID(texture), imgui.Vec2(picture.Min), imgui.Vec2(picture.Max),
				imgui.Vec2{Y: cut}, imgui.Vec2{X: 1, Y: 1 - cut}, widget.Packed(theme.White))
		}
		if t.Hovered {
			ink = theme.Text
			p.Outline(picture.Inset(1, 1), theme.Accent, 0, 2)
		}
		p.Text(label, widget.AlignLeft, ink, ExampleTitle(name))
		if t.Clicked {
			ui.Dialog = nil
			s.OpenExample(name)
		}
	}
}

// ExampleTitle returns an example's name as the editor shows it.
func ExampleTitle(name string) string { return graph.Label(strings.ReplaceAll(name, "-", "_")) }
