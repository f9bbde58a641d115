package render

import "github.com/go-gl/gl/all-core/gl"

// screenPass runs a fragment shader on every pixel.
type screenPass struct {
	program     uint32
	vertexArray uint32 // empty, but a core context draws nothing without one
}

func (p *screenPass) open(vertexFile, fragmentFile string) (err error) {
	p.vertexArray = generate(gl.GenVertexArrays)
	p.program, err = loadProgram(vertexFile, fragmentFile)
	return err
}

func (p *screenPass) draw() {
	gl.UseProgram(p.program)
	gl.BindVertexArray(p.vertexArray)
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
}

func (p *screenPass) close() {
	gl.DeleteProgram(p.program)
	release(gl.DeleteVertexArrays, p.vertexArray)
}
