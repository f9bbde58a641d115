// Package format shows numbers and messages as the editor words them, and reads the numbers that a user types.
package format

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"mote/internal/effect"
)

// Number shows about five digits. Typing into a field starts from all of them.
func Number(n float64) string {
	if size := math.Abs(n); size >= 1e4 && size < 1e9 {
		return strconv.FormatFloat(n, 'f', 0, 64)
	}
	return strconv.FormatFloat(n, 'g', 5, 64)
}

// ParseNumber reads what a user types, who may calculate, use a decimal comma or repeat the unit.
func ParseNumber(text, unit string) (float64, bool) {
	text = strings.TrimSpace(strings.TrimSuffix(strings.TrimSuffix(strings.TrimSpace(text), unit), singular(unit)))
	typed := text
	if whole, fraction, found := strings.Cut(text, ","); found {
		if len(fraction) >= 3 && strings.TrimLeft(whole, "-0") != "" {
			text = strings.ReplaceAll(text, ",", "") // 1,500 is not one and a half
		} else {
			text = whole + "." + fraction
		}
	}
	n, err := strconv.ParseFloat(text, 64)
	if err != nil {
		n = calculate(typed)
	}
	return n, !math.IsNaN(n) && !math.IsInf(n, 0)
}

// WithUnit puts a unit after a number.
func WithUnit(text, unit string) string {
	if unit == "" || unit == "°" || strings.HasPrefix(unit, "/") {
		return text + unit
	}
	if text == "1" {
		unit = singular(unit)
	}
	return text + " " + unit
}

// singular turns a unit that is a plural word, such as "stops" but not "ms" or "m/s", into the word for one.
func singular(unit string) string {
	if len(unit) <= 3 || strings.ContainsAny(unit, "/ ") {
		return unit
	}
	return strings.TrimSuffix(unit, "s")
}

// Summary is a literal in few characters.
func Summary(value effect.Value, unit string) string {
	if r, err := effect.ReadRange(value); err == nil {
		return Summary(r.Ends[0], "") + " to " + Summary(r.Ends[1], unit)
	}
	if numbers, ok := value.Numbers(); ok && len(numbers) > 0 && len(numbers) <= 4 {
		parts := make([]string, len(numbers))
		for i, n := range numbers {
			parts[i] = Number(n)
		}
		if len(parts) > 1 {
			return strings.Join(parts, ", ")
		}
		return WithUnit(parts[0], unit)
	}
	switch {
	case value.Kind == effect.Text:
		return value.Text
	case value.Kind == effect.Bool && value.Bool:
		return "on"
	case value.Kind == effect.Bool:
		return "off"
	}
	return value.Brief()
}

// Grouped returns "12,000".
func Grouped(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Counted returns "1 particle" or "12,000 particles".
func Counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Grouped(n) + " " + noun
}

// Bytes returns "0.4 MiB", "120 MiB" or "2.1 GiB".
func Bytes(bytes int64) string {
	size, unit, places := float64(bytes)/(1<<20), " MiB", 0
	if size >= 1000 {
		size, unit = size/1024, " GiB"
	}
	if size > 0 && size < 10 {
		size, places = max(size, 0.1), 1
	}
	return strconv.FormatFloat(size, 'f', places, 64) + unit
}

// Sentence gives a message its capital letter.
func Sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

var codeSpan = regexp.MustCompile("`([^`]*)`")

// Prose returns help, which is written in Markdown, as the editor shows it.
func Prose(help string) string { return codeSpan.ReplaceAllString(help, "“$1”") }

// StepTime returns a time in milliseconds, or a dash for none.
func StepTime(nanoseconds int64) string {
	if nanoseconds == 0 {
		return "–"
	}
	return strconv.FormatFloat(max(float64(nanoseconds)/float64(time.Millisecond), 0.01), 'f', 2, 64) + " ms"
}
