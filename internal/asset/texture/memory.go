package texture

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"runtime"
	"sync"

	"mote/internal/sysmem"
)

// ErrNoRoom is within the error for a sound picture that the process has too little memory for.
var ErrNoRoom = errors.New("will not fit")

const sheetPixelSize = 2 * channels

// largeWork lets one large picture be made at a time, or two could each be promised the same memory.
var largeWork sync.Mutex

// reserve checks that so many bytes may be allocated. The caller calls release once it has taken them.
func reserve(bytes int64) (release func(), err error) {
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

// decodedPixelSize is the most bytes that a decoder gives a pixel. A header does not say if grey has a transparent key.
func decodedPixelSize(model color.Model) int {
	if _, indexed := model.(color.Palette); indexed {
		return 1
	}
	if model == color.Gray16Model || model == color.RGBA64Model || model == color.NRGBA64Model {
		return 8
	}
	return 4
}
