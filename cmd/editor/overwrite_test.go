package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func redPicture() string {
	var data bytes.Buffer
	picture := image.NewRGBA(image.Rect(0, 0, 2, 2))
	draw.Draw(picture, picture.Rect, image.NewUniform(color.RGBA{R: 255, A: 255}), image.Point{}, draw.Src)
	_ = png.Encode(&data, picture)
	return data.String()
}

// inFolderOf makes a new folder with some files the working one.
func inFolderOf(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func wantFile(t *testing.T, name, want string) {
	t.Helper()
	if got, err := os.ReadFile(name); string(got) != want {
		t.Errorf("%s has changed (%v)", name, err)
	}
}

func TestNoCommandWritesOverAnInput(t *testing.T) {
	files := map[string]string{
		"fx.mote": `{"format": 1, "duration": 0.05, "parameters": {"n": {"value": 1}}, "nodes": {
			"a": {"type": "render.billboard", "inputs": {"texture": "saved.png"}}, "b": {"type": "render.billboard"},
			"g": {"type": "group", "inputs": {"of": "lib.mote"}}, "m": {"type": "render.mesh", "inputs": {"mesh": "m.obj"}},
			"s": {"type": "script", "inputs": {"source": "def update(t, o, p):\n return {'b.texture': 'n%d.png' % p['n']}"}},
			"c": {"type": "render.billboard"}, "t": {"type": "script", "inputs": {"source":
				"def update(t, o, p):\n return {'c.texture': 'pad' + ('0%d' % p['n'])[-2:] + '.png'}"}}}}`,
		"lib.mote": `{"format": 1, "nodes": {}, "groups": {"g": {"nodes": {
			"l": {"type": "render.billboard", "inputs": {"texture": "grouped.png"}}}}}}`,
		"m.obj": "mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
		"m.mtl": "newmtl m\nmap_Kd skin.png\nmap_d mask.png\nmap_Bump bumps.png\n",
	}
	for name := range strings.FieldsSeq("saved set grouped skin mask bumps n1 n2 pad01 pad02") {
		files[name+".png"] = redPicture()
	}
	inFolderOf(t, files)
	mote(t, 0, "bake", "fx.mote", "-o", "cache")
	refuses := func(args ...string) {
		t.Helper()
		if _, said := mote(t, 1, append(args, "fx.mote", "--set", "a.texture=set.png")...); !strings.Contains(said, ": it is ") {
			t.Errorf("%v says %s", args, said)
		}
	}
	for name, content := range files {
		for _, link := range []func(string, string) error{os.Symlink, os.Link} {
			if err := link(name, "f2.png"); err != nil {
				t.Fatal(err)
			}
			refuses("render", "--time", "0", "-o", "f2.png")
			refuses("bake", "-o", "f2.png")
			refuses("export", "--format", "png", "-o", "f#.png")
			refuses("export", "--format", "flipbook", "-o", "f2.png")
			_ = os.Remove("f2.png")
		}
		wantFile(t, name, content)
	}
	refuses("render", "--time", "0", "--cache", "cache", "-o", "cache")
	refuses("export", "--format", "usd", "--cache", "cache", "-o", "cache")
	mote(t, 0, "bake", "fx.mote", "-o", "cache")
}

func TestASideFileReplacesOnlyItsOwnKind(t *testing.T) {
	export := []string{"export", written(t, "a.mote", redSquare), "--format", "flipbook", "--frames", "0-1", "--size", "32x16",
		"--godot", "--motion-vectors", "--set", "jet.velocity=9,0,0", "-o", "package.png"}
	for name, content := range map[string]string{
		"package.json": `{"name": "game", "frames": 3}`, "package_motion.png": redPicture(),
		"package.tres":                  "[gd_resource type=\"Theme\" format=3]\n",
		"package.json of another sheet": `{"frames": {}, "meta": {"image": "characters.png"}}`,
		"package.tres of another sheet": "[gd_resource type=\"SpriteFrames\" format=3]\n[ext_resource path=\"walk.png\"]\n",
	} {
		name, _, _ = strings.Cut(name, " ")
		inFolderOf(t, map[string]string{name: content})
		if _, said := mote(t, 1, export...); !strings.Contains(said, name) {
			t.Errorf("it says %s", said)
		}
		if left, _ := filepath.Glob("*"); len(left) != 1 {
			t.Errorf("it left %v", left)
		}
		wantFile(t, name, content)
	}
	inFolderOf(t, nil)
	mote(t, 0, export...)
	mote(t, 0, export...)
}

func TestNothingIsWrittenOfMoreFramesThanCanBeSimulated(t *testing.T) {
	inFolderOf(t, map[string]string{"long.mote": `{"format": 1, "fps": 100000, "duration": 1000000, "nodes": {}}`})
	for _, command := range [][]string{{"bake", "-o", "c"}, {"export", "--format", "usd", "-o", "u"},
		{"dump", "--time", "1000000"}} {
		if _, said := mote(t, 1, append(command, "long.mote")...); !strings.Contains(said, "1073741824") {
			t.Errorf("%s says %s", command[0], said)
		}
	}
}
