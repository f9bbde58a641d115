package jsonc

import "strings"

// TakeComments returns the lines of the comments that have been passed since the last call, without their markers.
func (r *Reader) TakeComments() string {
	text := strings.Join(r.comments, "\n")
	r.comments = r.comments[:0]
	return text
}

// FinishLine passes the comma and the comments that follow a value on its line.
// TakeComments then returns those that are about this value, and none that are about the next.
func (r *Reader) FinishLine() {
	r.skipComma()
	r.skipWithinLine()
}

// skipSpace passes white space and comments.
func (r *Reader) skipSpace() {
	r.skipWithinLine()
	for r.accept('\n') {
		r.Line++
		r.skipWithinLine()
	}
}

func (r *Reader) skipWithinLine() {
	for r.at < len(r.text) {
		switch rest := r.text[r.at:]; {
		case rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\r':
			r.at++
		case strings.HasPrefix(rest, "//"):
			r.readLineComment()
		case strings.HasPrefix(rest, "/*"):
			r.readBlockComment()
		default:
			return
		}
	}
}

func (r *Reader) readLineComment() {
	body := r.text[r.at+len("//"):]
	if end := strings.IndexAny(body, r.lineEnds); end >= 0 {
		body = body[:end]
	}
	r.at += len("//") + len(body)
	if !r.skims {
		r.comments = append(r.comments, strings.TrimRight(body, " \t\r"))
	}
}

func (r *Reader) readBlockComment() {
	body, _, closed := strings.Cut(r.text[r.at+len("/*"):], "*/")
	if !closed {
		r.failAt(r.at, "this /* comment is never closed")
		r.at = len(r.text)
		return
	}
	r.Line += strings.Count(body, "\n")
	r.at += len("/**/") + len(body)
	if !r.skims {
		for line := range strings.Lines(strings.TrimSpace(body)) {
			r.comments = append(r.comments, strings.TrimRight(" "+strings.TrimSpace(line), " "))
		}
	}
}
