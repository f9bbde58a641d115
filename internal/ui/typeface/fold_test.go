package typeface

import (
	"strings"
	"testing"
)

func TestTypingInFoldedTextKeepsOnlyTheBreaksThatWereTyped(t *testing.T) {
	const text = "one two three four five\nsix seven eight nine ten"
	f := Fold("", 5)
	for _, char := range text {
		f.Edit(f.Shown+string(char), len(f.Shown)+1)
	}
	if f.Text != text || strings.Count(f.Shown, "\n") < 3 {
		t.Fatalf("%q is shown as %q", f.Text, f.Shown)
	}
	shown := f.Shown
	f.Edit("", 0)
	f.Edit(shown, len(shown)) // the box's undo
	if f.Text != text {
		t.Errorf("undoing gave %q", f.Text)
	}
	at := strings.IndexByte(shown, '\n')
	f.Edit(shown[:at]+"\n"+shown[at:], at+1)
	if want := text[:at] + "\n" + text[at:]; f.Text != want {
		t.Errorf("Enter before a break gave %q", f.Text)
	}
}
