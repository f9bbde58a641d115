package sysmem

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// PreferLargePages asks that memory which is about to be filled comes in large pages, which are quicker to get and to read.
func PreferLargePages(memory []byte) {
	const largePage = 2 << 20
	if len(memory) >= 2*largePage {
		skipped := -uintptr(unsafe.Pointer(&memory[0])) % uintptr(os.Getpagesize())
		_ = unix.Madvise(memory[skipped:], unix.MADV_HUGEPAGE) // it is only advice
	}
}

// Populate has the system supply the pages of memory that is about to be filled, which is quicker than a fault for each.
func Populate(memory []byte) {
	if skipped := int(-uintptr(unsafe.Pointer(unsafe.SliceData(memory))) % uintptr(os.Getpagesize())); skipped < len(memory) {
		_ = unix.Madvise(memory[skipped:], unix.MADV_POPULATE_WRITE) // Linux before 5.14 refuses, and faults as usual
	}
}
