package glutil

import (
	"errors"
	"fmt"

	"github.com/go-gl/gl/all-core/gl"
)

// ErrOutOfMemory reports that the driver could not allocate a buffer or a texture.
var ErrOutOfMemory = errors.New("the graphics driver is out of memory")

// TakeError returns and clears an error that OpenGL has recorded, or nil.
// It may wait for the driver, so call it after allocating and not on every frame.
func TakeError() error {
	switch code := gl.GetError(); code {
	case gl.NO_ERROR:
		return nil
	case gl.OUT_OF_MEMORY:
		return ErrOutOfMemory
	default:
		return fmt.Errorf("OpenGL error 0x%04X", code)
	}
}
