package main

// #include "bridge.h"
import "C"

import "unsafe"

// messageSize is the most bytes of an error or a cause.
const messageSize = 2048

// texts holds the strings that a world has given to the host, in C's memory.
type texts struct {
	// These two buffers never move, so a host that reads one late sees another message at worst.
	failure, cause *C.char
	// names has each name once, so it grows with the names in the files and not with plays or events.
	names map[string]*C.char
}

func newTexts() texts {
	blank := make([]byte, messageSize)
	return texts{failure: (*C.char)(C.CBytes(blank)), cause: (*C.char)(C.CBytes(blank)), names: map[string]*C.char{}}
}

// name returns a copy that lives until free.
func (t *texts) name(name string) *C.char {
	kept := t.names[name]
	if kept == nil {
		kept = C.CString(name)
		t.names[name] = kept
	}
	return kept
}

func (t *texts) free() {
	C.free(unsafe.Pointer(t.failure))
	C.free(unsafe.Pointer(t.cause))
	for _, name := range t.names {
		C.free(unsafe.Pointer(name))
	}
	*t = texts{}
}
