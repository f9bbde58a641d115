package imagefile

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"strings"
)

// PNG's colour types.
const (
	pngGrey      = 0
	pngRGB       = 2
	pngPalette   = 3
	pngGreyAlpha = 4
	pngRGBA      = 6
)

// pngFile is written out here because the standard encoder makes only a few kinds.
type pngFile struct {
	width, height           uint32
	depth, kind, interlaced byte
	chunks                  []byte
	rows                    string // each starts with its filter, 0
}

func pngChunk(name, body string) []byte {
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), name+body...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

func (f pngFile) bytes() []byte {
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, f.width), f.height)
	header = append(header, f.depth, f.kind, 0, 0, f.interlaced)
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	_, _ = packer.Write([]byte(f.rows)) // a buffer cannot fail
	_ = packer.Close()
	return slices.Concat([]byte(pngSignature), pngChunk("IHDR", string(header)), f.chunks,
		pngChunk("IDAT", packed.String()), pngChunk("IEND", ""))
}

func jpegSegment(marker byte, body string) []byte {
	return append(binary.BigEndian.AppendUint16([]byte{0xff, marker}, uint16(2+len(body))), body...)
}

// progressiveJPEG is one flat block of 8 by 8 pixels, with a level for each component: 1 to 64, or 192 to 255.
func progressiveJPEG(segments []byte, levels ...int) []byte {
	frame, scan := []byte{8, 0, 8, 0, 8, byte(len(levels))}, []byte{byte(len(levels))}
	var coded []byte
	for i, level := range levels {
		frame, scan = append(frame, byte(i+1), 0x11, 0), append(scan, byte(i+1), 0)
		// The only code is a 0 bit, for a value of 7 bits, so each block takes one byte.
		value := level - 128
		if value < 0 {
			value += 127
		}
		coded = append(coded, byte(value))
	}
	return slices.Concat([]byte{0xff, 0xd8}, segments,
		jpegSegment(0xdb, "\x00"+strings.Repeat("\x08", 64)),
		jpegSegment(0xc2, string(frame)),
		jpegSegment(0xc4, "\x00\x01"+strings.Repeat("\x00", 15)+"\x07"),
		jpegSegment(0xda, string(scan)+"\x00\x00\x00"), coded, []byte{0xff, 0xd9})
}

func exifWith(order binary.AppendByteOrder, orientation uint16) string {
	exif := []byte("MM")
	if order == binary.LittleEndian {
		exif = []byte("II")
	}
	exif = order.AppendUint16(order.AppendUint32(order.AppendUint16(exif, 42), 8), 1)
	exif = order.AppendUint32(order.AppendUint16(order.AppendUint16(exif, 0x0112), 3), 1)
	return string(order.AppendUint16(exif, orientation)) + "\x00\x00\x00\x00\x00\x00"
}
