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

// Backend is the choice between simulating on the CPU and on the GPU, and the switch that makes it.
type Backend struct {
	*stage
	picture *Picture

	backendChoice
}

// backendChoice is where the simulation should run.
type backendChoice struct {
	gpu    bool
	reason caption // why it is on the CPU, when the user did not ask for that
}

// Choose selects the back end, if it can be used: "cpu", "gpu", or "" for the GPU where there is a real one.
func (b *Backend) Choose(asked string, info glutil.Info) (err error) {
	b.backendChoice, err = chooseBackend(asked, info, b.host.NoCompute())
	return err
}

// chooseBackend is given noCompute, which is why the GPU cannot simulate, or nil.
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

func (b *Backend) useGPU(on bool) {
	if on && b.host.NoCompute() != nil {
		b.backendChoice = backendChoice{reason: usingCPU(b.host.NoCompute().Error(), theme.Warning)}
		return
	}
	b.backendChoice = backendChoice{gpu: on}
	b.model.Player.UseGPU(on)
}

// LeaveGPUIfItCannotDraw covers the failures that the player never sees, such as too little memory to sort in.
func (b *Backend) LeaveGPUIfItCannotDraw() {
	if b.picture.failure != nil && b.gpu && b.picture.onDevice {
		b.useGPU(false)
		b.reason = gpuFailed(b.picture.failure.Error())
		b.ui.RedrawBy(b.ui.Now)
	}
}

// gpuChosen is true from the click on, and not only once the GPU has made a frame.
func (b *Backend) gpuChosen() bool { return b.gpu && b.model.Status.GPUFailure == "" }

// stepCaption names the back end that is really running. It is empty before the first step.
// Its time is that of the Statistics tab, unless the other back end simulated the frame that is shown.
func (b *Backend) stepCaption() string {
	took, onGPU := b.model.Player.StepTime(b.picture.Frame)
	if took == 0 || onGPU != b.model.Status.OnGPU {
		took = b.model.Status.StepTime
	}
	if took == 0 {
		return ""
	}
	where := "the CPU"
	if b.model.Status.OnGPU {
		where = "the GPU  ·  " + deviceName(b.model.Status.Device)
	}
	return format.StepTime(int64(took)) + " a step on " + where
}

// note says why the back end is not the one asked for, or that it is not ready.
func (b *Backend) note() caption {
	switch {
	case b.gpu && b.model.Status.GPUFailure != "":
		return gpuFailed(b.model.Status.GPUFailure)
	case b.model.Status.Compiling:
		return caption{"Compiling for the GPU…", theme.Accent}
	}
	return b.reason
}

// backendSwitch is the two halves of the switch, the CPU's first.
type backendSwitch [2]struct {
	area  geom.Rect
	touch widget.Touch
}

var backendNames = [...]string{"CPU", "GPU"}

// backendSwitchArea returns where the switch between the CPU and the GPU lies.
func backendSwitchArea(viewport geom.Rect) geom.Rect {
	const width = 92
	return geom.Sized(geom.Pt(viewport.Max.X-width-10, viewport.Min.Y+8), width, 22)
}

// sense reads the pointer. Call it before the picture behind reads it, since the first to do so takes the click.
func (b *Backend) sense(viewport geom.Rect) (halves backendSwitch) {
	for i, area := range widget.Cells(backendSwitchArea(viewport), len(halves), 0) {
		halves[i].area, halves[i].touch = area, widget.Sense(backendNames[i], area)
		if halves[i].touch.Clicked {
			b.useGPU(i == 1)
		}
	}
	return halves
}

func (b *Backend) paint(halves backendSwitch) {
	p := b.ui.Paint()
	p.Fill(geom.Rect{Min: halves[0].area.Min, Max: halves[1].area.Max}, theme.Panel, theme.Rounding+1)
	for i, half := range halves {
		ink, help := theme.TextSoft, "Simulate on the "+backendNames[i]
		switch isGPU := i == 1; {
		case isGPU && b.host.NoCompute() != nil:
			ink, help = theme.TextFaint.Alpha(0.6), format.Sentence(b.host.NoCompute().Error())
		case isGPU == b.gpuChosen():
			ink = theme.Text
			p.Fill(half.area.Inset(2, 2), theme.Selection, theme.Rounding)
		case half.touch.Hovered:
			p.Fill(half.area.Inset(2, 2), theme.FieldHot, theme.Rounding)
		}
		b.ui.WithMedium(theme.SmallText, func() { p.Text(half.area, widget.AlignCenter, ink, backendNames[i]) })
		if half.touch.Hovered {
			b.ui.Tooltip(help)
		}
	}
}

// NoteLostContext moves the simulation to the CPU, and says why.
func (b *Backend) NoteLostContext() {
	b.backendChoice = backendChoice{reason: gpuFailed(glutil.ErrContextLost.Error() + ". Your effect is unchanged.")}
}
