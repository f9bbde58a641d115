package ui

import (
	"time"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/ui/theme"
)

// loadingInterval is how often the sign of loading moves on.
const loadingInterval = 250 * time.Millisecond

// drawLoading shows three dots that light in turn. It needs no shader, so it can come before any is compiled.
func drawLoading(width, height int, now time.Time) {
	const dots = 3
	wipe := func(c theme.Color) {
		gl.ClearColor(c.Channels())
		gl.Clear(gl.COLOR_BUFFER_BIT)
	}
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	wipe(theme.Well)
	side, lit := int32(max(height/90, 4)), int32(now.UnixNano()/int64(loadingInterval)%dots)
	gl.Enable(gl.SCISSOR_TEST)
	for dot := range int32(dots) {
		gl.Scissor(int32(width)/2+(dot-1)*3*side-side/2, (int32(height)-side)/2, side, side)
		if dot == lit {
			wipe(theme.Accent)
		} else {
			wipe(theme.Line)
		}
	}
	gl.Disable(gl.SCISSOR_TEST)
}
