//go:build wasip1

// Command wasm is the WebAssembly module behind the package in web/. It is a thin layer over play, and scripts/web builds it.
//
// A handle is a float64, which JavaScript passes without making a BigInt. An argument that is more than one number is first
// written into the module's memory; see request.go. A function returns whether it worked, and leaves its results or its error
// in the reply; see reply.go.
package main

import "mote/internal/sysmem"

func init() { sysmem.LimitHeap() }

// main is never called: the module is a library.
func main() {}
