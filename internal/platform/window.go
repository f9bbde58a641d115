package platform

import (
	"errors"
	"fmt"
	"log"
	"os"
	"runtime"
	"strings"
	"sync"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/glutil"
	"mote/packaging/icon"
)

// macOS serves windows from the first thread only, and init is the last moment sure to run on it.
func init() { runtime.LockOSThread() }

// ErrNoDisplay is wrapped by OpenWindow's error when there is no desktop to put a window on.
var ErrNoDisplay = errors.New("no display")

// library counts the open windows, since GLFW starts with the first and stops with the last.
var library struct {
	sync.Mutex
	windows int
}

// Window is a desktop window with an OpenGL core context.
type Window struct {
	*glfw.Window
	info    glutil.Info
	request request
	closed  bool
}

// frame is what a window looks like on the desktop.
type frame struct {
	title         string
	width, height int
	visible       bool
	bare          bool // it is never shown
}

// hiddenWindow is the frame of a window that exists only for its context.
var hiddenWindow = frame{title: "Mote", width: 1, height: 1, bare: true}

// OpenWindow opens a window and makes its context current. Call it from the main goroutine.
func OpenWindow(title string, width, height int) (*Window, error) {
	return openFrame(frame{title: title, width: width, height: height, visible: true})
}

// OpenHiddenWindow is OpenWindow for a window that is to be sized and placed before Show.
func OpenHiddenWindow(title string, width, height int) (*Window, error) {
	return openFrame(frame{title: title, width: width, height: height})
}

func openFrame(f frame) (*Window, error) {
	window, err := openWindow(f, false)
	if err != nil {
		return nil, fmt.Errorf("cannot open a window: %w", err)
	}
	return window, nil
}

// Info describes the window's context.
func (w *Window) Info() glutil.Info { return w.info }

// Share makes another context that shares the window's objects. Call it from the main goroutine.
func (w *Window) Share() (*Shared, error) {
	if w.closed {
		return nil, errClosed
	}
	library.Lock()
	defer library.Unlock()
	hidden, err := createWindow(hiddenWindow, w.request, w.Window)
	err = errors.Join(err, catchGLFW(w.MakeContextCurrent))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errCannotShare, err)
	}
	library.windows++
	return &Shared{
		attach:  func() error { return catchGLFW(hidden.MakeContextCurrent) },
		detach:  func() { _ = catchGLFW(glfw.DetachCurrentContext) }, // it fails only if the context is gone already
		destroy: func() { destroyWindow(hidden) },
	}, nil
}

// Replace closes the window and opens its like in the same place, with a new context that is then current.
// It is the only way on after a reset of the GPU. On failure the old window stays open.
func (w *Window) Replace(title string) (*Window, error) {
	width, height := w.GetSize()
	x, y := w.GetPos()
	maximized := w.GetAttrib(glfw.Maximized) == glfw.True
	next, err := openWindow(frame{title: title, width: max(width, 1), height: max(height, 1)}, w.request.debug)
	if err != nil {
		return nil, fmt.Errorf("cannot open a window: %w", err)
	}
	w.Close()
	// A window that cannot be placed is still of use.
	_ = catchGLFW(func() {
		next.Show()
		next.SetPos(x, y)
		if maximized {
			next.Maximize()
		}
	})
	return next, nil
}

// Close destroys the window and its context. A second call does nothing.
func (w *Window) Close() {
	if w.closed {
		return
	}
	w.closed = true
	destroyWindow(w.Window)
	runtime.UnlockOSThread()
}

func destroyWindow(window *glfw.Window) {
	library.Lock()
	defer library.Unlock()
	library.windows--
	_ = catchGLFW(window.Destroy) // nothing can be done about a window that fails to close
	stopIfIdle()
}

func openWindow(f frame, debug bool) (*Window, error) {
	if f.width <= 0 || f.height <= 0 {
		return nil, fmt.Errorf("the size %dx%d is not positive", f.width, f.height)
	}
	runtime.LockOSThread()
	library.Lock()
	defer library.Unlock()

	var window *Window
	err := start()
	if err == nil {
		if caught := catchGLFW(func() { window, err = createBestWindow(f, debug) }); caught != nil {
			err = caught
		}
	}
	if err != nil {
		stopIfIdle()
		runtime.UnlockOSThread()
		return nil, err
	}
	library.windows++
	return window, nil
}

func start() error {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		return fmt.Errorf("%w: DISPLAY is not set", ErrNoDisplay)
	}
	// When the display cannot be reached, Init logs why and returns nil, and the next call panics.
	var logged strings.Builder
	output, flags := log.Writer(), log.Flags()
	log.SetOutput(&logged)
	log.SetFlags(0)
	defer log.SetOutput(output)
	defer log.SetFlags(flags)

	var err error
	caught := catchGLFW(func() {
		err = glfw.Init()
		if err == nil {
			glfw.DefaultWindowHints()
		}
	})
	if caught != nil && logged.Len() > 0 {
		return fmt.Errorf("%w: %s", ErrNoDisplay, strings.TrimPrefix(strings.TrimSpace(logged.String()), "PlatformError: "))
	}
	return errors.Join(err, caught)
}

func stopIfIdle() {
	if library.windows == 0 {
		glfw.Terminate()
	}
}

// createWindow makes a window whose context shares the objects of share, unless that is nil.
func createWindow(f frame, r request, share *glfw.Window) (window *glfw.Window, err error) {
	caught := catchGLFW(func() {
		glfw.DefaultWindowHints()
		glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
		glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
		glfw.WindowHint(glfw.ContextVersionMajor, r.major)
		glfw.WindowHint(glfw.ContextVersionMinor, r.minor)
		// The desktop entry finds its windows by this class.
		glfw.WindowHintString(glfw.X11ClassName, "mote")
		glfw.WindowHintString(glfw.X11InstanceName, "mote")
		if !f.visible {
			glfw.WindowHint(glfw.Visible, glfw.False)
		}
		if r.debug {
			glfw.WindowHint(glfw.OpenGLDebugContext, glfw.True)
		}
		if r.reportsResets {
			glfw.WindowHint(glfw.ContextRobustness, glfw.LoseContextOnReset)
		}
		window, err = glfw.CreateWindow(f.width, f.height, f.title, nil, share)
		if window != nil && !f.bare && runtime.GOOS != "darwin" { // macOS has icons only for applications
			window.SetIcon(icon.Images())
		}
	})
	err = errors.Join(err, caught)
	if window == nil && err == nil {
		err = errors.New("the window system refused") // the binding logs some causes instead of returning them
	}
	return window, err
}

func createBestWindow(f frame, debug bool) (*Window, error) {
	var failure error
	for _, request := range requests(debug) {
		window, err := createWindow(f, request, nil)
		if err != nil {
			failure = fmt.Errorf("%w: %w", errNoOpenGL, err)
			continue
		}
		window.MakeContextCurrent()
		if err := loadFunctions(glfw.GetProcAddress); err != nil {
			window.Destroy()
			return nil, err
		}
		return &Window{Window: window, info: glutil.CurrentInfo(), request: request}, nil
	}
	return nil, failure
}

// catchGLFW returns the error that the GLFW binding reports by panicking. Other panics are bugs, and go on.
func catchGLFW(call func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *glfw.Error:
			err = cause
		default:
			panic(cause)
		}
	}()
	call()
	return nil
}
