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
)

// startScreen offers the examples and recent files. It never stands in the way: a key, or a click beside it,
// closes it and then does what it always does.
type startScreen struct {
	window *geom.Point // the size of
	area   geom.Rect
}

func (e *editor) showStartScreen() { e.dialog = &startScreen{window: &e.size} }

func (s *startScreen) width() float32 { return min(s.window.X-120, 1080) }

// giveWay closes a dialog that the editor began with, if the next event is meant for what is behind it.
func (e *editor) giveWay() {
	next := e.input.queue[0]
	key := next.down && next.kind == keyed && modifierOf(next.chord.key) == 0 && next.chord.key != glfw.KeyEscape
	switch d := e.dialog.(type) {
	case *startScreen:
		if beside := next.down && next.kind == clicked && !d.area.Contains(pointer()); !key && !beside {
			return
		}
		if key && next.chord.key == glfw.KeySpace {
			e.clock.Playing = false // it looked paused, so Space should play it
		}
	case *recoveryDialog:
		if !key || next.chord.mods&glfw.ModControl == 0 {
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

func (s *startScreen) show(e *editor, col *column) {
	s.area = geom.Sized(geom.Point(imgui.WindowPos()), imgui.WindowWidth(), imgui.WindowHeight())
	whole := col.take(min(e.size.Y-170, 470))
	side, examples := whole.CutLeft(220)
	_, examples = examples.CutLeft(24)
	s.sidebar(e, side)

	head, examples := examples.CutTop(32)
	dismiss, head := head.CutRight(fieldHeight)
	dismiss, _ = dismiss.CutTop(fieldHeight)
	if e.iconButton("Close", dismiss, iconCross, colorTextSoft) || e.input.take(glfw.KeyEscape) {
		e.dialog = nil
	}
	head, _ = head.CutTop(fieldHeight)
	withFont(e.fonts.medium[bodyText], func() { paint().text(head, alignLeft, colorTextSoft, "Start from an example") })
	scrolling("examples", examples, func(col *column) { s.examples(e, col) })
}

func (s *startScreen) sidebar(e *editor, area geom.Rect) {
	const rowHeight = 42
	col, p := &column{area}, paint()
	symbol, name := col.take(fieldHeight).CutLeft(28)
	iconMotes(p, symbol.Center().Shift(-4, 0), familyColor("Emitters"))
	withFont(e.fonts.medium[headingText], func() { p.text(name, alignLeft, colorText, "Mote") })
	choose := func(then func()) {
		e.dialog = nil
		then()
	}
	if col.take(8); button("New effect", col.take(32), colorSelection.mix(colorAccent, 0.25)) {
		choose(e.newEffect)
	}
	if col.take(8); button("Open…", col.take(32), colorFieldHot) {
		choose(e.chooseAndOpen)
	}
	col.take(18)
	withFont(e.fonts.medium[bodyText], func() { p.text(col.take(fieldHeight), alignLeft, colorTextSoft, "Recent") })
	recent := e.recentFiles()
	if len(recent) == 0 {
		col.paragraph("Effects that you open or save are listed here. You can also drop one on the window.", colorTextFaint)
	}
	for _, path := range recent {
		if col.rest.Height() < rowHeight {
			break
		}
		row := col.take(rowHeight)
		t := sense(path, row)
		if t.hovered {
			p.fill(row.Inset(-8, 0), colorFieldHot, rounding)
			e.tooltip(path)
		}
		top, bottom := row.Inset(0, 3).CutTop(19)
		p.text(top, alignLeft, colorText, filepath.Base(path))
		withFont(e.fonts.regular[smallText], func() { p.text(bottom, alignLeft, colorTextFaint, tail(filepath.Dir(path), bottom.Width())) })
		if t.clicked {
			choose(func() { e.openOrReport(path) })
		}
	}
}

func (s *startScreen) examples(e *editor, col *column) {
	const leastWidth, gap = 106, 10
	names, p := assets.Examples(), paint()
	across := max(int((col.rest.Width()+gap)/(leastWidth+gap)), 1)
	height := float32(int(((col.rest.Width()+gap)/float32(across) - gap) * 0.7))
	var row []geom.Rect
	for i, name := range names {
		if i%across == 0 {
			row = cells(col.take(height+fieldHeight+6), across, gap)
		}
		t, ink := sense(name, row[i%across]), colorTextSoft
		picture, label := row[i%across].CutTop(height)
		label, _ = label.CutTop(fieldHeight)
		p.fill(picture, colorWell, 0)
		if texture := e.graphics.examples[name]; texture != 0 {
			cut := (1 - picture.Height()/picture.Width()*4/3) / 2
			p.list.AddImageV(imgui.TextureID(texture), imgui.Vec2(picture.Min), imgui.Vec2(picture.Max),
				imgui.Vec2{Y: cut}, imgui.Vec2{X: 1, Y: 1 - cut}, colorWhite.packed())
		}
		if t.hovered {
			ink = colorText
			p.outline(picture.Inset(1, 1), colorAccent, 0, 2)
		}
		if p.text(label, alignLeft, ink, exampleTitle(name)); t.clicked {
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
