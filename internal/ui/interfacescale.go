package ui

import (
	"fmt"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/ui/geom"
	"mote/internal/ui/widget"
)

// interfaceScales are the choices of the View menu. They multiply the monitor's own scale.
var interfaceScales = []float32{0.75, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2}

func (w *Workspace) interfaceCommands() []widget.Command {
	var sizes []widget.Command
	for _, scale := range interfaceScales {
		sizes = append(sizes, widget.Command{
			Name: fmt.Sprintf("%.0f%%", scale*100), Run: func() { w.layout.scale = scale },
			Checked: func() bool { return w.layout.scale == scale },
		})
	}
	step := func(by int) func() {
		return func() {
			at, _ := slices.BinarySearch(interfaceScales, w.layout.scale)
			sizes[min(max(at+by, 0), len(sizes)-1)].Run()
		}
	}
	steps := []widget.Command{
		{
			Name: "Larger interface",
			Keys: []widget.Chord{widget.Ctrl(glfw.KeyEqual), widget.CtrlShift(glfw.KeyEqual), widget.Ctrl(glfw.KeyKPAdd)},
			Run:  step(1),
		},
		{Name: "Smaller interface", Keys: []widget.Chord{widget.Ctrl(glfw.KeyMinus), widget.Ctrl(glfw.KeyKPSubtract)}, Run: step(-1)},
		{
			Name: "Normal interface",
			Keys: []widget.Chord{widget.Ctrl(glfw.Key0), widget.Ctrl(glfw.KeyKP0)},
			Run:  func() { w.layout.scale = 1 },
		},
		{},
	}
	return []widget.Command{
		{Name: "Interface scale", Items: slices.Concat(steps, sizes)},
		{Name: "Reset the panels", Run: w.resetPanels},
	}
}

// densityFor returns the pixels to a unit of layout: what is wanted, or less if the panels would not fit.
// It falls in steps, since each new density draws the fonts again.
func densityFor(wanted float32, pixels geom.Point) float32 {
	const steps = 4
	room := min(pixels.X/minWindowWidth, pixels.Y/minWindowHeight)
	if wanted <= room {
		return wanted
	}
	return min(wanted, max(float32(int(room*steps))/steps, 1))
}
