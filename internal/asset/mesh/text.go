package mesh

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"mote/internal/charset"
)

// plainText gives an OBJ or MTL file one kind of line ending and one kind of space.
func plainText(data []byte) string {
	text := charset.Decode(data)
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

// notANumber matches how C libraries print what is not finite, such as -nan(ind), NaNQ and -1.#IND00.
var notANumber = regexp.MustCompile(
	`^[-+]?((?i:[qs]?nan[qs]?(\(\w*\))?)|1\.#(IND|INF|QNAN|SNAN|IO|QO|QNB|J|R)0*(e[-+]\d+)?)( |$)`)

// parseNumbers fills the front of into, and returns how many numbers it read.
func parseNumbers(rest string, into []float32) (int, error) {
	for count := 0; ; count++ {
		before := rest
		var word string
		word, rest = nextWord(rest)
		if word == "" {
			return count, nil
		}
		if count == len(into) {
			return 0, fmt.Errorf("more than %d numbers", len(into))
		}
		value, err := strconv.ParseFloat(word, 32)
		if err != nil || strings.HasPrefix(rest, "#") {
			before = strings.TrimLeft(before, " ")
			if spelling := notANumber.FindString(before); spelling != "" {
				value, err, rest = math.NaN(), nil, before[len(spelling):]
			}
		}
		if err != nil && !math.IsInf(value, 0) {
			if strings.Contains(word, ",") {
				return 0, fmt.Errorf("%.40q is not a number; write a decimal point, and spaces between numbers", word)
			}
			return 0, fmt.Errorf("%.40q is not a number", word)
		}
		into[count] = float32(value)
	}
}
