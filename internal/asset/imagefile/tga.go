package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"
)

const (
	tgaHeaderSize = 18
	tgaSignature  = "TRUEVISION-XFILE.\x00" // ends a file of the second version

	tgaIndexed, tgaColor, tgaGrey = 1, 2, 3
	tgaRunLength                  = 8 // is added to those

	tgaAlphaBits, tgaFromRight, tgaFromTop = 0x0f, 0x10, 0x20 // of the descriptor
)

// tgaHeader is laid out as in the file.
type tgaHeader struct {
	IDLength, HasPalette, Type  uint8
	PaletteFirst, PaletteLength uint16
	PaletteDepth                uint8
	_, _, Width, Height         uint16
	Depth, Descriptor           uint8
}

// startsAsTGA goes by the values that the first fields can have, since the format starts with no mark.
func startsAsTGA(data []byte) bool {
	return len(data) >= 3 && data[1] <= 1 && data[2]&^tgaRunLength >= tgaIndexed && data[2]&^tgaRunLength <= tgaGrey
}

func (h *tgaHeader) kind() uint8 { return h.Type &^ tgaRunLength }

func readTGAHeader(file io.Reader) (h tgaHeader, err error) {
	if err := binary.Read(file, binary.LittleEndian, &h); err != nil {
		return h, err
	}
	colorDepths := []uint8{15, 16, 24, 32}
	depths := []uint8{8, 16}
	if h.kind() == tgaColor {
		depths = colorDepths
	}
	if !slices.Contains(depths, h.Depth) {
		return h, fmt.Errorf("a pixel of this type cannot have %d bits", h.Depth)
	}
	if h.kind() == tgaIndexed && (h.HasPalette == 0 || !slices.Contains(colorDepths, h.PaletteDepth)) {
		return h, errors.New("it has indices, but no palette of colours")
	}
	return h, nil
}

func decodeTGAConfig(file io.Reader) (image.Config, error) {
	h, err := readTGAHeader(file)
	return image.Config{ColorModel: color.NRGBAModel, Width: int(h.Width), Height: int(h.Height)}, err
}

// tgaReader gives a file's pixels in their stored order. A run may go on into the next row.
type tgaReader struct {
	tgaHeader
	in      *bytes.Reader
	palette []color.NRGBA

	left      int // of the packet
	repeating bool
	last      color.NRGBA
}

func decodeTGA(file []byte) (image.Image, error) {
	r := tgaReader{in: bytes.NewReader(file)}
	if err := r.start(); err != nil {
		return nil, err
	}
	width, height := int(r.Width), int(r.Height)
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for row := range height {
		y := height - 1 - row
		if r.Descriptor&tgaFromTop != 0 {
			y = row
		}
		for x := range width {
			if err := r.advance(); err != nil {
				return nil, err
			}
			if r.Descriptor&tgaFromRight != 0 {
				x = width - 1 - x
			}
			picture.SetNRGBA(x, y, r.last)
		}
	}
	const premultiplied = 4
	if tgaAlphaType(file) == premultiplied {
		return (*image.RGBA)(picture), nil
	}
	fillUnusedAlpha(picture)
	return picture, nil
}

// start reads all that comes before the pixels.
func (r *tgaReader) start() (err error) {
	r.tgaHeader, err = readTGAHeader(r.in)
	if err != nil {
		return err
	}
	if _, err := r.in.Seek(int64(r.IDLength), io.SeekCurrent); err != nil || r.HasPalette == 0 {
		return err
	}
	if r.kind() != tgaIndexed {
		_, err := r.in.Seek(int64(int(r.PaletteLength)*bytesFor(r.PaletteDepth)), io.SeekCurrent)
		return err
	}
	for range r.PaletteLength {
		stored, err := r.take(r.PaletteDepth)
		if err != nil {
			return err
		}
		r.palette = append(r.palette, r.colorOf(stored, r.PaletteDepth))
	}
	return nil
}

func bytesFor(bits uint8) int { return (int(bits) + 7) / 8 }

// take reads a little-endian number.
func (r *tgaReader) take(bits uint8) (number uint32, err error) {
	for i := range bytesFor(bits) {
		part, err := r.in.ReadByte()
		if err != nil {
			return 0, err
		}
		number |= uint32(part) << (8 * i)
	}
	return number, nil
}

// advance makes last the next pixel.
func (r *tgaReader) advance() error {
	if r.left > 0 {
		r.left--
		if r.repeating {
			return nil
		}
	} else if r.Type&tgaRunLength != 0 {
		packet, err := r.in.ReadByte()
		if err != nil {
			return err
		}
		r.left, r.repeating = int(packet&0x7f), packet&0x80 != 0
	}
	stored, err := r.take(r.Depth)
	if err != nil {
		return err
	}
	switch r.kind() {
	case tgaIndexed:
		index := int(stored) - int(r.PaletteFirst)
		if index < 0 || index >= len(r.palette) {
			return fmt.Errorf("colour %d is not in its palette", stored)
		}
		r.last = r.palette[index]
	case tgaGrey:
		r.last = color.NRGBA{uint8(stored), uint8(stored), uint8(stored), 0xff}
		if r.Depth == 16 {
			r.last.A = uint8(stored >> 8)
		}
	default:
		r.last = r.colorOf(stored, r.Depth)
	}
	return nil
}

func (r *tgaReader) colorOf(stored uint32, depth uint8) color.NRGBA {
	if depth > 16 {
		c := color.NRGBA{uint8(stored >> 16), uint8(stored >> 8), uint8(stored), 0xff}
		if depth == 32 {
			c.A = uint8(stored >> 24)
		}
		return c
	}
	five := func(shift int) uint8 { return uint8((stored>>shift&31*255 + 15) / 31) }
	c := color.NRGBA{five(10), five(5), five(0), 0xff}
	if depth == 16 && r.Descriptor&tgaAlphaBits != 0 && stored>>15 == 0 {
		c.A = 0
	}
	return c
}

// tgaAlphaType returns what the extension area says of alpha, or 0 if the file has no such area.
func tgaAlphaType(file []byte) byte {
	const footerSize, alphaTypeOffset = 8 + len(tgaSignature), 494
	if len(file) < footerSize || !bytes.HasSuffix(file, []byte(tgaSignature)) {
		return 0
	}
	area := int64(binary.LittleEndian.Uint32(file[len(file)-footerSize:]))
	if area < tgaHeaderSize || area+alphaTypeOffset >= int64(len(file)) {
		return 0
	}
	return file[area+alphaTypeOffset]
}
