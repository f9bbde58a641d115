package widget

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func TestASignUnderShiftOrAltGrIsItsOwnKey(t *testing.T) {
	for _, c := range []struct {
		layout  string
		pressed Chord
		printed rune
		want    Chord
	}{
		{"Swiss", CtrlShift(glfw.Key1), '+', Ctrl(glfw.KeyEqual)},
		{"French", Shift(glfw.KeySemicolon), '.', Plain(glfw.KeyPeriod)},
		{"French", CtrlShift(glfw.Key0), '0', Ctrl(glfw.Key0)},
		{"German", Plain(glfw.Key8), '[', Plain(glfw.KeyLeftBracket)},
		{"German on Windows", Chord{glfw.Key9, glfw.ModControl | glfw.ModAlt}, ']', Plain(glfw.KeyRightBracket)},
		{"US", Shift(glfw.KeyComma), '<', Shift(glfw.KeyComma)},
		{"US", Chord{glfw.KeyComma, glfw.ModAlt}, ',', Chord{glfw.KeyComma, glfw.ModAlt}},
		{"keypad", Plain(glfw.KeyKPDecimal), ',', Plain(glfw.KeyKPDecimal)},
	} {
		var in Input
		in.Key(c.pressed.Key, true, c.pressed.Mods)
		in.Printed(c.printed)
		if got, _ := in.NextKey(); got != c.want {
			t.Errorf("%s %q is %s, not %s", c.layout, c.printed, got, c.want)
		}
	}
}
