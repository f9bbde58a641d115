// Package sysmem says how much more memory the process may take, so that work which would not fit is refused
// before it allocates. The Go runtime cannot recover from a failed allocation.
package sysmem

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// reserve is kept back for all the small allocations that nobody checks.
const reserve = 256 << 20

// unlimited stands for no limit, and is small enough to add to.
const unlimited = 1 << 62

// heap returns the bytes that the Go runtime is using, and those that it has mapped and could use again.
func heap() (used, spare int64) {
	samples := []metrics.Sample{
		{Name: "/memory/classes/total:bytes"},
		{Name: "/memory/classes/heap/free:bytes"},
		{Name: "/memory/classes/heap/released:bytes"},
	}
	metrics.Read(samples)
	spare = int64(samples[1].Value.Uint64() + samples[2].Value.Uint64())
	return int64(samples[0].Value.Uint64()) - spare, spare
}

// Room returns the bytes that the process may still take. It asks the system, so it is not for inner loops.
func Room() int64 {
	used, spare := heap()
	return max(min(physical()-used-reserve, unmapped()-reserve+spare), 0)
}

// Check returns an error if so many bytes more would not fit. The caller adds what needs them.
func Check(bytes int64) error {
	if bytes <= Room() {
		return nil
	}
	runtime.GC()
	if room := Room(); bytes > room {
		return fmt.Errorf("it needs %d MB of memory, and this process may take only %d MB more", (bytes-1)>>20+1, room>>20)
	}
	return nil
}

// LimitHeap makes the garbage collector run before garbage alone would use up the process's memory.
// A lower GOMEMLIMIT stands.
func LimitHeap() {
	used, _ := heap()
	debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), used+Room()))
}
