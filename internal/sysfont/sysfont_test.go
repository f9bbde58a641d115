package sysfont

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
)

func TestFindReadsOnlyWhatItMust(t *testing.T) {
	folder := t.TempDir()
	library := New(folder, filepath.Join(folder, "missing"))
	defer library.Close()
	for name, data := range map[string][]byte{"A-Bold.ttf": gobold.TTF, "Cut.ttf": goregular.TTF[:900], "Empty.otf": nil, "Plain.TTF": goregular.TTF} {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	font := library.Find('Ж')
	if font == nil || len(library.fonts) != 1 {
		t.Fatalf("found %v, having read %d fonts", font, len(library.fonts))
	}
	if library.Find('火') != nil || len(library.fonts) != 2 {
		t.Errorf("an ideograph was found, or only %d fonts were tried", len(library.fonts))
	}
	if name, err := font.Name(nil, sfnt.NameIDFull); name != "Go Regular" {
		t.Errorf("the font is %q: %v", name, err)
	}
}
