//go:build !unix && !windows && !wasip1

package jit

import "errors"

// executable fails, since WebAssembly cannot run code from its memory.
func executable([]byte) ([]byte, error) { return nil, errors.ErrUnsupported }

func release([]byte) {}
