// Package imagefile decodes PNG, JPEG, TGA, WebP, BMP and TIFF files into sheets.
package imagefile

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"io/fs"

	"mote/internal/asset/texture"
	"mote/internal/asset/vfs"
)

// Every OpenGL 4.3 driver takes a texture of maxSide.
const (
	maxSide     = 16384
	maxPixels   = maxSide * maxSide
	maxFileSize = 1 << 30
)

// File is a picture whose header has been checked, and whose pixels are still encoded.
type File struct {
	name   string
	data   []byte
	format *format
	header image.Config
	stored orientation
}

// Load reads a picture file as one frame.
func Load(source vfs.File, alpha Alpha) (*texture.Sheet, error) {
	file, err := Open(source)
	if err != nil {
		return nil, err
	}
	return file.Decode(alpha)
}

// Open reads a picture file, and decodes only its header. Its errors, and the File's, start with the path.
func Open(source vfs.File) (*File, error) {
	data, err := readFile(source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	return Parse(source.String(), data)
}

// Parse is Open for a file that is already in memory. The name is for errors.
func Parse(name string, data []byte) (*File, error) {
	f := &File{name: name, data: data}
	if err := f.readHeader(); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return f, nil
}

// readFile looks before it opens, since opening a pipe would wait for ever.
func readFile(source vfs.File) ([]byte, error) {
	info, err := source.Stat()
	switch {
	case err != nil:
		return nil, withoutPath(err)
	case info.IsDir():
		return nil, errors.New("it is a folder, not a picture")
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not an ordinary file")
	case info.Size() > maxFileSize:
		return nil, errors.New("the file is larger than 1 GiB, which is the limit")
	}
	release, err := texture.Reserve(info.Size())
	if err != nil {
		return nil, fmt.Errorf("the file %w", err)
	}
	defer release()
	data, err := source.Read(maxFileSize)
	return data, withoutPath(err)
}

func withoutPath(err error) error {
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		return inPath.Err
	}
	return err
}

func (f *File) readHeader() (err error) {
	f.format, err = formatOf(f.name, f.data)
	if err != nil {
		return err
	}
	f.header, err = f.format.decodeConfig(f.data)
	if err != nil {
		return f.format.explain(err, f.data)
	}
	width, height := f.header.Width, f.header.Height
	if width < 1 || height < 1 {
		return fmt.Errorf("the %s has no pixels", f.format.name)
	}
	if max(width, height) > maxSide {
		return fmt.Errorf("%d by %d pixels is too large: the limit is %d a side", width, height, maxSide)
	}
	if f.format.exif != nil {
		f.stored = orientationIn(f.format.exif(f.data))
	}
	return nil
}

// Blank returns a sheet of the picture's size with no pixels, for work that draws nothing.
func (f *File) Blank() *texture.Sheet {
	sheet := &texture.Sheet{Name: f.name, Width: f.header.Width, Height: f.header.Height, Frames: 1}
	if f.stored.transposed {
		sheet.Width, sheet.Height = sheet.Height, sheet.Width
	}
	return sheet
}

// Verify reports what is wrong with the pixels, and keeps none of them.
func (f *File) Verify() error { return f.withPixels(0, func(image.Image) {}) }

// Decode returns the picture as one frame.
func (f *File) Decode(alpha Alpha) (*texture.Sheet, error) { return f.DecodeFrames(alpha, 1, 1) }

// DecodeFrames gives what [texture.Sheet.Split] would of the whole picture, without taking the memory for both.
func (f *File) DecodeFrames(alpha Alpha, columns, rows int) (sheet *texture.Sheet, err error) {
	if _, err := f.Blank().Split(columns, rows); err != nil {
		return nil, err
	}
	if f.stored == (orientation{}) {
		err = f.withPixels(texture.SheetPixelSize, func(picture image.Image) {
			sheet = linearize(picture, conversionFor(alpha, picture, f.data), columns, rows)
			sheet.Name = f.name
		})
		return sheet, err
	}
	err = f.withPixels(2*texture.SheetPixelSize, func(picture image.Image) {
		sheet = upright(linearize(picture, conversionFor(alpha, picture, f.data), 1, 1), f.stored)
		sheet.Name = f.name
	})
	if err != nil {
		return nil, err
	}
	return sheet.Split(columns, rows)
}

// withPixels decodes the picture, if there is memory for that and for the bytes a pixel that use will take.
func (f *File) withPixels(perPixel int, use func(image.Image)) error {
	perPixel += f.format.workspace(f.data) * decodedPixelSize(f.header.ColorModel)
	release, err := texture.Reserve(int64(f.header.Width) * int64(f.header.Height) * int64(perPixel))
	if err != nil {
		return fmt.Errorf("%s: %d by %d pixels %w", f.name, f.header.Width, f.header.Height, err)
	}
	defer release()
	picture, err := f.format.decode(f.data)
	if err != nil {
		return fmt.Errorf("%s: %w", f.name, f.format.explain(err, f.data))
	}
	use(picture)
	return nil
}

// decodedPixelSize is the most bytes that a decoder gives a pixel. A header does not say if grey has a transparent key.
func decodedPixelSize(model color.Model) int {
	if _, indexed := model.(color.Palette); indexed {
		return 1
	}
	if model == color.Gray16Model || model == color.RGBA64Model || model == color.NRGBA64Model {
		return 8
	}
	return 4
}
