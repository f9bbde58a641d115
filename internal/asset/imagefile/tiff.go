package imagefile

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"

	"golang.org/x/image/tiff"

	"mote/internal/asset/texture"
)

// The TIFF tags that are read here.
const (
	orientationTag  = 274
	samplesTag      = 277
	planarTag       = 284
	extraSamplesTag = 338
)

// tiffField finds a tag in the first directory. It returns the tag's 16-bit value and where that is, or zeros.
func tiffField(file []byte, tag uint16) (value uint16, offset int64) {
	const headerSize, entrySize, valueOffset = 8, 12, 8
	if len(file) < headerSize {
		return 0, 0
	}
	order := byteOrderOf(file)
	directory := int64(order.Uint32(file[4:]))
	if directory+2 > int64(len(file)) {
		return 0, 0
	}
	entries := file[directory+2:]
	for i := range min(int(order.Uint16(file[directory:])), len(entries)/entrySize) {
		if entry := entries[i*entrySize:]; order.Uint16(entry) == tag {
			return order.Uint16(entry[valueOffset:]), directory + 2 + int64(i*entrySize+valueOffset)
		}
	}
	return 0, 0
}

func byteOrderOf(file []byte) binary.ByteOrder {
	if file[0] == 'I' {
		return binary.LittleEndian
	}
	return binary.BigEndian
}

// tiffReader reads a file as if its fourth channel were declared to be alpha. Image editors save an
// alpha channel as one of no stated meaning, which the decoder refuses.
func tiffReader(file []byte) (io.Reader, error) {
	const separatePlanes, straightAlpha = 2, 2
	samples, _ := tiffField(file, samplesTag)
	if layout, _ := tiffField(file, planarTag); layout == separatePlanes && samples > 1 {
		return nil, tiff.UnsupportedError("a plane for each channel; save it interleaved")
	}
	if meaning, offset := tiffField(file, extraSamplesTag); offset != 0 && meaning == 0 && samples == texture.Channels {
		file = bytes.Clone(file)
		byteOrderOf(file).PutUint16(file[offset:], straightAlpha)
	}
	return bytes.NewReader(file), nil
}

func decodeTIFFConfig(file []byte) (image.Config, error) {
	reader, err := tiffReader(file)
	if err != nil {
		return image.Config{}, err
	}
	return tiff.DecodeConfig(reader)
}

func decodeTIFF(file []byte) (image.Image, error) {
	reader, err := tiffReader(file)
	if err != nil {
		return nil, err
	}
	return tiff.Decode(reader)
}

// exifInTIFF is the whole file, since EXIF is laid out as a TIFF.
func exifInTIFF(file []byte) []byte { return file }
