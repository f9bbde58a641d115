package asset

import (
	"errors"
	"sync"

	"mote/internal/asset/imagefile"
	"mote/internal/asset/texture"
	"mote/internal/asset/vfs"
)

// Purpose is what an effect is compiled for, which decides how much of its pictures and models is loaded.
type Purpose uint8

// The purposes.
const (
	ForDrawing    Purpose = iota // what is drawn is decoded, and kept
	ForSimulating                // only sizes are read, so the look can be evaluated but not drawn
	ForChecking                  // as ForSimulating, but every picture is decoded once to find its faults
)

// Cutting is how a picture is taken.
type Cutting struct {
	Columns, Rows int
	Premultiplied bool
	Data          bool // see imagefile.Data
	Mask          bool // see imagefile.Mask
}

// Image keeps what has been made of a picture, so that the renderer sees the same sheet after every edit.
type Image struct {
	File   vfs.File               // zero for one that is not a file
	Sheet  *texture.Sheet         // has no pixels, unless it is a built-in one that is to be drawn
	Motion *imagefile.MotionScale // nil unless its file notes one
	verify func() error           // nil for one that is not a file

	mutex   sync.Mutex
	cuts    map[Cutting]*texture.Sheet
	builtIn string // its name, if it is one
}

var imageFiles = FileCache[*Image]{Read: func(source vfs.File) (*Image, []vfs.File, error) {
	file, err := imagefile.Open(source)
	if err != nil {
		return nil, nil, err
	}
	verify := untilSuccess(func() error {
		file, err := imagefile.Open(source) // anew, so that the asset does not hold the file's bytes
		if err != nil {
			return err
		}
		return file.Verify()
	})
	return &Image{File: source, Sheet: file.Blank(), Motion: file.MotionScale(), verify: verify}, nil, nil
}}

// untilSuccess is sync.OnceValue for work that is tried again if it fails, since it may only have lacked memory.
func untilSuccess(work func() error) func() error {
	var mutex sync.Mutex
	done := false
	return func() error {
		mutex.Lock()
		defer mutex.Unlock()
		if done {
			return nil
		}
		err := work()
		done = err == nil
		return err
	}
}

// PlaceholderImage is the checker that stands in for a picture that cannot be read.
var PlaceholderImage = sync.OnceValue(func() *Image { return &Image{Sheet: texture.Placeholder()} })

// LoadImage returns the built-in picture or the file that a name means when it is written in another file.
func LoadImage(writtenIn vfs.File, name string, purpose Purpose) (*Image, error) {
	if sheet := texture.BlankBuiltIn(name); sheet != nil {
		if purpose == ForDrawing {
			sheet = texture.BuiltIn(name)
		}
		return builtInImage(name, sheet), nil
	}
	asset, _, err := imageFiles.Find(writtenIn, name)
	if err == nil && purpose == ForChecking {
		err = asset.verify()
	}
	return asset, err
}

// Decode keeps only the sheets that are asked for, and not the whole picture that they are cut from.
func (a *Image) Decode(how Cutting) (*texture.Sheet, error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if sheet := a.cuts[how]; sheet != nil {
		return sheet, nil
	}
	sheet, err := a.frames(how)
	// Dragging the columns must not keep every cut on the way.
	const mostKept = 4
	if a.cuts == nil || len(a.cuts) == mostKept || errors.Is(err, texture.ErrNoRoom) {
		a.cuts = map[Cutting]*texture.Sheet{}
	}
	if err == nil {
		a.cuts[how] = sheet
	}
	return sheet, err
}

func (a *Image) frames(how Cutting) (*texture.Sheet, error) {
	if whole := a.cuts[Cutting{1, 1, how.Premultiplied, how.Data, how.Mask}]; whole != nil {
		return whole.Split(how.Columns, how.Rows)
	}
	file, err := imagefile.Open(a.File)
	if err != nil {
		return nil, err
	}
	alpha := imagefile.Straight
	switch {
	case how.Mask:
		alpha = imagefile.Mask
	case how.Premultiplied:
		alpha = imagefile.Premultiplied
	case how.Data:
		alpha = imagefile.Data
	}
	return file.DecodeFrames(alpha, how.Columns, how.Rows)
}
