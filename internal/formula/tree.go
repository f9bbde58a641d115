// Package formula reads the syntax of formulas, for the compiler and for the editor's number fields.
// The meaning of names and functions is left to those callers.
package formula

import (
	"fmt"
	"strings"
)

// Kind says what a Node is.
type Kind uint8

// The kinds of Node.
const (
	Number    Kind = iota
	Name           // Text
	Component      // Args[0].Text
	Unary          // Text is "-" or "!"
	Binary         // Text is the operator, with "&&", "||" and "^" standing for their other spellings
	Choice         // Args[0] ? Args[1] : Args[2]
	Call           // Text(Args…); a list in square brackets calls "vec"
)

// Node is a part of a formula. It is never changed, so goroutines may share it.
type Node struct {
	Kind   Kind
	Offset int // of its name or operator in the formula, in bytes
	Text   string
	Number float64
	Args   []*Node
}

// ErrorAt returns an error that gives the line and column of an offset in a formula.
func ErrorAt(text string, offset int, cause string) error {
	before := text[:offset]
	column := len([]rune(before[strings.LastIndexByte(before, '\n')+1:])) + 1
	if strings.Contains(before[strings.LastIndexByte(before, '\n')+1:], "//") {
		cause += "; note that // divides, and a comment is written /* like this */"
	}
	if line := strings.Count(before, "\n"); line > 0 {
		return fmt.Errorf("column %d of line %d: %s", column, line+1, cause)
	}
	return fmt.Errorf("column %d: %s", column, cause)
}
