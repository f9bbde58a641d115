package exporting

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"mote/internal/export"
	"mote/internal/export/studio"
	"mote/internal/platform"
	"mote/internal/ui/job"
	"mote/internal/ui/model"
	"mote/internal/ui/theme"
	"mote/internal/ui/widget"
)

// runner runs one export at a time, on a goroutine and in a GL context of its own.
type runner struct {
	shared   *platform.Shared // made for the first job that draws
	cancel   context.CancelFunc
	work     job.Job[jobOutcome]
	permille atomic.Int64
	started  time.Time
}

type jobOutcome struct {
	export.Result
	err error
}

// jobWork is export.Run, or something built on it.
type jobWork func(context.Context, export.Job) (export.Result, error)

// Busy reports whether a job is running, or has an outcome that is yet to be collected.
func (r *runner) Busy() bool { return r.work.Busy() }

func (r *runner) progress() float32 { return float32(r.permille.Load()) / 1000 }

// start simulates on the CPU whatever the viewport does, as the command would, so that both write the same bytes.
func (r *runner) start(x *Exports, settings export.Settings, work jobWork) (err error) {
	if r.shared == nil && settings.Format.Draws {
		r.shared, err = x.share()
		if err != nil {
			return err
		}
	}
	request := export.Job{
		Settings:     settings,
		Document:     x.model.Session.Document(),
		File:         x.model.Session.Path,
		Threads:      x.model.Threads,
		MaxParticles: x.model.MaxParticles,
		Progress:     func(done, total int) { r.permille.Store(int64(done) * 1000 / int64(total)) },
	}
	ctx, cancel := context.WithCancel(context.Background())
	shared := r.shared
	r.cancel, r.started = cancel, x.ui.Now
	r.permille.Store(0)
	r.work.Start(x.model.Worker(), func() jobOutcome {
		defer cancel()
		graphics := studio.In(shared)
		request.Graphics = graphics
		result, err := work(ctx, request)
		graphics.Close()
		return jobOutcome{result, err}
	})
	return nil
}

func (r *runner) stop() {
	if r.Busy() {
		r.cancel()
	}
}

// release waits for the job to stop, and keeps its outcome to be collected.
func (r *runner) release() {
	r.stop()
	r.work.Wait()
	if r.shared != nil {
		r.shared.Close()
		r.shared = nil
	}
}

// Exports is what outlasts the Export dialog, which may be closed while its job runs.
type Exports struct {
	ui    *widget.Context
	model *model.Model
	share func() (*platform.Shared, error)

	dialog  *Dialog // the last one opened
	job     runner
	preview preview
}

// New returns a window's exports. Those that draw call share for a GL context of their own.
func New(ui *widget.Context, m *model.Model, share func() (*platform.Shared, error)) *Exports {
	return &Exports{ui: ui, model: m, share: share}
}

// Busy reports whether an export is running.
func (x *Exports) Busy() bool { return x.job.Busy() }

// Release stops what is running and frees its GL objects. Call it before the window's context goes.
func (x *Exports) Release() {
	x.job.release()
	x.preview.release()
}

// Follow runs in every frame, whichever dialog is open.
func (x *Exports) Follow() {
	d := x.dialog
	if d == nil {
		return
	}
	if d.away && x.ui.Dialog == nil {
		x.ui.Dialog, d.away = d, false
	}
	hidden := x.ui.Dialog != widget.Dialog(d) && !d.away
	if hidden {
		x.preview.forget()
	}
	if outcome, ended := x.job.work.Collect(); ended {
		d.finish(outcome)
		if hidden {
			x.model.ShowNotice(model.Notice{Text: d.outcome.Text, Ink: d.outcome.Ink, Until: x.ui.Now.Add(15 * time.Second)})
			d.unread = outcome.err != nil
		}
	}
	if x.job.Busy() {
		const refresh = 200 * time.Millisecond
		x.ui.RedrawBy(x.ui.Now.Add(refresh))
		if hidden && (x.model.Notice.Ink != theme.Warning || x.ui.Now.After(x.model.Notice.Until)) {
			x.model.Notice = model.Notice{
				Text:  fmt.Sprintf("Exporting %.0f%%", x.job.progress()*100),
				Ink:   theme.Accent,
				Until: x.ui.Now.Add(2 * refresh),
			}
		}
	}
}
