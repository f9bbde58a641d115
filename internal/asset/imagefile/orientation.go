package imagefile

import (
	"bytes"
	"encoding/binary"
	"iter"

	"mote/internal/asset/texture"
	"mote/internal/parallel"
)

// orientation says how to find, in the stored picture, a pixel of the upright one.
type orientation struct{ transposed, fromRight, fromBottom bool }

// orientations is indexed by EXIF's number.
var orientations = [...]orientation{
	2: {fromRight: true},
	3: {fromRight: true, fromBottom: true},
	4: {fromBottom: true},
	5: {transposed: true},
	6: {transposed: true, fromBottom: true},
	7: {transposed: true, fromRight: true, fromBottom: true},
	8: {transposed: true, fromRight: true},
}

func exifInJPEG(file []byte) []byte {
	const application1 = 0xe1
	for rest := file[2:]; len(rest) >= 4 && rest[0] == 0xff && rest[1] != startOfScan; {
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			break
		}
		if exif, ok := bytes.CutPrefix(rest[4:end], []byte("Exif\x00\x00")); ok && rest[1] == application1 {
			return exif
		}
		rest = rest[end:]
	}
	return nil
}

func exifInPNG(file []byte) []byte {
	for name, body := range pngChunks(file) {
		if name == "eXIf" {
			return body
		}
	}
	return nil
}

// pngChunks yields the name and body of each whole chunk.
func pngChunks(file []byte) iter.Seq2[string, []byte] {
	const header, checksum = 8, 4
	return func(yield func(string, []byte) bool) {
		for rest := file[len(pngSignature):]; len(rest) >= header; {
			end := header + int64(binary.BigEndian.Uint32(rest))
			if end+checksum > int64(len(rest)) || !yield(string(rest[4:header]), rest[header:end]) {
				return
			}
			rest = rest[end+checksum:]
		}
	}
}

// orientationIn takes damaged EXIF data as upright, as viewers do.
func orientationIn(exif []byte) orientation {
	if number, _ := tiffField(exif, orientationTag); int(number) < len(orientations) {
		return orientations[number]
	}
	return orientation{}
}

// upright turns a sheet of one frame.
func upright(s *texture.Sheet, stored orientation) *texture.Sheet {
	if stored == (orientation{}) {
		return s
	}
	width, height := s.Width, s.Height
	origin, across, down := 0, 1, s.Width
	if stored.fromRight {
		origin, across = s.Width-1, -across
	}
	if stored.fromBottom {
		origin, down = origin+(s.Height-1)*s.Width, -down
	}
	if stored.transposed {
		width, height, across, down = height, width, down, across
	}
	turned := texture.NewSheet(width, height, 1)
	parallel.Ranges(height, func(first, end int) {
		for y := first; y < end; y++ {
			row := turned.Row(0, y)
			for x := range width {
				type pixel = [texture.Channels]uint16
				*(*pixel)(row[texture.Channels*x:]) = pixel(s.Pix[texture.Channels*(origin+x*across+y*down):])
			}
		}
	})
	return turned.Finished()
}
