package imagefile

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
	"golang.org/x/image/webp"
)

// format is a kind of file that can be read.
type format struct {
	name         string
	start        string // a file starts with this mark, where ? is any byte
	finish       string // a whole file ends with this, if the format has such a mark
	decodeConfig func(file []byte) (image.Config, error)
	decode       func(file []byte) (image.Image, error)
	exif         func(file []byte) []byte // may be nil
	workspace    func(file []byte) int    // the memory that decoding takes, in decoded pictures
}

const pngSignature = "\x89PNG\r\n\x1a\n"

var formats = [...]format{
	{"PNG", pngSignature, "IEND\xae\x42\x60\x82", ofBytes(png.DecodeConfig), ofBytes(png.Decode), exifInPNG, pngWorkspace},
	{"JPEG", "\xff\xd8\xff", "\xff\xd9", ofBytes(jpeg.DecodeConfig), decodeJPEG, exifInJPEG, jpegWorkspace},
	{"WebP", "RIFF????WEBP", "", ofBytes(webp.DecodeConfig), decodeWebP, exifInWebP, pictures(3)},
	{"BMP", "BM", "", ofBytes(bmp.DecodeConfig), decodeBMP, nil, pictures(1)},
	{"TIFF", "II*\x00", "", decodeTIFFConfig, decodeTIFF, exifInTIFF, pictures(4)},
	{"TIFF", "MM\x00*", "", decodeTIFFConfig, decodeTIFF, exifInTIFF, pictures(4)},
}

var tgaFormat = format{"TGA", "", "", ofBytes(decodeTGAConfig), decodeTGA, nil, pictures(1)}

func ofBytes[T any](decode func(io.Reader) (T, error)) func([]byte) (T, error) {
	return func(file []byte) (T, error) { return decode(bytes.NewReader(file)) }
}

func pictures(count int) func([]byte) int { return func([]byte) int { return count } }

// pngWorkspace counts the passes of an interlaced file, which are decoded apart.
func pngWorkspace(file []byte) int {
	const interlaceOffset = 28
	return 1 + int(min(file[interlaceOffset], 1))
}

// jpegWorkspace counts the coefficients of a progressive file, which are all kept until its last scan.
func jpegWorkspace(file []byte) int {
	if bytes.Contains(file, []byte{0xff, progressiveFrame}) {
		return 6
	}
	return 2
}

// foreignFormats are known only so that an error can name them.
var foreignFormats = [...]struct {
	name   string
	offset int
	mark   string
}{
	{"GIF", 0, "GIF8"},
	{"BigTIFF", 0, "II+\x00"},
	{"BigTIFF", 0, "MM\x00+"},
	{"DDS", 0, "DDS "},
	{"KTX", 0, "\xabKTX"},
	{"PSD", 0, "8BPS"},
	{"OpenEXR", 0, "v/1\x01"},
	{"Radiance HDR", 0, "#?RADIANCE"},
	{"AVIF", 4, "ftypavi"},
	{"HEIC", 4, "ftyphei"},
	{"SVG", 0, "<svg"},
}

func formatOf(name string, data []byte) (*format, error) {
	if len(data) == 0 {
		return nil, errors.New("the file is empty")
	}
	for i := range formats {
		if formats[i].starts(data) {
			return &formats[i], nil
		}
	}
	for _, f := range foreignFormats {
		if len(data) > f.offset && bytes.HasPrefix(data[f.offset:], []byte(f.mark)) {
			return nil, fmt.Errorf("%s pictures are not supported: save it as %s", f.name, FormatNames)
		}
	}
	// Other files can start as a TGA does, so one with an unsound header must also be named as one.
	if startsAsTGA(data) {
		if _, err := tgaFormat.decodeConfig(data); err == nil || strings.EqualFold(filepath.Ext(name), ".tga") {
			return &tgaFormat, nil
		}
	}
	return nil, errors.New("it is not a " + FormatNames + " picture")
}

// starts is true too of a file that is cut within the mark.
func (f *format) starts(data []byte) bool {
	for i := range min(len(f.start), len(data)) {
		if f.start[i] != '?' && f.start[i] != data[i] {
			return false
		}
	}
	return true
}

// explain gives the cause of a decoder's error. The decoders report a cut in many ways, so a mark at the end decides.
func (f *format) explain(err error, data []byte) error {
	_, oddPNG := errors.AsType[png.UnsupportedError](err)
	_, oddJPEG := errors.AsType[jpeg.UnsupportedError](err)
	_, oddTIFF := errors.AsType[tiff.UnsupportedError](err)
	ended := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
	switch {
	case oddPNG || oddJPEG || oddTIFF || errors.Is(err, bmp.ErrUnsupported) || errors.Is(err, errAnimatedWebP):
		return fmt.Errorf("this kind of %s cannot be read (%w)", f.name, err)
	case f.finish == "" && ended || !bytes.HasSuffix(data, []byte(f.finish)):
		return fmt.Errorf("the %s is cut short (%w)", f.name, err)
	case f.finish == "":
		return fmt.Errorf("the %s is corrupt or cut short (%w)", f.name, err)
	}
	return fmt.Errorf("the %s is corrupt (%w)", f.name, err)
}
