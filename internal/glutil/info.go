//go:build !wasm

package glutil

import (
	"fmt"
	"strings"

	"github.com/go-gl/gl/all-core/gl"
)

// Info describes a context's driver.
type Info struct {
	Major, Minor int
	Renderer     string
	Software     bool // it draws on the CPU
}

// CurrentInfo describes the context that is current on this goroutine.
func CurrentInfo() Info {
	var major, minor int32
	gl.GetIntegerv(gl.MAJOR_VERSION, &major)
	gl.GetIntegerv(gl.MINOR_VERSION, &minor)
	renderer := gl.GoStr(gl.GetString(gl.RENDERER))
	return Info{Major: int(major), Minor: int(minor), Renderer: renderer, Software: isSoftware(renderer)}
}

// AtLeast reports whether the context has the given OpenGL version or a newer one.
func (i Info) AtLeast(major, minor int) bool {
	return i.Major > major || i.Major == major && i.Minor >= minor
}

func (i Info) String() string {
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
