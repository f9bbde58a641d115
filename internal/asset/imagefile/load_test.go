package imagefile

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"mote/internal/asset/texture"
	"mote/internal/asset/vfs"
)

// midGrey is sRGB 128, which is 0.2158605 of full light.
const midGrey = 14146

func decodeNamed(name string, data []byte, alpha Alpha) (*texture.Sheet, error) {
	file, err := Parse(name, data)
	if err != nil {
		return nil, err
	}
	return file.Decode(alpha)
}

func decode(t *testing.T, data []byte, alpha Alpha) *texture.Sheet {
	t.Helper()
	sheet, err := decodeNamed("test", data, alpha)
	if err != nil {
		t.Fatal(err)
	}
	return sheet
}

func near(t *testing.T, what string, got, want []uint16, tolerance int) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b uint16) bool { return int(max(a, b)-min(a, b)) <= tolerance }) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func baselineJPEG(picture image.Image) []byte {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, picture, &jpeg.Options{Quality: 100}) // a buffer cannot fail
	return file.Bytes()
}

func TestEveryKindOfPNG(t *testing.T) {
	palette := pngChunk("PLTE", "\x00\x00\x00\xff\x80\x00")
	for _, c := range []struct {
		name        string
		depth, kind byte
		chunks      []byte
		pixel       string
		want        []uint16
	}{
		{"1-bit grey", 1, pngGrey, nil, "\x80", []uint16{texture.Full, texture.Full, texture.Full, texture.Full}},
		{"2-bit grey", 2, pngGrey, nil, "\x40", []uint16{5953, 5953, 5953, texture.Full}},
		{"4-bit grey", 4, pngGrey, nil, "\x50", []uint16{5953, 5953, 5953, texture.Full}},
		{"8-bit grey", 8, pngGrey, nil, "\x80", []uint16{midGrey, midGrey, midGrey, texture.Full}},
		{"16-bit grey", 16, pngGrey, nil, "\x80\x00", []uint16{14028, 14028, 14028, texture.Full}},
		{"keyed grey", 8, pngGrey, pngChunk("tRNS", "\x00\x80"), "\x80", []uint16{0, 0, 0, 0}},
		{"grey and alpha", 8, pngGreyAlpha, nil, "\xff\x33", []uint16{13107, 13107, 13107, 13107}},
		{"RGB", 8, pngRGB, nil, "\xff\x80\x0a", []uint16{texture.Full, midGrey, 199, texture.Full}},
		{"16-bit RGB", 16, pngRGB, nil, "\xff\xff\x80\x00\x00\x00", []uint16{texture.Full, 14028, 0, texture.Full}},
		{"keyed RGB", 8, pngRGB, pngChunk("tRNS", "\x00\x01\x00\x02\x00\x03"), "\x01\x02\x03", []uint16{0, 0, 0, 0}},
		{"palette", 4, pngPalette, palette, "\x10", []uint16{texture.Full, midGrey, 0, texture.Full}},
		{"palette and alpha", 8, pngPalette, slices.Concat(palette, pngChunk("tRNS", "\xff\x33")), "\x01",
			[]uint16{13107, 2829, 0, 13107}},
		{"faint RGBA", 8, pngRGBA, nil, "\xff\x80\x00\x01", []uint16{257, 55, 0, 257}},
		{"faint 16-bit RGBA", 16, pngRGBA, nil, "\xff\xff\x80\x00\x00\x00\x00\x64", []uint16{100, 21, 0, 100}},
	} {
		sheet := decode(t, pngFile{1, 1, c.depth, c.kind, 0, c.chunks, "\x00" + c.pixel}.bytes(), Straight)
		near(t, c.name, sheet.Pix, c.want, 0)
		if sheet.Opaque != (c.want[3] == texture.Full) {
			t.Errorf("%s: Opaque is %v", c.name, sheet.Opaque)
		}
	}
}

