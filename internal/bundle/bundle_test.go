package bundle_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"mote/internal/asset/archive"
	"mote/internal/asset/mesh"
	"mote/internal/asset/texture"
	"mote/internal/asset/vfs"
	"mote/internal/bundle"
	"mote/internal/compile"
	"mote/internal/effect"
	"mote/internal/look"
	"mote/internal/nodes"
	"mote/internal/ui/session"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func put(t *testing.T, path, content string) string {
	t.Helper()
	_ = os.MkdirAll(filepath.Dir(path), 0o755)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func picture(width int) string {
	var data bytes.Buffer
	_ = png.Encode(&data, image.NewGray(image.Rect(0, 0, width, 1)))
	return data.String()
}

const triangleOBJ = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n"

func triangleGLTF(uri string) string {
	return `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
			"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
			"bufferViews": [{"buffer": 0, "byteLength": 36}],
"buffers": [{"byteLength": 36, "uri": "` + uri + `"}]}`
}

var triangleBuffer = string(must(binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 2, 0, 0, 0, 2, 0})))

func glb(text string) string {
	text += strings.Repeat(" ", -len(text)&3)
	return "glTF" + string(must(binary.Append(nil, binary.LittleEndian,
		[]uint32{2, uint32(20 + len(text)), uint32(len(text))}))) + "JSON" + text
}

// project makes an effect that names files in every way. No two of its pictures have the same width.
func project(t *testing.T) (root, file string) {
	t.Helper()
	root = filepath.ToSlash(filepath.Join(t.TempDir(), "author"))
	for name, content := range map[string]string{
		"fx/tex/a.png": picture(1), "fx/tex/A.png": picture(2), "one/a.png": picture(3), "two/a.png": picture(4),
		"fx/frames/2.png": picture(5), "lib/spark.png": picture(6), "skins/a.png": picture(7), "three/a.png": picture(8),
		"models/m.obj":  "mtllib ROOT/paints/m.mtl\n" + triangleOBJ,
		"paints/m.mtl":  "newmtl m\nmap_Kd -s 1 1 ../skins/a.png\nmap_Bump ROOT/bumps.png\n",
		"fx/g.gltf":     triangleGLTF("../data/my%20g.bin"),
		"fx/b.glb":      glb(triangleGLTF(root + "/data/my g.bin")),
		"data/my g.bin": triangleBuffer,
		"lib/groups.mote": `{"format": 1, "nodes": {}, "groups": {"spark": {"outputs": {"look": {"link": "l"}},
			"nodes": {"l": {"type": "render.billboard", "inputs": {"texture": "spark.png"}}}}}}`,
		"fx/fx.mote": `{"format": 1, "duration": 1, "parameters": {"n": {"value": 2}},
			"export": {"format": "png", "png": {"output": "ROOT/out.png"}}, "nodes": {
"a": {"type": "render.billboard", "inputs": {"texture": "tex\\a.png"}},
"b": {"type": "render.billboard", "inputs": {"texture": "tex/A.png"}},
"c": {"type": "render.billboard", "inputs": {"texture": "../one/a.png"}},
"d": {"type": "render.billboard", "inputs": {"texture": "ROOT/two/a.png"}},
"e": {"type": "render.billboard"}, "f": {"type": "render.billboard"},
"g": {"type": "group", "inputs": {"of": "ROOT/lib/groups.mote#spark"}},
"h": {"type": "render.mesh", "inputs": {"mesh": "../models/m.obj"}},
"jet": {"type": "emitter.mesh", "inputs": {"mesh": "g.gltf"}},
"jet2": {"type": "emitter.mesh", "inputs": {"mesh": "b.glb"}},
"choose": {"type": "script", "inputs": {"source": "def update(time, observer, parameters):\n    # it's chosen here\n` +
			`    return {'e.texture': 'ROOT/three/a.png', 'f.texture': 'frames/%d.png' % parameters['n']}\n"}},
"all": {"type": "system", "inputs": {"emitters": [{"link": "jet"}, {"link": "jet2"}],
  "renderers": [{"link": "a"}, {"link": "b"}, {"link": "c"}, {"link": "d"},
				{"link": "e"}, {"link": "f"}, {"link": "g"}, {"link": "h"}]}}}}`,
	} {
		put(t, filepath.Join(root, name), strings.ReplaceAll(content, "ROOT", root))
	}
	return root, filepath.Join(root, "fx", "fx.mote")
}

