package ui

import (
	"bytes"
	"image"
	"image/draw"
	"image/jpeg"
	"path/filepath"
	"strings"

	"github.com/go-gl/gl/all-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/assets"
	"mote/internal/ui/geom"
	"mote/internal/ui/graph"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// startScreen offers the examples and recent files. It never stands in the way: a key, or a click beside it,
// closes it and then does what it always does.
type startScreen struct {
	window *geom.Point // the size of
	area   geom.Rect
}

func (e *editor) showStartScreen() { e.dialog = &startScreen{window: &e.ui.Size} }

func (s *startScreen) width() float32 { return min(s.window.X-120, 1080) }

// giveWay closes a dialog that the editor began with, if the next event is meant for what is behind it.
func (e *editor) giveWay() {
	next, key := e.ui.Input.NextKey()
	key = key && modifierOf(next.Key) == 0 && next.Key != glfw.KeyEscape
	switch d := e.dialog.(type) {
	case *startScreen:
		if beside := e.ui.Input.NextIsClick() && !d.area.Contains(widget.Pointer()); !key && !beside {
			return
		}
		if key && next.Key == glfw.KeySpace {
			e.clock.Playing = false // it looked paused, so Space should play it
		}
	case *recoveryDialog:
		if !key || next.Mods&glfw.ModControl == 0 {
			return
		}
		d.release()
	default:
		return
	}
	e.dialog = nil
	e.frame(0)
	e.frame(0) // imgui finds what is hovered from the frame before
}

func (s *startScreen) show(e *editor, col *widget.Column) {
	s.area = geom.Sized(geom.Point(imgui.WindowPos()), imgui.WindowWidth(), imgui.WindowHeight())
	whole := col.Take(min(e.ui.Size.Y-170, 470))
	side, examples := whole.CutLeft(220)
	_, examples = examples.CutLeft(24)
	s.sidebar(e, side)

	head, examples := examples.CutTop(32)
	dismiss, head := head.CutRight(theme.FieldHeight)
	dismiss, _ = dismiss.CutTop(theme.FieldHeight)
	if e.ui.IconButton("Close", dismiss, widget.IconCross, theme.TextSoft) || e.ui.Input.Take(glfw.KeyEscape) {
		e.dialog = nil
	}
	head, _ = head.CutTop(theme.FieldHeight)
	e.ui.WithMedium(theme.BodyText, func() { e.ui.Paint().Text(head, widget.AlignLeft, theme.TextSoft, "Start from an example") })
	widget.Scrolling("examples", examples, func(col *widget.Column) { s.examples(e, col) })
}

func (s *startScreen) sidebar(e *editor, area geom.Rect) {
	const rowHeight = 42
	col, p := &widget.Column{Rest: area}, e.ui.Paint()
	symbol, name := col.Take(theme.FieldHeight).CutLeft(28)
	widget.IconMotes(p, symbol.Center().Shift(-4, 0), theme.FamilyColor("Emitters"))
	e.ui.WithMedium(theme.HeadingText, func() { p.Text(name, widget.AlignLeft, theme.Text, "Mote") })
	choose := func(then func()) {
		e.dialog = nil
		then()
	}
	if col.Take(8); e.ui.Button("New effect", col.Take(32), theme.Selection.Mix(theme.Accent, 0.25)) {
		choose(e.newEffect)
	}
	if col.Take(8); e.ui.Button("Open…", col.Take(32), theme.FieldHot) {
		choose(e.chooseAndOpen)
	}
	col.Take(18)
	e.ui.WithMedium(theme.BodyText, func() { p.Text(col.Take(theme.FieldHeight), widget.AlignLeft, theme.TextSoft, "Recent") })
	recent := e.recentFiles()
	if len(recent) == 0 {
		e.ui.Paragraph(col, "Effects that you open or save are listed here. You can also drop one on the window.", theme.TextFaint)
	}
	for _, path := range recent {
		if col.Rest.Height() < rowHeight {
			break
		}
		row := col.Take(rowHeight)
		t := widget.Sense(path, row)
		if t.Hovered {
			p.Fill(row.Inset(-8, 0), theme.FieldHot, theme.Rounding)
			e.ui.Tooltip(path)
		}
		top, bottom := row.Inset(0, 3).CutTop(19)
		p.Text(top, widget.AlignLeft, theme.Text, filepath.Base(path))
		e.ui.WithRegular(theme.SmallText, func() {
			p.Text(bottom, widget.AlignLeft, theme.TextFaint, e.ui.Tail(filepath.Dir(path), bottom.Width()))
		})
		if t.Clicked {
			choose(func() { e.openOrReport(path) })
		}
	}
}

func (s *startScreen) examples(e *editor, col *widget.Column) {
	const leastWidth, gap = 106, 10
	names, p := assets.Examples(), e.ui.Paint()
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
		if texture := e.graphics.examples[name]; texture != 0 {
			cut := (1 - picture.Height()/picture.Width()*4/3) / 2
			p.List.AddImageV(imgui.TextureID(texture), imgui.Vec2(picture.Min), imgui.Vec2(picture.Max),
				imgui.Vec2{Y: cut}, imgui.Vec2{X: 1, Y: 1 - cut}, widget.Packed(theme.White))
		}
		if t.Hovered {
			ink = theme.Text
			p.Outline(picture.Inset(1, 1), theme.Accent, 0, 2)
		}
		if p.Text(label, widget.AlignLeft, ink, exampleTitle(name)); t.Clicked {
			e.dialog = nil
			e.openExample(name)
		}
	}
}

func exampleTitle(name string) string { return graph.Label(strings.ReplaceAll(name, "-", "_")) }

// loadExamplePictures makes their textures when the start screen is first drawn. They last as long as the context.
func (e *editor) loadExamplePictures() {
	if _, open := e.dialog.(*startScreen); !open || e.graphics.examples != nil {
		return
	}
	e.graphics.examples = map[string]uint32{}
	for _, name := range assets.Examples() {
		data, _ := assets.Picture(name)
		decoded, err := jpeg.Decode(bytes.NewReader(data))
		if err != nil {
			continue // a new example has none until `make gallery`
		}
		picture := image.NewRGBA(decoded.Bounds())
		draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
		var texture uint32
		gl.GenTextures(1, &texture)
		gl.BindTexture(gl.TEXTURE_2D, texture)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(picture.Rect.Dx()), int32(picture.Rect.Dy()), 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
		e.graphics.examples[name] = texture
	}
	e.wake()
}
