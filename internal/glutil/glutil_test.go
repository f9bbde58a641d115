package glutil_test

import (
	"strings"
	"testing"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/glutil"
	"mote/internal/platform"
)

// open uses a plain context, since these tests provoke the errors that gltest forbids.
func open(t *testing.T) {
	t.Helper()
	context, err := platform.OpenHeadless()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(context.Close)
}

func TestProgramErrorsCarryTheDriversLog(t *testing.T) {
	open(t)
	vertex := glutil.Vertex("#version 330 core\nvoid main() { gl_Position = vec4(0); }")
	fragment := func(body string) glutil.Stage { return glutil.Fragment("#version 330 core\nout vec4 color;\n" + body) }

	program, err := glutil.Program("good", vertex, fragment("void main() { color = vec4(1); }"))
	if err != nil || !gl.IsProgram(program) {
		t.Errorf("a good program gave %d, %v", program, err)
	}
	for body, words := range map[string][]string{
		"void main() { color = misspelt; }":                {`"bad"`, "fragment shader does not compile", "misspelt"},
		"vec4 absent(); void main() { color = absent(); }": {`"bad"`, "does not link", "absent"},
	} {
		_, err := glutil.Program("bad", vertex, fragment(body))
		for _, word := range words {
			if err == nil || !strings.Contains(err.Error(), word) {
				t.Errorf("error = %v, want it to contain %s", err, word)
			}
		}
	}
}

func TestTakeErrorClearsTheError(t *testing.T) {
	open(t)
	gl.Enable(0xDEAD)
	if first, second := glutil.TakeError(), glutil.TakeError(); first == nil || second != nil {
		t.Errorf("got %v and then %v, want an error and then none", first, second)
	}
}
