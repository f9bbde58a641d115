// Package glutil holds the OpenGL chores that drawing and compute code share.
// Everything in it needs a current context.
package glutil

import (
	"fmt"
	"strings"

	"mote/internal/gl"
)

// Stage is one shader of a program.
type Stage struct {
	kind   uint32
	name   string
	source string
}

// Vertex is a vertex shader with the given source.
func Vertex(source string) Stage { return Stage{gl.VERTEX_SHADER, "vertex", source} }

// Fragment is a fragment shader with the given source.
func Fragment(source string) Stage { return Stage{gl.FRAGMENT_SHADER, "fragment", source} }

// Compute is a compute shader with the given source. It needs OpenGL 4.3.
func Compute(source string) Stage { return Stage{gl.COMPUTE_SHADER, "compute", source} }

// Program compiles and links the stages. An error carries the name and the driver's log.
func Program(name string, stages ...Stage) (uint32, error) {
	program := gl.CreateProgram()
	for _, stage := range stages {
		shader, err := compile(stage)
		if err != nil {
			gl.DeleteProgram(program)
			return 0, fmt.Errorf("program %q: %w", name, err)
		}
		gl.AttachShader(program, shader)
		gl.DeleteShader(shader) // takes effect when the program is deleted
	}
	gl.LinkProgram(program)
	var linked int32
	gl.GetProgramiv(program, gl.LINK_STATUS, &linked)
	if linked == gl.FALSE {
		defer gl.DeleteProgram(program)
		return 0, fmt.Errorf("program %q does not link: %s", name, infoLog(program, gl.GetProgramiv, gl.GetProgramInfoLog))
	}
	return program, nil
}

func compile(stage Stage) (uint32, error) {
	shader := gl.CreateShader(stage.kind)
	if shader == 0 {
		return 0, fmt.Errorf("the driver has no %s shaders", stage.name)
	}
	source, free := gl.Strs(stage.source + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, source, nil)
	gl.CompileShader(shader)
	var compiled int32
	gl.GetShaderiv(shader, gl.COMPILE_STATUS, &compiled)
	if compiled == gl.FALSE {
		defer gl.DeleteShader(shader)
		return 0, fmt.Errorf("the %s shader does not compile: %s", stage.name, infoLog(shader, gl.GetShaderiv, gl.GetShaderInfoLog))
	}
	return shader, nil
}

func infoLog(object uint32, query func(uint32, uint32, *int32), read func(uint32, int32, *int32, *uint8)) string {
	var length int32
	query(object, gl.INFO_LOG_LENGTH, &length)
	text := make([]byte, length+1)
	read(object, int32(len(text)), &length, &text[0])
	return strings.TrimSpace(string(text[:length]))
}
