package ui

import (
	"fmt"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"

	"mote/internal/ui/geom"
)

// interfaceScales are the choices of the View menu. They multiply the monitor's own scale.
var interfaceScales = []float32{0.75, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2}

func (e *editor) interfaceCommands() []command {
	var sizes []command
	for _, scale := range interfaceScales {
		sizes = append(sizes, command{
			name: fmt.Sprintf("%.0f%%", scale*100), run: func() { e.layout.scale = scale },
			checked: func() bool { return e.layout.scale == scale },
		})
	}
	step := func(by int) func() {
		return func() {
			at, _ := slices.BinarySearch(interfaceScales, e.layout.scale)
			sizes[min(max(at+by, 0), len(sizes)-1)].run()
		}
	}
	steps := []command{
		{name: "Larger interface", keys: []chord{ctrl(glfw.KeyEqual), ctrlShift(glfw.KeyEqual), ctrl(glfw.KeyKPAdd)}, run: step(1)},
		{name: "Smaller interface", keys: []chord{ctrl(glfw.KeyMinus), ctrl(glfw.KeyKPSubtract)}, run: step(-1)},
		{name: "Normal interface", keys: []chord{ctrl(glfw.Key0)}, run: func() { e.layout.scale = 1 }},
		{},
	}
	return []command{
		{name: "Interface scale", items: slices.Concat(steps, sizes)},
		{name: "Reset the panels", run: e.resetPanels},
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
