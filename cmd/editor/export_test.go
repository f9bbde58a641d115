package main

import (
	"bytes"
	"encoding/binary"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func contentOf(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestAFarmsFramesAreThoseOfAFullExport(t *testing.T) {
	folder := t.TempDir()
	for _, format := range []string{"png", "exr"} {
		mote(t, 0, "export", "fountain", "--format", format, "--size", "96x54", "--frames", "0-20",
			"-o", filepath.Join(folder, "all##."+format))
		mote(t, 0, "export", "fountain", "--format", format, "--size", "96x54", "--frames", "19-20",
			"--threads", "1", "-o", filepath.Join(folder, "part##."+format))
		if last := contentOf(t, folder, "all20."+format); !bytes.Equal(last, contentOf(t, folder, "part20."+format)) ||
			bytes.Equal(last, contentOf(t, folder, "all19."+format)) {
			t.Errorf("%s: frame 20 must match in both exports, and differ from frame 19", format)
		}
	}
	mote(t, 0, "render", "fountain", "--size", "96x54", "--time", "0.25", "-o", filepath.Join(folder, "one.png"))
	if !bytes.Equal(contentOf(t, folder, "one.png"), contentOf(t, folder, "all15.png")) {
		t.Error("frame 15 is not what render draws at 0.25 s")
	}
}

func TestAnEXRKeepsAddedLightAboveOne(t *testing.T) {
	out := filepath.Join(t.TempDir(), "a.exr")
	mote(t, 0, "export", written(t, "a.mote", redSquare), "--format", "exr", "--size", "16x16", "--frames", "0", "-o", out,
		"--set", "look.blend=add", "--set", "look.color=4,2,0.5,1")
	planes, err := exec.Command("ffmpeg", "-v", "error", "-i", out, "-f", "rawvideo", "-pix_fmt", "gbrapf32le", "-").Output()
	if err != nil {
		t.Fatal(err)
	}
	pixel := func(x, y int) (gbra [4]float32) {
		for plane := range gbra {
			gbra[plane] = math.Float32frombits(binary.LittleEndian.Uint32(planes[4*(plane*256+y*16+x):]))
		}
		return gbra
	}
	if lit, dark := pixel(12, 4), pixel(12, 12); lit != [4]float32{2, 0.5, 4, 0} || dark != [4]float32{} {
		t.Errorf("the square is %v, and below it is %v", lit, dark)
	}
}

func TestExportRepeatsTheFilesSettingsUnlessFlagsOverride(t *testing.T) {
	path := written(t, "a.mote", strings.Replace(redSquare, `"format": 1,`,
		`"format": 1, "export": {"format": "png", "png": {"output": "f#.png", "size": "8x6", "frames": "2-3"}},`, 1))
	mote(t, 0, "export", path)
	mote(t, 0, "export", path, "--size", "4x4", "--frames", "3")
	for name, width := range map[string]int{"f2.png": 8, "f3.png": 4} {
		if got, err := png.DecodeConfig(bytes.NewReader(contentOf(t, filepath.Dir(path), name))); err != nil || got.Width != width {
			t.Errorf("%s is %d wide, want %d: %v", name, got.Width, width, err)
		}
	}
}

func TestExportTellsWrongUsageFromAFailedJob(t *testing.T) {
	t.Chdir(filepath.Dir(written(t, "a.mote", redSquare)))
	mote(t, 0, "bake", "a.mote", "-o", "a.motecache")
	mote(t, 0, "render", "a.mote", "--time", "0", "--size", "4x4", "-o", "texture.png")
	for _, c := range []struct {
		status     int
		args, want string
	}{
		{2, "a.mote", "--format and -o"},
		{2, "a.mote --format pnng", `did you mean "png"`},
		{2, "a.mote --format png", "-o is needed"},
		{2, "a.mote --format png -o f#.png --frames 9-2", "lower number first"},
		{2, "a.mote --format png -o f#.png --quality low", `no option "quality"`},
		{2, "a.mote --format video -o film", ".mp4, .webm or .gif"},
		{1, "b.mote --format png -o f#.png", "b.mote"},
		{1, "a.mote --format png -o f#.png --cache a.motecache --frames 0-900", "the cache ends at frame 300"},
		{1, "a.mote --format flipbook -o f.png --loop --cache a.motecache --frames 1-150",
			"nothing for frame 301: a loop reads at least two laps"},
		{1, "a.mote --format png -o texture.png --frames 0 --set look.texture=texture.png", "a file that the effect uses"},
	} {
		if _, said := mote(t, c.status, strings.Fields("export "+c.args)...); !strings.Contains(said, c.want) {
			t.Errorf("%s says %q, want %q", c.args, said, c.want)
		}
	}
	if entries, _ := os.ReadDir("."); len(entries) != 3 {
		t.Errorf("left %v", entries)
	}
}
