package imagefile

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"sync"

	"mote/internal/asset/texture"
	"mote/internal/parallel"
)

// linearTable has the light, from 0 to 1, of every 16-bit sRGB value.
var linearTable = sync.OnceValue(func() *[texture.Full + 1]float32 {
	var table [texture.Full + 1]float32
	for i := range table {
		if encoded := float64(i) / texture.Full; encoded <= 0.04045 {
			table[i] = float32(encoded / 12.92)
		} else {
			table[i] = float32(math.Pow((encoded+0.055)/1.055, 2.4))
		}
	}
	return &table
})

// linearize makes a frame of each cell of a picture, as Split does.
func linearize(picture image.Image, how conversion, columns, rows int) *texture.Sheet {
	width, height := picture.Bounds().Dx(), picture.Bounds().Dy()
	sheet := texture.NewSheet(width/columns, height/rows, columns*rows)
	parallel.Ranges(rows*sheet.Height, func(first, end int) {
		line := make([]uint16, texture.Channels*width)
		for i := first; i < end; i++ {
			row, y := i/sheet.Height, i%sheet.Height
			readRow(line, picture, row*height/rows+y)
			how.convert(line)
			for column := range columns {
				copy(sheet.Row(row*columns+column, y), line[texture.Channels*(column*width/columns):])
			}
		}
	})
	return sheet.Finished()
}

// convert decodes sRGB before it multiplies by alpha. The other order would darken every soft edge.
func (how conversion) convert(row []uint16) {
	linear := linearTable()
	multiply := func(pixel []uint16, by float32) {
		pixel[0] = texture.Quantize(linear[pixel[0]] * by)
		pixel[1] = texture.Quantize(linear[pixel[1]] * by)
		pixel[2] = texture.Quantize(linear[pixel[2]] * by)
	}
	for ; len(row) >= texture.Channels; row = row[texture.Channels:] {
		switch alpha := row[3]; how {
		case fromStraight:
			multiply(row, float32(alpha))
		case fromLinearProduct:
			multiply(row, texture.Full)
		case withoutAlpha:
			multiply(row, texture.Full)
			row[3] = texture.Full
		case fromStoredProduct:
			for c, value := range row[:3] {
				if value < alpha {
					row[c] = texture.Quantize(linear[uint32(value)*texture.Full/uint32(alpha)] * float32(alpha))
				} else { // white, or light that is added beyond it
					row[c] = max(alpha, texture.Quantize(linear[value]*texture.Full))
				}
			}
		case alphaAsMask:
			setPixel(row, 0, alpha, alpha, alpha, alpha)
		case brightnessAsMask:
			// A mask holds shares, not light, so its values are taken as stored.
			share := uint16((2126*uint32(row[0]) + 7152*uint32(row[1]) + 722*uint32(row[2])) / 10000)
			setPixel(row, 0, share, share, share, share)
		}
	}
}

// readRow widens a decoded file's own values to 16 bits. Whatever can have alpha avoids color.Color's RGBA
// method, which multiplies by alpha in sRGB and loses the colour of faint pixels.
func readRow(row []uint16, picture image.Image, y int) {
	width := len(row) / texture.Channels
	switch p := picture.(type) {
	case *image.NRGBA:
		readBytes(row, p.Pix[y*p.Stride:])
	case *image.RGBA:
		readBytes(row, p.Pix[y*p.Stride:])
	case *image.NRGBA64:
		readWords(row, p.Pix[y*p.Stride:])
	case *image.RGBA64:
		readWords(row, p.Pix[y*p.Stride:])
	case *image.Paletted:
		for x, index := range p.Pix[y*p.Stride:][:width] {
			c := paletteEntry(p.Palette, index)
			setPixel(row, x, c.R, c.G, c.B, c.A)
		}
	case *image.Gray:
		for x, grey := range p.Pix[y*p.Stride:][:width] {
			setPixel(row, x, widen(grey), widen(grey), widen(grey), texture.Full)
		}
	case *image.YCbCr:
		for x := range width {
			chroma := p.COffset(x, y)
			r, g, b := color.YCbCrToRGB(p.Y[y*p.YStride+x], p.Cb[chroma], p.Cr[chroma])
			setPixel(row, x, widen(r), widen(g), widen(b), texture.Full)
		}
	case image.RGBA64Image: // 16-bit grey and CMYK, both opaque
		for x := range width {
			c := p.RGBA64At(x, y)
			setPixel(row, x, c.R, c.G, c.B, c.A)
		}
	}
}

// paletteEntry is black for an index that the palette lacks.
func paletteEntry(palette color.Palette, index uint8) color.NRGBA64 {
	if int(index) >= len(palette) {
		return color.NRGBA64{A: texture.Full}
	}
	if c, mayHaveAlpha := palette[index].(color.NRGBA); mayHaveAlpha {
		return color.NRGBA64{widen(c.R), widen(c.G), widen(c.B), widen(c.A)}
	}
	r, g, b, _ := palette[index].RGBA()
	return color.NRGBA64{uint16(r), uint16(g), uint16(b), texture.Full}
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
	pixel := row[texture.Channels*x:][:texture.Channels]
	pixel[0], pixel[1], pixel[2], pixel[3] = r, g, b, a
}
