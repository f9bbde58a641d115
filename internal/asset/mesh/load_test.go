package mesh

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"mote/internal/asset/vfs"
)

// write puts pairs of name and content in a new folder, and returns the first one's path.
func write(t testing.TB, pairs ...string) string {
	t.Helper()
	folder := t.TempDir()
	for i := 0; i < len(pairs); i += 2 {
		path := filepath.Join(folder, pairs[i])
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(pairs[i+1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(folder, pairs[0])
}

func load(t testing.TB, pairs ...string) (*Mesh, []string) {
	t.Helper()
	m, warnings, err := Load(vfs.At(write(t, pairs...)))
	if err != nil {
		t.Fatal(err)
	}
	checkPromises(t, m)
	return m, warnings
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-5), cmpopts.EquateComparable(vfs.File{})); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func refused(t *testing.T, path, cause string) {
	t.Helper()
	_, _, err := Load(vfs.At(path))
	if err == nil || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an error that names the file and %q", err, cause)
	}
}

// checkPromises holds a mesh to what the Mesh type says of it.
func checkPromises(t testing.TB, m *Mesh) {
	t.Helper()
	for _, length := range []int{len(m.Normals), len(m.UVs), len(m.Colors)} {
		if length != 0 && length != len(m.Positions) {
			t.Fatalf("%d attributes for %d positions", length, len(m.Positions))
		}
	}
	for i, p := range m.Positions {
		if !finite(p[:]...) || m.UVs != nil && !finite(m.UVs[i][:]...) || m.Colors != nil && !finite(m.Colors[i][:]...) {
			t.Fatalf("vertex %d is not finite", i)
		}
	}
	for _, normal := range m.Normals {
		if length := widen(normal).Len(); !(length > 0.99 && length < 1.01) {
			t.Fatalf("normal %v is not of unit length", normal)
		}
	}
	for _, triangle := range m.Triangles {
		if int(max(triangle[0], triangle[1], triangle[2])) >= len(m.Positions) {
			t.Fatalf("triangle %v is out of range", triangle)
		}
	}
	covered := 0
	for _, part := range m.Parts {
		if part.First != covered || part.Count <= 0 {
			t.Fatalf("part %+v does not follow triangle %d", part, covered)
		}
		covered += part.Count
	}
	if covered == 0 || covered != len(m.Triangles) {
		t.Fatalf("parts cover %d of %d triangles", covered, len(m.Triangles))
	}
}

func TestMeshFilesAreKnownByExtension(t *testing.T) {
	for path, want := range map[string]bool{"a.obj": true, "A.GLB": true, "a.b.glTF": true, "obj": false, "a.mtl": false} {
		same(t, path, IsFile(path), want)
	}
}

func TestUnreadableFilesAreNamed(t *testing.T) {
	refused(t, filepath.Join(t.TempDir(), "absent.obj"), "no such file")
	refused(t, write(t, "a.fbx", "x"), "unsupported")
	refused(t, write(t, "a.glb", ""), "empty")
	refused(t, filepath.Dir(write(t, "folder.obj/inside", "")), "not a regular file")
}

func TestURLsAreNeverFetched(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a URL was fetched") }))
	defer server.Close()
	refused(t, write(t, "a.gltf", squareGLTF("square.bin", server.URL+"/square.bin")), "URL")
}
