// Package webfiles holds what scripts/web generates for browsers, so that every installed program can export a page.
package webfiles

import (
	"embed"
	"errors"
)

// Module is the name of the WebAssembly module, which is built from cmd/wasm.
const Module = "mote.wasm"

// Page is the name of the page that an export fills in, which is bundled from web/page.
const Page = "page.html"

//go:embed all:generated
var generated embed.FS

// ErrNotBuilt is the error of a program that was built by go alone, before anything was generated.
var ErrNotBuilt = errors.New("this program was built without its player for the web; build it with: make build")

// Read returns a generated file.
func Read(name string) ([]byte, error) {
	data, err := generated.ReadFile("generated/" + name)
	if err != nil {
		return nil, ErrNotBuilt
	}
	return data, nil
}
