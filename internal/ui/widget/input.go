package widget

import (
	"cmp"
	"math"
	"strconv"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"mote/internal/ui/geom"
)

// Mouse buttons, as both GLFW and imgui number them.
const (
	LeftButton = iota
	RightButton
	middleButton
)

// Chord is a key with its modifiers.
type Chord struct {
	Key  glfw.Key
	Mods glfw.ModifierKey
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
	chord  Chord
	means  Chord // the shortcut that a key stands for, if that is not its chord
	char   rune
}

// Input queues events and feeds them to imgui in order. imgui sees only one state a frame, so without the
// queue a click or a keystroke shorter than a slow frame would be lost.
type Input struct {
	queue   []event
	Pressed Chord // in this frame, a repeat included
	Typed   rune  // in this frame, or 0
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

// Move queues a move of the pointer. It replaces a move that is last in the queue.
func (in *Input) Move(to geom.Point) {
	if last := len(in.queue) - 1; last >= 0 && in.queue[last].kind == moved {
		in.queue = in.queue[:last]
	}
	in.queue = append(in.queue, event{kind: moved, at: to})
}

// Leave queues the pointer's leaving the window.
func (in *Input) Leave() { in.queue = append(in.queue, event{kind: left}) }

// Scroll queues a turn of the wheel.
func (in *Input) Scroll(by geom.Point) { in.queue = append(in.queue, event{kind: scrolled, at: by}) }

// Char queues a typed character.
func (in *Input) Char(char rune) { in.queue = append(in.queue, event{kind: typed, char: char}) }

// Button queues a press or a release of a mouse button.
func (in *Input) Button(button int, down bool, mods glfw.ModifierKey) {
	if button <= middleButton {
		in.queue = append(in.queue, event{kind: clicked, button: button, down: down, chord: Chord{Mods: mods}})
	}
}

// Key queues a press or a release of a key.
func (in *Input) Key(key glfw.Key, down bool, mods glfw.ModifierKey) {
	if key != glfw.KeyUnknown {
		in.queue = append(in.queue, event{kind: keyed, down: down, chord: Chord{key, mods}})
	}
}

// ReleaseAll lets go of every key and button, for when the window that would report that is gone.
func (in *Input) ReleaseAll(io imgui.IO) {
	*in = Input{}
	in.setModifiers(io, 0)
	for key := range int(glfw.KeyLast) + 1 {
		io.KeyRelease(key)
	}
	for button := range middleButton + 1 {
		io.SetMouseButtonDown(button, false)
	}
}

// Feed hands imgui the next event, and returns how many frames must pass before the one after. A press may
// open a popup, which takes frames to find its size and take the keyboard.
func (in *Input) Feed(io imgui.IO) (frames int) {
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
		in.Typed = ev.char
		io.AddInputCharacters(ToBox(string(ev.char)))
		return 2
	case clicked:
		in.setModifiers(io, ev.chord.Mods)
		io.SetMouseButtonDown(ev.button, ev.down)
		return settling
	case keyed:
		in.setModifiers(io, ev.chord.Mods)
		setKey(io, int(ev.chord.Key), ev.down)
		if ev.down {
			in.Pressed = cmp.Or(ev.means, ev.chord)
			return settling
		}
	}
	return 1
}

func (in *Input) setModifiers(io imgui.IO, mods glfw.ModifierKey) {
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

// Take reports whether a key was pressed in this frame, and keeps anything else from acting on it.
func (in *Input) Take(key glfw.Key) bool {
	if in.Pressed.Key != key {
		return false
	}
	in.Pressed = Chord{}
	return true
}

// Holding reports whether any of some modifiers is down.
func (in *Input) Holding(mods glfw.ModifierKey) bool { return in.mods&mods != 0 }

// Pointer returns the pointer's place in the window.
func Pointer() geom.Point { return geom.Point(imgui.MousePos()) }

// PointerDelta returns how far the pointer has moved in this frame.
func PointerDelta() geom.Point { return geom.Point(imgui.CurrentIO().MouseDelta()) }

// Waiting reports whether any event is yet to be fed.
func (in *Input) Waiting() bool { return len(in.queue) > 0 }

// NextKey returns the key that the next waiting event presses, if it presses one.
func (in *Input) NextKey() (Chord, bool) {
	next := in.queue[0]
	return cmp.Or(next.means, next.chord), next.down && next.kind == keyed
}

// NextIsClick reports whether the next waiting event presses a mouse button.
func (in *Input) NextIsClick() bool { return in.queue[0].down && in.queue[0].kind == clicked }

// EndFrame forgets the key and the character of the frame that is over.
func (in *Input) EndFrame() { in.Pressed, in.Typed = Chord{}, 0 }

// Arrow takes Down as 1 and Up as -1.
func (in *Input) Arrow() int {
	switch {
	case in.Take(glfw.KeyDown):
		return 1
	case in.Take(glfw.KeyUp):
		return -1
	}
	return 0
}

// Plain returns a key with no modifier.
func Plain(key glfw.Key) Chord { return Chord{key, 0} }

// Shift returns a key with Shift.
func Shift(key glfw.Key) Chord { return Chord{key, glfw.ModShift} }

// Ctrl returns a key with Ctrl, which is Command on a Mac.
func Ctrl(key glfw.Key) Chord { return Chord{key, glfw.ModControl} }

// CtrlShift returns a key with Ctrl and Shift.
func CtrlShift(key glfw.Key) Chord { return Chord{key, glfw.ModControl | glfw.ModShift} }

// String names the keys as a menu shows them.
func (c Chord) String() string {
	name, named := map[glfw.Key]string{
		glfw.KeySpace: "Space", glfw.KeyTab: "Tab", glfw.KeyDelete: "Delete", glfw.KeyHome: "Home", glfw.KeyEnd: "End",
		glfw.KeyLeft: "Left", glfw.KeyRight: "Right", glfw.KeyUp: "Up", glfw.KeyDown: "Down",
		glfw.KeyBackspace: "Backspace", glfw.KeyEnter: "Enter", glfw.KeyEscape: "Escape", glfw.KeyInsert: "Insert",
		glfw.KeyComma: "Comma", glfw.KeyPeriod: "Period", glfw.KeyMinus: "Minus",
		glfw.KeyPageUp: "Page Up", glfw.KeyPageDown: "Page Down", glfw.KeyKPAdd: "Numpad +", glfw.KeyKPSubtract: "Numpad -",
		glfw.KeyKPDecimal: "Numpad .", glfw.KeyKPDivide: "Numpad /", glfw.KeyKPMultiply: "Numpad *",
	}[c.Key]
	switch {
	case named:
	case c.Key >= glfw.KeyF1 && c.Key <= glfw.KeyF25:
		name = "F" + strconv.Itoa(int(c.Key-glfw.KeyF1)+1)
	case c.Key >= glfw.KeyKP0 && c.Key <= glfw.KeyKP9:
		name = "Numpad " + strconv.Itoa(int(c.Key-glfw.KeyKP0))
	default:
		name = string(rune(c.Key))
	}
	if c.Mods&glfw.ModShift != 0 {
		name = "Shift+" + name
	}
	if c.Mods&glfw.ModAlt != 0 {
		name = "Alt+" + name
	}
	if c.Mods&glfw.ModControl != 0 {
		name = "Ctrl+" + name
	}
	return name
}
