//go:build unix

package uitest

import (
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// ThreadTime is the CPU time of this thread, which leaves out the simulation and whatever else the machine does.
func ThreadTime(b *testing.B) time.Duration {
	var spec unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &spec); err != nil {
		b.Fatal(err)
	}
	return time.Duration(spec.Nano())
}
