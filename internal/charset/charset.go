// Package charset reads text as editors save it: UTF-8 or UTF-16, with or without a byte-order mark.
package charset

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
)

// ToUTF8 drops a byte-order mark and decodes UTF-16. The text must begin with ASCII, so that a zero byte gives away
// UTF-16 that has no mark. It is not whole if UTF-16 ends in the middle of a character.
func ToUTF8(data []byte) (text []byte, whole bool) {
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		return fromUTF16(data[2:], binary.LittleEndian)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		return fromUTF16(data[2:], binary.BigEndian)
	case len(data) >= 2 && data[0] != 0 && data[1] == 0:
		return fromUTF16(data, binary.LittleEndian)
	case len(data) >= 2 && data[0] == 0 && data[1] != 0:
		return fromUTF16(data, binary.BigEndian)
	}
	return bytes.TrimPrefix(data, []byte("\ufeff")), true
}

func fromUTF16(data []byte, order binary.ByteOrder) ([]byte, bool) {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return []byte(string(utf16.Decode(units))), len(data)%2 == 0
}
