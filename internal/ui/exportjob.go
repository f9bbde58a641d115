package ui

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"mote/internal/export"
	"mote/internal/export/studio"
	"mote/internal/platform"
	"mote/internal/ui/job"
	"mote/internal/ui/theme"
)

// exportRunner runs one export at a time, on a goroutine and in a GL context of its own.
type exportRunner struct {
	shared   *platform.Shared // made for the first job that draws
	cancel   context.CancelFunc
	work     job.Job[exportOutcome]
	permille atomic.Int64
	started  time.Time
}

type exportOutcome struct {
	export.Result
	err error
}

// exportWork is export.Run, or something built on it.
type exportWork func(context.Context, export.Job) (export.Result, error)

func (r *exportRunner) busy() bool { return r.work.Busy() }

func (r *exportRunner) progress() float32 { return float32(r.permille.Load()) / 1000 }

// start simulates on the CPU whatever the viewport does, as the command would, so that both write the same bytes.
func (r *exportRunner) start(e *editor, settings export.Settings, work exportWork) (err error) {
	if r.shared == nil && settings.Format.Draws {
		if r.shared, err = e.graphics.context.Share(); err != nil {
			return err
		}
	}
	request := export.Job{Settings: settings, Document: e.session.Document(), File: e.session.Path, Threads: e.threads, MaxParticles: e.maxParticles,
		Progress: func(done, total int) { r.permille.Store(int64(done) * 1000 / int64(total)) }}
	ctx, cancel := context.WithCancel(context.Background())
	shared := r.shared
	r.cancel, r.started = cancel, e.ui.Now
	r.permille.Store(0)
	r.work.Start(job.Worker{Go: e.background.Go, Wake: e.wake}, func() exportOutcome {
		defer cancel()
		graphics := studio.In(shared)
		request.Graphics = graphics
		result, err := work(ctx, request)
		graphics.Close()
		return exportOutcome{result, err}
	})
	return nil
}

func (r *exportRunner) stop() {
	if r.busy() {
		r.cancel()
	}
}

// release waits for the job to stop, and keeps its outcome to be collected.
func (r *exportRunner) release() {
	r.stop()
	r.work.Wait()
	if r.shared != nil {
		r.shared.Close()
		r.shared = nil
	}
}

// exports is what outlasts the Export dialog, which may be closed while its job runs.
type exports struct {
	dialog  *exportDialog // the last one opened
	job     exportRunner
	preview exportPreview
}

func (x *exports) release() {
	x.job.release()
	x.preview.release()
}

// followExport runs in every frame, whichever dialog is open.
func (e *editor) followExport() {
	x := &e.exports
	d := x.dialog
	if d == nil {
		return
	}
	if d.away && e.dialog == nil {
		e.dialog, d.away = d, false
	}
	hidden := e.dialog != dialog(d) && !d.away
	if hidden {
		x.preview.forget()
	}
	if outcome, ended := x.job.work.Collect(); ended {
		if d.finish(outcome); hidden {
			e.showNotice(notice{d.outcome.text, d.outcome.ink, e.ui.Now.Add(15 * time.Second)})
			d.unread = outcome.err != nil
		}
	}
	if x.job.busy() {
		const refresh = 200 * time.Millisecond
		if e.ui.RedrawBy(e.ui.Now.Add(refresh)); hidden && (e.notice.ink != theme.Warning || e.ui.Now.After(e.notice.until)) {
			e.notice = notice{fmt.Sprintf("Exporting %.0f%%", x.job.progress()*100), theme.Accent, e.ui.Now.Add(2 * refresh)}
		}
	}
}

// askToStopExport reports whether quitting must wait for an answer, since an export is running.
func (e *editor) askToStopExport(quit func()) bool {
	if !e.exports.job.busy() {
		return false
	}
	e.dialog = &question{
		title: "Quit during the export?", text: "It will stop, and write no file.",
		answers: []answer{{"Quit", func() { e.afterSaving(quit) }}, {"Cancel", nil}},
	}
	return true
}
