package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// bundle makes one script of a game and all that it imports. web/tsconfig.json leads "mote" to the package's sources.
func bundle(source string) ([]byte, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{source}, Bundle: true, Format: api.FormatESModule, Target: api.ES2022,
	})
	if len(result.Errors) > 0 {
		return nil, errors.New(strings.Join(api.FormatMessages(result.Errors, api.FormatMessagesOptions{}), ""))
	}
	return result.OutputFiles[0].Contents, nil
}

// exportWith runs the program as an artist would, so the demos play the very files that a game gets.
func exportWith(program string) func(source, format, extension string) ([]byte, error) {
	return func(source, format, extension string) ([]byte, error) {
		scratch, err := os.MkdirTemp("", "mote-demo")
		if err != nil {
			return nil, err
		}
		defer func() { _ = os.RemoveAll(scratch) }()
		file := filepath.Join(scratch, "effect"+extension)
		//nolint:gosec // the source is a built-in effect's name, or a file that was found in the demos' folder
		said, err := exec.Command(program, "export", source, "--format", format, "-o", file).CombinedOutput()
		if err != nil {
			return nil, fmt.Errorf("exporting %s: %w: %s", source, err, bytes.TrimSpace(said))
		}
		return os.ReadFile(file)
	}
}
