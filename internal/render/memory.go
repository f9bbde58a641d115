package render

import (
	"fmt"

	"mote/internal/sysmem"
)

// checkMemory refuses a picture's buffer that would not fit the process's memory, where a software driver keeps its own too.
func checkMemory(width, height int32, bytesPerPixel int64) error {
	if err := sysmem.CheckLarge(int64(width) * int64(height) * bytesPerPixel); err != nil {
		return fmt.Errorf("cannot draw a picture of %dx%d: %w", width, height, err)
	}
	return nil
}

// Bytes for a pixel. What is read back is counted twice, since its encoder makes a copy.
const (
	surfaceBytes = 8
	sampleBytes  = 12
	imageBytes   = 2 * 4
	lightBytes   = 2 * 16
)
