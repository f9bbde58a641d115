package look

import (
	"unsafe"

	"mote/internal/sim"
)

// Interleave makes the records of so many lanes of a layer's Ports. It copies four words at a time, which keeps both the
// columns and the records' stores in order.
func Interleave(into []Record, from *sim.Reading, lanes int) {
	span := len(from.Words) / RecordWords
	for port := 0; port < len(from.Words) && lanes > 0; port += 4 {
		own := into[port/RecordWords : (lanes-1)*span+port/RecordWords+1]
		interleaveFour(own, span, port%RecordWords, (*[4]*uint32)(from.Words[port:]), from.Varies[port:port+4])
	}
}

func interleaveFour(into []Record, span, word int, from *[4]*uint32, varies string) {
	a, b, c, d := unsafe.Pointer(from[0]), unsafe.Pointer(from[1]), unsafe.Pointer(from[2]), unsafe.Pointer(from[3])
	first := unsafe.Pointer(&into[0].Words()[word])
	step, end := span*int(unsafe.Sizeof(Record{})), len(into)*int(unsafe.Sizeof(Record{}))
	if varies == "\x00\x00\x00\x00" {
		same := [4]uint32{*from[0], *from[1], *from[2], *from[3]}
		for at := 0; at < end; at += step {
			*(*[4]uint32)(unsafe.Add(first, at)) = same
		}
		return
	}
	// A mask of 0 keeps to a port's first lane.
	i, j, k, l := -int(varies[0]), -int(varies[1]), -int(varies[2]), -int(varies[3])
	for at, lane := 0, 0; at < end; at, lane = at+step, lane+4 {
		words := (*[4]uint32)(unsafe.Add(first, at))
		words[0], words[1] = *(*uint32)(unsafe.Add(a, lane&i)), *(*uint32)(unsafe.Add(b, lane&j))
		words[2], words[3] = *(*uint32)(unsafe.Add(c, lane&k)), *(*uint32)(unsafe.Add(d, lane&l))
	}
}
