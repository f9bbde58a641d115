// Command libmote is the C library, which "make lib" builds. It is a thin layer over package play.
//
// mote.h declares and documents the functions. mote.c defines each as a call of a Go function here, which checks the
// pointers, locks the world, converts the types and calls play. host.c keeps Go's runtime from disturbing the host's process.
//
// With the tag motegl it is libmote-gl, which also has mote_gl.h and draws with OpenGL.
package main

/*
#cgo linux,!amd64 LDFLAGS: -lm
#include "bridge.h"
#include "host.h"
*/
import "C"

import "sync"

// version is set by the build.
var version = "dev"

var versionText = sync.OnceValue(func() *C.char { return C.CString(version) })

//export goVersion
func goVersion() *C.const_char { return versionText() }

func init() { C.restore_file_limit() }

// main is never run, but a library must have one.
func main() {}
