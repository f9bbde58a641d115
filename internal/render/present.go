package render

import "mote/internal/gl"

// Present copies the last picture to framebuffer 0, which must have its size and no multisampling.
func (r *Renderer) Present() {
	if !r.drawn || r.output != Encoded {
		return
	}
	width, height := r.target.width, r.target.height
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, r.target.picture.framebuffer)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, 0)
	gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST)
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
}
