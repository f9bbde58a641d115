package render

import (
	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/glutil"
	"mote/internal/shaders"
)

// generate makes one GL object with a function such as gl.GenBuffers.
func generate(gen func(count int32, names *uint32)) uint32 {
	var name uint32
	gen(1, &name)
	return name
}

// release frees one GL object with a function such as gl.DeleteBuffers. GL ignores the name 0.
func release(del func(count int32, names *uint32), name uint32) { del(1, &name) }

// loadProgram links two drawing shaders. Their samplers read texture unit 0.
func loadProgram(vertexFile, fragmentFile string) (uint32, error) {
	vertex, err := shaders.Draw(vertexFile)
	if err != nil {
		return 0, err
	}
	fragment, err := shaders.Draw(fragmentFile)
	if err != nil {
		return 0, err
	}
	program, err := glutil.Program(vertexFile+" + "+fragmentFile, glutil.Vertex(vertex), glutil.Fragment(fragment))
	if err != nil {
		return 0, err
	}
	if block := gl.GetUniformBlockIndex(program, gl.Str("Frame\x00")); block != gl.INVALID_INDEX {
		gl.UniformBlockBinding(program, block, frameBinding)
	}
	return program, nil
}

// setSampling sets the bound texture's filters, and clamps it at its edges.
func setSampling(kind uint32, minify int32) {
	gl.TexParameteri(kind, gl.TEXTURE_MIN_FILTER, minify)
	gl.TexParameteri(kind, gl.TEXTURE_MAG_FILTER, gl.LINEAR)
	gl.TexParameteri(kind, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(kind, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
}
