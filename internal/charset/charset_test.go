package charset

import (
	"strings"
	"testing"
)

func TestOnlyTheByteOrderMarkDecides(t *testing.T) {
	for _, c := range []struct{ name, data, want string }{
		{"empty", "", ""},
		{"UTF-8", "a火", "a火"},
		{"UTF-8 with a mark", "\ufeffa火", "a火"},
		{"a mark alone", "\ufeff", ""},
		{"little-endian", "\xff\xfea\x00\x6b\x70", "a火"},
		{"big-endian", "\xfe\xff\x00a\x70\x6b", "a火"},
		{"long", "\xff\xfe" + strings.Repeat("a\x00\x3d\xd8\x25\xdd", 999), strings.Repeat("a🔥", 999)},
		{"cut within a character", "\xff\xfea\x00b", "a\ufffd"},
		{"UTF-16 with no mark", "a\x00b\x00", "a\x00b\x00"},
		{"Latin-1", "caf\xe9", "caf\xe9"},
	} {
		if got := Decode([]byte(c.data)); got != c.want {
			t.Errorf("%s: got %.40q, want %.40q", c.name, got, c.want)
		}
	}
}
