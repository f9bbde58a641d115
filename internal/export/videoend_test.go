package export

import (
	"image/gif"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestACutVideoNeverReplacesAGoodOne(t *testing.T) {
	program, err := FindFFmpeg()
	if err != nil || runtime.GOOS == "windows" {
		t.Skip("it needs ffmpeg and a shell")
	}
	// Each stand-in runs the real program, does something to its video, and exits with 0.
	for after, fails := range map[string]bool{
		`head -c $(($(wc -c <video) * 9 / 10)) video >cut; mv cut video`:             true,
		`echo "[error] Error writing trailer of video: No space left on device" >&2`: true,
		`echo "libtinfo.so.6: no version information available" >&2`:                 false,
	} {
		tools := t.TempDir()
		script := "#!/bin/sh\n'" + program + `' "$@" || exit` + "\n" + `case "$*" in *" video") ` + after + ";; esac\n"
		if err := os.WriteFile(filepath.Join(tools, "ffmpeg"), []byte(script), 0o755); err != nil {
			t.Fatal(err)
		}
		t.Setenv("PATH", tools+string(os.PathListSeparator)+os.Getenv("PATH"))
		for _, name := range []string{"v.mp4", "v.webm", "v.gif"} {
			job, _ := paintedJob(t, "video", name, &painter{paint: ripening})
			if err := os.WriteFile(job.Output, []byte("good"), 0o644); err != nil {
				t.Fatal(err)
			}
			_, err := Run(t.Context(), job)
			kept, _ := os.ReadFile(job.Output)
			if (err != nil) != fails || (string(kept) == "good") != fails || fails && !strings.Contains(err.Error(), "ffmpeg") {
				t.Errorf("%s after %s: got %v, and %d bytes", name, after, err, len(kept))
			}
		}
	}
}

func TestADefaultGIFLastsTheDuration(t *testing.T) {
	for _, c := range []struct {
		fps, duration        float64
		pictures, hundredths int
	}{{10, 1, 10, 100}, {100, 0.2, 10, 20}, {10, 0.55, 6, 60}} {
		job, _ := paintedJob(t, "video", "v.gif", &painter{paint: ripening})
		job.Document.FPS, job.Document.Duration = c.fps, c.duration
		if _, err := Run(t.Context(), job); err != nil {
			t.Fatal(err)
		}
		data, _ := os.ReadFile(job.Output)
		made, err := gif.DecodeAll(strings.NewReader(string(data)))
		if err != nil {
			t.Fatal(err)
		}
		length := 0
		for _, delay := range made.Delay {
			length += delay
		}
		if len(made.Image) != c.pictures || length != c.hundredths {
			t.Errorf("%v: %d pictures last %d hundredths", c, len(made.Image), length)
		}
	}
}
