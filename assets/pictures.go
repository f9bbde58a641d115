package assets

import "embed"

//go:embed pictures/*.jpg
var pictures embed.FS

// Picture returns a small JPEG of an example, which `make gallery` renders.
func Picture(example string) ([]byte, bool) {
	data, err := pictures.ReadFile("pictures/" + example + ".jpg")
	return data, err == nil
}
