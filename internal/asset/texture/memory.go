package texture

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"mote/internal/sysmem"
)

// ErrNoRoom is within the error for a sound picture that the process has too little memory for.
var ErrNoRoom = errors.New("will not fit")

// SheetPixelSize is the bytes that a pixel of a Sheet takes.
const SheetPixelSize = 2 * Channels

// largeWork lets one large picture be made at a time, or two could each be promised the same memory.
var largeWork sync.Mutex

// Reserve checks that so many bytes may be allocated. The caller calls release once it has taken them.
func Reserve(bytes int64) (release func(), err error) {
	const large, huge = 16 << 20, 256 << 20
	release = func() {}
	if bytes >= large {
		largeWork.Lock()
		release = largeWork.Unlock
	}
	if bytes >= huge {
		runtime.GC() // so that it takes the place of the last, as the heap never gives its address space back
	}
	if err := sysmem.Check(bytes); err != nil {
		release()
		return nil, fmt.Errorf("%w: %w", ErrNoRoom, err)
	}
	return release, nil
}

// Describe says what a set of sheets takes, and names the largest, for a message about memory.
func Describe(sheets []*Sheet) string {
	total, largest := 0, &Sheet{}
	for _, sheet := range sheets {
		total += 2 * len(sheet.Pix)
		if len(sheet.Pix) > len(largest.Pix) {
			largest = sheet
		}
	}
	return fmt.Sprintf("%d MB of textures, the largest being %s", (total-1)>>20+1, cmp.Or(largest.Name, "a built-in one"))
}
