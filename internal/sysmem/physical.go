//go:build !wasm

package sysmem

import (
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// physical is the size of the process's control group, or else of the machine's memory.
var physical = sync.OnceValue(func() int64 {
	limit, err := memlimit.ApplyFallback(memlimit.FromCgroup, memlimit.FromSystem)()
	if err != nil {
		return unlimited
	}
	return int64(min(limit, unlimited))
})
