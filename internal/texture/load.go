package texture

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"

	"mote/internal/bundle/archive"
)

// Every OpenGL 4.3 driver takes a texture of maxSide.
const (
	maxSide     = 16384
	maxPixels   = maxSide * maxSide
	maxFileSize = 1 << 30
)

// Load reads a PNG or JPEG file as one frame. If premultiplied is set, the file's colour is taken as already
// multiplied by its alpha, so light under an alpha of 0 is kept.
func Load(path string, premultiplied bool) (*Sheet, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return Decode(path, data, premultiplied)
}

// Decode is Load for a file that is already in memory. The name is for errors.
func Decode(name string, data []byte, premultiplied bool) (*Sheet, error) {
	format, err := formatOf(name, data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	sheet, err := format.read(data, premultiplied)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return sheet, nil
}

// readFile looks before it opens, since opening a pipe would wait for ever.
func readFile(path string) ([]byte, error) {
	info, err := archive.Stat(path)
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
	data, err := archive.ReadFile(path, maxFileSize)
	return data, withoutPath(err)
}

func withoutPath(err error) error {
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		return inPath.Err
	}
	return err
}

func (f *format) read(data []byte, premultiplied bool) (*Sheet, error) {
	size, err := f.decodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, f.explain(err, data)
	}
	if size.Width < 1 || size.Height < 1 {
		return nil, fmt.Errorf("the %s has no pixels", f.name)
	}
	if max(size.Width, size.Height) > maxSide {
		return nil, fmt.Errorf("%d by %d pixels is too large: the limit is %d a side", size.Width, size.Height, maxSide)
	}
	picture, err := f.decode(bytes.NewReader(data))
	if err != nil {
		return nil, f.explain(err, data)
	}
	return linearize(picture, premultiplied).upright(orientationIn(f.exif(data))), nil
}
