package imagefile

import (
	"bytes"
	"image"
	"io"
	"slices"

	"mote/internal/asset/texture"
)

// Alpha is how a file's alpha is taken.
type Alpha uint8

// The ways to take alpha.
const (
	Straight      Alpha = iota // the colour is still to be multiplied by it, unless the file says otherwise
	Premultiplied              // that has been done, so there can be light under an alpha of 0
	Ignored                    // the picture is opaque, with the colour that was stored
	Mask                       // the picture is white, with its own alpha, or if it is opaque with its brightness as alpha
	Data                       // all four channels are numbers, which are taken as they are stored
)

// conversion turns a file's values into premultiplied linear light.
type conversion uint8

const (
	fromStraight      conversion = iota
	fromStoredProduct            // alpha times the sRGB value, as image editors and sprite packers write
	fromLinearProduct            // the sRGB value of alpha times the light, as engines that blend in linear light read
	withoutAlpha
	alphaAsMask
	brightnessAsMask
	asStored
)

// linearProductNote is the body of a PNG's text chunk. The format has no field that says this.
const linearProductNote = "Alpha\x00premultiplied in linear light"

func conversionFor(alpha Alpha, picture image.Image, file []byte) conversion {
	switch {
	case alpha == Mask && isOpaque(picture):
		return brightnessAsMask
	case alpha == Mask:
		return alphaAsMask
	case alpha == Data:
		return asStored
	case alpha == Ignored:
		return withoutAlpha
	case alpha == Straight && !declaresProduct(picture):
		return fromStraight
	case hasLinearProductNote(file) || outshinesAlpha(picture):
		return fromLinearProduct
	}
	return fromStoredProduct
}

func isOpaque(picture image.Image) bool {
	p, ok := picture.(interface{ Opaque() bool })
	return ok && p.Opaque()
}

// declaresProduct reports whether the file itself says that it is premultiplied, as a TIFF or a TGA can.
func declaresProduct(picture image.Image) bool {
	switch picture.(type) {
	case *image.RGBA, *image.RGBA64:
		return !isOpaque(picture)
	}
	return false
}

// outshinesAlpha reports whether colour is above alpha in more of the soft pixels than compression would explain.
// That is impossible if sRGB values were multiplied by alpha, and usual if linear light was, since sRGB brightens dim light.
func outshinesAlpha(picture image.Image) bool {
	const rounding = 2 * 0x101
	row := make([]uint16, texture.Channels*picture.Bounds().Dx())
	soft, brighter := 0, 0
	for y := range picture.Bounds().Dy() {
		readRow(row, picture, y)
		for pixel := range slices.Chunk(row, texture.Channels) {
			if alpha := int(pixel[3]); alpha > 0 && alpha < texture.Full {
				soft++
				if int(slices.Max(pixel[:3])) > alpha+rounding {
					brighter++
				}
			}
		}
	}
	return brighter > soft/10
}

func hasLinearProductNote(file []byte) bool {
	if !bytes.HasPrefix(file, []byte(pngSignature)) {
		return false
	}
	for name, body := range pngChunks(file) {
		if name == "tEXt" && string(body) == linearProductNote {
			return true
		}
	}
	return false
}

// EncodeLinearProduct writes a PNG whose colour was multiplied by alpha in linear light, with a note that says so.
// Without the note, a dim picture could not be told from one premultiplied on its stored values.
func EncodeLinearProduct(w io.Writer, picture image.Image) error {
	return encodeWithNote(w, picture, linearProductNote)
}

// fillUnusedAlpha makes a picture opaque if its alpha is 0 throughout. In TGA and BMP that byte is often mere padding.
func fillUnusedAlpha(picture *image.NRGBA) {
	for i := 3; i < len(picture.Pix); i += texture.Channels {
		if picture.Pix[i] != 0 {
			return
		}
	}
	for i := 3; i < len(picture.Pix); i += texture.Channels {
		picture.Pix[i] = 0xff
	}
}
