package viewport

import (
	"strconv"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/render"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// options is how the viewport shows the effect. None of it is in the document.
type options struct {
	view            render.View
	grid, checker   bool
	springs, forces bool
	background      theme.Color
}

// DefaultBackground is the colour behind the effect until the user chooses another.
const DefaultBackground theme.Color = 0x0d0f13ff

// backgrounds are the colours on offer behind the effect.
var backgrounds = [...]struct {
	name  string
	color theme.Color
}{
	{"Night", DefaultBackground},
	{"Black", 0x000000ff},
	{"Slate", 0x353b47ff},
	{"Mid grey", 0x767676ff},
	{"Sky", 0x7fa9d6ff},
	{"White", 0xffffffff},
}

var views = [...]struct {
	name, help string
	symbol     widget.Icon
}{
	render.Shaded:    {"Shaded", "Shaded", widget.IconShaded},
	render.Wireframe: {"Wireframe", "Wireframe (W)", widget.IconWireframe},
	render.Overdraw:  {"Overdraw", "Overdraw: how many times each pixel is drawn (O)", widget.IconOverdraw},
}

func defaultOptions() options { return options{grid: true, background: DefaultBackground} }

// viewCommand chooses a view, or goes back to the shaded one if it is chosen already.
func (o *options) viewCommand(view render.View, keys ...widget.Chord) widget.Command {
	return widget.Command{Name: views[view].name, Keys: keys, Checked: func() bool { return o.view == view }, Run: func() {
		if o.view == view {
			o.view = render.Shaded
		} else {
			o.view = view
		}
	}}
}

// toolbar is the buttons down the viewport's right edge, which set the options, and the popup of backgrounds.
type toolbar struct {
	*stage
	picked [4]float32 // the colour in the background's picker
}

// viewTool is a square button over the picture.
type viewTool struct {
	area  geom.Rect
	touch widget.Touch
}

// The views' buttons come first, and then these.
const (
	gridTool = len(views) + iota
	springsTool
	forcesTool
	backgroundTool
	viewToolCount
)

const viewToolSide = 26

// viewToolArea returns where one of the viewport's buttons lies.
func viewToolArea(viewport geom.Rect, tool int) geom.Rect {
	corner := backendSwitchArea(viewport).Max.Shift(-viewToolSide, float32(6+tool*viewToolSide))
	if tool >= gridTool {
		corner.Y += 6
	}
	return geom.Sized(corner, viewToolSide, viewToolSide)
}

// sense reads the pointer. Call it before the picture behind reads it, since the first to do so takes the click.
func (b *toolbar) sense(viewport geom.Rect) (tools [viewToolCount]viewTool) {
	options := &b.options
	for i := range tools {
		area := viewToolArea(viewport, i)
		if area.Max.Y > viewport.Max.Y {
			break // it would lie over the panel below
		}
		tools[i] = viewTool{area, widget.Sense("view tool "+strconv.Itoa(i), area)}
		switch {
		case !tools[i].touch.Clicked:
		case i == gridTool:
			options.grid = !options.grid
		case i == springsTool:
			options.springs = !options.springs
		case i == forcesTool:
			options.forces = !options.forces
		case i == backgroundTool:
			imgui.OpenPopup("background")
		default:
			b.options.viewCommand(render.View(i)).Run()
		}
	}
	return tools
}

func (b *toolbar) paint(tools [viewToolCount]viewTool) {
	p, options := b.ui.Paint(), b.options
	for _, group := range [][]viewTool{tools[:gridTool], tools[gridTool:]} {
		plate := group[0].area
		for _, tool := range group {
			plate.Max.Y = max(plate.Max.Y, tool.area.Max.Y)
		}
		p.Fill(plate, theme.Panel, theme.Rounding+1)
	}
	for i, tool := range tools {
		if tool.area == (geom.Rect{}) {
			break
		}
		help, symbol, on := "Background", options.iconBackground, false
		switch {
		case i == gridTool:
			help, symbol, on = "Grid and guides (G)", widget.IconGrid, options.grid
		case i == springsTool:
			help, symbol, on = "Springs (S)", iconSpring, options.springs
		case i == forcesTool:
			help, symbol, on = "Forces (Shift+V)", iconForces, options.forces
		case i < gridTool:
			help, symbol, on = views[i].help, views[i].symbol, options.view == render.View(i)
		}
		b.paintViewTool(tool, help, symbol, on)
	}
}

func iconSpring(p widget.Painter, at geom.Point, c theme.Color) {
	p.Path(c, 1.5, at.Shift(-7, 0), at.Shift(-5, -5), at.Shift(-2, 5), at.Shift(2, -5), at.Shift(5, 5), at.Shift(7, 0))
}

func (o *options) iconBackground(p widget.Painter, at geom.Point, c theme.Color) {
	o.paintBackground(p, geom.Sized(at.Shift(-7, -7), 14, 14))
	p.Outline(geom.Sized(at.Shift(-7, -7), 14, 14), c, 2, 1)
}

func (o *options) paintBackground(p widget.Painter, area geom.Rect) {
	if !o.checker {
		p.Fill(area, o.background, 2)
		return
	}
	p.Fill(area, 0x4a4a4aff, 2)
	p.Fill(geom.Rect{Min: area.Min, Max: area.Center()}, 0x8a8a8aff, 0)
	p.Fill(geom.Rect{Min: area.Center(), Max: area.Max}, 0x8a8a8aff, 0)
}

const (
	swatchSide, swatchGap = 26, 5
	swatchesWidth         = (len(backgrounds)+1)*(swatchSide+swatchGap) - swatchGap
)

// swatchArea is where the popup shows one of the backgrounds, or after the last the checkerboard.
func swatchArea(viewport geom.Rect, index int) geom.Rect {
	tool := viewToolArea(viewport, backgroundTool).Min
	first := geom.Pt(max(tool.X-float32(swatchesWidth)-16, 10), tool.Y-60)
	return geom.Sized(first.Shift(float32(index*(swatchSide+swatchGap)), 0), swatchSide, swatchSide)
}

func (b *toolbar) backgroundPopup(viewport geom.Rect) {
	const margin, headingHeight = 10, 22
	if !imgui.IsPopupOpen("background") {
		return
	}
	imgui.SetNextWindowPos(imgui.Vec2(swatchArea(viewport, 0).Min.Shift(-margin, -margin-headingHeight)))
	b.ui.Popup("background", func() {
		options, col := &b.options, widget.WindowColumn(float32(swatchesWidth))
		heading := func(text string) {
			b.ui.WithMedium(theme.SmallText, func() {
				row, _ := col.Take(headingHeight).CutTop(16)
				b.ui.Paint().Text(row, widget.AlignLeft, theme.TextSoft, text)
			})
		}
		heading("Background")
		for i, preset := range backgrounds {
			plain := *options
			plain.background, plain.checker = preset.color, false
			b.backgroundSwatch(preset.name, swatchArea(viewport, i), plain)
		}
		checkered := *options
		checkered.checker = true
		b.backgroundSwatch("Checkerboard (K)", swatchArea(viewport, len(backgrounds)), checkered)
		col.Take(swatchSide + 12)
		heading("Custom")
		b.customBackground(col)
	})
}

// backgroundSwatch shows some options' background, and takes them on when it is clicked.
func (b *toolbar) backgroundSwatch(name string, area geom.Rect, offered options) {
	t, p := widget.Sense(name, area), b.ui.Paint()
	offered.paintBackground(p, area)
	p.Outline(area, t.Shade(theme.Line.Mix(theme.White, 0.1)), 2, 1)
	if offered == b.options {
		p.Outline(area.Inset(-2, -2), theme.Accent, theme.Rounding, 2)
	}
	if t.Hovered {
		b.ui.Tooltip(name)
	}
	if t.Clicked {
		b.options = offered
	}
}

func (b *toolbar) customBackground(col *widget.Column) {
	const flags = imgui.ColorPickerFlagsNoSidePreview | imgui.ColorPickerFlagsNoSmallPreview | imgui.ColorPickerFlagsNoLabel |
		imgui.ColorPickerFlagsNoOptions | imgui.ColorPickerFlagsNoAlpha | imgui.ColorPickerFlagsHEX
	options, picked := &b.options, &b.picked
	// During a drag the picker keeps its own copy, since rounding to 8 bits would make the hue wander.
	if !imgui.IsAnyItemActive() {
		picked[0], picked[1], picked[2], picked[3] = options.background.Channels()
	}
	imgui.SetCursorScreenPos(imgui.Vec2(col.Rest.Min))
	imgui.SetNextItemWidth(col.Rest.Width())
	if imgui.ColorPicker4V("##custom", picked, flags) {
		options.background, options.checker = theme.ColorOf(picked[0], picked[1], picked[2], 1), false
	}
}
