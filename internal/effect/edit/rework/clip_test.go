package rework

import (
	"os"
	"path/filepath"
	"testing"

	"mote/internal/asset/mesh"
	"mote/internal/asset/vfs"
	"mote/internal/effect"
)

func TestPastedPathsLeadToTheSameFiles(t *testing.T) {
	folder := t.TempDir()
	from := Graph{parse(t, `{"format": 1, "nodes": {"own": {"type": "render.mesh", "inputs": {"mesh": "models/rock.obj"}},
		"stock": {"type": "render.mesh", "inputs": {"mesh": "cube"}}}}`), filepath.Join(folder, "a", "from.mote")}
	clip, err := ReadClip(string(from.Copy("own", "stock").Marshal()))
	if err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{
		from.File: "models/rock.obj", filepath.Join(folder, "b", "to.mote"): "../a/models/rock.obj",
		"": filepath.ToSlash(filepath.Join(folder, "a", "models", "rock.obj")),
	} {
		edit, _ := Graph{effect.New(), file}.Paste(Graph{Document: clip}, [2]float64{})
		if got := edit.Apply(effect.New()).Nodes; got["own"].Inputs["mesh"].Text != want || got["stock"].Inputs["mesh"].Text != "cube" {
			t.Errorf("in %q the meshes are %s and %s", file, got["own"].Inputs["mesh"], got["stock"].Inputs["mesh"])
		}
	}
}

func TestALibraryGroupOutlivesItsAssets(t *testing.T) {
	home, library := t.TempDir(), Library{t.TempDir()}
	for name, text := range map[string]string{
		"rock.obj": "mtllib rock.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "rock.mtl": "newmtl red\nKd 1 0 0\n",
	} {
		if err := os.WriteFile(filepath.Join(home, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	g := Graph{
		parse(t, `{"format": 1, "nodes": {"look": {"type": "render.mesh", "inputs": {"mesh": "rock.obj"}}}}`),
		filepath.Join(home, "a.mote"),
	}
	edit, err := g.Group("rocks", "look")
	if err != nil {
		t.Fatal(err)
	}
	g.Document = edit.Apply(g.Document)
	if err := library.Save(g, "rocks", "rocks"); err != nil {
		t.Fatal(err)
	}
	if err := os.RemoveAll(home); err != nil {
		t.Fatal(err)
	}
	path := library.Entries()[0].Clip.Groups["rocks"].Nodes["look"].Inputs["mesh"].Text
	m, warnings, err := mesh.Load(vfs.At(filepath.Join(library.Folder, path)))
	if !filepath.IsLocal(path) || err != nil || len(warnings) > 0 || m.Parts[0].Color != [4]float32{1, 0, 0, 1} {
		t.Errorf("the mesh is at %q: %v, %v", path, err, warnings)
	}
	if got := g.Groups["rocks"].Nodes["look"].Inputs["mesh"].Text; got != "rock.obj" {
		t.Errorf("the effect's own path became %q", got)
	}
}
