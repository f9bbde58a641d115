package widget

import "strings"

// imgui's text boxes keep 16 bits of a character, which would corrupt a path with an emoji or a rare ideograph.
// Inside them, such a character is spelled as digits from the 32 code points that Unicode leaves for a program's own use.
const (
	firstWideRune   = 0x10000
	zeroDigit       = 0xfdd0
	digitBits       = 5
	digitsInOneRune = 4
)

// ToBox returns text as a text box can hold it.
func ToBox(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r < firstWideRune {
			out.WriteRune(r)
			continue
		}
		for digit := digitsInOneRune - 1; digit >= 0; digit-- {
			out.WriteRune(zeroDigit + (r-firstWideRune)>>(digit*digitBits)%(1<<digitBits))
		}
	}
	return out.String()
}

// FromBox is the inverse of ToBox. It drops a character that has been partly deleted.
func FromBox(text string) string {
	var out strings.Builder
	var wide rune
	digits := 0
	for _, r := range text {
		if r < zeroDigit || r >= zeroDigit+1<<digitBits {
			out.WriteRune(r)
			wide, digits = 0, 0
			continue
		}
		wide, digits = wide<<digitBits|(r-zeroDigit), digits+1
		if digits == digitsInOneRune {
			out.WriteRune(firstWideRune + wide)
			wide, digits = 0, 0
		}
	}
	return out.String()
}

// ThroughBox lets a text box edit text of any characters, and reports whether it changed.
func (ui *Context) ThroughBox(text *string, box func(held *string) bool) bool {
	held := ToBox(*text)
	ui.needGlyphs(held)
	changed := box(&held)
	if changed {
		*text = FromBox(held)
	}
	return changed
}
