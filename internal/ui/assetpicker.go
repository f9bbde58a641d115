package ui

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/nodes"
	"mote/internal/ui/geom"
	"mote/internal/ui/thumbnail"
)

const (
	assetColumns    = 5
	assetTileWidth  = 72
	assetTileHeight = assetTileWidth + 16
)

// assetPicker is the state of the open grid of textures or meshes.
type assetPicker struct {
	nearby  []string // files beside the effect
	listing chan []string
	tiles   map[string]geom.Rect // as last drawn
}

// assetButton shows an input's texture or mesh, and opens a grid of others.
func (e *editor) assetButton(area geom.Rect, s slot, set func(string)) {
	t := sense("assets", area)
	if s.value.Text == "" {
		paint().fill(area, colorField, rounding)
		iconDown(paint(), area.Center().Round(), colorTextSoft)
	} else {
		e.assetPicture(s.input, s.value.Text).paint(area)
	}
	if t.hovered {
		paint().outline(area, colorTextSoft, rounding, 1)
		e.tooltip("Choose from pictures")
	}
	if t.clicked {
		imgui.OpenPopup("assets")
		e.listNearbyAssets(s.input)
	}
	if !imgui.IsPopupOpen("assets") {
		return
	}
	const width, margins, heading = assetColumns*assetTileWidth + tableScrollbar, 20, fieldHeight
	files := e.assetFiles(s)
	rows := func(count int) float32 { return float32((count+assetColumns-1)/assetColumns) * assetTileHeight }
	height := heading + rows(len(s.input.Choices)) + 2
	if len(files) > 0 {
		height += heading + rows(len(files))
	}
	height = min(height, 5*assetTileHeight, e.size.Y-2*margins)
	corner := geom.Pt(max(min(area.Max.X, e.size.X)-width-margins, 0), max(min(area.Max.Y+4, e.size.Y-height-margins-4), 0))
	imgui.SetNextWindowPos(imgui.Vec2(corner))
	e.popup("assets", func() {
		picked := ""
		clear(e.assetPicker.tiles)
		scrolling("tiles", windowColumn(width).take(height), func(col *column) {
			e.assetGrid(col, "Beside the effect", files, s, &picked)
			e.assetGrid(col, "Built in", s.input.Choices, s, &picked)
		})
		if picked != "" {
			set(picked)
			imgui.CloseCurrentPopup()
		}
	})
}

func (e *editor) listNearbyAssets(input *nodes.Input) {
	e.assetPicker = assetPicker{tiles: map[string]geom.Rect{}}
	if e.session.Path == "" || e.session.InBundle() {
		return
	}
	listing, folder, wake := make(chan []string, 1), filepath.Dir(e.session.Path), e.wake
	e.assetPicker.listing = listing
	e.background.Go(func() {
		listing <- thumbnail.Nearby(folder, assetKinds[input.Kind].extensions)
		wake()
	})
}

// assetFiles is the files to offer, with the one in use among them wherever it is.
func (e *editor) assetFiles(s slot) []string {
	picker := &e.assetPicker
	select {
	case picker.nearby = <-picker.listing:
	default:
	}
	if name := s.value.Text; name != "" && !slices.Contains(s.input.Choices, name) && !slices.Contains(picker.nearby, name) {
		return append([]string{name}, picker.nearby...)
	}
	return picker.nearby
}

func (e *editor) assetGrid(col *column, title string, names []string, s slot, picked *string) {
	if len(names) == 0 {
		return
	}
	p, window := paint(), geom.Sized(geom.Point(imgui.WindowPos()), imgui.WindowWidth(), imgui.WindowHeight())
	withFont(e.fonts.medium[smallText], func() { p.text(col.take(fieldHeight).Inset(4, 0), alignLeft, colorTextSoft, title) })
	for some := range slices.Chunk(names, assetColumns) {
		row := col.take(assetTileHeight)
		for _, name := range some {
			var tile geom.Rect
			if tile, row = row.CutLeft(assetTileWidth); tile.Overlaps(window) && e.assetTile(tile, name, s) {
				*picked = name
			}
		}
	}
}

func (e *editor) assetTile(tile geom.Rect, name string, s slot) bool {
	t, p := sense("asset "+name, tile), paint()
	e.assetPicker.tiles[name] = tile
	if name == s.value.Text {
		p.fill(tile, colorSelection, rounding+2)
	} else if t.hovered {
		p.fill(tile, colorFieldHot, rounding+2)
	}
	picture, label := tile.CutTop(assetTileWidth)
	e.assetPicture(s.input, name).paint(picture.Inset(4, 4))
	label.Min.Y -= 5
	withFont(e.fonts.regular[smallText], func() { p.text(label.Inset(2, 0), alignCenter, colorText, path.Base(name)) })
	if t.hovered {
		e.tooltip(name)
	}
	return t.clicked
}
