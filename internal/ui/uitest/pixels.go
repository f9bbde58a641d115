package uitest

import (
	"image"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/glutil"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
)

// Count draws the window, and counts the pixels of an area that pass a test.
func (d *Driver) Count(area geom.Rect, test func(r, g, b uint8) bool) int {
	d.T.Helper()
	d.Draw(ScreenWidth, ScreenHeight)
	picture := image.NewRGBA(image.Rect(0, 0, int(area.Width()), int(area.Height())))
	gl.ReadPixels(int32(area.Min.X), ScreenHeight-int32(area.Max.Y), int32(area.Width()), int32(area.Height()),
		gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
	if err := glutil.TakeError(); err != nil {
		d.T.Fatal(err)
	}
	count := 0
	for i := 0; i < len(picture.Pix); i += 4 {
		if test(picture.Pix[i], picture.Pix[i+1], picture.Pix[i+2]) {
			count++
		}
	}
	return count
}

// IsGreen matches the colour of Fountain's particles.
func IsGreen(r, g, b uint8) bool { return g > 200 && r < 60 && b < 60 }

// Exactly matches one colour.
func Exactly(c theme.Color) func(r, g, b uint8) bool {
	return func(r, g, b uint8) bool { return theme.Color(r)<<24|theme.Color(g)<<16|theme.Color(b)<<8|0xff == c }
}

// Near matches the colours close to one.
func Near(c theme.Color) func(r, g, b uint8) bool {
	within := func(got uint8, want theme.Color) bool {
		return max(int(got)-int(want&0xff), int(want&0xff)-int(got)) <= 3
	}
	return func(r, g, b uint8) bool { return within(r, c>>24) && within(g, c>>16) && within(b, c>>8) }
}
