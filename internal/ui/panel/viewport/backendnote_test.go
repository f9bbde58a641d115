package viewport

import (
	"strings"
	"testing"

	"mote/internal/glutil"
	"mote/internal/sim/gpu"
	"mote/internal/timeline"
	"mote/internal/ui/model"
)

func TestCompilingAndFailureAreShown(t *testing.T) {
	v := New(nil, &model.Model{Status: timeline.Status{Compiling: true}}, Host{})
	v.Backend.gpu = true
	if note := v.BackendNote(); !v.GPUChosen() || !strings.HasPrefix(note, "Compiling") {
		t.Errorf("while compiling the note is %q", note)
	}
	v.model.Status = timeline.Status{GPUFailure: "a shader\ndoes not compile" + strings.Repeat(" at all", 1000)}
	if note := v.BackendNote(); v.GPUChosen() || !strings.Contains(note, "a shader does not compile") || len(note) > 500 {
		t.Errorf("after a failure the note is %q", note)
	}
}

func TestTheBackendFollowsTheFlagAndTheDriver(t *testing.T) {
	card := glutil.Info{Major: 4, Minor: 6, Renderer: "NVIDIA GeForce RTX 3060/PCIe/SSE2"}
	software := glutil.Info{Major: 4, Minor: 5, Renderer: "llvmpipe (LLVM 15.0.6, 256 bits)", Software: true}
	old := glutil.Info{Major: 4, Minor: 1, Renderer: "Apple M1"}
	for _, c := range []struct {
		asked  string
		info   glutil.Info
		gpu    bool
		reason string
	}{
		{"", card, true, ""},
		{"cpu", card, false, ""},
		{"", software, false, "llvmpipe is a software renderer"},
		{"gpu", software, true, ""},
		{"", old, false, "4.3"},
		{"gpu", old, false, "4.3"},
	} {
		got, err := chooseBackend(c.asked, c.info, gpu.Unavailable(c.info))
		if err != nil || got.gpu != c.gpu || !strings.Contains(got.reason.text, c.reason) ||
			(got.reason.text == "") != (c.reason == "") {
			t.Errorf("%q with %v gives %+v, %v", c.asked, c.info, got, err)
		}
	}
	if _, err := chooseBackend("tpu", card, nil); err == nil || !strings.Contains(err.Error(), "tpu") {
		t.Errorf("an unknown back end gives %v", err)
	}
}
