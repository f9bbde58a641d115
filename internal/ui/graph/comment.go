package graph

import (
	"strings"

	"mote/internal/effect"
	"mote/internal/ui/geom"
	"mote/internal/ui/typeface"
)

// The layout of a node's comment, on the canvas.
const (
	CommentLineHeight = 15
	CommentMargin     = 10 // at each side
	commentTextSize   = TextSize - 1
	mostCommentLines  = 8
)

// addComment makes room under the header for a comment, or for the start of a long one.
func (b *Box) addComment(comment string) {
	b.Comment = wrapComment(effect.CommentText(comment))
	if len(b.Comment) > 0 {
		b.Rect.Max.Y += b.CommentRect().Height()
	}
}

// CommentRect returns the band that holds the comment's lines. It is empty if there are none.
func (b *Box) CommentRect() geom.Rect {
	if len(b.Comment) == 0 {
		return geom.Rect{}
	}
	return geom.Sized(b.Rect.Min.Shift(0, HeaderHeight), BoxWidth, float32(len(b.Comment)*CommentLineHeight+2*boxPadding))
}

// wrapComment breaks text into lines that fit a box. It measures them itself, so that a box has one size at every zoom.
func wrapComment(text string) (lines []string) {
	const room = float32(BoxWidth-2*CommentMargin) / commentTextSize
	for text = strings.TrimRight(strings.TrimLeft(text, "\n"), " \n"); text != ""; {
		line, rest := cutLine(text, room)
		if len(lines) == mostCommentLines-1 && rest != "" {
			line, _ = cutLine(text, room-typeface.Advance('…'))
			line, rest = line+"…", ""
		}
		lines, text = append(lines, strings.ReplaceAll(line, "\t", " ")), rest
	}
	return lines
}

// cutLine takes as much of the first line of text as fits some room, and breaks between words where it can.
func cutLine(text string, room float32) (line, rest string) {
	space := 0
	for i, char := range text {
		room -= typeface.Advance(char)
		switch {
		case char == '\n':
			return text[:i], text[i+1:]
		case char == ' ':
			space = i
		case room < 0 && space > 0:
			return text[:space], text[space+1:]
		case room < 0:
			return text[:i], text[i:]
		}
	}
	return text, ""
}
