// Command web generates the files that internal/webfiles embeds. It needs only Go, and is run in the project's folder.
// It leaves alone a file that is up to date, so that nothing else is built again.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

const (
	generated = "internal/webfiles/generated"
	module    = "mote.wasm"
	page      = "page.html"
	// untrimmed is the module as the linker leaves it, with the names and lines that profiles and stack traces show.
	untrimmed = "bin/mote-debug.wasm"
)

func main() {
	copyTo := flag.String("copy", "", "a `folder` that gets a copy of the module")
	flag.Parse()
	if err := generate(*copyTo); err != nil {
		fmt.Fprintln(os.Stderr, "scripts/web:", err)
		os.Exit(1)
	}
}

func generate(copyTo string) error {
	data, err := buildModule()
	if err != nil {
		return fmt.Errorf("building %s: %w", module, err)
	}
	if copyTo != "" {
		if err := update(filepath.Join(copyTo, module), data); err != nil {
			return err
		}
	}
	html, err := bundlePage()
	if err != nil {
		return fmt.Errorf("bundling %s: %w", page, err)
	}
	return errors.Join(update(filepath.Join(generated, module), data), update(filepath.Join(generated, page), html))
}

// buildModule leaves out the checkout's path and commit, so the same source always gives the same bytes.
func buildModule() ([]byte, error) {
	build := exec.Command("go", "build", "-buildmode=c-shared", "-trimpath", "-buildvcs=false", "-o", untrimmed)
	// These packages work only while an effect loads, and copying their functions into each caller would add much code.
	for _, name := range []string{"wasmgen", "playfile"} {
		build.Args = append(build.Args, "-gcflags=mote/internal/"+name+"=-l")
	}
	build.Args = append(build.Args, "./cmd/wasm")
	build.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm", "CGO_ENABLED=0")
	build.Stdout, build.Stderr = os.Stdout, os.Stderr
	if err := build.Run(); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(untrimmed)
	if err != nil {
		return nil, err
	}
	return trim(data)
}

// update writes a file, unless it holds the data already.
func update(path string, data []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}
