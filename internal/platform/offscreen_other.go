//go:build !linux

package platform

import "github.com/go-gl/glfw/v3.3/glfw"

// openOffscreen borrows the context of a hidden window, since these systems have no EGL.
func openOffscreen(debug bool) (release func(), err error) {
	var hints []glfw.Hint
	if debug {
		hints = append(hints, glfw.OpenGLDebugContext)
	}
	window, err := openWindow("Mote", 1, 1, hints...)
	if err != nil {
		return nil, err
	}
	return window.Close, nil
}
