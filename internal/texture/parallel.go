package texture

import (
	"runtime"
	"sync"
)

// inBands shares the range from 0 to count among the processors, and waits for them.
func inBands(count int, work func(first, end int)) {
	bands := min(count, runtime.GOMAXPROCS(0))
	var group sync.WaitGroup
	for band := range bands {
		group.Go(func() { work(band*count/bands, (band+1)*count/bands) })
	}
	group.Wait()
}
