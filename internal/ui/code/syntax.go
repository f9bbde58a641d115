package code

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Class is what a piece of Starlark is, for its colour.
type Class int

// The classes, in the order of the pattern's groups.
const (
	Plain Class = iota
	Comment
	Text
	Number
	Name
	Keyword
)

// Span is a piece of one line.
type Span struct {
	Class  Class
	Column int
	Text   string
}

// End is the column after it.
func (s Span) End() int { return s.Column + utf8.RuneCountInString(s.Text) }

// Starlark's own scanner is private, and stops at the first fault, which half-typed text always has.
var token = regexp.MustCompile(`(#.*)|("""(?s:.*?)(?:"""|$)|'''(?s:.*?)(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)|` +
	`(\d[\w.]*)|([\pL_][\pL\d_]*)|\s+|.`)

var keywords = strings.Fields("and break continue def elif else for if in lambda load not or pass return while True False None")

// Lines splits a script into lines of spans. Tabs become spaces.
func Lines(source string) [][]Span {
	source = strings.ReplaceAll(source, "\t", strings.Repeat(" ", IndentWidth))
	lines, column := [][]Span{nil}, 0
	for _, match := range token.FindAllStringSubmatch(source, -1) {
		class := Class(slices.Index(match[1:], match[0]) + 1)
		if slices.Contains(keywords, match[0]) {
			class = Keyword
		}
		for i, text := range strings.Split(match[0], "\n") {
			if i > 0 {
				lines, column = append(lines, nil), 0
			}
			span := Span{class, column, text}
			lines[len(lines)-1], column = append(lines[len(lines)-1], span), span.End()
		}
	}
	return lines
}
