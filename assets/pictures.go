package assets

import "embed"

//go:embed pictures/*.jpg
var pictures embed.FS

// TemplatePicture returns the name that Picture knows a template by.
func TemplatePicture(template string) string { return "template_" + template }

// Picture returns a small JPEG of an example or a template, which `make gallery` renders.
func Picture(name string) ([]byte, bool) {
	data, err := pictures.ReadFile("pictures/" + name + ".jpg")
	return data, err == nil
}
