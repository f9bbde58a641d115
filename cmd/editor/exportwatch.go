package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"mote/internal/export"
	"mote/internal/triangles"
	"mote/internal/watch"
)

// keepExporting exports an effect now and after every save, until it is interrupted. That is how it is meant to end, so it
// is no error. Neither is a faulty save, which the next may mend.
func (f *exportFlags) keepExporting(cmd *cobra.Command, name string, graphics export.Graphics) error {
	if !isFile(name) {
		return fmt.Errorf("--watch needs an effect's file, and there is none at %s", name)
	}
	// No save can mend the flags.
	if _, err := f.job(name, graphics); err != nil && !errors.As(err, &jobError{}) {
		return err
	}
	saved := make(chan struct{}, 1)
	watcher := watch.New(func() {
		select {
		case saved <- struct{}{}:
		default:
		}
	})
	defer watcher.Close()
	return interruptible(func(ctx context.Context) error {
		w := exportWatch{flags: f, cmd: cmd, graphics: graphics, needs: watch.Needs{Path: name}}
		fmt.Fprintf(cmd.ErrOrStderr(), "Watching %s and its files. Ctrl+C stops.\n", name)
		for ctx.Err() == nil {
			w.exportOnce(ctx)
			watcher.Watch(w.needs)
			select {
			case <-ctx.Done():
			case <-saved:
				watcher.Take()
			}
		}
		return nil
	})
}

// exportWatch is what one export leaves for the next.
type exportWatch struct {
	flags    *exportFlags
	cmd      *cobra.Command
	graphics export.Graphics
	needs    watch.Needs
	losses   []triangles.Loss // as they were last printed
}

func (w *exportWatch) exportOnce(ctx context.Context) {
	out := w.cmd.ErrOrStderr()
	w.needs.Read = time.Now()
	job, err := w.flags.job(w.needs.Path, w.graphics)
	w.needs.Document = job.Document
	var result export.Result
	if err == nil {
		result, err = runExport(ctx, w.cmd, job)
	}
	switch now := time.Now().Format(time.TimeOnly); {
	case err == nil:
		if !slices.Equal(result.Losses, w.losses) {
			printLosses(w.cmd, job.File, result.Losses)
			w.losses = result.Losses
		}
		fmt.Fprintf(out, "%s Exported %s.\n", now, job.Output)
	case ctx.Err() == nil:
		fmt.Fprintf(out, "%v\n%s Not exported; no file was changed.\n", err, now)
	}
}
