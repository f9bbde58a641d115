package sysfont

import (
	"encoding/binary"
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
	files := map[string][]byte{
		"A-Bold.ttf": gobold.TTF, "Cut.ttf": goregular.TTF[:900], "Empty.otf": nil, "Plain.TTF": goregular.TTF,
	}
	for name, data := range files {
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

func TestACollectionWithUnalignedTablesIsRead(t *testing.T) {
	const start = 17
	data := append([]byte("ttcf\x00\x01\x00\x00\x00\x00\x00\x01\x00\x00\x00\x11\x00"), goregular.TTF...)
	for i := range int(binary.BigEndian.Uint16(data[start+4:])) {
		offset := data[start+12+16*i+8:]
		binary.BigEndian.PutUint32(offset, binary.BigEndian.Uint32(offset)+start)
	}
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "odd.ttc"), data, 0o600); err != nil {
		t.Fatal(err)
	}
	library := New(folder)
	defer library.Close()
	if library.Find('Ж') == nil {
		t.Error("it was passed over")
	}
}
