// Package gltest gives a test a real OpenGL context, and fails the test if the driver objects to anything.
package gltest

import (
	"testing"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/glutil"
	"mote/internal/platform"
)

// Open makes a debug context current until the test ends. It never skips: a machine that cannot draw fails.
// A subtest runs on a goroutine of its own, so it must open its own context.
func Open(tb testing.TB) *platform.Context {
	tb.Helper()
	context, err := platform.OpenHeadlessDebug()
	if err != nil {
		tb.Fatal(err)
	}
	report := Watch(tb)
	tb.Cleanup(func() {
		defer context.Close()
		report()
	})
	return context
}

// Watch starts to log the faults of the current debug context, such as a shared one.
// The function it returns fails the test for each of them; call it while that context is current.
func Watch(tb testing.TB) (report func()) {
	logs := glutil.HasExtension("GL_KHR_debug")
	if logs {
		logOnlyFaults()
	}
	return func() {
		if logs {
			reportLog(tb)
		}
		if code := gl.GetError(); code != gl.NO_ERROR {
			tb.Errorf("OpenGL error 0x%04X", code)
		}
	}
}

// logOnlyFaults keeps hints from filling the log, which is short. The log is used in place of a callback
// because it belongs to one context, whereas the binding has one callback for the whole process.
func logOnlyFaults() {
	gl.Enable(gl.DEBUG_OUTPUT)
	gl.Enable(gl.DEBUG_OUTPUT_SYNCHRONOUS)
	gl.DebugMessageControl(gl.DONT_CARE, gl.DONT_CARE, gl.DONT_CARE, 0, nil, false)
	gl.DebugMessageControl(gl.DONT_CARE, gl.DEBUG_TYPE_ERROR, gl.DONT_CARE, 0, nil, true)
	gl.DebugMessageControl(gl.DONT_CARE, gl.DEBUG_TYPE_UNDEFINED_BEHAVIOR, gl.DONT_CARE, 0, nil, true)
}

func reportLog(tb testing.TB) {
	tb.Helper()
	var longest int32
	gl.GetIntegerv(gl.MAX_DEBUG_MESSAGE_LENGTH, &longest)
	message := make([]byte, longest)
	// NVIDIA's driver logs its hints about shared buffers whatever is switched off.
	for kind := uint32(0); gl.GetDebugMessageLog(1, longest, nil, &kind, nil, nil, nil, &message[0]) > 0; {
		if kind == gl.DEBUG_TYPE_ERROR || kind == gl.DEBUG_TYPE_UNDEFINED_BEHAVIOR {
			tb.Errorf("OpenGL: %s", gl.GoStr(&message[0]))
		}
	}
}
