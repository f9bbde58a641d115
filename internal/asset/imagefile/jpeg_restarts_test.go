package imagefile

import (
	"os"
	"slices"
	"strings"
	"testing"

	"mote/internal/asset/vfs"
)

// The files hold the same coefficients, of a picture of 37 by 21 in 4:2:0. `jpegtran -progressive -restart N` made
// them from plain.jpg, and a script of one scan for each component made separate.jpg.
func TestRestartMarkersChangeNoPixel(t *testing.T) {
	want, err := Load(vfs.At("testdata/plain.jpg"), Straight)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"restart_1.jpg", "restart_1B.jpg", "restart_4B.jpg"} {
		got, err := Load(vfs.At("testdata/"+name), Straight)
		if err != nil {
			t.Error(err)
		} else if !slices.Equal(got.Pix, want.Pix) {
			t.Errorf("%s differs from the same picture without restart markers", name)
		}
	}
	_, err = Load(vfs.At("testdata/separate.jpg"), Straight)
	if err == nil || !strings.Contains(err.Error(), "save it without them") {
		t.Errorf("restarts that cannot be removed give %v, want advice", err)
	}
}

func TestADamagedJPEGWithRestartsGivesAPictureOrAnError(t *testing.T) {
	file, err := os.ReadFile("testdata/restart_4B.jpg")
	if err != nil {
		t.Fatal(err)
	}
	for i := range file {
		if _, err := decodeNamed("cut.jpg", file[:i], Straight); err == nil {
			t.Errorf("the first %d bytes are taken for a whole file", i)
		}
		damaged := slices.Clone(file)
		damaged[i] ^= 0x15
		if sheet, err := decodeNamed("damaged.jpg", damaged, Straight); (sheet == nil) == (err == nil) {
			t.Errorf("damage at byte %d gives both or neither of a picture and an error (%v)", i, err)
		}
	}
}
