package jsonc

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Error is what stopped a Reader.
type Error struct {
	Line   int
	Cause  string
	Syntax bool // the text is not JSON, as opposed to JSON that is refused
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// Err returns the first error, or nil.
func (r *Reader) Err() *Error { return r.err }

// Fail stops the reader with an error on the current line, unless it has one already.
func (r *Reader) Fail(format string, args ...any) {
	if r.err == nil {
		r.err = &Error{Line: r.Line, Cause: fmt.Sprintf(format, args...)}
	}
}

// failAt reports bad syntax at an offset on the current line. Columns count characters, from 1.
func (r *Reader) failAt(offset int, cause string) {
	if r.err != nil {
		return
	}
	before := r.text[:offset]
	column := 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	r.err = &Error{Line: r.Line, Cause: fmt.Sprintf("broken JSON at column %d: %s", column, cause), Syntax: true}
}

func (r *Reader) expected(what string) {
	found := "the end of the text"
	if word := r.word(); word != "" {
		found = brief(`"` + word + `"`)
	} else if r.at < len(r.text) {
		c, _ := utf8.DecodeRuneInString(r.text[r.at:])
		found = strconv.QuoteRune(c)
	}
	r.failAt(r.at, "expected "+what+", found "+found)
}

// brief shortens a token for a message.
func brief(token string) string {
	if utf8.RuneCountInString(token) <= 40 {
		return token
	}
	return fmt.Sprintf("%.40s…", token)
}
