package mesh

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

const maxJSONDepth = 64

// strictJSON returns a copy with spaces for comments and trailing commas, so that lines keep their numbers.
// It refuses a repeated key, of which the decoder would silently take the last. Other faults are the decoder's to find.
func strictJSON(original []byte) ([]byte, error) {
	text := slices.Clone(original)
	lineAt := func(at int) int { return 1 + bytes.Count(original[:at], []byte("\n")) }
	var open []map[string]int // for each list and object, where its keys are
	last, before := -1, -1    // where the last two tokens start
	var end int
	for at := 0; at < len(text); at = end {
		switch end = tokenEnd(text, at); text[at] {
		case ' ', '\t', '\r', '\n':
			continue
		case '/':
			if end > at+1 {
				blank(text[at:end])
				continue
			}
		case '{', '[':
			if open = append(open, nil); len(open) > maxJSONDepth {
				return nil, fmt.Errorf("line %d: lists and objects are nested more than %d deep", lineAt(at), maxJSONDepth)
			}
		case '}', ']':
			if open = open[:max(len(open)-1, 0)]; before >= 0 && text[last] == ',' && text[before] != '[' && text[before] != '{' {
				text[last] = ' '
			}
		case ':':
			if len(open) == 0 || text[last] != '"' {
				break
			}
			keys, key := &open[len(open)-1], string(text[last:tokenEnd(text, last)])
			if first, twice := (*keys)[key]; twice {
				return nil, fmt.Errorf("line %d: duplicate key %.60s; the first is on line %d", lineAt(last), key, lineAt(first))
			} else if *keys == nil {
				*keys = map[string]int{}
			}
			(*keys)[key] = last
		}
		last, before = at, last
	}
	return text, nil
}

// plainIntegers writes whole numbers such as 3.0 and 1e3 as integers, which the decoder insists on for an index or a count.
func plainIntegers(text []byte) []byte {
	var out []byte
	copied := 0
	for at := 0; at < len(text); {
		end := at
		for end < len(text) && strings.IndexByte("0123456789+-.eE", text[end]) >= 0 {
			end++
		}
		if end == at {
			at = tokenEnd(text, at)
			continue
		}
		if word := text[at:end]; bytes.ContainsAny(word, ".eE") {
			value, err := strconv.ParseFloat(string(word), 64)
			if err == nil && value == math.Trunc(value) && math.Abs(value) <= math.MaxUint32 {
				out = strconv.AppendFloat(append(out, text[copied:at]...), value, 'f', 0, 64)
				copied = end
			}
		}
		at = end
	}
	if out == nil {
		return text
	}
	return append(out, text[copied:]...)
}

// tokenEnd passes a string, a comment, or else one byte.
func tokenEnd(text []byte, at int) int {
	switch rest := text[at:]; {
	case rest[0] == '"':
		for at++; at < len(text) && text[at] != '"'; at++ {
			if text[at] == '\\' {
				at++
			}
		}
		return min(at+1, len(text))
	case bytes.HasPrefix(rest, []byte("//")):
		if length := bytes.IndexAny(rest, "\r\n"); length >= 0 {
			return at + length
		}
		return len(text)
	case bytes.HasPrefix(rest, []byte("/*")):
		if length := bytes.Index(rest[2:], []byte("*/")); length >= 0 {
			return at + length + 4
		}
		return len(text)
	}
	return at + 1
}

func blank(comment []byte) {
	for i, c := range comment {
		if c != '\n' {
			comment[i] = ' '
		}
	}
}
