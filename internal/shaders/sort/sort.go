// Package sort holds the compute shaders that cull and sort records on the GPU. It makes no GL calls.
package sort

import (
	"embed"
	"fmt"

	"mote/internal/look"
)

//go:embed *.glsl *.comp
var files embed.FS

// The sizes that the shaders and their caller agree on.
const (
	Lanes     = 256  // invocations in a group; the shaders give each value of a digit one of them
	DigitBits = 8    // what one pass sorts by
	MostSpans = 1024 // entries are cut into at most this many spans, one for each group
	KeyWords  = 6    // layer, low id, high id, age, depth and batch
)

// GLSL returns a shader, such as "cull.comp". The version, the constants, some definitions and
// the .glsl files are put before it, and line numbers in a driver's log stay those of the file.
func GLSL(name, definitions string) (string, error) {
	var common []byte
	for _, file := range []string{"common.glsl", "planes.glsl", "key.glsl"} {
		text, err := files.ReadFile(file)
		if err != nil {
			return "", err
		}
		common = append(common, text...)
	}
	body, err := files.ReadFile(name)
	if err != nil {
		return "", err
	}
	// In GLSL 4.30 a layout takes only a literal.
	return fmt.Sprintf(`#version 430 core
layout(local_size_x = %[1]d) in;
const uint lanes = %[1]du, digitBits = %du, keyWords = %du;
const uint stride = %du, headerWords = %du;
%s%s#line 1
%s`, Lanes, DigitBits, KeyWords, look.RecordWords, look.HeaderWords, definitions, common, body), nil
}