func packed(t *testing.T, file string) string {
	t.Helper()
	var data bytes.Buffer
	if _, err := bundle.Write(t.Context(), &data, must(effect.Load(file)), file); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func compiled(t *testing.T, doc *effect.Document, file string) *compile.Effect {
	t.Helper()
	result, problems := compile.Compile(nodes.All, doc, compile.Options{File: file})
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return result
}

func checkSame(t *testing.T, want *compile.Effect, doc *effect.Document, file string) {
	t.Helper()
	got := compiled(t, doc, file)
	if len(got.Look.Layers) != 8 || !reflect.DeepEqual(got.Recipes(), want.Recipes()) {
		t.Fatalf("%s has %d layers, or other particles", file, len(got.Look.Layers))
	}
	butPaths := cmp.Options{cmpopts.IgnoreFields(texture.Sheet{}, "Name"), cmpopts.IgnoreFields(look.Model{}, "Name")}
	for i, layer := range got.Look.Layers {
		if diff := cmp.Diff(want.Look.Layers[i].Material, layer.Material, butPaths); diff != "" {
			t.Errorf("layer %d of %s looks different: %s", i, file, diff)
		}
	}
}

func TestABundleNeedsNothingElse(t *testing.T) {
	root, file := project(t)
	want, data := compiled(t, must(effect.Load(file)), file), packed(t, file)
	if _, elsewhere := project(t); packed(t, elsewhere) != data {
		t.Error("the bytes depend on where the effect lies")
	}
	members := must(zip.NewReader(strings.NewReader(data), int64(len(data))))
	for _, member := range members.File {
		if content := must(fs.ReadFile(members, member.Name)); strings.Contains(member.Name+string(content), "author") ||
			member.Modified.Year() != 1980 {
			t.Errorf("%s tells of its making: %s", member.Name, content)
		}
	}
	_ = os.RemoveAll(root)
	moved := put(t, filepath.Join(t.TempDir(), "A.MOTEFX"), data)
	checkSame(t, want, must(effect.Load(moved)), moved)
	if packed(t, moved) != data {
		t.Error("a bundle of the bundle differs")
	}
}

func TestTheFirstFormatStillOpens(t *testing.T) {
	const sample = "testdata/format1.motefx"
	_, file := project(t)
	checkSame(t, compiled(t, must(effect.Load(file)), file), must(effect.Load(sample)), sample)
}

func TestSavingABundleLosesNothing(t *testing.T) {
	root, file := project(t)
	want, opened := compiled(t, must(effect.Load(file)), file), put(t, filepath.Join(t.TempDir(), "a.motefx"), packed(t, file))
	_ = os.RemoveAll(root)
	s, folder := session.New(must(effect.Load(opened)), opened), t.TempDir()
	s.History.Do(effect.SetInput("c", "texture", effect.TextOf("square")))
	s.History.Do(effect.SetInput("choose", "source", effect.TextOf("def update(time, observer, parameters):\n    return {}")))
	if s.Save(opened) == nil {
		t.Error("the bundle was saved over")
	}
	saved, inTheWay := filepath.Join(folder, "my fx.mote"), put(t, filepath.Join(folder, "frames", "2.png"), "another")
	if err := s.Save(saved); err == nil || len(must(os.ReadDir(folder))) != 1 ||
		string(must(os.ReadFile(inTheWay))) != "another" {
		t.Errorf("a save that cannot be done gave %v, and left %v", err, must(os.ReadDir(folder)))
	}
	_ = os.Remove(inTheWay)
	if err := s.Save(saved); err != nil {
		t.Fatal(err)
	}
	_ = os.Remove(opened)
	compiled(t, must(effect.Load(saved)), saved)
	s.History.Undo()
	s.History.Undo()
	checkSame(t, want, s.Document(), saved)
}

func TestAMissingFileIsAnError(t *testing.T) {
	root, file := project(t)
	_ = os.Remove(filepath.Join(root, "lib", "spark.png"))
	_, err := bundle.Write(t.Context(), &bytes.Buffer{}, must(effect.Load(file)), file)
	if err == nil || !strings.Contains(err.Error(), "spark.png") {
		t.Errorf("got %v", err)
	}
}

func TestABundleReadsNothingOutside(t *testing.T) {
	folder := filepath.ToSlash(t.TempDir())
	put(t, folder+"/out.png", picture(1))
	put(t, folder+"/out.bin", triangleBuffer)
	put(t, folder+"/out.mtl", "newmtl m\n")
	put(t, folder+"/out.mote", `{"format": 1, "nodes": {}, "groups": {"g": {"nodes": {}}}}`)
	for _, way := range []string{"../", "a/../../", folder + "/"} {
		files := map[string]archive.Content{}
		for name, content := range map[string]string{
			"a.obj": "mtllib " + way + "out.mtl\n" + triangleOBJ, "b.obj": "mtllib b.mtl\n" + triangleOBJ,
			"b.mtl":  "newmtl m\nmap_Kd " + way + "out.png\n",
			"c.gltf": triangleGLTF(strings.ReplaceAll(way, "..", "%2e%2e") + "out.bin"),
			"g.mote": `{"format": 1, "nodes": {}, "groups": {"g": {
			"nodes": {"l": {"type": "render.billboard", "inputs": {"texture": "` + way + `out.png"}}}}}}`,
		} {
			files[name] = func() ([]byte, error) { return []byte(content), nil }
		}
		for _, node := range []string{
			`"render.billboard", "inputs": {"texture": "WAYout.png"}`,
			`"group", "inputs": {"of": "WAYout.mote"}`,
			`"group", "inputs": {"of": "g.mote"}`,
			`"script", "inputs": {"source": "def update(time, observer, parameters):\n    return {'l.texture': 'WAYout.png'}"}`,
			`"render.mesh", "inputs": {"mesh": "a.obj"}`, `"render.mesh", "inputs": {"mesh": "b.obj"}`,
			`"render.mesh", "inputs": {"mesh": "c.gltf"}`,
		} {
			var data bytes.Buffer
			text := `{"format": 1, "nodes": {"l": {"type": "render.billboard"}, "n": {"type": ` +
				strings.ReplaceAll(node, "WAY", way) + `}}}`
			_ = archive.Write(&data, []byte(text), files)
			file := put(t, filepath.Join(folder, "a.motefx"), data.String())
			doc := must(effect.Load(file))
			_, problems := compile.Compile(nodes.All, doc, compile.Options{File: file})
			if len(problems) == 0 || !strings.Contains(problems.Error(), "out.") {
				t.Errorf("%s by %s gives %v", node, way, problems)
			}
		}
		// Nor does a mesh once it is unpacked.
		file, saved := filepath.Join(folder, "a.motefx"), filepath.Join(t.TempDir(), "a.mote")
		if err := bundle.NewUnpacking(file, saved).Save(must(effect.Load(file))); err != nil {
			t.Fatal(err)
		}
		if _, _, err := mesh.Load(vfs.At(filepath.Join(filepath.Dir(saved), "a-files", "c.gltf"))); err == nil ||
			!strings.Contains(err.Error(), filepath.Join("a-files", "missing")) {
			t.Errorf("got %v", err)
		}
	}
}
