package texture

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
)

// format is a kind of file that can be read.
type format struct {
	name          string
	start, finish string // a whole file has these marks
	decodeConfig  func(io.Reader) (image.Config, error)
	decode        func(io.Reader) (image.Image, error)
	exif          func(file []byte) []byte
}

const pngSignature = "\x89PNG\r\n\x1a\n"

var formats = [...]format{
	{"PNG", pngSignature, "IEND\xae\x42\x60\x82", png.DecodeConfig, png.Decode, exifInPNG},
	{"JPEG", "\xff\xd8\xff", "\xff\xd9", jpeg.DecodeConfig, decodeJPEG, exifInJPEG},
}

// foreignFormats are known only so that an error can name them.
var foreignFormats = [...]struct {
	name   string
	offset int
	mark   string
}{
	{"GIF", 0, "GIF8"},
	{"WebP", 8, "WEBP"},
	{"BMP", 0, "BM"},
	{"TIFF", 0, "II*\x00"},
	{"TIFF", 0, "MM\x00*"},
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
		start := []byte(formats[i].start)
		if bytes.HasPrefix(data, start) || bytes.HasPrefix(start, data) {
			return &formats[i], nil
		}
	}
	if foreign := foreignFormatOf(name, data); foreign != "" {
		return nil, fmt.Errorf("%s pictures are not supported: save it as PNG or JPEG", foreign)
	}
	return nil, errors.New("it is not a PNG or JPEG picture")
}

func foreignFormatOf(name string, data []byte) string {
	for _, f := range foreignFormats {
		if len(data) > f.offset && bytes.HasPrefix(data[f.offset:], []byte(f.mark)) {
			return f.name
		}
	}
	// TGA starts with no mark, and only its second version ends with one.
	if bytes.HasSuffix(data, []byte("TRUEVISION-XFILE.\x00")) || strings.EqualFold(filepath.Ext(name), ".tga") {
		return "TGA"
	}
	return ""
}

// explain gives the cause of a decoder's error. The decoders report a cut in many ways, so the file's end decides.
func (f *format) explain(err error, data []byte) error {
	_, oddPNG := errors.AsType[png.UnsupportedError](err)
	_, oddJPEG := errors.AsType[jpeg.UnsupportedError](err)
	switch {
	case oddPNG || oddJPEG:
		return fmt.Errorf("this kind of %s cannot be read (%w)", f.name, err)
	case !bytes.HasSuffix(data, []byte(f.finish)):
		return fmt.Errorf("the %s is cut short (%w)", f.name, err)
	}
	return fmt.Errorf("the %s is corrupt (%w)", f.name, err)
}
