// Package shaders holds Mote's GLSL as plain text. It makes no GL calls.
package shaders

import (
	"embed"
	"fmt"
)

//go:embed draw
var drawFiles embed.FS

// Draw returns the source of a drawing shader, such as "sprite.vert". The version and the uniform block
// of frame.glsl are put before it, and line numbers in a driver's log stay those of the file.
func Draw(name string) (string, error) {
	frame, err := drawFiles.ReadFile("draw/frame.glsl")
	if err != nil {
		return "", err
	}
	body, err := drawFiles.ReadFile("draw/" + name)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("#version 330 core\n%s#line 1\n%s", frame, body), nil
}
