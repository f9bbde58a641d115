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
	info   GLInfo
	closed bool
}

// OpenWindow opens a window and makes its context current. Call it from the main goroutine.
func OpenWindow(title string, width, height int) (*Window, error) {
	window, err := openWindow(title, width, height, glfw.Visible)
	if err != nil {
		return nil, fmt.Errorf("cannot open a window: %w", err)
	}
	return window, nil
}

// Info describes the window's context.
func (w *Window) Info() GLInfo { return w.info }

// Close destroys the window and its context. A second call does nothing.
func (w *Window) Close() {
	if w.closed {
		return
	}
	w.closed = true
	library.Lock()
	defer library.Unlock()
	defer runtime.UnlockOSThread()
	library.windows--
	_ = catchGLFW(w.Destroy) // nothing can be done about a window that fails to close
	stopIfIdle()
}

// openWindow turns the given hints on. A window is hidden unless they include glfw.Visible.
func openWindow(title string, width, height int, hints ...glfw.Hint) (*Window, error) {
	if width <= 0 || height <= 0 {
		return nil, fmt.Errorf("the size %dx%d is not positive", width, height)
	}
	runtime.LockOSThread()
	library.Lock()
	defer library.Unlock()

	var window *Window
	err := start()
	if err == nil {
		if caught := catchGLFW(func() { window, err = createWindow(title, width, height, hints) }); caught != nil {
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
		if err = glfw.Init(); err == nil {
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

func createWindow(title string, width, height int, hints []glfw.Hint) (*Window, error) {
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.Visible, glfw.False)
	for _, hint := range hints {
		glfw.WindowHint(hint, glfw.True)
	}
	failure := errNoOpenGL
	for _, version := range versions {
		glfw.WindowHint(glfw.ContextVersionMajor, version.major)
		glfw.WindowHint(glfw.ContextVersionMinor, version.minor)
		window, err := glfw.CreateWindow(width, height, title, nil, nil)
		if err != nil {
			failure = fmt.Errorf("%w: %w", errNoOpenGL, err)
		}
		if window == nil {
			continue
		}
		window.MakeContextCurrent()
		if err := loadFunctions(glfw.GetProcAddress); err != nil {
			window.Destroy()
			return nil, err
		}
		return &Window{Window: window, info: Info()}, nil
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
