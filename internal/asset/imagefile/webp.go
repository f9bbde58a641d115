package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"

	"golang.org/x/image/webp"

	"mote/internal/parallel"
)

const riffHeaderSize = 12

var errAnimatedWebP = errors.New("it is animated; lay its frames out as a flipbook")

// decodeWebP gives a lossy picture as RGB. Its brightness runs from 16 to 235, as in video, whereas
// image.YCbCr stands for JPEG's 0 to 255, and would make black grey.
func decodeWebP(file []byte) (image.Image, error) {
	const flagsOffset, animated = 20, 1 << 1
	if len(file) > flagsOffset && string(file[riffHeaderSize:][:4]) == "VP8X" && file[flagsOffset]&animated != 0 {
		return nil, errAnimatedWebP
	}
	picture, err := webp.Decode(bytes.NewReader(file))
	switch p := picture.(type) {
	case *image.YCbCr:
		return fromVideoRange(&image.NYCbCrA{YCbCr: *p}), err
	case *image.NYCbCrA:
		return fromVideoRange(p), err
	}
	return picture, err
}

// fromVideoRange converts by BT.601. A picture with no plane of alpha is opaque.
func fromVideoRange(p *image.NYCbCrA) *image.NRGBA {
	level := func(value float32) uint8 { return uint8(min(max(value, 0), 255) + 0.5) }
	out := image.NewNRGBA(p.Rect)
	parallel.Ranges(p.Rect.Dy(), func(first, end int) {
		for y := first; y < end; y++ {
			for x := range p.Rect.Dx() {
				luma := (float32(p.Y[p.YOffset(x, y)]) - 16) * (255.0 / 219)
				chroma := p.COffset(x, y)
				blue, red := float32(p.Cb[chroma])-128, float32(p.Cr[chroma])-128
				c := color.NRGBA{level(luma + 1.596*red), level(luma - 0.392*blue - 0.813*red), level(luma + 2.017*blue), 0xff}
				if p.A != nil {
					c.A = p.A[p.AOffset(x, y)]
				}
				out.SetNRGBA(x, y, c)
			}
		}
	})
	return out
}

func exifInWebP(file []byte) []byte {
	const header = 8
	for rest := file[riffHeaderSize:]; len(rest) >= header; {
		end := header + int64(binary.LittleEndian.Uint32(rest[4:]))
		if end > int64(len(rest)) {
			break
		}
		if string(rest[:4]) == "EXIF" {
			return bytes.TrimPrefix(rest[header:end], []byte("Exif\x00\x00"))
		}
		rest = rest[min(end+end%2, int64(len(rest))):]
	}
	return nil
}
