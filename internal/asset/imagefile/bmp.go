package imagefile

import (
	"bytes"
	"encoding/binary"
	"image"

	"golang.org/x/image/bmp"

	"mote/internal/asset/texture"
)

// decodeBMP keeps the fourth byte of each pixel as alpha. The decoder drops it under the oldest header,
// which is the one that most programs write.
func decodeBMP(file []byte) (image.Image, error) {
	decoded, err := bmp.Decode(bytes.NewReader(file))
	picture, hasFourBytes := decoded.(*image.NRGBA)
	if err != nil || !hasFourBytes {
		return decoded, err
	}
	const startOffset, heightOffset = 10, 22
	stored := file[binary.LittleEndian.Uint32(file[startOffset:]):]
	fromTop := int32(binary.LittleEndian.Uint32(file[heightOffset:])) < 0
	for row := range picture.Rect.Dy() {
		y := picture.Rect.Dy() - 1 - row
		if fromTop {
			y = row
		}
		for alpha := 3; alpha < picture.Stride; alpha += texture.Channels {
			picture.Pix[y*picture.Stride+alpha] = stored[row*picture.Stride+alpha]
		}
	}
	fillUnusedAlpha(picture)
	return picture, nil
}
