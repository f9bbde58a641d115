package ui

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/compile/schema"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/thumbnail"
	"mote/internal/ui/widget"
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
	t := widget.Sense("assets", area)
	if s.value.Text == "" {
		e.ui.Paint().Fill(area, theme.Field, theme.Rounding)
		widget.IconDown(e.ui.Paint(), area.Center().Round(), theme.TextSoft)
	} else {
		e.assetPicture(s.input, s.value.Text).paint(e.ui, area)
	}
	if t.Hovered {
		e.ui.Paint().Outline(area, theme.TextSoft, theme.Rounding, 1)
		e.ui.Tooltip("Choose from pictures")
	}
	if t.Clicked {
		imgui.OpenPopup("assets")
		e.listNearbyAssets(s.input)
	}
	if !imgui.IsPopupOpen("assets") {
		return
	}
	const width, margins, heading = assetColumns*assetTileWidth + theme.ScrollbarWidth, 20, theme.FieldHeight
	files := e.assetFiles(s)
	rows := func(count int) float32 { return float32((count+assetColumns-1)/assetColumns) * assetTileHeight }
	height := heading + rows(len(s.input.Choices)) + 2
	if len(files) > 0 {
		height += heading + rows(len(files))
	}
	height = min(height, 5*assetTileHeight, e.ui.Size.Y-2*margins)
	corner := geom.Pt(max(min(area.Max.X, e.ui.Size.X)-width-margins, 0), max(min(area.Max.Y+4, e.ui.Size.Y-height-margins-4), 0))
	imgui.SetNextWindowPos(imgui.Vec2(corner))
	e.ui.Popup("assets", func() {
		picked := ""
		clear(e.assetPicker.tiles)
		widget.Scrolling("tiles", widget.WindowColumn(width).Take(height), func(col *widget.Column) {
			e.assetGrid(col, "Beside the effect", files, s, &picked)
			e.assetGrid(col, "Built in", s.input.Choices, s, &picked)
		})
		if picked != "" {
			set(picked)
			imgui.CloseCurrentPopup()
		}
	})
}

func (e *editor) listNearbyAssets(input *schema.Input) {
	e.assetPicker = assetPicker{tiles: map[string]geom.Rect{}}
	if e.model.Session.Path == "" || e.model.Session.InBundle() {
		return
	}
	listing, folder, wake := make(chan []string, 1), filepath.Dir(e.model.Session.Path), e.model.Wake
	e.assetPicker.listing = listing
	e.model.Background.Go(func() {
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

func (e *editor) assetGrid(col *widget.Column, title string, names []string, s slot, picked *string) {
	if len(names) == 0 {
		return
	}
	p, window := e.ui.Paint(), geom.Sized(geom.Point(imgui.WindowPos()), imgui.WindowWidth(), imgui.WindowHeight())
	e.ui.WithMedium(theme.SmallText, func() { p.Text(col.Take(theme.FieldHeight).Inset(4, 0), widget.AlignLeft, theme.TextSoft, title) })
	for some := range slices.Chunk(names, assetColumns) {
		row := col.Take(assetTileHeight)
		for _, name := range some {
			var tile geom.Rect
			if tile, row = row.CutLeft(assetTileWidth); tile.Overlaps(window) && e.assetTile(tile, name, s) {
				*picked = name
			}
		}
	}
}

func (e *editor) assetTile(tile geom.Rect, name string, s slot) bool {
	t, p := widget.Sense("asset "+name, tile), e.ui.Paint()
	e.assetPicker.tiles[name] = tile
	if name == s.value.Text {
		p.Fill(tile, theme.Selection, theme.Rounding+2)
	} else if t.Hovered {
		p.Fill(tile, theme.FieldHot, theme.Rounding+2)
	}
	picture, label := tile.CutTop(assetTileWidth)
	e.assetPicture(s.input, name).paint(e.ui, picture.Inset(4, 4))
	label.Min.Y -= 5
	e.ui.WithRegular(theme.SmallText, func() { p.Text(label.Inset(2, 0), widget.AlignCenter, theme.Text, path.Base(name)) })
	if t.Hovered {
		e.ui.Tooltip(name)
	}
	return t.Clicked
}
