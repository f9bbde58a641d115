package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"mote/internal/asset"
	"mote/internal/atomicfile"
	"mote/internal/compile"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/export/flipbook"
	"mote/internal/nodes"
	"mote/internal/runner"
	"mote/internal/triangles"
)

// Job is one export.
type Job struct {
	Settings
	Document *effect.Document
	File     string // the document's: named in errors, the start of asset paths, and never overwritten

	Cache    string   // a baked cache to read, or "" for the exact simulation
	GPU      bool     // simulate on Graphics.Device
	Threads  int      // 0 for one on each core
	Graphics Graphics // may be nil unless Format.Draws or GPU

	MaxParticles int // live at once; 0 for the default

	// Progress, if set, is called on Run's goroutine.
	Progress func(done, total int)
}

// Result is what an export did.
type Result struct {
	Files    []string // none if it failed
	Warnings diag.Problems
	Losses   []triangles.Loss // the effect's features that a game's plain triangles lack; see LossesHeading
}

// Run checks a job, and does it on the calling goroutine. If it fails, or ctx ends first, no file is changed.
func Run(ctx context.Context, job Job) (Result, error) {
	t, err := begin(job)
	if err != nil {
		return Result{}, err
	}
	defer t.files.Discard()
	if err := t.write(ctx); err != nil {
		// An error of the effect's own is no fault of the file that was being written.
		if problem, ofEffect := errors.AsType[diag.Problem](err); ofEffect {
			err = problem
		}
		return Result{Warnings: t.warnings}, err
	}
	files, err := t.files.Commit()
	return Result{Files: files, Warnings: t.warnings, Losses: t.losses}, err
}

func begin(job Job) (*Task, error) {
	if err := job.Check(job.Document); err != nil {
		return nil, err
	}
	if job.Graphics == nil && (job.Format.Draws || job.GPU) {
		return nil, errors.New("this export needs OpenGL")
	}
	t := &Task{Job: job}
	t.First, t.Last = job.Frames(job.Document)
	if job.Format.Option(FramesOption.Name) != nil && t.Last >= runner.MostSteps {
		return nil, fmt.Errorf("%s: cannot export %d frames: the most is %d, so give fewer",
			job.File, t.Last+1, runner.MostSteps)
	}
	options := compile.Options{File: job.File, MaxParticles: job.MaxParticles}
	options.Appearance = job.Format.Option(SystemsOption.Name) != nil // only the formats of points have it
	if !job.Format.Draws && !job.Format.Scenery {
		options.Purpose = asset.ForSimulating
	}
	if job.Bool(seamlessOption) {
		options.Lineage = flipbook.LongestLife
	}
	// A cache ends with the duration, and its recipes were made with that horizon.
	if job.Cache == "" {
		options.Horizon = t.Time(t.Last)
		if job.Format.Horizon != nil {
			options.Horizon = max(options.Horizon, t.Time(job.Format.Horizon(job.Settings, job.Document)))
		}
	}
	t.Effect, t.warnings = compile.Compile(nodes.All, job.Document, options)
	if t.warnings.Fatal() {
		return nil, t.warnings
	}
	t.inputs = NewInputs(job.Document, t.Effect, job.Cache)
	return t, t.checkOutputs()
}

func (t *Task) checkOutputs() error {
	paths := []string{t.Output}
	if t.Format.Sequence {
		// The limit is far above any real need. It keeps a mistyped range from filling the disk.
		const mostFiles = 1_000_000
		if t.Last-t.First >= mostFiles {
			return fmt.Errorf("cannot write %d files at once: the most is %d, so give fewer frames", t.Last-t.First+1, mostFiles)
		}
		paths[0] = t.FramePath(t.First)
		for frame := t.First + 1; frame <= t.Last; frame++ {
			paths = append(paths, t.FramePath(frame))
		}
	}
	for _, side := range t.beside() {
		paths = append(paths, side.Path)
	}
	for _, path := range paths {
		if err := errors.Join(t.inputs.Spare(path), atomicfile.Check(path)); err != nil {
			return err
		}
	}
	for _, side := range t.beside() {
		if err := side.check(); err != nil {
			return err
		}
	}
	return atomicfile.Probe(paths[0])
}

func (t *Task) write(ctx context.Context) error {
	t.Context, t.stop = context.WithCancelCause(ctx)
	defer t.stop(nil)
	t.workers.SetLimit(cmp.Or(t.Threads, runtime.GOMAXPROCS(0)))
	defer func() {
		for _, closer := range slices.Backward(t.closers) {
			closer()
		}
	}()
	if err := t.Format.Write(t); err != nil {
		t.stop(err)
	}
	return t.Wait()
}
