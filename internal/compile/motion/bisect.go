package motion

import (
	"mote/internal/kernel"
)

// Bisect narrows down where a test turns true, given that it is false at 0 and true at high.
func Bisect(high kernel.Float, times int, test func(share kernel.Float) kernel.Mask) (before, after kernel.Float) {
	low := high.Builder().Const(0)
	for range times {
		middle := low.Add(high).MulConst(0.5)
		passed := test(middle)
		low, high = passed.Select(low, middle), passed.Select(middle, high)
	}
	return low, high
}
