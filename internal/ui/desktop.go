package ui

import (
	"runtime"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
	"mote/internal/ui/widget"
)

// The smallest window in which every panel is usable.
const minWindowWidth, minWindowHeight = 800, 520

// desktop joins the editor to a window: events go in; pictures, the title and the cursor come out.
type desktop struct {
	window  *glfw.Window
	title   string
	unit    float32 // of layout, in the window's coordinates
	scale   float32 // the interface scale that the window has made room for
	pixels  geom.Point
	shown   geom.Point // the pixels at the last swap
	cursor  imgui.MouseCursorID
	cursors map[imgui.MouseCursorID]*glfw.Cursor
}

func fitToScreen(window *glfw.Window) {
	monitor := glfw.GetPrimaryMonitor()
	if monitor == nil {
		return
	}
	x, y, roomWidth, roomHeight := monitor.GetWorkarea()
	left, top, right, bottom := window.GetFrameSize()
	roomWidth, roomHeight = roomWidth-left-right, roomHeight-top-bottom
	if width, height := window.GetSize(); roomWidth > 0 && roomHeight > 0 && (width > roomWidth || height > roomHeight) {
		window.SetSize(min(width, roomWidth), min(height, roomHeight))
		window.SetPos(x+left, y+top)
	}
}

func attachDesktop(window *glfw.Window, e *Editor, wake func()) *desktop {
	d := &desktop{window: window, unit: 1, scale: e.layout.scale, cursors: map[imgui.MouseCursorID]*glfw.Cursor{
		imgui.MouseCursorTextInput: glfw.CreateStandardCursor(glfw.IBeamCursor),
		imgui.MouseCursorResizeEW:  glfw.CreateStandardCursor(glfw.HResizeCursor),
		imgui.MouseCursorResizeNS:  glfw.CreateStandardCursor(glfw.VResizeCursor),
		imgui.MouseCursorHand:      glfw.CreateStandardCursor(glfw.HandCursor),
	}}
	window.SetSizeLimits(minWindowWidth, minWindowHeight, glfw.DontCare, glfw.DontCare)
	glfw.SwapInterval(1)
	imgui.CurrentIO().SetClipboard(d)
	e.UI.Clipboard = d
	in := &e.UI.Input
	window.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { in.Move(d.place(x, y)) })
	window.SetCursorEnterCallback(func(w *glfw.Window, entered bool) {
		if x, y := w.GetCursorPos(); entered {
			in.Move(d.place(x, y))
		} else {
			in.Leave()
		}
	})
	window.SetMouseButtonCallback(func(_ *glfw.Window, b glfw.MouseButton, action glfw.Action, mods glfw.ModifierKey) {
		in.Button(int(b), action == glfw.Press, portable(mods))
	})
	window.SetScrollCallback(func(_ *glfw.Window, x, y float64) { in.Scroll(geom.Pt(float32(x), float32(y))) })
	window.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
		// X11 reports the modifiers as they were before the event.
		mods |= modifierOf(key)
		if action == glfw.Release {
			mods &^= modifierOf(key)
		}
		in.Key(keyAsPrinted(key, scancode), action != glfw.Release, portable(mods))
	})
	//nolint:staticcheck // it is deprecated, but no other callback hears of a character that is typed with Ctrl
	window.SetCharModsCallback(func(_ *glfw.Window, char rune, _ glfw.ModifierKey) { in.Printed(char) })
	window.SetCharCallback(func(_ *glfw.Window, char rune) { in.Char(char) })
	window.SetDropCallback(func(_ *glfw.Window, paths []string) {
		e.drops.waiting = append(e.drops.waiting, paths...)
		wake()
	})
	window.SetRefreshCallback(func(*glfw.Window) { wake() })
	window.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { wake() })
	window.SetContentScaleCallback(func(*glfw.Window, float32, float32) { wake() })
	window.SetCloseCallback(func(w *glfw.Window) {
		w.SetShouldClose(false)
		e.fromWindow = e.files.quit
		wake()
	})
	return d
}

func modifierOf(key glfw.Key) glfw.ModifierKey {
	switch key {
	case glfw.KeyLeftShift, glfw.KeyRightShift:
		return glfw.ModShift
	case glfw.KeyLeftControl, glfw.KeyRightControl:
		return glfw.ModControl
	case glfw.KeyLeftAlt, glfw.KeyRightAlt:
		return glfw.ModAlt
	case glfw.KeyLeftSuper, glfw.KeyRightSuper:
		return glfw.ModSuper
	default:
		return 0
	}
}

// portable makes a Mac's Command key count as Ctrl.
func portable(mods glfw.ModifierKey) glfw.ModifierKey {
	if runtime.GOOS == "darwin" && mods&glfw.ModSuper != 0 {
		mods |= glfw.ModControl
	}
	return mods & (glfw.ModShift | glfw.ModControl | glfw.ModAlt)
}

// keyAsPrinted names a key by what is printed on it. GLFW names keys by their place on a US keyboard,
// which would swap undo and redo on a German one.
func keyAsPrinted(key glfw.Key, scancode int) glfw.Key {
	if key >= glfw.KeyApostrophe && key <= glfw.KeyGraveAccent {
		return widget.KeyPrinting(glfw.GetKeyName(key, scancode), key)
	}
	if key == glfw.KeyKPEnter {
		return glfw.KeyEnter
	}
	return key
}

func (d *desktop) place(x, y float64) geom.Point {
	return geom.Pt(float32(x)/d.unit, float32(y)/d.unit)
}

// measure fits the fonts to the window's pixels, and returns its size in units of layout.
func (d *desktop) measure(e *Editor) geom.Point {
	rescaled := d.scale != e.layout.scale
	d.scale = e.layout.scale
	if rescaled {
		makeRoom(d.window, d.scale)
	}
	width, height := d.window.GetFramebufferSize()
	across, _ := d.window.GetSize()
	if width <= 0 || height <= 0 || across <= 0 {
		return e.UI.Size // it is minimized
	}
	pixels := geom.Pt(float32(width), float32(height))
	if pixels != d.pixels && d.pixels != (geom.Point{}) {
		e.UI.LastInput = time.Now()
		rememberWindow(d.window, e.Model.Prefs)
	}
	wanted := monitorScale(d.window) * d.scale
	density := densityFor(wanted, pixels)
	if rescaled && density < wanted {
		e.Model.Warn("The interface is as large as this window allows")
	}
	e.UI.Fonts.SetDensity(density)
	d.pixels, d.unit = pixels, density*float32(across)/pixels.X
	return geom.Pt(pixels.X/density, pixels.Y/density)
}

func (d *desktop) show(e *Editor) {
	if d.scale != e.layout.scale || d.shown != d.pixels {
		d.shown = d.pixels
		e.UI.RedrawBy(e.UI.Now) // the buffer may take its new size only at this swap
	}
	if title := e.Model.Session.Title(); title != d.title {
		d.title = title
		d.window.SetTitle(title)
	}
	if cursor := imgui.MouseCursor(); cursor != d.cursor {
		d.cursor = cursor
		d.window.SetCursor(d.cursors[cursor])
	}
	if width, height := d.window.GetFramebufferSize(); width > 0 && height > 0 {
		e.Draw(width, height)
		if !e.ContextLost() {
			d.window.SwapBuffers()
		}
	}
}

// Text returns the clipboard's text, for imgui.
func (d *desktop) Text() (string, error) { return widget.ToBox(d.window.GetClipboardString()), nil }

// SetText replaces the clipboard's text, for imgui.
func (d *desktop) SetText(text string) { d.window.SetClipboardString(widget.FromBox(text)) }
