// Package shaders holds Mote's GLSL as plain text, and prints kernels as GLSL. It makes no GL calls.
package shaders

import (
	"embed"
	"fmt"
	"strings"
)

//go:embed draw
var drawFiles embed.FS

// Dialect is a version of GLSL. The drawing shaders are valid in each.
type Dialect string

// The dialects.
const (
	Desktop Dialect = "330 core"
	Web     Dialect = "300 es"
)

// Draw returns the source of a drawing shader, such as "particle.vert". The version, some definitions, dialect.glsl and
// frame.glsl are put before it, and each line `#include "NAME"` is replaced by that file. The line `#include PRINTED` is
// replaced by the code of the scene's materials.
func Draw(in Dialect, name, definitions, printed string) (string, error) {
	var text strings.Builder
	text.WriteString("#version " + string(in) + "\n" + definitions)
	for _, file := range []string{"dialect.glsl", "frame.glsl", name} {
		if err := include(&text, file, printed); err != nil {
			return "", err
		}
	}
	return text.String(), nil
}

func include(text *strings.Builder, name, printed string) error {
	body, err := drawFiles.ReadFile("draw/" + name)
	if err != nil {
		return err
	}
	// Line numbers in a driver's log stay those of the file.
	text.WriteString("#line 1\n")
	for number, line := range strings.Split(string(body), "\n") {
		other, includes := strings.CutPrefix(line, "#include ")
		if !includes {
			text.WriteString(line + "\n")
			continue
		}
		other = strings.Trim(other, "\"\r")
		if other == "PRINTED" {
			text.WriteString(printed)
		} else if err := include(text, other, printed); err != nil {
			return err
		}
		fmt.Fprintf(text, "#line %d\n", number+2)
	}
	return nil
}
