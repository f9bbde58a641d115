package code

import "unicode"

// MoveTo puts the caret at a place, or the nearest that there is. With extend set, the selection follows it.
func (b *Buffer) MoveTo(place int, extend bool) {
	b.caret, b.typing, b.goal = min(max(place, 0), len(b.text)), false, -1
	if !extend {
		b.anchor = b.caret
	}
}

// MoveLines goes down, or up if lines is negative, and keeps its column across shorter lines.
func (b *Buffer) MoveLines(lines int, extend bool) {
	line, column := b.Locate(b.caret)
	if b.goal >= 0 {
		column = b.goal
	}
	b.MoveTo(b.Place(line+lines, column), extend)
	b.goal = column
}

// SelectWord selects the word at the caret.
func (b *Buffer) SelectWord() {
	b.MoveTo(b.skip(b.caret, -1, isWord), false)
	b.MoveTo(b.skip(b.caret, 1, isWord), true)
}

// Word returns the far end of the next word, backwards for a direction of -1.
func (b *Buffer) Word(direction int) int {
	place := b.skip(b.caret, direction, unicode.IsSpace)
	if end := b.skip(place, direction, isWord); end != place {
		return end
	}
	return place + direction
}

// Home returns where the caret's line's text starts, or from there the line's own start.
func (b *Buffer) Home() int {
	start := b.lineStart(b.caret)
	if text := b.indentEnd(start); text != b.caret {
		return text
	}
	return start
}

// End returns the end of the caret's line.
func (b *Buffer) End() int { return b.skip(b.caret, 1, inLine) }

// Locate returns a place's line and column, from 0.
func (b *Buffer) Locate(place int) (line, column int) {
	for _, r := range b.text[:place] {
		if r == '\n' {
			line++
		}
	}
	return line, Width(b.text[b.lineStart(place):place])
}

// Place is the inverse of Locate, for the nearest place that there is.
func (b *Buffer) Place(line, column int) (place int) {
	if line < 0 {
		return 0
	}
	for ; line > 0 && place < len(b.text); line-- {
		place = min(b.skip(place, 1, inLine)+1, len(b.text))
	}
	for at := 0; at < column && place < len(b.text) && inLine(b.text[place]); place++ {
		at += Width(b.text[place : place+1])
	}
	return place
}

// Width is the columns that some text takes. A tab takes a whole level.
func Width(text []rune) int {
	width := len(text)
	for _, r := range text {
		if r == '\t' {
			width += IndentWidth - 1
		}
	}
	return width
}

func inLine(r rune) bool { return r != '\n' }

func (b *Buffer) lineStart(place int) int { return b.skip(place, -1, inLine) }

func (b *Buffer) indentEnd(start int) int {
	return b.skip(start, 1, func(r rune) bool { return r == ' ' || r == '\t' })
}

func (b *Buffer) skip(place, direction int, over func(rune) bool) int {
	for next := place + min(direction, 0); next >= 0 && next < len(b.text) && over(b.text[next]); next += direction {
		place += direction
	}
	return place
}
