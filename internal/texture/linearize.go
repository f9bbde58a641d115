package texture

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"sync"
)

// linearTable has the light, from 0 to 1, of every 16-bit sRGB value.
var linearTable = sync.OnceValue(func() *[full + 1]float32 {
	var table [full + 1]float32
	for i := range table {
		if encoded := float64(i) / full; encoded <= 0.04045 {
			table[i] = float32(encoded / 12.92)
		} else {
			table[i] = float32(math.Pow((encoded+0.055)/1.055, 2.4))
		}
	}
	return &table
})

// linearize decodes sRGB before it multiplies by alpha. The other order would darken every soft edge.
func linearize(picture image.Image, premultiplied bool) *Sheet {
	sheet := newSheet(picture.Bounds().Dx(), picture.Bounds().Dy(), 1)
	linear := linearTable()
	inBands(sheet.Height, func(first, end int) {
		for y := first; y < end; y++ {
			row := sheet.row(0, y)
			readRow(row, picture, y)
			for ; len(row) >= channels; row = row[channels:] {
				scale := float32(row[3])
				if premultiplied {
					scale = full
				}
				row[0] = quantize(linear[row[0]] * scale)
				row[1] = quantize(linear[row[1]] * scale)
				row[2] = quantize(linear[row[2]] * scale)
			}
		}
	})
	return sheet.finished()
}

// readRow widens a decoded file's own values to 16 bits. Whatever can have alpha avoids color.Color's RGBA
// method, which multiplies by alpha in sRGB and loses the colour of faint pixels.
func readRow(row []uint16, picture image.Image, y int) {
	width := len(row) / channels
	switch p := picture.(type) {
	case *image.NRGBA:
		readBytes(row, p.Pix[y*p.Stride:])
	case *image.RGBA: // the decoders use this and RGBA64 only for opaque pictures
		readBytes(row, p.Pix[y*p.Stride:])
	case *image.NRGBA64:
		readWords(row, p.Pix[y*p.Stride:])
	case *image.RGBA64:
		readWords(row, p.Pix[y*p.Stride:])
	case *image.Paletted:
		for x, index := range p.Pix[y*p.Stride:][:width] {
			c := straight(p.Palette[index])
			setPixel(row, x, widen(c.R), widen(c.G), widen(c.B), widen(c.A))
		}
	case *image.Gray:
		for x, grey := range p.Pix[y*p.Stride:][:width] {
			setPixel(row, x, widen(grey), widen(grey), widen(grey), full)
		}
	case *image.YCbCr:
		for x := range width {
			chroma := p.COffset(x, y)
			r, g, b := color.YCbCrToRGB(p.Y[y*p.YStride+x], p.Cb[chroma], p.Cr[chroma])
			setPixel(row, x, widen(r), widen(g), widen(b), full)
		}
	case image.RGBA64Image: // 16-bit grey and CMYK, both opaque
		for x := range width {
			c := p.RGBA64At(x, y)
			setPixel(row, x, c.R, c.G, c.B, c.A)
		}
	}
}

func straight(entry color.Color) color.NRGBA {
	switch c := entry.(type) {
	case color.NRGBA:
		return c
	case color.RGBA: // opaque
		return color.NRGBA(c)
	}
	return color.NRGBA{}
}

func widen(value uint8) uint16 { return uint16(value) * 0x101 }

func readBytes(row []uint16, from []byte) {
	for i, value := range from[:len(row)] {
		row[i] = widen(value)
	}
}

func readWords(row []uint16, from []byte) {
	for i := range row {
		row[i] = binary.BigEndian.Uint16(from[2*i:])
	}
}

func setPixel(row []uint16, x int, r, g, b, a uint16) {
	pixel := row[channels*x:][:channels]
	pixel[0], pixel[1], pixel[2], pixel[3] = r, g, b, a
}
