package export

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"

	"github.com/klauspost/compress/zlib"
)

var _ = register(&Format{
	Name: "exr", Label: "EXR sequence", Order: 21,
	Help:       "A picture for each frame: premultiplied linear half floats, with no tone mapping.",
	Extensions: []string{".exr"}, Sequence: true, Draws: true,
	Options: []*Option{FramesOption, SizeOption, BackgroundOption},
	Write:   writeEXRs,
})

func writeEXRs(t *Task) error {
	return t.EachFrame(func(frame int) error {
		light, err := t.Light(frame, t.View(), Unclamped)
		if err != nil {
			return err
		}
		return t.Go(func() error {
			return t.WriteFile(t.FramePath(frame), func(w io.Writer) error { return encodeEXR(w, light) })
		})
	})
}

// exrBlockRows is how many rows OpenEXR's ZIP compression packs together.
const exrBlockRows = 16

// encodeEXR writes a scanline image.
func encodeEXR(w io.Writer, light *Light) error {
	head := exrHeader(light.Width, light.Height)
	start := len(head) + 8*((light.Height+exrBlockRows-1)/exrBlockRows)
	var blocks, rows, predicted []byte
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	for top := 0; top < light.Height; top += exrBlockRows {
		rows = appendEXRRows(rows[:0], light, top, min(top+exrBlockRows, light.Height))
		predicted = appendEXRDifferences(predicted[:0], rows)
		packed.Reset()
		packer.Reset(&packed)
		if _, err := packer.Write(predicted); err != nil {
			return err
		}
		if err := packer.Close(); err != nil {
			return err
		}
		// A reader tells a packed block from a plain one by its size alone.
		stored := rows
		if packed.Len() < len(rows) {
			stored = packed.Bytes()
		}
		head = binary.LittleEndian.AppendUint64(head, uint64(start+len(blocks)))
		blocks = append(appendWords(blocks, uint32(top), uint32(len(stored))), stored...)
	}
	if _, err := w.Write(head); err != nil {
		return err
	}
	_, err := w.Write(blocks)
	return err
}

func exrHeader(width, height int) []byte {
	const magic, version, halfFloats, zip = 0x01312f76, 2, 1, 3
	var channels []byte
	for _, name := range []byte("ABGR") {
		channels = appendWords(append(channels, name, 0), halfFloats, 0, 1, 1)
	}
	window, one := appendWords(nil, 0, 0, uint32(width-1), uint32(height-1)), appendWords(nil, math.Float32bits(1))
	head := appendWords(nil, magic, version)
	attribute := func(name, kind string, value []byte) {
		head = append(appendWords(append(head, name+"\x00"+kind+"\x00"...), uint32(len(value))), value...)
	}
	attribute("channels", "chlist", append(channels, 0))
	attribute("compression", "compression", []byte{zip})
	attribute("dataWindow", "box2i", window)
	attribute("displayWindow", "box2i", window)
	attribute("lineOrder", "lineOrder", []byte{0})
	attribute("pixelAspectRatio", "float", one)
	attribute("screenWindowCenter", "v2f", appendWords(nil, 0, 0))
	attribute("screenWindowWidth", "float", one)
	return append(head, 0)
}

func appendWords(out []byte, words ...uint32) []byte {
	for _, word := range words {
		out = binary.LittleEndian.AppendUint32(out, word)
	}
	return out
}

// appendEXRRows lays out each row as all its alphas, then its blues, greens and reds.
func appendEXRRows(out []byte, light *Light, top, end int) []byte {
	for y := top; y < end; y++ {
		row := light.Pix[4*y*light.Width:][:4*light.Width]
		for channel := 3; channel >= 0; channel-- {
			for i := channel; i < len(row); i += 4 {
				out = binary.LittleEndian.AppendUint16(out, finiteHalf(row[i]))
			}
		}
	}
	return out
}

// appendEXRDifferences gives the low bytes and then the high ones, each as its step from the one before.
func appendEXRDifferences(out, rows []byte) []byte {
	previous := byte(128)
	for half := range 2 {
		for i := half; i < len(rows); i += 2 {
			out, previous = append(out, rows[i]-previous+128), rows[i]
		}
	}
	return out
}

// finiteHalf is the nearest 16-bit float. It is never infinite or NaN, which would spread through a compositor's blurs.
func finiteHalf(value float32) uint16 {
	const largest, leastNormal, rebias = 65504, 0x1p-14, (127 - 15) << 23
	bits := math.Float32bits(value)
	sign, bits := uint16(bits>>16)&0x8000, bits&^(1<<31)
	switch size := math.Float32frombits(bits); {
	case size >= largest:
		return sign | 0x7bff
	case size >= leastNormal:
		return sign | uint16((bits-rebias+0xfff+bits>>13&1)>>13) // ties go to even
	case size > 0:
		return sign | uint16(math.RoundToEven(float64(size)*0x1p24))
	default:
		return 0
	}
}
