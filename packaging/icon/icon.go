// Package icon holds the program's icon. scripts/icon renders its pictures from mote.svg.
package icon

import (
	"bytes"
	"embed"
	"image"
	"image/png"
)

//go:embed *.png
var files embed.FS

// Images returns the icon at each of its sizes.
func Images() []image.Image {
	var images []image.Image
	entries, _ := files.ReadDir(".") // the files are embedded, so they are there
	for _, entry := range entries {
		data, _ := files.ReadFile(entry.Name())
		if picture, err := png.Decode(bytes.NewReader(data)); err == nil {
			images = append(images, picture)
		}
	}
	return images
}
