package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"mote/internal/asset/texture"
)

// corners is red and green above, and blue and a faint white below.
var corners = []uint16{
	texture.Full, 0, 0, texture.Full,
	0, texture.Full, 0, texture.Full,
	0, 0, texture.Full, texture.Full,
	13107, 13107, 13107, 13107,
}

func encoded(t testing.TB, encode func(io.Writer, image.Image) error, picture image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func encodeTIFF(w io.Writer, picture image.Image) error {
	return tiff.Encode(w, picture, &tiff.Options{Compression: tiff.Deflate})
}

func rowOf(values ...byte) *image.NRGBA {
	return &image.NRGBA{Pix: values, Stride: len(values), Rect: image.Rect(0, 0, len(values)/texture.Channels, 1)}
}

// tgaFile is 2 by 2 pixels, and has a name of two letters.
func tgaFile(h tgaHeader, body string) []byte {
	h.Width, h.Height, h.IDLength = 2, 2, 2
	header, _ := binary.Append(nil, binary.LittleEndian, h) // its size is fixed
	return append(header, "id"+body...)
}

const tgaRed, tgaGreen, tgaBlue, tgaFaint = "\x00\x00\xff\xff", "\x00\xff\x00\xff", "\xff\x00\x00\xff", "\xff\xff\xff\x33"

func TestEveryKindOfTGA(t *testing.T) {
	opaque := slices.Concat(corners[:12], []uint16{texture.Full, texture.Full, texture.Full, texture.Full})
	greys := []uint16{midGrey, midGrey, midGrey, texture.Full}
	for name, c := range map[string]struct {
		header tgaHeader
		body   string
		want   []uint16
	}{
		"from the bottom": {tgaHeader{Type: 2, Depth: 32, Descriptor: 8}, tgaBlue + tgaFaint + tgaRed + tgaGreen, corners},
		"from the top":    {tgaHeader{Type: 2, Depth: 32, Descriptor: 0x20}, tgaRed + tgaGreen + tgaBlue + tgaFaint, corners},
		"from the right":  {tgaHeader{Type: 2, Depth: 32, Descriptor: 0x38}, tgaGreen + tgaRed + tgaFaint + tgaBlue, corners},
		"24 bits":         {tgaHeader{Type: 2, Depth: 24}, tgaBlue[:3] + tgaFaint[:3] + tgaRed[:3] + tgaGreen[:3], opaque},
		"16 bits":         {tgaHeader{Type: 2, Depth: 16}, "\x1f\x00\xff\x7f\x00\x7c\xe0\x03", opaque},
		"packets":         {tgaHeader{Type: 10, Depth: 32}, "\x80" + tgaBlue + "\x02" + tgaFaint + tgaRed + tgaGreen, corners},
		"padding":         {tgaHeader{Type: 10, Depth: 32}, "\x83\x80\x80\x80\x00", slices.Repeat(greys, 4)},
		"grey":            {tgaHeader{Type: 11, Depth: 8}, "\x83\x80", slices.Repeat(greys, 4)},
		"grey and alpha":  {tgaHeader{Type: 11, Depth: 16}, "\x83\xff\x33", slices.Repeat(corners[12:], 4)},
		"palette": {
			tgaHeader{Type: 1, Depth: 8, HasPalette: 1, PaletteFirst: 4, PaletteLength: 4, PaletteDepth: 32},
			tgaRed + tgaGreen + tgaBlue + tgaFaint + "\x06\x07\x04\x05", corners,
		},
		"premultiplied": {
			tgaHeader{Type: 10, Depth: 32},
			"\x83\x33\x33\x33\x33" + strings.Repeat("\x00", 494) + "\x04\x19\x00\x00\x00\x00\x00\x00\x00" + tgaSignature,
			slices.Repeat(corners[12:], 4),
		},
	} {
		near(t, name, decode(t, tgaFile(c.header, c.body), Straight).Pix, c.want, 0)
	}
}

func TestBadTGAsAreNamed(t *testing.T) {
	for cause, file := range map[string][]byte{
		"cut short":          tgaFile(tgaHeader{Type: 10, Depth: 32}, "\x82"+tgaRed),
		"cannot have 7 bits": tgaFile(tgaHeader{Type: 2, Depth: 7}, ""),
		"no palette":         tgaFile(tgaHeader{Type: 1, Depth: 8}, "\x00\x00\x00\x00"),
		"9 is not in its pal": tgaFile(tgaHeader{Type: 1, Depth: 8, HasPalette: 1, PaletteLength: 1, PaletteDepth: 32},
			tgaRed+"\x09"),
	} {
		_, err := decodeNamed("bad.tga", file, Straight)
		refused(t, err, "bad.tga", cause)
	}
}

func TestTIFFAndBMP(t *testing.T) {
	straight := rowOf(255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 0x33)
	near(t, "TIFF", decode(t, encoded(t, encodeTIFF, straight), Straight).Pix, corners, 0)
	associated := (*image.RGBA)(rowOf(0x33, 0x33, 0x33, 0x33))
	near(t, "TIFF with associated alpha", decode(t, encoded(t, encodeTIFF, associated), Straight).Pix, corners[12:], 0)
	near(t, "BMP", decode(t, encoded(t, bmp.Encode, rowOf(straight.Pix[:12]...)), Straight).Pix, corners[:12], 0)

	near(t, "BMP with alpha", decode(t, encoded(t, bmp.Encode, straight), Straight).Pix, corners, 0)
	near(t, "BMP with padding", decode(t, encoded(t, bmp.Encode, rowOf(255, 0, 0, 0)), Straight).Pix, corners[:4], 0)

	unstated := encoded(t, encodeTIFF, straight)
	_, offset := tiffField(unstated, extraSamplesTag)
	unstated[offset] = 0
	near(t, "TIFF with a channel of no stated meaning", decode(t, unstated, Straight).Pix, corners, 0)

	indexed := image.NewPaletted(image.Rect(0, 0, 1, 1), color.Palette{color.RGBA{255, 0, 0, 255}})
	near(t, "TIFF with a palette", decode(t, encoded(t, encodeTIFF, indexed), Straight).Pix, corners[:4], 0)
	near(t, "BMP with a palette", decode(t, encoded(t, bmp.Encode, indexed), Straight).Pix, corners[:4], 0)
}

func TestWebP(t *testing.T) {
	near(t, "lossless", decode(t, []byte(losslessWebP), Straight).Pix, corners, 0)
	// The stored brightness runs only from 16 to 235.
	lossy := decode(t, []byte(lossyWebP), Straight)
	near(t, "black", lossy.Pix[:4], []uint16{0, 0, 0, texture.Full}, 60)
	near(t, "faint white", lossy.Pix[len(lossy.Pix)-4:], corners[12:], 250)
}

func TestCutFilesOfEveryFormatAreRefused(t *testing.T) {
	pixel := rowOf(1, 2, 3, 255)
	for _, file := range [][]byte{
		[]byte(losslessWebP), []byte(lossyWebP), encoded(t, bmp.Encode, pixel), encoded(t, encodeTIFF, pixel),
		tgaFile(tgaHeader{Type: 10, Depth: 32}, "\x03"+tgaBlue+tgaFaint+tgaRed+tgaGreen),
	} {
		for length := 3; length < len(file)*2/3; length++ {
			_, err := decodeNamed("cut.tga", file[:length], Straight)
			refused(t, err, "cut.tga", "cut short")
		}
	}
}

func TestStoredValuesThatArePremultipliedGetNoDarkEdge(t *testing.T) {
	// White, and an orange of half brightness in green, at a fifth; then light with no alpha.
	file := encoded(t, png.Encode, rowOf(0x33, 0x33, 0x33, 0x33, 0x33, 0x1a, 0, 0x33, 255, 128, 0, 0))
	want := []uint16{13107, 13107, 13107, 13107, 13107, 2926, 0, 13107, texture.Full, midGrey, 0, 0}
	near(t, "pixels", decode(t, file, Premultiplied).Pix, want, 2)
}

func TestDimLightThatIsPremultipliedIsKnownByItsNote(t *testing.T) {
	file := encoded(t, EncodeLinearProduct, rowOf(10, 10, 10, 0x33))
	near(t, "pixels", decode(t, file, Premultiplied).Pix, []uint16{199, 199, 199, 13107}, 0)
}

func TestMasks(t *testing.T) {
	grey := decode(t, encoded(t, png.Encode, rowOf(255, 255, 255, 255, 0x33, 0x33, 0x33, 255)), Mask)
	near(t, "by brightness", grey.Pix,
		slices.Concat([]uint16{texture.Full, texture.Full, texture.Full, texture.Full}, corners[12:]), 0)
	near(t, "by alpha", decode(t, encoded(t, png.Encode, rowOf(0, 0, 0, 0x33)), Mask).Pix, corners[12:], 0)

	red := decode(t, encoded(t, png.Encode, rowOf(255, 0, 0, 0)), Ignored)
	masked, err := texture.Masked(texture.Tiled{Sheet: red, Scale: [2]float32{1, 1}},
		texture.Tiled{Sheet: grey, Scale: [2]float32{2, 1}})
	if err != nil {
		t.Fatal(err)
	}
	near(t, "twice across red", masked.Pix, slices.Repeat([]uint16{texture.Full, 0, 0, texture.Full, 13107, 0, 0, 13107}, 2), 0)
}

func TestWhatWillNotFitIsRefused(t *testing.T) {
	if _, err := texture.Reserve(1 << 60); !errors.Is(err, texture.ErrNoRoom) {
		t.Fatalf("got %v", err)
	}
	release, err := texture.Reserve(32 << 20) // which would wait for ever if the refusal had kept the lock
	if err != nil {
		t.Fatal(err)
	}
	release()
}

// No Go library writes WebP. The first is corners; the second is black on the left, and a faint white on the right.
const (
	losslessWebP = "RIFF0\x00\x00\x00WEBPVP8L\x24\x00\x00\x00\x2f\x01\x40\x00\x10\x1f" +
		"\x20\x10H\xde\x1f\x3a\x8d\xf9\x17\x10\x14\xfc\x1f\x9d\x40\x20\x09\x6a\x7f\xb5\x23\x66\x0f\xc2\x0d\x18" +
		"\x22\xfa\x1f\x02"
	lossyWebP = "RIFFT\x00\x00\x00WEBPVP8X\x0a\x00\x00\x00\x10\x00\x00\x00\x1f\x00" +
		"\x00\x01\x00\x00ALPH\x0d\x00\x00\x00\x01\x0f\x70\x9a\xff\x88\x880\xff\x11\xfd\x0f\x66\x00" +
		"VP8\x20\x20\x00\x00\x00P\x01\x00\x9d\x01\x2a\x20\x00\x02\x00\x00\x00\x00\x25\xa4\x00\x03\xd9" +
		"\x40\x00\xfe\xff\xdf\x6f\x11\xff\xfe\xf82\x00\x00\x00"
)

func TestFramesAreDecodedAsTheyWouldBeSplit(t *testing.T) {
	plain := pngFile{5, 5, 8, pngGrey, 0, nil, "\x00ABCDE\x00FGHIJ\x00KLMNO\x00PQRST\x00UVWXY"}
	turned := plain
	turned.chunks = pngChunk("eXIf", exifWith(binary.BigEndian, 6))
	for _, data := range [][]byte{plain.bytes(), turned.bytes()} {
		file, err := Parse("a.png", data)
		if err != nil {
			t.Fatal(err)
		}
		want, _ := decode(t, data, Straight).Split(2, 3)
		got, err := file.DecodeFrames(Straight, 2, 3)
		if err != nil || got.Frames != 6 || !slices.Equal(got.Pix, want.Pix) {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
		if said := texture.Describe([]*texture.Sheet{{}, got}); said != "1 MB of textures, the largest being a.png" {
			t.Errorf("it is described as %q", said)
		}
	}
}
