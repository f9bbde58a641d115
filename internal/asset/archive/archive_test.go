package archive

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

type member struct {
	name, content string
	mode          fs.FileMode
	declared      uint64 // a false size
}

var sound = []member{{name: ManifestName, content: `{"format": 1}`}, {name: EffectName, content: "{}"}}

func zipped(members ...member) []byte {
	var data bytes.Buffer
	out := zip.NewWriter(&data)
	for _, m := range members {
		header, create := &zip.FileHeader{Name: m.name}, out.CreateHeader
		header.SetMode(m.mode | 0o644)
		if m.declared > 0 {
			header.UncompressedSize64, header.CompressedSize64, create = m.declared, uint64(len(m.content)), out.CreateRaw
		}
		w, _ := create(header)
		_, _ = w.Write([]byte(m.content))
	}
	_ = out.Close()
	return data.Bytes()
}

func with(members ...member) []byte { return zipped(append(members, sound...)...) }

func onDisk(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.MoteFX")
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestBadBundlesAreRefused(t *testing.T) {
	for _, c := range []struct {
		want string
		data []byte
	}{
		{"outside", with(member{name: "../a.png"})},
		{"outside", with(member{name: "a/../../a.png"})},
		{"outside", with(member{name: "/a.png"})},
		{"outside", with(member{name: `..\a.png`})},
		{"outside", with(member{name: "C:a.png"})},
		{"link", with(member{name: "a.png", content: "../a.png", mode: fs.ModeSymlink})},
		{"twice", with(member{name: EffectName})},
		{"2 GiB", with(member{name: "a", declared: 1 << 30}, member{name: "b", declared: 1<<30 + 1})},
		{"2 GiB", with(member{name: "a", declared: 1<<64 - 1})},
		{"the 3 bytes that it declares", with(member{name: "unused", content: "much longer", declared: 3})},
		{"the 30 bytes that it declares", with(member{name: "unused", content: "short", declared: 30})},
		{"checksum", bytes.Replace(with(member{name: "a", content: "right"}), []byte("right"), []byte("wrong"), 1)},
		{"bundle format 2 is newer", zipped(member{name: ManifestName, content: `{"format": 2}`}, member{name: "../a"})},
		{"bundle.json is damaged", zipped(member{name: ManifestName, content: `{}`})},
		{"holds no bundle.json", zipped(sound[1])},
		{"holds no effect.mote", zipped(sound[0])},
		{"not a bundle", with()[:100]},
		{"not a bundle", nil},
	} {
		if _, err := fs.ReadFile(Open(onDisk(t, c.data)), EffectName); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	var written bytes.Buffer
	_ = Write(&written, []byte("{}"), map[string]Content{"a/b.png": func() ([]byte, error) { return make([]byte, 500), nil }})
	f.Add(written.Bytes())
	f.Add(with(member{name: "a/"}, member{name: "a/b", content: "text", declared: 3}))
	f.Fuzz(func(t *testing.T, data []byte) {
		all, err := list(bytes.NewReader(data), int64(len(data)))
		if err != nil || all.verify() != nil {
			return
		}
		for name, file := range all {
			content, err := contentOf(file, MaxSize)
			if err != nil || uint64(len(content)) != file.UncompressedSize64 || !filepath.IsLocal(name) {
				t.Errorf("%q was let through, and gives %d bytes and %v", name, len(content), err)
			}
		}
	})
}
