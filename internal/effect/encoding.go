package effect

import (
	"strings"
	"unicode/utf8"

	"mote/internal/charset"
	"mote/internal/diag"
)

// decodeText returns a file's content as UTF-8 with no byte-order mark.
func decodeText(data []byte) (string, *diag.Problem) {
	text := charset.Decode(data)
	number := 0
	for line := range strings.Lines(text) {
		number++
		if !utf8.ValidString(line) {
			return "", &diag.Problem{Line: number, Cause: "this is not UTF-8 text, or UTF-16 with a byte-order mark"}
		}
	}
	return text, nil
}
