package jit

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

var flushInstructionCache = windows.NewLazySystemDLL("kernel32.dll").NewProc("FlushInstructionCache")

// executable copies code to pages that are never writable and executable at once.
func executable(code []byte) ([]byte, error) {
	address, err := windows.VirtualAlloc(0, uintptr(len(code)), windows.MEM_COMMIT|windows.MEM_RESERVE, windows.PAGE_READWRITE)
	if err != nil {
		return nil, err
	}
	memory := unsafe.Slice((*byte)(unsafe.Add(nil, address)), len(code))
	copy(memory, code)
	var before uint32
	if err := windows.VirtualProtect(address, uintptr(len(code)), windows.PAGE_EXECUTE_READ, &before); err != nil {
		release(memory)
		return nil, err
	}
	if done, _, err := flushInstructionCache.Call(uintptr(windows.CurrentProcess()), address, uintptr(len(code))); done == 0 {
		release(memory)
		return nil, err
	}
	return memory, nil
}

func release(memory []byte) {
	_ = windows.VirtualFree(uintptr(unsafe.Pointer(&memory[0])), 0, windows.MEM_RELEASE) // a failure only leaks the pages
}
