// Package charset decodes the text files that users write: effects, meshes and materials.
package charset

import (
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns a file's text without its byte-order mark. The text is read as UTF-16 only if the mark says so.
// Other bytes are left as they are, valid UTF-8 or not, so that a parser can name the line of a bad one.
func Decode(data []byte) string {
	// There is no error to report: broken UTF-16 becomes U+FFFD.
	text, _, _ := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	return text
}
