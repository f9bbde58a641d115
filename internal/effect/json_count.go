package effect

import (
	"fmt"
	"strings"
)

// checkValueCount refuses a text of more than maxValues before any is built, which would take seconds and gigabytes.
// It checks no syntax: a value is whatever comes first, or after a colon, or after a comma or a bracket in a list.
func checkValueCount(text string) *Problem {
	if len(text) < 2*maxValues { // each takes a character and a separator
		return nil
	}
	var open []byte // the brackets and braces
	values, expected := 0, true
	for at := 0; at < len(text); at++ {
		switch c := text[at]; c {
		case ' ', '\t', '\r', '\n':
		case '/':
			at = commentEnd(text, at)
		case ':':
			expected = true
		case ',':
			expected = len(open) > 0 && open[len(open)-1] == '['
		case ']', '}':
			open, expected = open[:max(len(open)-1, 0)], false
		default:
			if expected {
				values++
			}
			if values > maxValues {
				cause := fmt.Sprintf("more than %d values; this is too large for an effect", maxValues)
				return &Problem{Line: 1 + strings.Count(text[:at], "\n"), Cause: cause}
			}
			expected = c == '['
			switch c {
			case '"':
				at = stringEnd(text, at)
			case '[', '{':
				open = append(open, c)
			}
			if len(open) > maxDepth {
				return nil // the parser stops here too, and says why
			}
		}
	}
	return nil
}

// commentEnd returns the offset of the last character of the comment that starts at a slash, if one does.
func commentEnd(text string, at int) int {
	var closing string
	switch {
	case strings.HasPrefix(text[at:], "//"):
		closing = "\n"
	case strings.HasPrefix(text[at:], "/*"):
		closing = "*/"
	default:
		return at
	}
	_, after, _ := strings.Cut(text[at+2:], closing)
	return len(text) - len(after) - 1
}

// stringEnd returns the offset of the quote that closes a string.
func stringEnd(text string, at int) int {
	for at++; at < len(text) && text[at] != '"'; at++ {
		if text[at] == '\\' {
			at++
		}
	}
	return at
}
