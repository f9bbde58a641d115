package viewport

import (
	"strconv"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/render"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// Options is how the viewport shows the effect. None of it is in the document.
type Options struct {
	view            render.View
	Grid, checker   bool
	Springs, forces bool
	Background      theme.Color
}

// Backgrounds are the colours on offer behind the effect.
var Backgrounds = [...]struct {
	Name  string
	Color theme.Color
}{
	{
		"Night",
		0x0d0f13ff,
	},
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

// DefaultOptions returns the options that a viewport starts with.
func DefaultOptions() Options {
	return Options{Grid: true, Background: Backgrounds[0].Color}
}

// viewCommand chooses a view, or goes back to the shaded one if it is chosen already.
func (v *Panel) viewCommand(view render.View, keys ...widget.Chord) widget.Command {
	current := &v.Options.view
	return widget.Command{Name: views[view].name, Keys: keys, Checked: func() bool { return *current == view }, Run: func() {
		if *current == view {
			*current = render.Shaded
		} else {
			*current = view
		}
	}}
}

// viewTool is one of the buttons down the viewport's right edge.
type viewTool struct {
	area  geom.Rect
	touch widget.Touch
}

// The views' buttons come first, and then these.
const (
	GridTool = len(views) + iota
	SpringsTool
	forcesTool
	BackgroundTool
	viewToolCount
)

const viewToolSide = 26

// ViewToolArea returns where one of the viewport's buttons lies.
func ViewToolArea(viewport geom.Rect, tool int) geom.Rect {
	corner := BackendSwitchArea(viewport).Max.Shift(-viewToolSide, float32(6+tool*viewToolSide))
	if tool >= GridTool {
		corner.Y += 6
	}
	return geom.Sized(corner, viewToolSide, viewToolSide)
}

// senseViewTools must come before the viewport is sensed, and painting after it is painted.
func (v *Panel) senseViewTools(viewport geom.Rect) (tools [viewToolCount]viewTool) {
	options := &v.Options
	for i := range tools {
		area := ViewToolArea(viewport, i)
		if area.Max.Y > viewport.Max.Y {
			break // it would lie over the panel below
		}
		switch tools[i] = (viewTool{area, widget.Sense("view tool "+strconv.Itoa(i), area)}); {
		case !tools[i].touch.Clicked:
		case i == GridTool:
			options.Grid = !options.Grid
		case i == SpringsTool:
			options.Springs = !options.Springs
		case i == forcesTool:
			options.forces = !options.forces
		case i == BackgroundTool:
			imgui.OpenPopup("background")
		default:
			v.viewCommand(render.View(i)).Run()
		}
	}
	return tools
}

func (v *Panel) paintViewTools(tools [viewToolCount]viewTool) {
	p, options := v.ui.Paint(), v.Options
	for _, group := range [][]viewTool{tools[:GridTool], tools[GridTool:]} {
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
		case i == GridTool:
			help, symbol, on = "Grid and guides (G)", widget.IconGrid, options.Grid
		case i == SpringsTool:
			help, symbol, on = "Springs (S)", iconSpring, options.Springs
		case i == forcesTool:
			help, symbol, on = "Forces (Shift+V)", iconForces, options.forces
		case i < GridTool:
			help, symbol, on = views[i].help, views[i].symbol, options.view == render.View(i)
		}
		v.paintViewTool(tool, help, symbol, on)
	}
}

func (v *Panel) paintViewTool(tool viewTool, help string, symbol widget.Icon, on bool) {
	p, ink := v.ui.Paint(), theme.TextSoft
	if on {
		ink = theme.Text
		p.Fill(tool.area.Inset(2, 2), theme.Selection, theme.Rounding)
	} else if tool.touch.Hovered {
		p.Fill(tool.area.Inset(2, 2), theme.FieldHot, theme.Rounding)
	}
	symbol(p, tool.area.Center().Round(), ink)
	if tool.touch.Hovered {
		v.ui.Tooltip(help)
	}
}

func iconSpring(p widget.Painter, at geom.Point, c theme.Color) {
	p.Path(c, 1.5, at.Shift(-7, 0), at.Shift(-5, -5), at.Shift(-2, 5), at.Shift(2, -5), at.Shift(5, 5), at.Shift(7, 0))
}

func (o Options) iconBackground(p widget.Painter, at geom.Point, c theme.Color) {
	o.paintBackground(p, geom.Sized(at.Shift(-7, -7), 14, 14))
	p.Outline(geom.Sized(at.Shift(-7, -7), 14, 14), c, 2, 1)
}

func (o Options) paintBackground(p widget.Painter, area geom.Rect) {
	if !o.checker {
		p.Fill(area, o.Background, 2)
		return
	}
	p.Fill(area, 0x4a4a4aff, 2)
	p.Fill(geom.Rect{Min: area.Min, Max: area.Center()}, 0x8a8a8aff, 0)
	p.Fill(geom.Rect{Min: area.Center(), Max: area.Max}, 0x8a8a8aff, 0)
}

const (
	swatchSide, swatchGap = 26, 5
	swatchesWidth         = (len(Backgrounds)+1)*(swatchSide+swatchGap) - swatchGap
)

// SwatchArea is where the popup shows one of the backgrounds, or after the last the checkerboard.
func SwatchArea(viewport geom.Rect, index int) geom.Rect {
	tool := ViewToolArea(viewport, BackgroundTool).Min
	first := geom.Pt(max(tool.X-float32(swatchesWidth)-16, 10), tool.Y-60)
	return geom.Sized(first.Shift(float32(index*(swatchSide+swatchGap)), 0), swatchSide, swatchSide)
}

func (v *Panel) backgroundPopup(viewport geom.Rect) {
	const margin, headingHeight = 10, 22
	if !imgui.IsPopupOpen("background") {
		return
	}
	imgui.SetNextWindowPos(imgui.Vec2(SwatchArea(viewport, 0).Min.Shift(-margin, -margin-headingHeight)))
	v.ui.Popup("background", func() {
		options, col := &v.Options, widget.WindowColumn(float32(swatchesWidth))
		heading := func(text string) {
			v.ui.WithMedium(theme.SmallText, func() {
				row, _ := col.Take(headingHeight).CutTop(16)
				v.ui.Paint().Text(row, widget.AlignLeft, theme.TextSoft, text)
			})
		}
		heading("Background")
		for i, preset := range Backgrounds {
			plain := *options
			plain.Background, plain.checker = preset.Color, false
			v.backgroundSwatch(preset.Name, SwatchArea(viewport, i), plain)
		}
		checkered := *options
		checkered.checker = true
		v.backgroundSwatch("Checkerboard (K)", SwatchArea(viewport, len(Backgrounds)), checkered)
		col.Take(swatchSide + 12)
		heading("Custom")
		v.customBackground(col)
	})
}

// backgroundSwatch shows some options' background, and takes them on when it is clicked.
func (v *Panel) backgroundSwatch(name string, area geom.Rect, options Options) {
	t, p := widget.Sense(name, area), v.ui.Paint()
	options.paintBackground(p, area)
	p.Outline(area, t.Shade(theme.Line.Mix(theme.White, 0.1)), 2, 1)
	if options == v.Options {
		p.Outline(area.Inset(-2, -2), theme.Accent, theme.Rounding, 2)
	}
	if t.Hovered {
		v.ui.Tooltip(name)
	}
	if t.Clicked {
		v.Options = options
	}
}

func (v *Panel) customBackground(col *widget.Column) {
	const flags = imgui.ColorPickerFlagsNoSidePreview | imgui.ColorPickerFlagsNoSmallPreview | imgui.ColorPickerFlagsNoLabel |
		imgui.ColorPickerFlagsNoOptions | imgui.ColorPickerFlagsNoAlpha | imgui.ColorPickerFlagsHEX
	options, picked := &v.Options, &v.picked
	// During a drag the picker keeps its own copy, since rounding to 8 bits would make the hue wander.
	if !imgui.IsAnyItemActive() {
		picked[0], picked[1], picked[2], picked[3] = options.Background.Channels()
	}
	imgui.SetCursorScreenPos(imgui.Vec2(col.Rest.Min))
	imgui.SetNextItemWidth(col.Rest.Width())
	if imgui.ColorPicker4V("##custom", picked, flags) {
		options.Background, options.checker = theme.ColorOf(picked[0], picked[1], picked[2], 1), false
	}
}