func TestInterlacedPNG(t *testing.T) {
	plain := decode(t, pngFile{2, 2, 8, pngGrey, 0, nil, "\x00AB\x00CD"}.bytes(), Straight)
	interlaced := decode(t, pngFile{2, 2, 8, pngGrey, 1, nil, "\x00A\x00B\x00CD"}.bytes(), Straight)
	near(t, "pixels", interlaced.Pix, plain.Pix, 0)
}

func TestPremultipliedFilesKeepLightWithNoAlpha(t *testing.T) {
	file := pngFile{2, 1, 8, pngRGBA, 0, nil, "\x00\xff\x80\x00\x00\x80\x80\x80\x33"}.bytes()
	near(t, "premultiplied", decode(t, file, Premultiplied).Pix,
		[]uint16{texture.Full, midGrey, 0, 0, midGrey, midGrey, midGrey, 13107}, 0)
	near(t, "straight", decode(t, file, Straight).Pix, []uint16{0, 0, 0, 0, 2829, 2829, 2829, 13107}, 0)
}

func TestEveryKindOfJPEG(t *testing.T) {
	orange := &image.RGBA{Pix: []byte{255, 128, 0, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
	near(t, "baseline", decode(t, baselineJPEG(orange), Straight).Pix, []uint16{texture.Full, midGrey, 0, texture.Full}, 600)
	near(t, "progressive grey", decode(t, progressiveJPEG(nil, 64), Straight).Pix[:4], []uint16{3360, 3360, 3360, texture.Full}, 0)
	// Adobe stores the lack of each ink, so this is nearly all magenta ink and nothing else.
	cmyk := progressiveJPEG(jpegSegment(0xee, "Adobe\x00\x64\x00\x00\x00\x00\x00"), 255, 1, 255, 255)
	near(t, "CMYK", decode(t, cmyk, Straight).Pix[:4], []uint16{texture.Full, 20, texture.Full, texture.Full}, 0)
}

func TestEXIFOrientation(t *testing.T) {
	// Letters stand for the pixels of ABC over DEF.
	for number, rows := range []string{
		"ABC DEF", "ABC DEF", "CBA FED", "FED CBA", "DEF ABC", "AD BE CF", "DA EB FC", "FC EB DA", "CF BE AD", "ABC DEF",
	} {
		width, height := strings.Index(rows, " "), strings.Count(rows, " ")+1
		upright := pngFile{uint32(width), uint32(height), 8, pngGrey, 0, nil, "\x00" + strings.ReplaceAll(rows, " ", "\x00")}
		exif := pngChunk("eXIf", exifWith(binary.BigEndian, uint16(number)))
		got := decode(t, pngFile{3, 2, 8, pngGrey, 0, exif, "\x00ABC\x00DEF"}.bytes(), Straight)
		if got.Width != width || !got.Opaque || !slices.Equal(got.Pix, decode(t, upright.bytes(), Straight).Pix) {
			t.Errorf("orientation %d does not give %s", number, rows)
		}
	}
	if got := decode(t, turnedJPEG(), Straight); got.Width != 2 || got.Height != 3 {
		t.Errorf("a turned JPEG is %d by %d, want 2 by 3", got.Width, got.Height)
	}
}

func turnedJPEG() []byte {
	exif := jpegSegment(0xe1, "Exif\x00\x00"+exifWith(binary.LittleEndian, 6))
	return slices.Insert(baselineJPEG(image.NewGray(image.Rect(0, 0, 3, 2))), 2, exif...)
}

func TestContentDecidesTheFormat(t *testing.T) {
	path := filepath.Join(t.TempDir(), "火 100%+.tga")
	if err := os.WriteFile(path, progressiveJPEG(nil, 255), 0o600); err != nil {
		t.Fatal(err)
	}
	if sheet, err := Load(vfs.At(path), Straight); err != nil || sheet.Width != 8 || sheet.Frames != 1 {
		t.Errorf("got %v, %v", sheet, err)
	}
}

func refused(t *testing.T, err error, name, cause string) {
	t.Helper()
	if err == nil || !strings.HasPrefix(err.Error(), name+": ") || !strings.Contains(err.Error()[len(name):], cause) {
		t.Errorf("got %v, want an error that names %s and %q", err, name, cause)
	}
}

func TestBadFilesAreNamed(t *testing.T) {
	folder := t.TempDir()
	missing := filepath.Join(folder, "missing.png")
	for path, cause := range map[string]string{folder: "folder", missing: "no such file"} {
		_, err := Load(vfs.At(path), Straight)
		refused(t, err, path, cause)
	}
	corrupt := pngFile{1, 1, 8, pngGrey, 0, nil, "\x00A"}.bytes()
	corrupt[len(corrupt)-20]++
	for cause, data := range map[string]string{
		"empty":                "",
		"not a PNG, JPEG, TGA": "some words",
		"GIF":                  "GIF89a\x01\x00",
		"WebP":                 "RIFF\x00\x00\x00\x00WEBPVP8 ",
		"OpenEXR":              "v/1\x01",
		"corrupt":              string(corrupt),
		"16385 by 1 pixels is too large: the limit is 16384": string(pngFile{16385, 1, 8, pngGrey, 0, nil, ""}.bytes()),
		"100000 by 1":    string(pngFile{100000, 1, 8, pngGrey, 0, nil, ""}.bytes()),
		"30000 by 30000": string(pngFile{30000, 30000, 8, pngRGBA, 0, nil, ""}.bytes()),
	} {
		_, err := decodeNamed("bad.png", []byte(data), Straight)
		refused(t, err, "bad.png", cause)
	}
	_, err := decodeNamed("old.TGA", []byte("\x00\x00\x02\x00"), Straight)
	refused(t, err, "old.TGA", "TGA")
}

func TestAFileCutAnywhereSaysSo(t *testing.T) {
	for _, file := range [][]byte{pngFile{2, 1, 8, pngGrey, 0, nil, "\x00AB"}.bytes(), turnedJPEG()} {
		for length := 1; length < len(file); length++ {
			_, err := decodeNamed("cut", file[:length], Straight)
			refused(t, err, "cut", "cut short")
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(turnedJPEG())
	f.Add(progressiveJPEG(nil, 64, 200, 1))
	f.Add(pngFile{1, 1, 8, pngGrey, 0, pngChunk("eXIf", exifWith(binary.BigEndian, 7)), "\x00A"}.bytes())
	f.Add([]byte(losslessWebP))
	f.Add([]byte(lossyWebP))
	f.Add(tgaFile(tgaHeader{Type: 10, Depth: 32}, "\x80"+tgaBlue+"\x02"+tgaFaint+tgaRed+tgaGreen))
	f.Add(encoded(f, bmp.Encode, rowOf(1, 2, 3, 4)))
	f.Add(encoded(f, encodeTIFF, rowOf(1, 2, 3, 4)))
	f.Fuzz(func(t *testing.T, data []byte) {
		sheet, err := decodeNamed("fuzz", data, Straight)
		if err != nil {
			refused(t, err, "fuzz", "")
		} else if len(sheet.Pix) == 0 || len(sheet.Pix) != texture.Channels*sheet.Width*sheet.Height {
			t.Errorf("%d values for %d by %d pixels", len(sheet.Pix), sheet.Width, sheet.Height)
		}
	})
}

func BenchmarkDecode4096(b *testing.B) {
	picture := image.NewNRGBA(image.Rect(0, 0, 4096, 4096))
	for i := range picture.Pix {
		picture.Pix[i] = byte(i/texture.Channels%4096/16 + i/texture.Channels/4096*(i%texture.Channels))
	}
	var asPNG bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&asPNG, picture); err != nil {
		b.Fatal(err)
	}
	for name, file := range map[string][]byte{"PNG": asPNG.Bytes(), "JPEG": baselineJPEG(picture)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := decodeNamed(name, file, Straight); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
