package gltest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-gl/gl/all-core/gl"
)

// recorder stands in for a test that is meant to fail.
type recorder struct {
	testing.TB
	cleanup  func()
	failures []string
}

func (r *recorder) Cleanup(cleanup func()) { r.cleanup = cleanup }

func (r *recorder) Errorf(format string, args ...any) {
	r.failures = append(r.failures, fmt.Sprintf(format, args...))
}

func TestAnErrorFailsTheTestEvenIfItsFlagWasCleared(t *testing.T) {
	inner := &recorder{TB: t}
	Open(inner)
	gl.Enable(0xDEAD)
	gl.GetError()
	inner.cleanup()
	if len(inner.failures) != 1 || !strings.Contains(inner.failures[0], "GL_INVALID_ENUM") {
		t.Errorf("failures = %q, want the driver's message", inner.failures)
	}
}
