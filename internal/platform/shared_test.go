package platform

import (
	"testing"

	"github.com/go-gl/gl/all-core/gl"
)

func TestAHeadlessContextSharesItsBuffers(t *testing.T) {
	context, err := OpenHeadlessDebug()
	if err != nil {
		t.Fatal(err)
	}
	defer context.Close()
	checkSharing(t, context.Share)
}

func TestAWindowSharesItsBuffers(t *testing.T) {
	window, err := OpenWindow("Mote", 320, 200)
	if err != nil {
		t.Fatalf("%v (make test provides a display)", err)
	}
	defer window.Close()
	checkSharing(t, window.Share)
}

func contextFlags() (flags int32) {
	gl.GetIntegerv(gl.CONTEXT_FLAGS, &flags)
	return flags
}

// checkSharing has two goroutines in turn fill a buffer, which the owner reads.
func checkSharing(t *testing.T, share func() (*Shared, error)) {
	t.Helper()
	shared, err := share()
	if err != nil {
		t.Fatal(err)
	}
	ownerFlags := contextFlags()
	for _, want := range []int32{7, 8} {
		var buffer uint32
		done := make(chan struct{})
		go func() {
			defer close(done)
			if err := shared.Acquire(); err != nil {
				t.Error(err)
				return
			}
			defer shared.Release()
			if shared.Acquire() == nil {
				t.Error("a context that is in use was acquired")
			}
			if flags := contextFlags(); flags != ownerFlags {
				t.Errorf("the context's flags are %b, and its owner's %b", flags, ownerFlags)
			}
			gl.GenBuffers(1, &buffer)
			gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
			gl.BufferData(gl.ARRAY_BUFFER, 4, gl.Ptr([]int32{want}), gl.STATIC_DRAW)
			gl.Finish()
		}()
		<-done
		got := []int32{0}
		gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
		gl.GetBufferSubData(gl.ARRAY_BUFFER, 0, 4, gl.Ptr(got))
		if got[0] != want {
			t.Errorf("the owner reads %d, want %d", got[0], want)
		}
	}
	shared.Close()
	shared.Close()
	if shared.Acquire() == nil {
		t.Error("a closed context was acquired")
	}
	if contextFlags() != ownerFlags {
		t.Error("closing the shared context took away the owner's")
	}
}
