package ui

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/ui/geom"
	"mote/internal/ui/widget"
)

func TestKeysAreThoseThatTheLayoutPrints(t *testing.T) {
	for _, c := range []struct {
		layout, prints string
		place, want    glfw.Key
	}{
		{"German", "z", glfw.KeyY, glfw.KeyZ},
		{"German", "-", glfw.KeySlash, glfw.KeyMinus},
		{"French", "a", glfw.KeyQ, glfw.KeyA},
		{"French", ",", glfw.KeyM, glfw.KeyComma},
		{"French", "-", glfw.Key6, glfw.KeyMinus},
		{"French", "à", glfw.Key0, glfw.Key0},
		{"French", ")", glfw.KeyMinus, glfw.KeyWorld1},
		{"German", "+", glfw.KeyRightBracket, glfw.KeyEqual},
		{"German", "ß", glfw.KeyMinus, glfw.KeyWorld1},
		{"Swedish", "+", glfw.KeyMinus, glfw.KeyEqual},
		{"Hungarian", "0", glfw.KeyGraveAccent, glfw.Key0},
		{"Russian", "х", glfw.KeyLeftBracket, glfw.KeyLeftBracket},
		{"Dvorak", "z", glfw.KeySlash, glfw.KeyZ},
		{"Dvorak", "'", glfw.KeyQ, glfw.KeyApostrophe},
		{"Russian", "я", glfw.KeyZ, glfw.KeyZ},
		{"unknown", "", glfw.KeyS, glfw.KeyS},
	} {
		if got := widget.KeyPrinting(c.prints, c.place); got != c.want {
			t.Errorf("%s %q is %s, not %s", c.layout, c.prints, widget.Plain(got), widget.Plain(c.want))
		}
	}
}

func TestTheDensityLeavesRoomForThePanels(t *testing.T) {
	for _, c := range []struct{ wanted, width, height, want float32 }{
		{2, 1920, 1080, 2}, {2, 1280, 720, 1.25}, {1.1, 1280, 720, 1.1}, {4, 3840, 2160, 4}, {2, 300, 200, 1}, {0.75, 300, 200, 0.75},
	} {
		if got := densityFor(c.wanted, geom.Pt(c.width, c.height)); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
