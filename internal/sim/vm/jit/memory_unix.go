//go:build unix

package jit

import (
	"errors"

	"golang.org/x/sys/unix"
)

// executable copies code to pages that are never writable and executable at once.
func executable(code []byte) ([]byte, error) {
	if !mayRunNewCode() {
		return nil, errors.ErrUnsupported
	}
	memory, err := unix.Mmap(-1, 0, len(code), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil, err
	}
	copy(memory, code)
	flush(memory)
	if err := unix.Mprotect(memory, unix.PROT_READ|unix.PROT_EXEC); err != nil {
		release(memory)
		return nil, err
	}
	return memory, nil
}

func release(memory []byte) { _ = unix.Munmap(memory) } // a failure only leaks the pages
