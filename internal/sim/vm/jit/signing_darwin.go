package jit

import (
	"runtime"
	"sync"
	"syscall"
	"unsafe"
)

// mayRunNewCode asks how the process is signed. Under the hardened runtime, and on iOS, making a page executable
// may succeed, and running it then kills the process.
var mayRunNewCode = sync.OnceValue(func() bool {
	const csops, status, enforced, hardened = 169, 0, 0x1000, 0x10000
	if runtime.GOOS == "ios" {
		return false
	}
	var flags uint32
	_, _, errno := syscall.Syscall6(csops, uintptr(syscall.Getpid()), status, uintptr(unsafe.Pointer(&flags)), 4, 0, 0)
	return errno == 0 && flags&(enforced|hardened) == 0
})
