package bundle_test

import (
	"archive/zip"
	"bytes"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"mote/internal/asset/archive"
	"mote/internal/asset/vfs"
	"mote/internal/bundle"
	"mote/internal/compile/paths"
	"mote/internal/compile/resolve"
	"mote/internal/effect"
	"mote/internal/nodes"
)

// scripted is an effect whose script gives a billboard the texture that an expression makes of n.
func scripted(top, expression string) string {
	source := top + "\ndef update(t, o, p):\n n = int(p['n'])\n return {'l.texture': " + expression + "}"
	return `{"format": 1, "duration": 0.1, "parameters": {"n": {"value": 1}}, "nodes": {"l": {"type": "render.billboard"},
		"e": {"type": "emitter.point"},
		"s": {"type": "system", "inputs": {"emitters": [{"link": "e"}], "renderers": [{"link": "l"}]}},
		"pick": {"type": "script", "inputs": {"source": ` + strconv.Quote(source) + `}}}}`
}

func drawing(model string) string {
	return `{"format": 1, "nodes": {"l": {"type": "render.mesh", "inputs": {"mesh": "` + model + `"}}}}`
}

// pack bundles fx/fx.mote among some files, and returns the members but for the two that every bundle has.
func pack(t *testing.T, files map[string]string) (data string, members, notes []string, err error) {
	t.Helper()
	root := filepath.ToSlash(must(filepath.EvalSymlinks(t.TempDir())))
	for name, content := range files {
		put(t, filepath.Join(root, name), strings.ReplaceAll(content, "ROOT", root))
	}
	file := filepath.Join(root, "fx", "fx.mote")
	var out bytes.Buffer
	notes, err = bundle.Write(t.Context(), &out, must(effect.Load(file)), file)
	if err != nil {
		return "", nil, nil, err
	}
	for _, member := range must(zip.NewReader(bytes.NewReader(out.Bytes()), int64(out.Len()))).File[2:] {
		members = append(members, member.Name)
	}
	for i, note := range notes {
		notes[i] = strings.ReplaceAll(filepath.ToSlash(note), root, "ROOT")
	}
	return out.String(), members, notes, nil
}

func TestABundleTakesOnlyAssetsInUse(t *testing.T) {
	const group = `{"nodes": {"l": {"type": "render.billboard", "inputs": {"texture": "NAME.png"}}}}`
	for name, c := range map[string]struct {
		files        map[string]string
		members, say string
	}{
		"notes as a material": {map[string]string{"fx/fx.mote": drawing("m.obj"),
			"fx/m.obj": "mtllib ROOT/notes.txt\n" + triangleOBJ},
			"m.obj", "notes.txt: it defines no material"},
		"notes as a texture": {map[string]string{"fx/fx.mote": drawing("m.obj"), "fx/m.obj": "mtllib m.mtl\n" + triangleOBJ,
			"fx/m.mtl": "newmtl m\nmap_Kd ../notes.txt\nnewmtl unused\nmap_Kd ../private.png\n"}, "m.mtl m.obj", "notes.txt"},
		"a string that is never chosen": {map[string]string{"fx/fx.mote": scripted("NOTE = 'ROOT/private.png'", "'a.png'"),
			"fx/a.png": picture(2)}, "a.png", ""},
		"a library's other groups": {map[string]string{
			"fx/fx.mote": `{"format": 1, "nodes": {"g": {"type": "group", "inputs": {"of": "lib.mote#a"}}}}`,
			"fx/a.png":   picture(2),
			"fx/lib.mote": `{"format": 1,
		"nodes": {"demo": {"type": "render.billboard", "inputs": {"texture": "../private.png"}}},
				"groups": {"a": ` + strings.Replace(group, "NAME", "a", 1) + `,
		"b": ` + strings.Replace(group, "NAME", "../private", 1) + `}}`,
		}, "a.png lib.mote", ""},
		"a picture from outside": {map[string]string{"fx/fx.mote": scripted("", "'soft' if n else '../private.png'")},
			"external/1/private.png", "takes ROOT/private.png, which is outside"},
	} {
		c.files["notes.txt"], c.files["private.png"] = "the combination is 12345\n", picture(1)
		_, members, notes, err := pack(t, c.files)
		said := strings.Join(notes, "\n")
		if err != nil || strings.Join(members, " ") != c.members ||
			!strings.Contains(said, c.say) || (said == "") != (c.say == "") {
			t.Errorf("%s: it holds %v, and says %q (%v)", name, members, said, err)
		}
	}
}

