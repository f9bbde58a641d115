package drawthread

import (
	"time"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/glutil"
	"mote/internal/render"
)

// drawer is what belongs to the context that draws.
type drawer struct {
	renderer *render.Renderer
	reader   uint32 // a framebuffer, for copying the renderer's picture
	pacer    pacer
}

func (d *drawer) open() (err error) {
	d.renderer, err = render.New()
	if err == nil {
		var name uint32
		gl.GenFramebuffers(1, &name)
		d.reader = name
	}
	return err
}

func (d *drawer) close() {
	name := d.reader
	gl.DeleteFramebuffers(1, &name)
	d.renderer.Close()
}

func (d *drawer) draw(b batch) []Result {
	if b.unused != 0 {
		gl.WaitSync(b.unused, 0, gl.TIMEOUT_IGNORED)
		gl.DeleteSync(b.unused)
	}
	results := make([]Result, len(b.orders))
	for i, order := range b.orders {
		scene, start := order.Scene(), time.Now()
		scene.Pace = d.pacer.pace()
		err := d.renderer.Draw(scene)
		if err == nil {
			err = d.copyPicture(b.into[order.Slot], scene.Width, scene.Height)
		}
		// GL draws later. Until it has, the texture is not fit to show, and the scene's buffers are still being read.
		finish()
		d.pacer.done(time.Since(start))
		results[i] = Result{time.Since(start), err}
	}
	return results
}

func (d *drawer) copyPicture(into uint32, width, height int) error {
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, d.reader)
	gl.FramebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, d.renderer.Texture(), 0)
	gl.BindTexture(gl.TEXTURE_2D, into)
	gl.CopyTexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, 0, 0, int32(width), int32(height), 0)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	gl.BindTexture(gl.TEXTURE_2D, 0)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, 0)
	return glutil.TakeError()
}

// newFence returns 0 if the context is lost. It flushes, or another context could wait for the fence for ever.
func newFence() uintptr {
	fence := gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
	gl.Flush()
	return fence
}

// finish waits until the current context has done all that it was told, or is lost.
func finish() { await(newFence()) }

// await waits for a fence, unless that is 0, and deletes it.
func await(fence uintptr) {
	if fence == 0 {
		return
	}
	for gl.ClientWaitSync(fence, 0, uint64(time.Second)) == gl.TIMEOUT_EXPIRED && !glutil.ContextLost() {
		continue
	}
	gl.DeleteSync(fence)
}
