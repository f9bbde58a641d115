package platform

import (
	"errors"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/go-gl/gl/all-core/gl"
)

func TestHeadlessContextsAreIndependent(t *testing.T) {
	t.Setenv("DISPLAY", "")
	const count = 3
	var opened, finished sync.WaitGroup
	opened.Add(count)
	for i := range int32(count) {
		finished.Go(func() {
			context, err := OpenHeadless()
			if err != nil {
				opened.Done()
				t.Error(err)
				return
			}
			defer context.Close()
			gl.ClearStencil(i)
			opened.Done()
			opened.Wait()

			var got int32
			gl.GetIntegerv(gl.STENCIL_CLEAR_VALUE, &got)
			if got != i {
				t.Errorf("context %d holds the state of context %d", i, got)
			}
			if info := context.Info(); !info.AtLeast(3, 3) || info.Renderer == "" {
				t.Errorf("Info() = %v", info)
			}
		})
	}
	finished.Wait()
}

func TestAWindowOpensAgainAfterClosing(t *testing.T) {
	for range 2 {
		window, err := OpenWindow("Mote", 320, 200)
		if err != nil {
			t.Fatalf("%v (make test provides a display)", err)
		}
		gl.ClearColor(0, 1, 0, 1)
		gl.Clear(gl.COLOR_BUFFER_BIT)
		var pixel [4]byte
		gl.ReadPixels(10, 10, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(&pixel[0]))
		if pixel != [4]byte{0, 255, 0, 255} || !window.Info().AtLeast(3, 3) {
			t.Errorf("pixel = %v with %v", pixel, window.Info())
		}
		window.Close()
		window.Close()
	}
}

func TestNoDisplayIsAnError(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux can be without a display")
	}
	for display, cause := range map[string]string{"": "DISPLAY is not set", "malformed": "malformed"} {
		t.Setenv("DISPLAY", display)
		_, err := OpenWindow("Mote", 320, 200)
		if !errors.Is(err, ErrNoDisplay) || !strings.Contains(err.Error(), cause) {
			t.Errorf("DISPLAY=%q: error = %v, want one that says %q", display, err, cause)
		}
	}
}

func TestAWindowNeedsASize(t *testing.T) {
	if _, err := OpenWindow("Mote", 0, 200); err == nil || !strings.Contains(err.Error(), "0x200") {
		t.Errorf("error = %v, want one that names the size", err)
	}
}