func TestABundleRefusesByNameWhatItCannotHold(t *testing.T) {
	for want, files := range map[string]map[string]string{
		`"pick"`: {"fx/fx.mote": scripted("", "'abc'[n] + '.png'"), "fx/b.png": picture(1)},
		"../2.png": {"fx/fx.mote": scripted("", "'a.png' if n < 2 else '../%d.png' % n"),
			"fx/a.png": picture(1), "2.png": picture(1)},
		"notes.txt": {"fx/fx.mote": drawing("g.gltf"), "fx/g.gltf": triangleGLTF("../notes.txt"),
			"notes.txt": strings.Repeat("12345 ", 9)},
	} {
		if _, _, _, err := pack(t, files); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want it to name %s", err, want)
		}
	}
}

func TestABundleHasAllThatItsScriptMayChoose(t *testing.T) {
	files := map[string]string{"fx/fx.mote": scripted("", "'set%d/%s.png' % (n, 'odd' if n % 2 else 'even')"),
		"fx/set1/odd.png": picture(1), "fx/Set2/Even.png": picture(2),
		"fx/set30/even.png": picture(30), "fx/Set2/other.png": picture(4)}
	data, members, _, err := pack(t, files)
	if err != nil || !slices.Equal(members, []string{"set1/odd.png", "set2/even.png", "set30/even.png"}) {
		t.Fatal(members, err)
	}
	opened, saved := put(t, filepath.Join(t.TempDir(), "a.motefx"), data), filepath.Join(t.TempDir(), "a.mote")
	if err := bundle.NewUnpacking(opened, saved).Save(must(effect.Load(opened))); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{opened, saved} {
		for _, n := range []int{1, 2, 30} {
			doc := must(resolve.Override(nodes.All, must(effect.Load(file)), "n", strconv.Itoa(n)))
			if width := compiled(t, doc, file).Look.Layers[0].Material.Texture.Width; width != n {
				t.Errorf("%s draws picture %d for %d", file, width, n)
			}
		}
	}
}

func TestUnpackingBringsNoStringToLife(t *testing.T) {
	for expression, refused := range map[string]bool{
		"'ROOT/private.png'": false, "'../private.png'": false, "'beside.png'": false, "'soft' if n else '../private.png'": false,
		"'../' + 'private.png'": true, "'../%d.png' % n": true, "'%d.png' % n": true, "'gnp.etavirp/..'[::-n]": true,
	} {
		root := filepath.ToSlash(t.TempDir())
		for _, name := range []string{"private.png", "1.png", "out/beside.png", "out/1.png"} {
			put(t, filepath.Join(root, name), picture(1))
		}
		var data bytes.Buffer
		_ = archive.Write(&data, []byte(scripted("", strings.ReplaceAll(expression, "ROOT", root))), nil)
		opened, saved := put(t, filepath.Join(root, "a.motefx"), data.String()), filepath.Join(root, "out", "a.mote")
		err := bundle.NewUnpacking(opened, saved).Save(must(effect.Load(opened)))
		if (err != nil) != refused || refused && !strings.Contains(err.Error(), `"pick"`) {
			t.Errorf("%s: got %v", expression, err)
		}
		if err != nil {
			continue
		}
		for _, file := range paths.Files(nodes.All, must(effect.Load(saved)), vfs.At(saved)) {
			if !strings.Contains(file, filepath.Join("out", "a-files")) {
				t.Errorf("%s leads to %s", expression, file)
			}
		}
	}
}
