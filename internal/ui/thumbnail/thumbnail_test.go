package thumbnail

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"mote/internal/asset/mesh"
	"mote/internal/asset/texture"
)

func covered(picture *image.NRGBA) (pixels int) {
	for i := 3; i < len(picture.Pix); i += 4 {
		if picture.Pix[i] > 16 {
			pixels++
		}
	}
	return pixels
}

func TestEveryBuiltInHasAPicture(t *testing.T) {
	for _, name := range texture.Names() {
		if picture, err := OfImage(name); err != nil || covered(picture) < 100 {
			t.Errorf("the texture %s has none: %v", name, err)
		}
	}
	for _, name := range mesh.BuiltInNames() {
		if picture, _, err := OfMesh(name); err != nil || covered(picture) < 500 || picture.NRGBAAt(0, 0).A != 0 {
			t.Errorf("the mesh %s has none, or fills it: %v", name, err)
		}
	}
}

func TestNearbyFilesAreListedAndATornOneFails(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"a.PNG", "b.txt", "art/c.png", "art/deep/d.png", ".hidden/e.png"} {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte("torn"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got := Nearby(folder, []string{".png"}); !slices.Equal(got, []string{"a.PNG", "art/c.png"}) {
		t.Errorf("got %q", got)
	}
	if _, err := OfImage(filepath.Join(folder, "a.PNG")); err == nil {
		t.Error("a torn file has a picture")
	}
}
