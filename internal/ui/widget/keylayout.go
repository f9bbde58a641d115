package widget

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// Shortcuts go by the character that a key has in the user's layout, and name it by the key that has it on a US keyboard.

// keyOfSign returns the key that stands for a digit or a sign. Plus and equals are one key.
func keyOfSign(char rune) (glfw.Key, bool) {
	if char == '+' {
		return glfw.KeyEqual, true
	}
	return glfw.Key(char), strings.ContainsRune("0123456789',-./;=[\\]`", char)
}

// KeyPrinting returns the US key for the text that the key in some place prints without Shift.
// Letters of other alphabets keep their place, and so do the digits that some layouts have under Shift.
func KeyPrinting(text string, place glfw.Key) glfw.Key {
	char, _ := utf8.DecodeRuneInString(text)
	sign, isSign := keyOfSign(char)
	isDigit, isLetter := place >= glfw.Key0 && place <= glfw.Key9, place >= glfw.KeyA && place <= glfw.KeyZ
	switch {
	case char >= 'a' && char <= 'z':
		return glfw.KeyA + glfw.Key(char-'a')
	case isSign && (!isDigit || char != '\''):
		return sign
	case text == "" || isDigit || isLetter || unicode.In(char, unicode.L, unicode.M) && !unicode.Is(unicode.Latin, char):
		return place
	}
	return glfw.KeyWorld1 // such as the German ß, which is not the minus whose place it has
}

// Printed says what the key that was just pressed has printed, with its modifiers. A sign that the layout has under Shift or
// AltGr then counts as that sign's own key.
func (in *Input) Printed(char rune) {
	key, isSign := keyOfSign(char)
	if !isSign || len(in.queue) == 0 {
		return
	}
	last := &in.queue[len(in.queue)-1]
	if last.kind != keyed || !last.down || last.chord.Key > glfw.KeyWorld2 { // the keypad's keys are their own
		return
	}
	mods := last.chord.Mods &^ glfw.ModShift
	if key != last.chord.Key && mods&glfw.ModAlt != 0 {
		mods = 0 // AltGr is Ctrl and Alt on Windows, and Option on a Mac
	}
	last.means = Chord{key, mods}
}
