package export

import (
	"image/color"
	"image/gif"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func decodedByFFmpeg(t *testing.T, path, pixels string) []byte {
	t.Helper()
	args := []string{"-v", "error"}
	if filepath.Ext(path) == ".webm" {
		args = append(args, "-c:v", "libvpx-vp9") // ffmpeg's own decoder drops alpha
	}
	out, err := exec.Command("ffmpeg", append(args, "-i", "file:"+path, "-f", "rawvideo", "-pix_fmt", pixels, "-")...).Output()
	if err != nil {
		t.Fatalf("ffmpeg cannot read %s: %v", path, err)
	}
	return out
}

// ripening is green that turns orange on the left, and on the right is half transparent.
func ripening(picture, x, _ int) color.NRGBA {
	return color.NRGBA{uint8(20 * picture), 180, 40, uint8(255 - 127*min(x/32, 1))}
}

func TestVideosKeepColourOrderAndAlpha(t *testing.T) {
	for extension, want := range map[string]struct{ width, height, alpha, warnings int }{
		".mp4": {64, 34, 255, 1}, ".webm": {63, 33, 128, 0}, ".gif": {63, 33, 255, 0},
	} {
		job, folder := paintedJob(t, "video", "", &painter{paint: ripening})
		t.Chdir(folder)
		job.Settings = job.With("size", "63x33").With("frames", "0-10")
		job.Output = "-a take:1 $x 100%d" + extension
		result, err := Run(t.Context(), job)
		if err != nil || len(result.Warnings) != want.warnings {
			t.Fatal(extension, result, err)
		}
		pixels := decodedByFFmpeg(t, job.Output, "rgba")
		if len(pixels) != 11*4*want.width*want.height {
			t.Fatalf("%s has %d bytes, which are not 11 frames of %dx%d", extension, len(pixels), want.width, want.height)
		}
		for frame := range 11 {
			got := pixels[4*((frame*want.height+16)*want.width+48):][:4]
			for i, value := range []int{20 * frame, 180, 40, want.alpha} {
				if off := int(got[i]) - value; max(off, -off) > 5 {
					t.Errorf("%s: frame %d is %v, and channel %d should be %d", extension, frame, got, i, value)
				}
			}
		}
		tags, err := exec.Command("ffprobe", "-v", "error", "-show_streams", "file:"+job.Output).Output()
		for _, tag := range []string{"color_range=tv", "color_space=bt709", "color_primaries=bt709",
			"color_transfer=iec61966-2-1", "r_frame_rate=10/1"} {
			if extension != ".gif" && !strings.Contains(string(tags), tag) {
				t.Errorf("%s lacks %s: %v", extension, tag, err)
			}
		}
	}
}

func TestAGIFKeepsItsSpeedInABrowser(t *testing.T) {
	job, _ := paintedJob(t, "video", "a.gif", &painter{paint: ripening})
	job.Document.FPS, job.Settings = 60, job.With("frames", "0-59")
	if _, err := Run(t.Context(), job); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(job.Output)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	read, err := gif.DecodeAll(file)
	if err != nil {
		t.Fatal(err)
	}
	hundredths := 0
	for _, delay := range read.Delay {
		hundredths += delay
		if delay < 2 {
			t.Errorf("a frame lasts %d/100 s", delay)
		}
	}
	if len(read.Image) != 30 || hundredths < 99 || hundredths > 101 || read.LoopCount != 0 {
		t.Errorf("%d frames last %d/100 s, with a loop count of %d", len(read.Image), hundredths, read.LoopCount)
	}
}

func TestAMissingOrFailingFFmpegIsExplained(t *testing.T) {
	job, _ := paintedJob(t, "video", "a.mp4", &painter{})
	programs := t.TempDir()
	t.Setenv("PATH", programs)
	if _, err := Run(t.Context(), job); err == nil || !strings.Contains(err.Error(), "install") {
		t.Errorf("with none: %v", err)
	}
	if err := os.WriteFile(filepath.Join(programs, "ffmpeg"),
		[]byte("#!/bin/sh\necho Unknown encoder >&2\nexit 1\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	if _, err := Run(t.Context(), job); err == nil || !strings.Contains(err.Error(), "Unknown encoder") {
		t.Errorf("with one that fails: %v", err)
	}
	if _, err := os.Stat(job.Output); err == nil {
		t.Error("it left a file")
	}
}
