package viewport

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
	GPU    bool
	Reason caption // why it is on the CPU, when the user did not ask for that
}

// ChooseBackend follows Options.Backend as far as it can. noCompute is why the GPU cannot simulate, or nil.
func ChooseBackend(asked string, info glutil.Info, noCompute error) (backendChoice, error) {
	switch {
	case asked != "" && asked != "cpu" && asked != "gpu":
		return backendChoice{}, fmt.Errorf("there is no back end %q: choose cpu or gpu", asked)
	case asked == "cpu":
		return backendChoice{}, nil
	case noCompute != nil && asked == "gpu":
		return backendChoice{Reason: usingCPU(noCompute.Error(), theme.Warning)}, nil
	case noCompute != nil:
		return backendChoice{Reason: usingCPU(noCompute.Error(), theme.TextSoft)}, nil
	case asked == "" && info.Software:
		return backendChoice{Reason: usingCPU(deviceName(info.Renderer)+" is a software renderer, not a real GPU", theme.TextSoft)}, nil
	}
	return backendChoice{GPU: true}, nil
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

func (v *Panel) useGPU(on bool) {
	if on && v.host.NoCompute() != nil {
		v.Backend = backendChoice{Reason: usingCPU(v.host.NoCompute().Error(), theme.Warning)}
		return
	}
	v.Backend = backendChoice{GPU: on}
	v.model.Player.UseGPU(on)
}

// LeaveGPUIfItCannotDraw covers the failures that the player never sees, such as too little memory to sort in.
func (v *Panel) LeaveGPUIfItCannotDraw() {
	if v.Failure != nil && v.Backend.GPU && v.Frame != nil && v.Frame.Device.Buffer != 0 {
		v.useGPU(false)
		v.Backend.Reason = gpuFailed(v.Failure.Error())
		v.ui.RedrawBy(v.ui.Now)
	}
}

// GpuChosen is true from the click on, and not only once the GPU has made a frame.
func (v *Panel) GpuChosen() bool { return v.Backend.GPU && v.model.Status.GPUFailure == "" }

// StepCaption names the back end that is really running. It is empty before the first step.
// Its time is that of the Statistics tab, unless the other back end simulated the frame that is shown.
func (v *Panel) StepCaption() string {
	took, onGPU := v.model.Player.StepTime(v.Frame)
	if took == 0 || onGPU != v.model.Status.OnGPU {
		took = v.model.Status.StepTime
	}
	if took == 0 {
		return ""
	}
	where := "the CPU"
	if v.model.Status.OnGPU {
		where = "the GPU  ·  " + deviceName(v.model.Status.Device)
	}
	return format.StepTime(int64(took)) + " a step on " + where
}

// BackendNote says why the back end is not the one asked for, or that it is not ready.
func (v *Panel) BackendNote() caption {
	switch {
	case v.Backend.GPU && v.model.Status.GPUFailure != "":
		return gpuFailed(v.model.Status.GPUFailure)
	case v.model.Status.Compiling:
		return caption{"Compiling for the GPU…", theme.Accent}
	}
	return v.Backend.Reason
}

// backendSwitch is the two halves of the switch, the CPU's first.
type backendSwitch [2]struct {
	area  geom.Rect
	touch widget.Touch
}

var backendNames = [...]string{"CPU", "GPU"}

// BackendSwitchArea returns where the switch between the CPU and the GPU lies.
func BackendSwitchArea(viewport geom.Rect) geom.Rect {
	const width = 92
	return geom.Sized(geom.Pt(viewport.Max.X-width-10, viewport.Min.Y+8), width, 22)
}

// senseBackendSwitch must come before the viewport is sensed, and painting after it is painted.
func (v *Panel) senseBackendSwitch(viewport geom.Rect) (halves backendSwitch) {
	for i, area := range widget.Cells(BackendSwitchArea(viewport), len(halves), 0) {
		halves[i].area, halves[i].touch = area, widget.Sense(backendNames[i], area)
		if halves[i].touch.Clicked {
			v.useGPU(i == 1)
		}
	}
	return halves
}

func (v *Panel) paintBackendSwitch(halves backendSwitch) {
	p := v.ui.Paint()
	p.Fill(geom.Rect{Min: halves[0].area.Min, Max: halves[1].area.Max}, theme.Panel, theme.Rounding+1)
	for i, half := range halves {
		ink, help := theme.TextSoft, "Simulate on the "+backendNames[i]
		switch isGPU := i == 1; {
		case isGPU && v.host.NoCompute() != nil:
			ink, help = theme.TextFaint.Alpha(0.6), format.Sentence(v.host.NoCompute().Error())
		case isGPU == v.GpuChosen():
			ink = theme.Text
			p.Fill(half.area.Inset(2, 2), theme.Selection, theme.Rounding)
		case half.touch.Hovered:
			p.Fill(half.area.Inset(2, 2), theme.FieldHot, theme.Rounding)
		}
		v.ui.WithMedium(theme.SmallText, func() { p.Text(half.area, widget.AlignCenter, ink, backendNames[i]) })
		if half.touch.Hovered {
			v.ui.Tooltip(help)
		}
	}
}

// NoteLostContext moves the simulation to the CPU, and says why.
func (v *Panel) NoteLostContext() {
	v.Backend = backendChoice{Reason: gpuFailed(glutil.ErrContextLost.Error() + ". Your effect is unchanged.")}
}
