// Package platform opens OpenGL contexts: in a window, or with no display at all.
//
// A context is current on the goroutine that opened it, which stays locked to its thread until Close.
// Make every GL call, and Close, from that goroutine, and hold one context on it at a time.
// A Shared context lets another goroutine work on the same buffers and programs.
package platform

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"
)

// request is a kind of context to ask the driver for. Contexts that share objects must be of one kind.
type request struct {
	major, minor  int
	debug         bool
	reportsResets bool // a reset of the GPU loses the context and says so, instead of going unnoticed
}

// requests are tried in order: compute shaders need 4.3, drawing only 3.3.
// A driver may answer with any newer version that is compatible.
func requests(debug bool) []request {
	return []request{{4, 3, debug, true}, {4, 3, debug, false}, {3, 3, debug, true}, {3, 3, debug, false}}
}

var errNoOpenGL = errors.New("the graphics driver does not offer OpenGL 3.3")

// GLInfo describes a context's driver.
type GLInfo struct {
	Major, Minor int
	Renderer     string
	Software     bool // it draws on the CPU
}

// Info describes the context that is current on this goroutine.
func Info() GLInfo {
	var major, minor int32
	gl.GetIntegerv(gl.MAJOR_VERSION, &major)
	gl.GetIntegerv(gl.MINOR_VERSION, &minor)
	renderer := gl.GoStr(gl.GetString(gl.RENDERER))
	return GLInfo{Major: int(major), Minor: int(minor), Renderer: renderer, Software: isSoftware(renderer)}
}

// AtLeast reports whether the context has the given OpenGL version or a newer one.
func (i GLInfo) AtLeast(major, minor int) bool {
	return i.Major > major || i.Major == major && i.Minor >= minor
}

func (i GLInfo) String() string {
	return fmt.Sprintf("OpenGL %d.%d on %s", i.Major, i.Minor, i.Renderer)
}

// isSoftware goes by the name, because OpenGL has no query for it.
func isSoftware(renderer string) bool {
	renderer = strings.ToLower(renderer)
	for _, name := range []string{"llvmpipe", "softpipe", "swiftshader", "software", "basic render"} {
		if strings.Contains(renderer, name) {
			return true
		}
	}
	return false
}

var functions struct {
	once sync.Once
	err  error
}

// loadFunctions fills the binding's function table. The table is global and serves every context,
// so loading it again would race with goroutines that are drawing.
func loadFunctions(address func(name string) unsafe.Pointer) error {
	functions.once.Do(func() {
		if err := gl.InitWithProcAddrFunc(address); err != nil {
			functions.err = fmt.Errorf("loading OpenGL: %w", err)
		}
	})
	return functions.err
}
