package export

import (
	"context"
	"errors"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mote/internal/effect"
	"mote/internal/look"
)

// painter is Graphics with no OpenGL. Its pictures are numbered from 0.
type painter struct {
	Graphics
	drawn int
	paint func(picture, x, y int) color.NRGBA
	fail  func(picture int) error
}

func (p *painter) Image(_ look.Content, view View) (*image.NRGBA, error) {
	if p.fail != nil {
		if err := p.fail(p.drawn); err != nil {
			return nil, err
		}
	}
	picture := image.NewNRGBA(image.Rect(0, 0, view.Width, view.Height))
	for i := 0; p.paint != nil && i < view.Width*view.Height; i++ {
		picture.SetNRGBA(i%view.Width, i/view.Width, p.paint(p.drawn, i%view.Width, i/view.Width))
	}
	p.drawn++
	return picture, nil
}

// paintedJob has 11 small frames at 10 a second, and a folder of its own.
func paintedJob(t *testing.T, format, output string, p *painter) (job Job, folder string) {
	t.Helper()
	found, err := FormatNamed(format)
	if err != nil {
		t.Fatal(err)
	}
	doc, folder := effect.New(), t.TempDir()
	doc.FPS, doc.Duration = 10, 1
	settings := Settings{Format: found, Output: filepath.Join(folder, output)}.With("size", "64x32")
	return Job{Settings: settings, Document: doc, File: filepath.Join(folder, "a.mote"), Graphics: p}, folder
}

func TestAStoppedExportKeepsWhatWasThere(t *testing.T) {
	broken := errors.New("the driver is lost")
	for _, c := range [][3]string{{"png", "f##.png", "f01.png"}, {"video", "v.mp4", "v.mp4"}, {"video", "v.gif", "v.gif"}} {
		for _, want := range []error{broken, context.Canceled} {
			ctx, cancel := context.WithCancel(t.Context())
			p := &painter{fail: func(picture int) error {
				if picture == 5 && errors.Is(want, broken) {
					return broken
				} else if picture == 5 {
					cancel()
				}
				return nil
			}}
			job, folder := paintedJob(t, c[0], c[1], p)
			t.Setenv("TMPDIR", folder)
			if err := os.WriteFile(filepath.Join(folder, c[2]), []byte("old"), 0o644); err != nil {
				t.Fatal(err)
			}
			_, err := Run(ctx, job)
			cancel()
			entries, _ := os.ReadDir(folder)
			kept, _ := os.ReadFile(filepath.Join(folder, c[2]))
			if !errors.Is(err, want) || len(entries) != 1 || string(kept) != "old" || p.drawn > 6 {
				t.Errorf("%s: got %v after %d frames, and left %v with %q", c[1], err, p.drawn, entries, kept)
			}
		}
	}
}

func TestOutputsAreCheckedBeforeAnyWork(t *testing.T) {
	for output, want := range map[string]string{
		"one.png":       "needs ####",
		"f#.jpg":        "must end in .png",
		"absent/f#.png": "folder does not exist",
		"folder#.png":   "folder7.png: it is a folder",
		"link#.png":     "link9.png: it is the effect itself",
	} {
		p := &painter{}
		job, folder := paintedJob(t, "png", output, p)
		if err := errors.Join(effect.Save(job.Document, job.File), os.Mkdir(filepath.Join(folder, "folder7.png"), 0o755),
			os.Symlink(job.File, filepath.Join(folder, "link9.png"))); err != nil {
			t.Fatal(err)
		}
		if _, err := Run(t.Context(), job); err == nil || !strings.Contains(err.Error(), want) || p.drawn > 0 {
			t.Errorf("%s: got %v after %d frames, want %q", output, err, p.drawn, want)
		}
	}
}

func TestProgressCountsEveryFrame(t *testing.T) {
	job, _ := paintedJob(t, "png", "f#.png", &painter{})
	next := 0
	job.Progress = func(done, total int) {
		next++
		if done != next-1 || total != 11 {
			t.Errorf("report %d is %d of %d", next, done, total)
		}
	}
	if result, err := Run(t.Context(), job); err != nil || len(result.Files) != 11 || next != 12 {
		t.Errorf("got %v, %v and %d reports", result, err, next)
	}
}

func TestALoopsDefaultLapIsTheDuration(t *testing.T) {
	job, _ := paintedJob(t, "flipbook", "f.png", nil)
	looped := job.With("loop", "true")
	for want, settings := range map[int]Settings{10: job.Settings, 9: looped, 12: looped.With("frames", "0-12")} {
		if layout, err := FlipbookLayout(settings, job.Document); err != nil || layout.Last != want {
			t.Errorf("%v: the last frame is %d (%v), want %d", settings.Values, layout.Last, err, want)
		}
	}
}

func TestABundleWarnsOfAnUnusedCacheAndANameThatWillNotOpen(t *testing.T) {
	for _, c := range [][3]string{{"a.motefx", "", ""}, {"a", "", "ends in .motefx"},
		{"a.motefx", "a.cache", "cache is not used"}} {
		job, _ := paintedJob(t, "bundle", c[0], nil)
		job.Values, job.Cache = nil, c[1]
		result, err := Run(t.Context(), job)
		said := ""
		for _, warning := range result.Warnings {
			said += warning.Cause
		}
		if err != nil || !strings.Contains(said, c[2]) || (said == "") != (c[2] == "") {
			t.Errorf("%q: got %v and %q", c, err, said)
		}
	}
}
