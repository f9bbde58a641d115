package sysmem

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// unmapped returns the bytes that the process's resource limits still let it map.
func unmapped() int64 {
	var total, data, other int64 // in pages
	if statm, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(statm), &total, &other, &other, &other, &other, &data)
	}
	page := int64(os.Getpagesize())
	return min(limitOf(unix.RLIMIT_AS)-total*page, limitOf(unix.RLIMIT_DATA)-data*page)
}

func limitOf(resource int) int64 {
	var limit unix.Rlimit
	if unix.Getrlimit(resource, &limit) != nil {
		return unlimited
	}
	return int64(min(limit.Cur, unlimited))
}
