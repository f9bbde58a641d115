// Package jsonc reads JSON as people edit it, with comments and trailing commas.
//
// A Reader gives tokens with their lines and comments, which encoding/json does not keep.
// Standardize prepares the same text for encoding/json.
package jsonc

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
)

// maxDepth bounds the stack of a caller that reads nested values by recursion.
const maxDepth = 64

// Kind is a kind of token.
type Kind int

// The kinds of token. Commas and colons are checked, but are not tokens.
const (
	Null Kind = iota
	Bool
	Number
	String
	BeginList
	BeginObject
	Name // of an object's member; its value follows
	End  // of a list or an object
)

// Reader gives the tokens of one JSON value, and stops at the first error.
type Reader struct {
	// The current token: its kind, its text as written, its line, and its offset in bytes.
	Kind  Kind
	Raw   string
	Line  int
	Start int

	text       string
	at         int
	lineEnds   string      // the characters that end a // comment
	open       []container // the innermost is last
	afterValue bool        // a value has ended, and no comma has followed it yet
	separator  int         // the offset of the last comma or colon
	err        *Error

	skims    bool     // it keeps no comments, and takes any word for a number, since the text will be read again
	comments []string // read, and not yet taken
}

// container is a list or an object that has begun and not ended.
type container struct {
	isObject bool
	line     int
}

// NewReader returns a reader that stands before the first token.
func NewReader(text string) *Reader {
	return &Reader{text: text, Line: 1, lineEnds: "\n"}
}

// Next moves to the next token. It returns false at the end of the text, or after an error.
func (r *Reader) Next() bool {
	if r.err != nil {
		return false
	}
	r.skipSpace()
	if r.Kind == Name {
		r.skipColon()
	} else {
		r.skipComma()
	}
	r.skipSpace()
	r.Start = r.at
	if r.err != nil {
		return false
	}
	if r.afterValue && len(r.open) == 0 {
		if r.at < len(r.text) {
			r.expected("nothing more")
		}
		return false
	}
	r.readToken()
	r.Raw = r.text[r.Start:r.at]
	return r.err == nil
}

// Text returns the current String or Name without its quotes and escapes. A bad escape stops the reader.
func (r *Reader) Text() string {
	if !strings.Contains(r.Raw, `\`) {
		return r.Raw[1 : len(r.Raw)-1]
	}
	var text string
	if json.Unmarshal([]byte(r.Raw), &text) != nil {
		r.failAt(r.Start, `a bad escape in this string; a backslash is written \\`)
	}
	return text
}

func (r *Reader) skipColon() {
	if r.accept(':') {
		r.separator = r.at - 1
	} else {
		r.expected("':' after " + brief(r.Raw))
	}
}

// skipComma passes a comma, if one is next and may stand here.
func (r *Reader) skipComma() {
	if r.afterValue && len(r.open) > 0 && r.accept(',') {
		r.afterValue, r.separator = false, r.at-1
	}
}

func (r *Reader) readToken() {
	if r.Kind == Name || len(r.open) == 0 {
		r.readValue()
		return
	}
	inner := r.open[len(r.open)-1]
	closer, noun := byte(']'), "list"
	if inner.isObject {
		closer, noun = '}', "object"
	}
	switch {
	case r.accept(closer):
		r.Kind, r.afterValue, r.open = End, true, r.open[:len(r.open)-1]
	case r.afterValue:
		r.expected(fmt.Sprintf("',' or the '%c' that ends the %s from line %d", closer, noun, inner.line))
	case !inner.isObject:
		r.readValue()
	case r.accept('"'):
		r.Kind = Name
		r.finishString()
	default:
		r.expected("a name in double quotes, or '}'")
	}
}

func (r *Reader) readValue() {
	r.afterValue = true
	switch {
	case r.accept('{'):
		r.begin(BeginObject)
	case r.accept('['):
		r.begin(BeginList)
	case r.accept('"'):
		r.Kind = String
		r.finishString()
	default:
		r.readWord()
	}
}

func (r *Reader) begin(kind Kind) {
	if len(r.open) == maxDepth {
		r.Fail("lists and objects are nested more than %d deep", maxDepth)
		return
	}
	r.Kind, r.afterValue = kind, false
	r.open = append(r.open, container{isObject: kind == BeginObject, line: r.Line})
}

// finishString passes a string whose opening quote has been read.
func (r *Reader) finishString() {
	text := r.text
	for at := r.at; at < len(text) && text[at] != '\n'; at++ {
		switch text[at] {
		case '\\':
			at++
		case '"':
			r.at = at + 1
			return
		}
	}
	r.failAt(r.Start, "this string has no closing quote")
}

func (r *Reader) readWord() {
	word := r.word()
	switch {
	case word == "null":
		r.Kind = Null
	case word == "true" || word == "false":
		r.Kind = Bool
	case r.skims && word != "", json.Valid([]byte(word)): // the only valid words left are numbers
		r.Kind = Number
	default:
		r.expected("a value")
		return
	}
	r.at += len(word)
}

// word returns the run of letters, digits and signs that comes next.
func (r *Reader) word() string {
	rest := r.text[r.at:]
	for i, c := range rest {
		if !unicode.IsDigit(c) && c != '.' && c != '-' && c != '+' && c != '_' && !unicode.IsLetter(c) {
			return rest[:i]
		}
	}
	return rest
}

func (r *Reader) accept(c byte) bool {
	if r.at == len(r.text) || r.text[r.at] != c {
		return false
	}
	r.at++
	return true
}
