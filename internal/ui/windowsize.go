package ui

import (
	"runtime"

	"github.com/go-gl/gl/all-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/prefs"
	"mote/internal/ui/theme"
)

const windowKey = "window"

// windowSize is the remembered size of the window, at a monitor's scale of 1.
type windowSize struct {
	Width     int  `json:"width"`
	Height    int  `json:"height"`
	Maximized bool `json:"maximized"`
}

var defaultWindowSize = windowSize{Width: 1600, Height: 900}

// monitorScale returns how many pixels the desktop would have a unit of layout take.
func monitorScale(window *glfw.Window) float32 {
	scale, _ := window.GetContentScale()
	if scale < 1 {
		return 1
	}
	return min(float32(int(scale*8+0.5))/8, 4) // an X server's resolution may be a few dots off
}

// windowScale is monitorScale in the units of the window's size, which on macOS are scaled already.
func windowScale(window *glfw.Window) float32 {
	if runtime.GOOS == "darwin" {
		return 1
	}
	return monitorScale(window)
}

// restoreWindow gives a window its remembered size, as far as the screen allows.
func restoreWindow(window *glfw.Window, store *prefs.Store) {
	const largest = 16384
	size, scale := prefs.Get(store, windowKey, defaultWindowSize), windowScale(window)
	window.SetSize(
		int(float32(min(max(size.Width, minWindowWidth), largest))*scale),
		int(float32(min(max(size.Height, minWindowHeight), largest))*scale),
	)
	fitToScreen(window)
	window.Show()
	if size.Maximized {
		window.Maximize()
	}
	// The first picture waits for shaders, and some drivers resize their buffers only at a swap.
	gl.ClearColor(theme.Panel.Channels())
	gl.Clear(gl.COLOR_BUFFER_BIT)
	window.SwapBuffers()
}

// rememberWindow keeps the size that a maximized window had before.
func rememberWindow(window *glfw.Window, store *prefs.Store) {
	size := prefs.Get(store, windowKey, defaultWindowSize)
	width, height := window.GetSize()
	size.Maximized = window.GetAttrib(glfw.Maximized) == glfw.True
	if !size.Maximized && width > 0 && height > 0 {
		scale := windowScale(window)
		size.Width, size.Height = int(float32(width)/scale+0.5), int(float32(height)/scale+0.5)
	}
	prefs.Set(store, windowKey, size)
}

// makeRoom enlarges a window that is too small for the panels at an interface scale.
func makeRoom(window *glfw.Window, scale float32) {
	scale *= windowScale(window)
	width, height := window.GetSize()
	if least, lowest := int(minWindowWidth*scale+0.5), int(minWindowHeight*scale+0.5); width < least || height < lowest {
		window.SetSize(max(width, least), max(height, lowest))
		fitToScreen(window)
	}
}
