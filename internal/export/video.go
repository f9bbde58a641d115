package export

import (
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"

	"mote/internal/diag"
	"mote/internal/effect"
)

var videoQuality = &Option{Name: "quality", Label: "Quality", Kind: Choice,
	Choices: []string{"low", "medium", "high"}, Default: "high",
	Help: "higher is a larger file"}

var videoFormat = register(&Format{
	Name: "video", Label: "Video", Order: 30,
	Help:       "MP4, WebM with alpha, or GIF, by the output's extension. It needs ffmpeg.",
	Extensions: []string{".mp4", ".webm", gifExtension}, Draws: true,
	Options: []*Option{FramesOption, SizeOption, BackgroundOption, videoQuality},
	Check: func(s Settings, _ *effect.Document) error {
		if !slices.Contains(s.Format.Extensions, s.Extension()) {
			return fmt.Errorf("the output %q must end in %s", s.Output, oneOf(s.Format.Extensions))
		}
		return nil
	},
	Write: writeVideo,
})

// videoPlan is how one kind of video is made. Its last run of ffmpeg leaves the file videoName.
type videoPlan struct {
	view   View
	stride int    // it takes every so many frames
	encode string // the arguments that follow the piped input
	after  string // those of a second run, if there is one
}

const videoName, gifExtension = "video", ".gif"

func planVideo(t *Task) videoPlan {
	// Left alone, ffmpeg converts with BT.601 and says nothing of it, and players then shift the colours.
	const toYUV = "-vf scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,format=%s," +
		"setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 " +
		"-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 "
	plan := videoPlan{view: t.View(), stride: 1}
	view, quality := &plan.view, slices.Index(videoQuality.Choices, t.Text(videoQuality))
	switch t.Extension() {
	case ".mp4":
		view.Background[3] = 1
		if view.Width%2+view.Height%2 > 0 {
			view.Width, view.Height = view.Width+view.Width%2, view.Height+view.Height%2
			t.Warn(diag.Problem{File: t.Output,
				Cause: fmt.Sprintf("an MP4's sides must be even, so it is %dx%d", view.Width, view.Height)})
		}
		plan.encode = fmt.Sprintf(toYUV+"-c:v libx264 -crf %d -movflags +faststart -f mp4 %s",
			"yuv420p", [...]int{28, 22, 16}[quality], videoName)
	case ".webm":
		pixels := "yuva420p"
		if view.Background[3] == 1 {
			pixels = "yuv420p"
		}
		plan.encode = fmt.Sprintf(toYUV+"-c:v libvpx-vp9 -crf %d -b:v 0 -cpu-used 4 -row-mt 1 -auto-alt-ref 0 -f webm %s",
			pixels, [...]int{40, 30, 20}[quality], videoName)
	default:
		// Browsers show a frame of less than 1/50 s for 1/10 s.
		const fastest = 50
		view.Background[3], plan.stride = 1, int(math.Ceil(t.Document.FPS/fastest))
		// An ordered dither holds still from frame to frame, where a diffused one crawls.
		colors, dither := [...]int{64, 128, 256}[quality], "bayer:bayer_scale=4"
		if t.Effect.Look.Picture.Aliased {
			colors, dither = 256, "none" // pixel art keeps its colours
		}
		// The palette needs every frame. They wait on disk, since a single run would hold them all in memory.
		plan.encode = fmt.Sprintf(
			"-c:v ffv1 -pix_fmt bgr0 -f nut frames -vf palettegen=max_colors=%d -frames:v 1 -c:v rawvideo -f nut palette", colors)
		plan.after = "-f nut -i frames -f nut -i palette -lavfi paletteuse=dither=" + dither + " -loop 0 -f gif " + videoName
	}
	return plan
}

func writeVideo(t *Task) (err error) {
	var tool ffmpeg
	tool.program, err = FindFFmpeg()
	if err != nil {
		return err
	}
	tool.folder, err = t.Scratch()
	if err != nil {
		return err
	}
	plan := planVideo(t)
	if err := pipeFrames(t, tool, plan); err != nil {
		return err
	}
	if plan.after != "" {
		if err := tool.run(t.Context, plan.after, nil); err != nil {
			return err
		}
	}
	if err := tool.verify(t.Context, videoName, (t.Last-t.First)/plan.stride+1); err != nil {
		return fmt.Errorf("cannot write %s: %w", t.Output, err)
	}
	video, err := os.Open(filepath.Join(tool.folder, videoName))
	if err != nil {
		return fmt.Errorf("ffmpeg made no video: %w", err)
	}
	defer func() { _ = video.Close() }()
	return t.WriteFile(t.Output, func(w io.Writer) error {
		_, err := io.Copy(w, video)
		return err
	})
}

func pipeFrames(t *Task, tool ffmpeg, plan videoPlan) error {
	run, err := tool.start(t.Context, fmt.Sprintf("-f rawvideo -pix_fmt rgba -video_size %dx%d -framerate %g -i pipe:0 %s",
		plan.view.Width, plan.view.Height, t.Document.FPS/float64(plan.stride), plan.encode), nil)
	if err != nil {
		return err
	}
	err = t.EachFrame(func(frame int) error {
		if (frame-t.First)%plan.stride != 0 {
			return nil
		}
		picture, err := t.Image(frame, plan.view)
		if err != nil {
			return err
		}
		// One frame is piped while the next is drawn.
		if err := t.Wait(); err != nil {
			return err
		}
		return t.Go(func() error { return run.feed(picture.Pix) })
	})
	if err == nil {
		err = t.Wait()
	}
	if err != nil {
		t.stop(err)
		_ = run.finish() // it only says that it was killed
		return err
	}
	return run.finish()
}
