package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"mote/internal/playfile"
)

func TestAnExportForAGameSaysWhatNeedsShaders(t *testing.T) {
	folder := t.TempDir()
	_, said := mote(t, 0, "export", "torch", "--format", "play", "-o", filepath.Join(folder, "named.moteplay"))
	if !strings.Contains(said, "need Mote's shaders") || !strings.Contains(said, "\n  softness: ") {
		t.Errorf("it says %q", said)
	}
	mote(t, 0, "export", "torch", "-o", filepath.Join(folder, "inferred.moteplay"))
	file := contentOf(t, folder, "inferred.moteplay")
	if _, err := playfile.Decode(file); err != nil || !bytes.Equal(file, contentOf(t, folder, "named.moteplay")) {
		t.Errorf("the extension alone gives another file (%v)", err)
	}
	if _, said := mote(t, 0, "export", written(t, "a.mote", redSquare), "-o", filepath.Join(folder, "a.moteplay")); said != "" {
		t.Errorf("of a plain square it says %q", said)
	}
	mote(t, exitUsage, "export", "torch", "-o", filepath.Join(folder, "sheet or frames.png"))
	if offered, _ := mote(t, 0, "__complete", "export", "--format", ""); !strings.Contains(offered, "\nplay\n") {
		t.Errorf("the shell is offered %q", offered)
	}
}

// messages passes on each write.
type messages chan string

func (m messages) Write(text []byte) (int, error) {
	m <- string(text)
	return len(text), nil
}

func TestWatchExportsEverySaveUntilItIsInterrupted(t *testing.T) {
	folder, said, status := t.TempDir(), make(messages, 100), make(chan int, 1)
	in := func(name string) string { return filepath.Join(folder, name) }
	// It saves as many editors do, by putting a new file in the place of the old.
	save := func(name, text string) {
		t.Helper()
		if err := os.WriteFile(in("new"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := os.Rename(in("new"), in(name)); err != nil {
			t.Fatal(err)
		}
	}
	picture := func(width int) string {
		var file bytes.Buffer
		_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 1))) // a buffer takes all
		return file.String()
	}
	group := func(texture string) string {
		return `{"format": 1, "nodes": {}, "groups": {"x": {"nodes": {
			"look": {"type": "render.billboard", "inputs": {"texture": "` + texture + `"}},
			"main": {"type": "system", "inputs": {"renderers": [{"link": "look"}]}}}}}}`
	}
	await := func(what, message string, width int) {
		t.Helper()
		for {
			select {
			case text := <-said:
				data, _ := os.ReadFile(in("a.moteplay"))
				p, err := playfile.Decode(data)
				if strings.Contains(text, message) && (width == 0 || err == nil && p.Look.Layers[0].Material.Texture.Width == width) {
					return
				}
			case <-time.After(time.Minute):
				t.Fatalf("after %s, it never said %q with a texture %d wide in the output", what, message, width)
			}
		}
	}
	const effect = `{"format": 1, "nodes": {"g": {"type": "group", "inputs": {"of": "group.mote"}}}}`
	save("a.mote", "{")
	save("group.mote", group("one.png"))
	save("one.png", picture(2))
	mote(t, exitUsage, "export", "fountain", "-o", in("a.moteplay"), "--watch")
	go func() { status <- run([]string{"export", in("a.mote"), "-o", in("a.moteplay"), "--watch"}, said, said) }()
	await("a faulty start", "Not exported", 0)
	save("a.mote", effect)
	await("a save", "Exported", 2)
	save("one.png", picture(3))
	await("a new texture", "Exported", 3)
	save("group.mote", group("two.png"))
	await("naming a missing texture", "two.png", 3)
	save("two.png", picture(4))
	await("making that texture", "Exported", 4)
	mote(t, exitUsage, "export", in("a.mote"), "--format", "play", "-o", in("a.png"), "--watch")

	self, _ := os.FindProcess(os.Getpid())
	if err := self.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if got := <-status; got != 0 {
		t.Errorf("it exited with %d", got)
	}
	if entries, _ := os.ReadDir(folder); len(entries) != 5 {
		t.Errorf("it leaves %v", entries)
	}
}
