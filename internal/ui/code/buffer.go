// Package code is a script being edited: its text, selection, undo and colouring. It draws nothing.
package code

import (
	"slices"
	"strings"
	"unicode"
)

// IndentWidth is the spaces in one level.
const IndentWidth = 4

// Buffer is a text with a caret. Places count runes from its start.
type Buffer struct {
	state
	undo, redo []state
	typing     bool // the last change was a letter, so that a word is undone as one
	goal       int  // the column that moving up or down makes for, or -1
}

// state's text is never changed in place.
type state struct {
	text          []rune
	caret, anchor int // the selection lies between them
}

// New returns a buffer with the caret at its start.
func New(text string) *Buffer { return &Buffer{state: state{text: []rune(text)}, goal: -1} }

// String returns the whole text.
func (b *Buffer) String() string { return string(b.text) }

// Caret returns the caret's place.
func (b *Buffer) Caret() int { return b.caret }

// Len returns the place of the end.
func (b *Buffer) Len() int { return len(b.text) }

// Selection returns the selection's ends in order.
func (b *Buffer) Selection() (from, to int) { return min(b.caret, b.anchor), max(b.caret, b.anchor) }

// Selected returns the selection's text.
func (b *Buffer) Selected() string {
	from, to := b.Selection()
	return string(b.text[from:to])
}

// Insert replaces the selection.
func (b *Buffer) Insert(text string) {
	runes := []rune(strings.ReplaceAll(text, "\r\n", "\n"))
	from, to := b.Selection()
	if from == to && len(runes) == 0 {
		return
	}
	letter := len(runes) == 1 && isWord(runes[0])
	if !letter || !b.typing {
		b.remember()
	}
	b.text = slices.Concat(b.text[:from], runes, b.text[to:])
	b.MoveTo(from+len(runes), false)
	b.typing = letter
}

func (b *Buffer) remember() { b.undo, b.redo = append(b.undo, b.state), nil }

// Erase removes the selection, or else what lies between the caret and a place.
func (b *Buffer) Erase(to int) {
	if b.caret == b.anchor {
		b.anchor = min(max(to, 0), len(b.text))
	}
	b.Insert("")
}

// Backspace removes the selection, a level of indentation or a character.
func (b *Buffer) Backspace() {
	count := 1
	if before := b.text[b.lineStart(b.caret):b.caret]; len(before) > 0 && strings.Trim(string(before), " ") == "" {
		count = (len(before)-1)%IndentWidth + 1
	}
	b.Erase(b.caret - count)
}

// BreakLine starts a line as deep as this one, or a level deeper after a colon or an opening bracket.
func (b *Buffer) BreakLine() {
	from, _ := b.Selection()
	start := b.lineStart(from)
	indent := string(b.text[start:min(b.indentEnd(start), from)])
	if from > start && strings.ContainsRune(":([{", b.text[from-1]) {
		indent += strings.Repeat(" ", IndentWidth)
	}
	b.Insert("\n" + indent)
}

// Indent types spaces up to the next level, or deepens the selected lines.
func (b *Buffer) Indent() {
	if b.caret == b.anchor {
		b.Insert(strings.Repeat(" ", IndentWidth-(b.caret-b.lineStart(b.caret))%IndentWidth))
		return
	}
	b.reindent(func(depth int) int { return depth + IndentWidth })
}

// Outdent makes the selected lines, or the caret's, a level shallower.
func (b *Buffer) Outdent() { b.reindent(func(depth int) int { return max(depth-IndentWidth, 0) }) }

func (b *Buffer) reindent(change func(depth int) int) {
	b.remember()
	from, to := b.Selection()
	// The last line is first, so that the places before it hold.
	for start := b.lineStart(max(to-1, from)); ; start = b.lineStart(start - 1) {
		end := b.indentEnd(start)
		depth := change(Width(b.text[start:end]))
		b.text = slices.Concat(b.text[:start], slices.Repeat([]rune{' '}, depth), b.text[end:])
		for _, place := range []*int{&b.caret, &b.anchor} {
			if *place > start {
				*place = max(*place+depth-(end-start), start)
			}
		}
		if start <= from {
			break
		}
	}
	b.MoveTo(b.caret, true)
}

// Undo takes back a change.
func (b *Buffer) Undo() { b.travel(&b.undo, &b.redo) }

// Redo repeats a change that was taken back.
func (b *Buffer) Redo() { b.travel(&b.redo, &b.undo) }

func (b *Buffer) travel(from, to *[]state) {
	if last := len(*from) - 1; last >= 0 {
		*to = append(*to, b.state)
		b.state, *from = (*from)[last], (*from)[:last]
		b.MoveTo(b.caret, true)
	}
}

func isWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
