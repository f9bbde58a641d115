package ui

import (
	"math"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
)

// Mouse buttons, as both GLFW and imgui number them.
const (
	leftButton = iota
	rightButton
	middleButton
)

// chord is a key with its modifiers.
type chord struct {
	key  glfw.Key
	mods glfw.ModifierKey
}

type eventKind int

const (
	moved eventKind = iota
	left
	clicked
	scrolled
	keyed
	typed
)

type event struct {
	kind   eventKind
	at     geom.Point // the pointer's place, or the distance scrolled
	button int
	down   bool
	chord  chord
	char   rune
}

// input queues events and feeds them to imgui in order. imgui sees only one state a frame, so without the
// queue a click or a keystroke shorter than a slow frame would be lost.
type input struct {
	queue   []event
	pressed chord // in this frame, a repeat included
	typed   rune  // in this frame, or 0
	mods    glfw.ModifierKey
}

func mapKeys(io imgui.IO) {
	for theirs, ours := range map[int]glfw.Key{
		imgui.KeyLeftArrow: glfw.KeyLeft, imgui.KeyRightArrow: glfw.KeyRight, imgui.KeyUpArrow: glfw.KeyUp,
		imgui.KeyDownArrow: glfw.KeyDown, imgui.KeyHome: glfw.KeyHome, imgui.KeyEnd: glfw.KeyEnd,
		imgui.KeyInsert: glfw.KeyInsert, imgui.KeyDelete: glfw.KeyDelete, imgui.KeyBackspace: glfw.KeyBackspace,
		imgui.KeyEnter: glfw.KeyEnter, imgui.KeyEscape: glfw.KeyEscape, imgui.KeyA: glfw.KeyA, imgui.KeyC: glfw.KeyC,
		imgui.KeyV: glfw.KeyV, imgui.KeyX: glfw.KeyX, imgui.KeyY: glfw.KeyY, imgui.KeyZ: glfw.KeyZ,
	} {
		io.KeyMap(theirs, int(ours))
	}
}

func (in *input) move(to geom.Point) {
	if last := len(in.queue) - 1; last >= 0 && in.queue[last].kind == moved {
		in.queue = in.queue[:last]
	}
	in.queue = append(in.queue, event{kind: moved, at: to})
}

func (in *input) leave() { in.queue = append(in.queue, event{kind: left}) }

func (in *input) scroll(by geom.Point) { in.queue = append(in.queue, event{kind: scrolled, at: by}) }

func (in *input) char(char rune) { in.queue = append(in.queue, event{kind: typed, char: char}) }

func (in *input) button(button int, down bool, mods glfw.ModifierKey) {
	if button <= middleButton {
		in.queue = append(in.queue, event{kind: clicked, button: button, down: down, chord: chord{mods: mods}})
	}
}

func (in *input) key(key glfw.Key, down bool, mods glfw.ModifierKey) {
	if key != glfw.KeyUnknown {
		in.queue = append(in.queue, event{kind: keyed, down: down, chord: chord{key, mods}})
	}
}

// releaseAll lets go of every key and button, for when the window that would report that is gone.
func (in *input) releaseAll(io imgui.IO) {
	*in = input{}
	in.setModifiers(io, 0)
	for key := range int(glfw.KeyLast) + 1 {
		io.KeyRelease(key)
	}
	for button := range middleButton + 1 {
		io.SetMouseButtonDown(button, false)
	}
}

// feed hands imgui the next event, and returns how many frames must pass before the one after. A press may
// open a popup, which takes frames to find its size and take the keyboard.
func (in *input) feed(io imgui.IO) (frames int) {
	const settling = 6
	ev := in.queue[0]
	in.queue = in.queue[1:]
	switch ev.kind {
	case moved:
		io.SetMousePosition(imgui.Vec2(ev.at))
	case left:
		if !imgui.IsAnyMouseDown() {
			io.SetMousePosition(imgui.Vec2{X: -math.MaxFloat32, Y: -math.MaxFloat32})
		}
	case scrolled:
		io.AddMouseWheelDelta(ev.at.X, ev.at.Y)
		return 2
	case typed:
		in.typed = ev.char
		io.AddInputCharacters(toBox(string(ev.char)))
		return 2
	case clicked:
		in.setModifiers(io, ev.chord.mods)
		io.SetMouseButtonDown(ev.button, ev.down)
		return settling
	case keyed:
		in.setModifiers(io, ev.chord.mods)
		setKey(io, int(ev.chord.key), ev.down)
		if ev.down {
			in.pressed = ev.chord
			return settling
		}
	}
	return 1
}

func (in *input) setModifiers(io imgui.IO, mods glfw.ModifierKey) {
	// imgui reads modifiers from keys, so they are given numbers that no real key has.
	const shift, control, alt = int(glfw.KeyLast) + 1, int(glfw.KeyLast) + 2, int(glfw.KeyLast) + 3
	in.mods = mods
	setKey(io, shift, mods&glfw.ModShift != 0)
	setKey(io, control, mods&glfw.ModControl != 0)
	setKey(io, alt, mods&glfw.ModAlt != 0)
	io.KeyShift(shift, shift)
	io.KeyCtrl(control, control)
	io.KeyAlt(alt, alt)
}

func setKey(io imgui.IO, key int, down bool) {
	if down {
		io.KeyPress(key)
	} else {
		io.KeyRelease(key)
	}
}

// take reports whether a key was pressed in this frame, and keeps anything else from acting on it.
func (in *input) take(key glfw.Key) bool {
	if in.pressed.key != key {
		return false
	}
	in.pressed = chord{}
	return true
}

func (in *input) holding(mods glfw.ModifierKey) bool { return in.mods&mods != 0 }

func pointer() geom.Point { return geom.Point(imgui.MousePos()) }

func pointerDelta() geom.Point { return geom.Point(imgui.CurrentIO().MouseDelta()) }
