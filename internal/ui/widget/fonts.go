package widget

import (
	"image"
	"image/draw"
	"math"
	"slices"
	"unicode"
	"unsafe"

	"github.com/inkyblackness/imgui-go/v4"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"mote/internal/sysfont"
	"mote/internal/ui/geom"
	"mote/internal/ui/imfont"
	"mote/internal/ui/theme"
	"mote/internal/ui/typeface"
)

const (
	lastBaked   = 0xff // imgui draws the characters up to this one in advance; the rest are drawn when first shown
	sheetWidth  = 2048
	sheetHeight = 8192 // at most
)

// fonts holds each face at every size in use. Sizes are in the layout's units, and glyphs in the screen's pixels.
type fonts struct {
	regular, Medium map[int]imgui.Font
	Mono            imgui.Font

	moreSizes []int   // beyond the theme's
	Density   float32 // pixels to a unit
	faces     map[imgui.Font]*face
	System    *sysfont.Library
	sheet     glyphSheet
}

// face is what it takes to add a character to one of imgui's fonts.
type face struct {
	outlines *sfnt.Font
	em       float64 // in pixels; imgui's size is that of a whole line
	baseline int
	tried    map[rune]bool
}

// SetDensity draws the fonts anew for a screen. Call it between frames.
func (f *fonts) SetDensity(density float32) {
	if density == f.Density {
		return
	}
	io := imgui.CurrentIO()
	atlas, config := io.Fonts(), imgui.NewFontConfig()
	defer config.Delete()
	imfont.Clear(atlas)
	atlas.SetTexDesiredWidth(sheetWidth)
	io.SetFontGlobalScale(1 / density)
	// Oversampling places a glyph between pixels. Lines fall between them only at a fractional density.
	config.SetOversampleH(2)
	if density != float32(int(density)) && density < 2 {
		config.SetOversampleV(2)
	}
	f.Density, f.faces, f.regular, f.Medium = density, map[imgui.Font]*face{}, map[int]imgui.Font{}, map[int]imgui.Font{}
	load := func(file []byte, size int) imgui.Font {
		outlines, _ := sfnt.Parse(file) // it is built in, and has metrics
		const em = 1000
		metrics, _ := outlines.Metrics(nil, fixed.I(em), font.HintingNone)
		pixels, line := float64(size)*float64(density), float64((metrics.Ascent + metrics.Descent).Round())
		// imgui rounds the baseline down the screen, which leaves text low in its row.
		ascent := pixels * float64(metrics.Ascent.Round()) / line
		config.SetGlyphOffsetY(float32(math.Round(ascent) - math.Floor(ascent+1)))
		loaded := atlas.AddFontFromMemoryTTFV(file, float32(pixels), config, atlas.GlyphRangesDefault())
		f.faces[loaded] = &face{outlines, pixels * em / line, int(math.Round(ascent)), map[rune]bool{}}
		return loaded
	}
	// The first size is imgui's default.
	for _, size := range append([]int{theme.BodyText, theme.SmallText, theme.HeadingText}, f.moreSizes...) {
		if _, loaded := f.regular[size]; !loaded && size >= theme.SmallestText {
			f.regular[size], f.Medium[size] = load(typeface.Regular, size), load(typeface.Medium, size)
		}
	}
	f.Mono = load(gomono.TTF, theme.CodeText)
	f.sheet = newGlyphSheet(atlas.TextureDataAlpha8())
	atlas.SetTextureID(glyphTexture)
}

// needGlyphs makes the current font able to show some text. Painters and text boxes do this themselves.
func (ui *Context) needGlyphs(text string) {
	var current imgui.Font
	for _, char := range text {
		if char <= lastBaked || char >= firstWideRune || char >= zeroDigit && char < zeroDigit+1<<digitBits {
			continue
		}
		if current == 0 {
			current = imfont.Current()
		}
		if face := ui.Fonts.faces[current]; face != nil && !face.tried[char] {
			face.tried[char] = true
			ui.Fonts.addGlyph(current, char)
		}
	}
}

// addGlyph takes a character from the font's own outlines, or else from the system's. Failing both, it stays a question mark.
func (f *fonts) addGlyph(to imgui.Font, char rune) {
	if unicode.In(char, unicode.Cf, unicode.Variation_Selector) {
		imfont.AddGlyph(to, char, geom.Rect{}, geom.Rect{}, 0)
		return
	}
	face := f.faces[to]
	source := face.outlines
	if index, _ := source.GlyphIndex(nil, char); index == 0 {
		source = f.System.Find(char)
		if source == nil {
			return
		}
	}
	drawer, err := opentype.NewFace(source, &opentype.FaceOptions{Size: face.em, DPI: 72})
	if err != nil {
		return
	}
	quad, mask, from, advance, ok := drawer.Glyph(fixed.P(0, face.baseline), char)
	if !ok {
		return
	}
	if uv, fits := f.sheet.add(mask, from, quad.Size()); fits {
		imfont.AddGlyph(to, char, rectOf(quad), uv, float32(advance.Round()))
	}
}

func rectOf(r image.Rectangle) geom.Rect {
	return geom.Sized(geom.Pt(float32(r.Min.X), float32(r.Min.Y)), float32(r.Dx()), float32(r.Dy()))
}

// glyphSheet is imgui's atlas, with rows of later glyphs added below it, where v is more than 1.
type glyphSheet struct {
	*image.Alpha
	baked   int         // the height of imgui's part
	next    image.Point // in the last row
	changed bool        // since it became a texture
}

func newGlyphSheet(atlas *imgui.Alpha8Image) glyphSheet {
	pixels := slices.Clone(unsafe.Slice((*byte)(atlas.Pixels), atlas.Width*atlas.Height))
	picture := &image.Alpha{Pix: pixels, Stride: atlas.Width, Rect: image.Rect(0, 0, atlas.Width, atlas.Height)}
	return glyphSheet{Alpha: picture, baked: atlas.Height, next: image.Pt(1, atlas.Height+1), changed: true}
}

// add copies in a glyph, with a clear pixel around it, and returns its texture coordinates.
func (s *glyphSheet) add(mask image.Image, from, size image.Point) (uv geom.Rect, fits bool) {
	if s.next.X+size.X >= s.Stride {
		s.next = image.Pt(1, s.Rect.Max.Y)
	}
	place := image.Rectangle{Min: s.next, Max: s.next.Add(size)}
	if place.Max.X >= s.Stride || place.Max.Y >= max(sheetHeight, 2*s.baked) {
		return geom.Rect{}, false
	}
	if rows := place.Max.Y + 1 - s.Rect.Max.Y; rows > 0 {
		s.Pix = append(s.Pix, make([]byte, rows*s.Stride)...)
		s.Rect.Max.Y += rows
	}
	draw.Draw(s.Alpha, place, mask, from, draw.Src)
	s.next.X, s.changed = place.Max.X+1, true
	r, width, height := rectOf(place), float32(s.Stride), float32(s.baked)
	return geom.Rect{Min: geom.Pt(r.Min.X/width, r.Min.Y/height), Max: geom.Pt(r.Max.X/width, r.Max.Y/height)}, true
}
