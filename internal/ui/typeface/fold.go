package typeface

import "strings"

// Folded is text that is wrapped for a box which cannot wrap. A break takes the place of a space, so that no caret moves.
type Folded struct {
	Text  string // with only its own line breaks
	Shown string
	room  float32
	lost  map[string]string // Text by Shown, from before breaks were deleted, for the box's own undo
}

// Fold wraps text to some room, which is measured in the text's size.
func Fold(text string, room float32) Folded {
	shown := []byte(text)
	var line, word float32
	space := -1
	for i, char := range text {
		line, word = line+Advance(char), word+Advance(char)
		switch {
		case char == '\n':
			line, word, space = 0, 0, -1
		case char == ' ':
			word, space = 0, i
		case line > room && space >= 0:
			shown[space], line, space = '\n', word, -1
		}
	}
	return Folded{Text: text, Shown: string(shown), room: room}
}

// Edit takes what the box holds after one change that ended at the caret, and wraps it again.
func (f *Folded) Edit(held string, caret int) {
	if held == f.Shown {
		return
	}
	head, tail := 0, 0
	for tail < min(len(held)-caret, len(f.Shown)) && held[len(held)-1-tail] == f.Shown[len(f.Shown)-1-tail] {
		tail++
	}
	for head < min(len(held), len(f.Shown))-tail && held[head] == f.Shown[head] {
		head++
	}
	lost := f.lost
	text, undone := lost[held]
	if !undone {
		text = f.Text[:head] + held[head:len(held)-tail] + f.Text[len(f.Text)-tail:]
	}
	if strings.Contains(f.Shown[head:len(f.Shown)-tail], "\n") {
		if lost == nil {
			lost = map[string]string{}
		}
		lost[f.Shown] = f.Text
	}
	*f = Fold(text, f.room)
	f.lost = lost
}
