package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress shows how far a long job is: as a bar on a terminal, and elsewhere as a line every few seconds.
type progress struct {
	out   io.Writer
	label string
	bar   *progressbar.ProgressBar
	said  time.Time
}

func newProgress(out io.Writer, label string) *progress {
	return &progress{out: out, label: label, said: time.Now()}
}

func (p *progress) show(done, total int) {
	const lineInterval = 2 * time.Second
	if file, ok := p.out.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		if time.Since(p.said) > lineInterval {
			fmt.Fprintf(p.out, "%s: frame %d of %d, %d%%\n", p.label, done, total, 100*done/total)
			p.said = time.Now()
		}
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(p.out), progressbar.OptionSetDescription(p.label),
			progressbar.OptionShowCount(), progressbar.OptionThrottle(time.Second/15), progressbar.OptionClearOnFinish())
	}
	_ = p.bar.Set(done) // a bar that cannot be drawn is no reason to stop
}

func (p *progress) close() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

// interruptible runs a job that must tidy up when it is stopped. A second signal ends the program at once.
func interruptible(do func(ctx context.Context) error) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop)
	err := do(ctx)
	if err != nil && ctx.Err() != nil {
		return errors.New("interrupted; no file was changed")
	}
	return err
}
