package imagefile

import (
	"path/filepath"
	"slices"
	"strings"
)

// FormatNames is the formats that can be read, for a message.
const FormatNames = "PNG, JPEG, TGA, WebP, BMP or TIFF"

// Extensions lists how the names of picture files end, in lower case and with the dot.
func Extensions() []string {
	return []string{".png", ".jpg", ".jpeg", ".tga", ".webp", ".bmp", ".tif", ".tiff"}
}

// IsFile reports whether a path ends in one of the Extensions, in any case.
func IsFile(path string) bool {
	return slices.Contains(Extensions(), strings.ToLower(filepath.Ext(path)))
}
