// Package platform opens OpenGL contexts: in a window, or with no display at all.
//
// A context is current on the goroutine that opened it, which stays locked to its thread until Close.
// Make every GL call, and Close, from that goroutine, and hold one context on it at a time.
// A Shared context lets another goroutine work on the same buffers and programs.
package platform

import (
	"errors"
	"fmt"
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
