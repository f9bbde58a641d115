package texture

import (
	"errors"
	"fmt"
	"image/color"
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
	const large = 16 << 20
	release = func() {}
	if bytes >= large {
		largeWork.Lock()
		release = largeWork.Unlock
	}
	if err := sysmem.Check(bytes); err != nil {
		release()
		return nil, fmt.Errorf("%w: %w", ErrNoRoom, err)
	}
	return release, nil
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
