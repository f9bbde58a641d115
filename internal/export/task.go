package export

import (
	"context"
	"image"
	"io"
	"slices"

	"golang.org/x/sync/errgroup"

	"mote/internal/atomicfile"
	"mote/internal/compile"
	"mote/internal/compile/schema"
	"mote/internal/diag"
	"mote/internal/runner"
	"mote/internal/triangles"
)

// Task is a job being done, as a format's Write sees it. Only WriteFile and the methods of Settings
// may be called from work given to Go.
type Task struct {
	Job
	Context     context.Context // ends when the job is cancelled or has failed
	Effect      *compile.Effect
	First, Last int // the frames asked for

	reader   runner.FrameReader
	frame    runner.Frame
	inputs   Inputs
	workers  errgroup.Group
	stop     context.CancelCauseFunc // ends Context
	files    atomicfile.Set
	warnings diag.Problems
	losses   []triangles.Loss
	closers  []func()
}

// Time is when a frame is, in seconds.
func (t *Task) Time(frame int) float64 { return float64(frame) / t.Document.FPS }

// Step reports progress, and returns an error if the job must stop.
func (t *Task) Step(done, total int) error {
	if t.Progress != nil && total > 0 {
		t.Progress(done, total)
	}
	return context.Cause(t.Context)
}

// Warn adds to the job's warnings, unless it has the same one.
func (t *Task) Warn(problems ...diag.Problem) {
	for _, problem := range problems {
		problem.Warning = true
		if !slices.Contains(t.warnings, problem) {
			t.warnings = append(t.warnings, problem)
		}
	}
}

// EachFrame calls do for the frames asked for, in order, and reports progress.
func (t *Task) EachFrame(do func(frame int) error) error {
	total := t.Last - t.First + 1
	for done := range total {
		if err := t.Step(done, total); err != nil {
			return err
		}
		if err := do(t.First + done); err != nil {
			return err
		}
	}
	return t.Step(total, total)
}

// Snapshot returns a frame's particles, which are valid until the next frame is made. Frames only go forward.
func (t *Task) Snapshot(frame int) (runner.Snapshot, error) {
	if err := t.needReader(); err != nil {
		return runner.Snapshot{}, err
	}
	return t.reader.At(t.Time(frame))
}

// View is the effect's camera, with the values of SizeOption and BackgroundOption.
func (t *Task) View() View {
	view := View{Camera: t.Document.Camera, Background: t.Color(BackgroundOption)}
	view.Width, view.Height = t.Pair(SizeOption)
	return view
}

// Image draws a frame as 8-bit sRGB with straight alpha. Frames only go forward.
func (t *Task) Image(frame int, view View) (*image.NRGBA, error) {
	if err := t.evaluate(frame); err != nil {
		return nil, err
	}
	return t.Graphics.Image(t.frame.Content, t.viewOn(frame, view))
}

// Light draws a frame as premultiplied linear light. Frames only go forward.
func (t *Task) Light(frame int, view View, tone Tone) (*Light, error) {
	if err := t.evaluate(frame); err != nil {
		return nil, err
	}
	return t.Graphics.Light(t.frame.Content, t.viewOn(frame, view), tone)
}

// viewOn puts a view's camera where its keys have it on a frame.
func (t *Task) viewOn(frame int, view View) View {
	view.Camera = new(schema.CameraOverTime(view.Camera)(t.Time(frame)))
	return view
}

func (t *Task) evaluate(frame int) error {
	if err := t.needReader(); err != nil {
		return err
	}
	return t.reader.DrawAt(t.Time(frame), &t.frame)
}

// WriteFile adds a file to those that appear at the end.
func (t *Task) WriteFile(path string, fill func(io.Writer) error) error {
	if err := t.inputs.Spare(path); err != nil {
		return err
	}
	return t.files.Write(path, fill)
}

// Scratch makes a folder for work in progress, beside the output. It goes when the job ends.
func (t *Task) Scratch() (string, error) { return t.files.Scratch(t.Output) }
