package glutil

import "errors"

// ErrOutOfMemory reports that the driver could not allocate a buffer or a texture.
var ErrOutOfMemory = errors.New("the graphics driver is out of memory")

// ErrContextLost reports that the GPU was reset. Every context that shares objects with this one is lost too.
var ErrContextLost = errors.New("the graphics driver was reset")
