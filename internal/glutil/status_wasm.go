package glutil

import "mote/internal/gl"

// TakeError clears the errors that WebGL has recorded, and reports a lack of memory or a lost context. Any other error may be
// the page's own, and the browser's console shows it. This waits for the GPU, so call it only after allocating.
func TakeError() (err error) {
	for code := gl.GetError(); code != gl.NO_ERROR && !ContextLost(); code = gl.GetError() {
		if code == gl.OUT_OF_MEMORY {
			err = ErrOutOfMemory
		}
	}
	if ContextLost() {
		return ErrContextLost
	}
	return err
}

// ContextLost reports whether the browser has taken the context away.
func ContextLost() bool { return gl.IsContextLost() }
