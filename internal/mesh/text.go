package mesh

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf16"
)

// toUTF8 drops a byte-order mark and decodes UTF-16.
// Both formats begin with ASCII, so a zero byte gives away UTF-16 that has no mark.
func toUTF8(data []byte) []byte {
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		return decodeUTF16(data[2:], binary.LittleEndian)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		return decodeUTF16(data[2:], binary.BigEndian)
	case len(data) >= 2 && data[0] != 0 && data[1] == 0:
		return decodeUTF16(data, binary.LittleEndian)
	case len(data) >= 2 && data[0] == 0 && data[1] != 0:
		return decodeUTF16(data, binary.BigEndian)
	}
	return bytes.TrimPrefix(data, []byte("\ufeff"))
}

func decodeUTF16(data []byte, order binary.ByteOrder) []byte {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return []byte(string(utf16.Decode(units)))
}

// plainText gives an OBJ or MTL file one kind of line ending and one kind of space.
func plainText(data []byte) string {
	text := string(toUTF8(data))
	for _, swap := range [][2]string{{"\r\n", "\n"}, {"\r", "\n"}, {"\t", " "}, {"\u00a0", " "}, {"\ufeff", ""}, {"\x1a", ""}} {
		text = strings.ReplaceAll(text, swap[0], swap[1])
	}
	return text
}

// eachStatement visits the statements of plain OBJ or MTL text, and adds the line number to any error.
func eachStatement(text string, visit func(keyword, rest string) error) error {
	for number := 1; text != ""; number++ {
		var line string
		line, text, _ = strings.Cut(text, "\n")
		first := number
		if _, more := cutContinuation(line); more {
			var joined strings.Builder
			for more {
				line, more = cutContinuation(line)
				joined.WriteString(line)
				joined.WriteByte(' ')
				if more {
					line, text, _ = strings.Cut(text, "\n")
					number++
				}
			}
			line = joined.String()
		}
		if keyword, rest := nextWord(line); keyword != "" {
			if err := visit(keyword, rest); err != nil {
				return fmt.Errorf("line %d: %w", first, err)
			}
		}
	}
	return nil
}

// cutContinuation removes a final backslash. One that ends a comment is just part of a Windows path.
func cutContinuation(line string) (string, bool) {
	if head, found := strings.CutSuffix(strings.TrimRight(line, " "), `\`); found && !strings.Contains(head, "#") {
		return head, true
	}
	return line, false
}

// nextWord returns an empty word at a comment, or at the end.
func nextWord(s string) (word, rest string) {
	start := 0
	for start < len(s) && s[start] == ' ' {
		start++
	}
	end := start
	for end < len(s) && s[end] != ' ' && s[end] != '#' {
		end++
	}
	return s[start:end], s[end:]
}

// nameIn reads a name that may hold spaces. Only a lone # starts a comment, since "Material #25" is a common name.
func nameIn(rest string) string {
	name, _, _ := strings.Cut(rest, " # ")
	return strings.Trim(name, ` "`)
}

// parseNumbers fills the front of into, and returns how many numbers it read.
func parseNumbers(rest string, into []float32) (int, error) {
	for count := 0; ; count++ {
		var word string
		if word, rest = nextWord(rest); word == "" {
			return count, nil
		}
		if count == len(into) {
			return 0, fmt.Errorf("more than %d numbers", len(into))
		}
		value, err := strconv.ParseFloat(word, 32)
		if err != nil && !math.IsInf(value, 0) {
			if strings.Contains(word, ",") {
				return 0, fmt.Errorf("%.40q is not a number; write a decimal point, and spaces between numbers", word)
			}
			return 0, fmt.Errorf("%.40q is not a number", word)
		}
		into[count] = float32(value)
	}
}
