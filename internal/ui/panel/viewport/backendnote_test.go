package viewport

import (
	"strings"
	"testing"

	"mote/internal/timeline"
	"mote/internal/ui/model"
)

func TestCompilingAndFailureAreShown(t *testing.T) {
	v := Panel{Backend: backendChoice{GPU: true}, model: &model.Model{Status: timeline.Status{Compiling: true}}}
	if note := v.BackendNote().Text; !v.GpuChosen() || !strings.HasPrefix(note, "Compiling") {
		t.Errorf("while compiling the note is %q", note)
	}
	v.model.Status = timeline.Status{GPUFailure: "a shader\ndoes not compile" + strings.Repeat(" at all", 1000)}
	if note := v.BackendNote().Text; v.GpuChosen() || !strings.Contains(note, "a shader does not compile") || len(note) > 500 {
		t.Errorf("after a failure the note is %q", note)
	}
}
