package ui

import (
	"fmt"
	"strings"

	"mote/internal/glutil"
	"mote/internal/ui/format"
	"mote/internal/ui/geom"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// backendChoice is where the simulation should run.
type backendChoice struct {
	gpu    bool
	reason caption // why it is on the CPU, when the user did not ask for that
}

// chooseBackend follows Options.Backend as far as it can. noCompute is why the GPU cannot simulate, or nil.
func chooseBackend(asked string, info glutil.Info, noCompute error) (backendChoice, error) {
	switch {
	case asked != "" && asked != "cpu" && asked != "gpu":
		return backendChoice{}, fmt.Errorf("there is no back end %q: choose cpu or gpu", asked)
	case asked == "cpu":
		return backendChoice{}, nil
	case noCompute != nil && asked == "gpu":
		return backendChoice{reason: usingCPU(noCompute.Error(), theme.Warning)}, nil
	case noCompute != nil:
		return backendChoice{reason: usingCPU(noCompute.Error(), theme.TextSoft)}, nil
	case asked == "" && info.Software:
		return backendChoice{reason: usingCPU(deviceName(info.Renderer)+" is a software renderer, not a real GPU", theme.TextSoft)}, nil
	}
	return backendChoice{gpu: true}, nil
}

func usingCPU(cause string, ink theme.Color) caption { return caption{"Using the CPU: " + cause, ink} }

// gpuFailed keeps to what fits over the picture, since a driver's log can run to pages.
func gpuFailed(cause string) caption {
	const longest = 400
	letters := []rune(strings.Join(strings.Fields(cause), " "))
	if len(letters) > longest {
		letters = append(letters[:longest], '…')
	}
	return caption{"The GPU failed, so the CPU took over: " + string(letters), theme.Warning}
}

// deviceName drops the details that drivers append, as in "NVIDIA GeForce RTX 3060/PCIe/SSE2".
func deviceName(renderer string) string {
	name, _, _ := strings.Cut(renderer, " (")
	name, _, _ = strings.Cut(name, "/")
	return name
}

func (e *editor) useGPU(on bool) {
	if on && e.graphics.noCompute != nil {
		e.backend = backendChoice{reason: usingCPU(e.graphics.noCompute.Error(), theme.Warning)}
		return
	}
	e.backend = backendChoice{gpu: on}
	e.model.Player.UseGPU(on)
}

// leaveGPUIfItCannotDraw covers the failures that the player never sees, such as too little memory to sort in.
func (e *editor) leaveGPUIfItCannotDraw() {
	if v := &e.viewport; v.failure != nil && e.backend.gpu && v.frame != nil && v.frame.Device.Buffer != 0 {
		e.useGPU(false)
		e.backend.reason = gpuFailed(v.failure.Error())
		e.ui.RedrawBy(e.ui.Now)
	}
}

// gpuChosen is true from the click on, and not only once the GPU has made a frame.
func (e *editor) gpuChosen() bool { return e.backend.gpu && e.model.Status.GPUFailure == "" }

// stepCaption names the back end that is really running. It is empty before the first step.
// Its time is that of the Statistics tab, unless the other back end simulated the frame that is shown.
func (e *editor) stepCaption() string {
	took, onGPU := e.model.Player.StepTime(e.viewport.frame)
	if took == 0 || onGPU != e.model.Status.OnGPU {
		took = e.model.Status.StepTime
	}
	if took == 0 {
		return ""
	}
	where := "the CPU"
	if e.model.Status.OnGPU {
		where = "the GPU  ·  " + deviceName(e.model.Status.Device)
	}
	return format.StepTime(int64(took)) + " a step on " + where
}

func (e *editor) backendNote() caption {
	switch {
	case e.backend.gpu && e.model.Status.GPUFailure != "":
		return gpuFailed(e.model.Status.GPUFailure)
	case e.model.Status.Compiling:
		return caption{"Compiling for the GPU…", theme.Accent}
	}
	return e.backend.reason
}

// backendSwitch is the two halves of the switch, the CPU's first.
type backendSwitch [2]struct {
	area  geom.Rect
	touch widget.Touch
}

var backendNames = [...]string{"CPU", "GPU"}

func backendSwitchArea(viewport geom.Rect) geom.Rect {
	const width = 92
	return geom.Sized(geom.Pt(viewport.Max.X-width-10, viewport.Min.Y+8), width, 22)
}

// senseBackendSwitch must come before the viewport is sensed, and painting after it is painted.
func (e *editor) senseBackendSwitch(viewport geom.Rect) (halves backendSwitch) {
	for i, area := range widget.Cells(backendSwitchArea(viewport), len(halves), 0) {
		halves[i].area, halves[i].touch = area, widget.Sense(backendNames[i], area)
		if halves[i].touch.Clicked {
			e.useGPU(i == 1)
		}
	}
	return halves
}

func (e *editor) paintBackendSwitch(halves backendSwitch) {
	p := e.ui.Paint()
	p.Fill(geom.Rect{Min: halves[0].area.Min, Max: halves[1].area.Max}, theme.Panel, theme.Rounding+1)
	for i, half := range halves {
		ink, help := theme.TextSoft, "Simulate on the "+backendNames[i]
		switch isGPU := i == 1; {
		case isGPU && e.graphics.noCompute != nil:
			ink, help = theme.TextFaint.Alpha(0.6), format.Sentence(e.graphics.noCompute.Error())
		case isGPU == e.gpuChosen():
			ink = theme.Text
			p.Fill(half.area.Inset(2, 2), theme.Selection, theme.Rounding)
		case half.touch.Hovered:
			p.Fill(half.area.Inset(2, 2), theme.FieldHot, theme.Rounding)
		}
		e.ui.WithMedium(theme.SmallText, func() { p.Text(half.area, widget.AlignCenter, ink, backendNames[i]) })
		if half.touch.Hovered {
			e.ui.Tooltip(help)
		}
	}
}
