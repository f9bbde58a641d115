package code

import (
	"slices"
	"strings"
	"testing"
)

// marked reads a text whose selection runs from « to ».
func marked(text string) *Buffer {
	runes := []rune(text)
	b := New(strings.NewReplacer("«", "", "»", "").Replace(text))
	b.anchor, b.caret = slices.Index(runes, '«'), slices.Index(runes, '»')-1
	return b
}

func TestEditsAndTheirUndo(t *testing.T) {
	for _, c := range []struct {
		before string
		edit   func(*Buffer)
		after  string
	}{
		{"  if a:«»", (*Buffer).BreakLine, "  if a:\n      «»"},
		{"é«»b", (*Buffer).Indent, "é   «»b"},
		{"«a\n b\n»c", (*Buffer).Indent, "«    a\n     b\n»c"},
		{"x\n\ta«a\n  b»b", (*Buffer).Outdent, "x\na«a\nb»b"},
		{"a\n      «»b", (*Buffer).Backspace, "a\n    «»b"},
		{"a😀«»", (*Buffer).Backspace, "a«»"},
		{"«»a", (*Buffer).Backspace, "«»a"},
		{"one two «»", func(b *Buffer) { b.Erase(b.Word(-1)) }, "one «»"},
		{"«a»", func(b *Buffer) { b.Insert("x"); b.Insert("y") }, "xy«»"},
		{"abc«»d\n\n\tb", func(b *Buffer) { b.MoveLines(1, false); b.MoveLines(1, false) }, "abcd\n\n\t«»b"},
		{"a b«»c_d e", (*Buffer).SelectWord, "a «bc_d» e"},
	} {
		b, want := marked(c.before), marked(c.after)
		c.edit(b)
		if b.String() != want.String() || b.caret != want.caret || b.anchor != want.anchor {
			t.Errorf("%q became %q, selected from %d to %d, and not %q", c.before, b, b.anchor, b.caret, c.after)
		}
		b.Undo()
		if b.String() != marked(c.before).String() {
			t.Errorf("%q is %q after undo", c.before, b)
		}
		b.Redo()
		if b.String() != want.String() {
			t.Errorf("%q is %q after redo", c.after, b)
		}
	}
}

func TestLinesAreColoured(t *testing.T) {
	lines := Lines("if x2: \"a#\" # b\n\t'''c\nd''' 1.5")
	for line, spans := range [][]Span{
		{{Keyword, 0, "if"}, {Name, 3, "x2"}, {Plain, 5, ":"}, {Text, 7, `"a#"`}, {Comment, 12, "# b"}},
		{{Text, 4, "'''c"}},
		{{Text, 0, "d'''"}, {Number, 5, "1.5"}},
	} {
		for _, span := range spans {
			if !slices.Contains(lines[line], span) {
				t.Errorf("line %d lacks %v: %v", line, span, lines[line])
			}
		}
	}
}
