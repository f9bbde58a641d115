// Command gallery renders every built-in example, and lays the pictures out as one labelled JPEG.
// It also writes each one small, for the start screen, and each template for the empty graph.
// It runs from the repository's root, as `make gallery`.
package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"

	"mote/assets"
)

const (
	mote         = "bin/mote"
	sheetPath    = "docs/images/gallery.jpg"
	templatePath = "assets/templates/%s.mote"
	smallPath    = "assets/pictures/%s.jpg"
)

const (
	columns               = 6
	cellWidth, cellHeight = 320, 240
	gap                   = 2
	background            = "#101218"
	defaultTime           = 2
)

// A shot is an example, and the time in seconds at which it looks its best.
type shot struct {
	example string
	time    float64
}

// moments is in the sheet's order. The examples that it leaves out follow, at defaultTime.
var moments = []shot{
	{"magic_circle", 2}, {"slash", 0.12}, {"hit_impact", 0.07}, {"shield", 0.9}, {"laser", 1.3}, {"fireball", 0.8},
	{"healing_aura", 1.6}, {"tornado", 3}, {"pixel_explosion", 0.2}, {"logo", 3.5},
	{"campfire", 2}, {"lightning", 0.14}, {"magic_portal", 2}, {"liquid", 1}, {"explosion", 0.5},
	{"snow", 1}, {"lava", 2}, {"rain", 1}, {"poison_cloud", 2},
	{"hair", 1}, {"waves", 2}, {"fireworks", 4.2}, {"smoke", 2},
	{"fountain", 3}, {"grenades", 1}, {"bullets", 1}, {"torch", 2.5},
	{"murmuration", 1}, {"homing_missiles", 1},
	{"ember_figure", 2.1},
	{"flag", 1}, {"drape", 0.65}, {"jello", 0.55}, {"rope", 1},
}

var templateMoments = map[string]float64{"burst": 0.13, "flash": 0.04, "ring": 0.12, "stream": 2, "trail": 0.9, "beam": 0.4}

func main() {
	if err := writeSheet(); err != nil {
		fmt.Fprintln(os.Stderr, "gallery:", err)
		os.Exit(1)
	}
}

func writeSheet() error {
	scratch, err := os.MkdirTemp("", "gallery")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	shots := shotsOf(assets.Examples())
	tiles, bounds := layOut(len(shots))
	sheet := image.NewRGBA(bounds)
	for i, s := range shots {
		// Twice the size, so that thin streaks and solid edges come out smooth.
		picture, err := render(s, tiles[i].Size().Mul(2), filepath.Join(scratch, "tile.png"))
		if err != nil {
			return fmt.Errorf("%s: %w", s.example, err)
		}
		draw.CatmullRom.Scale(sheet, tiles[i], picture, picture.Bounds(), draw.Src, nil)
		label(sheet, tiles[i], s.example)
		if err := writeSmall(s.example, picture); err != nil {
			return err
		}
	}
	for _, name := range assets.Templates() {
		s := shot{fmt.Sprintf(templatePath, name), templateMoments[name]}
		picture, err := render(s, image.Pt(2*cellWidth, 2*cellHeight), filepath.Join(scratch, "tile.png"))
		if err != nil {
			return fmt.Errorf("%s: %w", s.example, err)
		}
		if err := writeSmall(assets.TemplatePicture(name), picture); err != nil {
			return err
		}
	}
	return writeJPEG(sheetPath, sheet, 92)
}

func writeSmall(name string, picture image.Image) error {
	small := image.NewRGBA(image.Rect(0, 0, 256, 192))
	draw.CatmullRom.Scale(small, small.Bounds(), picture, picture.Bounds(), draw.Src, nil)
	return writeJPEG(fmt.Sprintf(smallPath, name), small, 85)
}

func writeJPEG(path string, picture image.Image, quality int) error {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, picture, &jpeg.Options{Quality: quality}); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o644)
}

// shotsOf returns one shot for each example.
func shotsOf(examples []string) []shot {
	shots := slices.DeleteFunc(slices.Clone(moments), func(s shot) bool { return !slices.Contains(examples, s.example) })
	for _, name := range examples {
		if !slices.ContainsFunc(shots, func(s shot) bool { return s.example == name }) {
			shots = append(shots, shot{name, defaultTime})
		}
	}
	return shots
}

// layOut places the first tile over two by two cells, and the rest in rows around it.
func layOut(count int) (tiles []image.Rectangle, bounds image.Rectangle) {
	bounds = image.Rect(0, 0, 2*cellWidth, 2*cellHeight)
	lead := bounds.Inset(gap)
	tiles = append(tiles, lead)
	for i := 0; len(tiles) < count; i++ {
		cell := image.Rect(0, 0, cellWidth, cellHeight).Add(image.Pt(i%columns*cellWidth, i/columns*cellHeight))
		if !cell.Overlaps(lead) {
			tiles, bounds = append(tiles, cell.Inset(gap)), bounds.Union(cell)
		}
	}
	return tiles, bounds
}

func render(s shot, size image.Point, scratchFile string) (image.Image, error) {
	command := exec.Command(mote, "render", s.example, "--time", fmt.Sprint(s.time),
		"--size", fmt.Sprintf("%dx%d", size.X, size.Y), "--background", background, "-o", scratchFile)
	command.Stderr = os.Stderr
	if err := command.Run(); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(scratchFile)
	if err != nil {
		return nil, err
	}
	return png.Decode(bytes.NewReader(data))
}

// label writes an example's name on a dark plate in its tile's bottom left corner.
func label(sheet draw.Image, tile image.Rectangle, example string) {
	const margin, height, baseline = 8, 24, 7
	text := strings.ReplaceAll(example, "_", " ")
	dot := fixed.P(tile.Min.X+margin, tile.Max.Y-baseline)
	pen := font.Drawer{Dst: sheet, Src: image.White, Face: inconsolata.Bold8x16, Dot: dot}
	plate := image.Rect(tile.Min.X, tile.Max.Y-height, tile.Min.X+pen.MeasureString(text).Ceil()+2*margin, tile.Max.Y)
	draw.Draw(sheet, plate, image.NewUniform(color.RGBA{A: 160}), image.Point{}, draw.Over)
	pen.DrawString(text)
}
