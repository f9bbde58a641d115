package playfile_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"mote/assets"
	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/nodes"
	"mote/internal/playfile"
	"mote/internal/program"
)

const sampleFolder = "testdata/source"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func compiled(t testing.TB, file string, text []byte) *program.Playable {
	t.Helper()
	p, problems := compile.Playable(nodes.All, must(effect.Parse(file, text)), compile.Options{File: file})
	if p == nil {
		t.Fatal(problems)
	}
	return p
}

// exported returns the file for the sample in a folder, with more nodes if any are given.
func exported(t testing.TB, folder, more string) []byte {
	t.Helper()
	file := filepath.Join(folder, "sample.mote")
	text := bytes.Replace(must(os.ReadFile(file)), []byte(`"nodes": {`), []byte(`"nodes": {`+more), 1)
	return must(playfile.Encode(compiled(t, file, text)))
}

func TestEveryExampleComesBackAsItWas(t *testing.T) {
	for _, name := range assets.Examples() {
		text, _ := assets.Example(name)
		p := compiled(t, name, text)
		file, err := playfile.Encode(p)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		back := must(playfile.Decode(file))
		if !bytes.Equal(must(playfile.EncodeUnchecked(back)), must(playfile.EncodeUnchecked(p))) {
			t.Errorf("%s is written differently once it has been read", name)
		}
		// Writing again would not show what is never written.
		theirs := slices.Collect(back.Kernels())
		for i, k := range slices.Collect(p.Kernels()) {
			if !slices.Equal(k.Code, theirs[i].Code) || !slices.Equal(k.Params, theirs[i].Params) {
				t.Errorf("%s: kernel %d differs", name, i)
			}
		}
		if !reflect.DeepEqual(p.Parameters, back.Parameters) || len(p.Scripts) != len(back.Scripts) {
			t.Errorf("%s: the parameters or the scripts differ", name)
		}
		for i, layer := range p.Look.Layers {
			own, read := layer.Material, back.Look.Layers[i].Material
			if own.Texture != nil && !slices.Equal(own.Texture.Pix, read.Texture.Pix) ||
				own.Model != nil && !slices.Equal(own.Model.Vertices, read.Model.Vertices) {
				t.Errorf("%s: the texture or the model of layer %d differs", name, i)
			}
		}
	}
}

func copyOfSample(t *testing.T) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "another place")
	if err := os.CopyFS(folder, os.DirFS(sampleFolder)); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestTheBytesDoNotDependOnTheFolder(t *testing.T) {
	want, folder := exported(t, sampleFolder, ""), copyOfSample(t)
	if !bytes.Equal(exported(t, folder, ""), want) {
		t.Error("a copy in another folder gives other bytes")
	}
	t.Chdir(folder)
	if !bytes.Equal(exported(t, ".", ""), want) {
		t.Error("another working folder gives other bytes")
	}
}

func TestReferenceMeshesAndTheBackplateStayOut(t *testing.T) {
	folder := copyOfSample(t)
	if err := os.WriteFile(filepath.Join(folder, "room.obj"), []byte("v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	plain := exported(t, folder, `"picture": {"type": "scene.picture"},`)
	dressed := exported(t, folder, `"picture": {"type": "scene.picture", "inputs": {"backplate": "tile.png"}},
		"room": {"type": "scene.reference", "inputs": {"mesh": "room.obj"}},`)
	if !bytes.Equal(plain, dressed) {
		t.Errorf("they change the file, from %d bytes to %d", len(plain), len(dressed))
	}
}

func expectRefusal(t *testing.T, file []byte, kind error, cause string) {
	t.Helper()
	if _, err := playfile.Decode(file); !errors.Is(err, kind) || !strings.Contains(err.Error(), cause) {
		t.Errorf("the error is %q, want %q with %q", err, kind, cause)
	}
}

func TestADamagedFileIsRefusedWithItsCause(t *testing.T) {
	file := exported(t, sampleFolder, "")
	changed := func(at int, to byte) []byte {
		other := slices.Clone(file)
		other[at] = to
		return other
	}
	sealed := func(file []byte) []byte {
		playfile.Seal(file)
		return file
	}
	expectRefusal(t, nil, playfile.ErrNotPlayFile, "empty")
	expectRefusal(t, []byte(`{"format": 1}`), playfile.ErrNotPlayFile, "mote export")
	expectRefusal(t, changed(8, 2), playfile.ErrNewer, "format 2")
	expectRefusal(t, changed(8, 0), playfile.ErrCorrupt, "format 0")
	expectRefusal(t, slices.Concat(file, []byte{0}), playfile.ErrCorrupt, "should have")
	for at := 1; at < len(file); at += 1 + at/20 {
		expectRefusal(t, file[:at], playfile.ErrCut, "bytes")
		if at >= playfile.HeaderSize {
			expectRefusal(t, changed(at, ^file[at]), playfile.ErrCorrupt, "checksum")
			expectRefusal(t, sealed(slices.Clone(file[:at])), playfile.ErrUnsound, "")
		}
	}
	// These add a whole number in field 15, and in field 100.
	expectRefusal(t, sealed(slices.Concat(file, []byte{0x78, 1})), playfile.ErrNewer, "field 15")
	if _, err := playfile.Decode(sealed(slices.Concat(file, []byte{0xa0, 6, 1}))); err != nil {
		t.Errorf("a field that may be skipped gives %v", err)
	}
}
