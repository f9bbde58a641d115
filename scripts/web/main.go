// Command web generates the files that internal/webfiles embeds. It needs only Go, and is run in the project's folder.
// It leaves alone a file that is up to date, so that nothing else is built again.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

const (
	generated = "internal/webfiles/generated"
	module    = "mote.wasm"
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
	if err := buildModule(filepath.Join(generated, module)); err != nil {
		return fmt.Errorf("building %s: %w", module, err)
	}
	if copyTo == "" {
		return nil
	}
	data, err := os.ReadFile(filepath.Join(generated, module))
	if err != nil {
		return err
	}
	if err := os.MkdirAll(copyTo, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(copyTo, module), data, 0o644)
}

// buildModule leaves out the checkout's path and commit, so the same source always gives the same bytes.
func buildModule(path string) error {
	build := exec.Command("go", "build", "-buildmode=c-shared", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path,
		"./cmd/wasm")
	build.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm", "CGO_ENABLED=0")
	build.Stdout, build.Stderr = os.Stdout, os.Stderr
	return build.Run()
}
