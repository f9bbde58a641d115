package effect

import (
	"bytes"
	"unicode/utf8"

	"mote/internal/charset"
)

// decodeText returns a file's content as UTF-8 with no byte-order mark.
func decodeText(data []byte) (string, *Problem) {
	data, whole := charset.ToUTF8(data)
	if !whole {
		return "", &Problem{Cause: "the file starts as UTF-16 text but ends in the middle of a character"}
	}
	if utf8.Valid(data) {
		return string(data), nil
	}
	at := 0
	for {
		r, size := utf8.DecodeRune(data[at:])
		if r == utf8.RuneError && size == 1 {
			line := 1 + bytes.Count(data[:at], []byte{'\n'})
			return "", &Problem{Line: line, Cause: "this is not UTF-8 or UTF-16 text"}
		}
		at += size
	}
}
