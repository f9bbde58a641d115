package control

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/asset/imagefile"
	"mote/internal/compile/schema"
	"mote/internal/ui/geom"
	"mote/internal/ui/job"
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
	listing job.Job[[]string]
	tiles   map[string]geom.Rect // as last drawn
}

// assetButton shows an input's texture or mesh, and opens a grid of others.
func (cs *Set) assetButton(area geom.Rect, s Slot, set func(string)) {
	t := widget.Sense("assets", area)
	if s.Value.Text == "" {
		cs.ui.Paint().Fill(area, theme.Field, theme.Rounding)
		widget.IconDown(cs.ui.Paint(), area.Center().Round(), theme.TextSoft)
	} else {
		cs.assetPicture(s.Input, s.Value.Text).paint(cs.ui, area)
	}
	if t.Hovered {
		cs.ui.Paint().Outline(area, theme.TextSoft, theme.Rounding, 1)
		cs.ui.Tooltip("Choose from pictures")
	}
	if t.Clicked {
		imgui.OpenPopup("assets")
		cs.listNearbyAssets(s.Input)
	}
	if !imgui.IsPopupOpen("assets") {
		return
	}
	const width, margins, heading = assetColumns*assetTileWidth + theme.ScrollbarWidth, 20, theme.FieldHeight
	files := cs.assetFiles(s)
	rows := func(count int) float32 { return float32((count+assetColumns-1)/assetColumns) * assetTileHeight }
	height := heading + rows(len(s.Input.Choices)) + 2
	if len(files) > 0 {
		height += heading + rows(len(files))
	}
	height = min(height, 5*assetTileHeight, cs.ui.Size.Y-2*margins)
	corner := geom.Pt(max(min(area.Max.X, cs.ui.Size.X)-width-margins, 0), max(min(area.Max.Y+4, cs.ui.Size.Y-height-margins-4), 0))
	imgui.SetNextWindowPos(imgui.Vec2(corner))
	cs.ui.Popup("assets", func() {
		picked := ""
		clear(cs.assetPicker.tiles)
		widget.Scrolling("tiles", widget.WindowColumn(width).Take(height), func(col *widget.Column) {
			cs.assetGrid(col, "Beside the effect", files, s, &picked)
			cs.assetGrid(col, "Built in", s.Input.Choices, s, &picked)
		})
		if picked != "" {
			set(picked)
			imgui.CloseCurrentPopup()
		}
	})
}

func (cs *Set) listNearbyAssets(input *schema.Input) {
	cs.assetPicker = assetPicker{tiles: map[string]geom.Rect{}}
	if cs.model.Session.Path == "" || cs.model.Session.InBundle() {
		return
	}
	folder, extensions := filepath.Dir(cs.model.Session.Path), AssetKinds[input.Kind].Extensions
	cs.assetPicker.listing.Start(cs.model.Worker(), func() []string { return thumbnail.Nearby(folder, extensions) })
}

// assetFiles is the files to offer, with the one in use among them wherever it is.
func (cs *Set) assetFiles(s Slot) []string {
	picker := &cs.assetPicker
	if nearby, ready := picker.listing.Collect(); ready {
		picker.nearby = nearby
	}
	if name := s.Value.Text; name != "" && !slices.Contains(s.Input.Choices, name) && !slices.Contains(picker.nearby, name) {
		return append([]string{name}, picker.nearby...)
	}
	return picker.nearby
}

func (cs *Set) assetGrid(col *widget.Column, title string, names []string, s Slot, picked *string) {
	if len(names) == 0 {
		return
	}
	p, window := cs.ui.Paint(), geom.Sized(geom.Point(imgui.WindowPos()), imgui.WindowWidth(), imgui.WindowHeight())
	cs.ui.WithMedium(
		theme.SmallText,
		func() { p.Text(col.Take(theme.FieldHeight).Inset(4, 0), widget.AlignLeft, theme.TextSoft, title) },
	)
	for some := range slices.Chunk(names, assetColumns) {
		row := col.Take(assetTileHeight)
		for _, name := range some {
			var tile geom.Rect
			tile, row = row.CutLeft(assetTileWidth)
			if tile.Overlaps(window) && cs.assetTile(tile, name, s) {
				*picked = name
			}
		}
	}
}

func (cs *Set) assetTile(tile geom.Rect, name string, s Slot) bool {
	t, p := widget.Sense("asset "+name, tile), cs.ui.Paint()
	cs.assetPicker.tiles[name] = tile
	if name == s.Value.Text {
		p.Fill(tile, theme.Selection, theme.Rounding+2)
	} else if t.Hovered {
		p.Fill(tile, theme.FieldHot, theme.Rounding+2)
	}
	picture, label := tile.CutTop(assetTileWidth)
	cs.assetPicture(s.Input, name).paint(cs.ui, picture.Inset(4, 4))
	label.Min.Y -= 5
	cs.ui.WithRegular(theme.SmallText, func() { p.Text(label.Inset(2, 0), widget.AlignCenter, theme.Text, path.Base(name)) })
	if t.Hovered {
		cs.ui.Tooltip(name)
	}
	return t.Clicked
}

// AssetKinds says how to browse for each kind of input that names a file.
var AssetKinds = map[schema.Kind]struct {
	Title      string
	Extensions []string
	DrawnBy    string // the type of node that a dropped one makes
}{
	schema.MeshPath:  {"Choose a mesh file", []string{".obj", ".gltf", ".glb"}, "render.mesh"},
	schema.ImagePath: {"Choose an image file", imagefile.Extensions(), "render.billboard"},
}
