package export

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"time"
)

// FindFFmpeg returns the program that video needs, or an error that says how to get it.
func FindFFmpeg() (string, error) {
	if path, err := exec.LookPath("ffmpeg"); err == nil {
		return path, nil
	}
	how := "the package ffmpeg (on Debian and Ubuntu: sudo apt install ffmpeg)"
	switch runtime.GOOS {
	case "windows":
		how = "it (winget install Gyan.FFmpeg)"
	case "darwin":
		how = "it (brew install ffmpeg)"
	}
	return "", errors.New("video needs the program ffmpeg, which is not on the PATH; install " +
		how + ", or get it from https://ffmpeg.org/download.html")
}

// ffmpeg is the program, at work in a folder of its own. It sees only names that Mote has made up, so none of a
// user's can be taken for an option, a protocol or a pattern.
type ffmpeg struct {
	program, folder string
}

// ffmpegRun is one process.
type ffmpegRun struct {
	input io.WriteCloser
	// finish ends the input, waits, and returns what went wrong. It may be called again.
	finish func() error
}

// start takes arguments that are split at spaces, and a place for the standard output or nil.
// The process is killed when ctx ends.
func (f ffmpeg) start(ctx context.Context, arguments string, output io.Writer) (*ffmpegRun, error) {
	cmd := exec.CommandContext(ctx, f.program, strings.Fields("-nostdin -v level+error -y "+arguments)...)
	var said headWriter
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = f.folder, output, &said, time.Second
	input, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start ffmpeg: %w", err)
	}
	return &ffmpegRun{input, sync.OnceValue(func() error {
		_ = input.Close() // the exit status says more
		if err := cmd.Wait(); err != nil {
			return fmt.Errorf("ffmpeg failed (%w): %s", err, bytes.TrimSpace(said))
		}
		// ffmpeg 5.1 exits with 0 when only its last write fails. Lines with no level are the system's, and harmless.
		if bytes.Contains(said, []byte("[error]")) {
			return fmt.Errorf("ffmpeg failed: %s", bytes.TrimSpace(said))
		}
		return nil
	})}, nil
}

// run is start and finish, for a process that takes no input.
func (f ffmpeg) run(ctx context.Context, arguments string, output io.Writer) error {
	run, err := f.start(ctx, arguments, output)
	if err != nil {
		return err
	}
	return run.finish()
}

// verify reads a video through without decoding it, and fails unless it holds all its frames.
func (f ffmpeg) verify(ctx context.Context, name string, frames int) error {
	var list strings.Builder // has a line for each frame, after some comments
	if err := f.run(ctx, "-xerror -i "+name+" -c copy -f framecrc pipe:1", &list); err != nil {
		return fmt.Errorf("the video that ffmpeg made cannot be read back, so the disk may be full: %w", err)
	}
	found := 0
	for line := range strings.Lines(list.String()) {
		if !strings.HasPrefix(line, "#") {
			found++
		}
	}
	if found < frames {
		return fmt.Errorf("the video that ffmpeg made has %d of its %d frames, so the disk may be full", found, frames)
	}
	return nil
}

func (r *ffmpegRun) feed(data []byte) error {
	if _, err := r.input.Write(data); err == nil {
		return nil
	}
	if err := r.finish(); err != nil {
		return err
	}
	return errors.New("ffmpeg stopped before the last frame")
}

// headWriter keeps the start of what is written, which has the cause of a failure.
type headWriter []byte

func (w *headWriter) Write(data []byte) (int, error) {
	const most = 1000
	*w = append(*w, data[:min(len(data), most-len(*w))]...)
	return len(data), nil
}
