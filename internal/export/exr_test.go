package export

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
)

func TestFiniteHalfRoundsToTheNearest(t *testing.T) {
	for value, want := range map[float32]uint16{
		0: 0, 1: 0x3c00, -2: 0xc000, 1 + 0x1p-11: 0x3c00, 1 + 0x3p-11: 0x3c02, 2 - 0x1p-12: 0x4000,
		0x1p-24: 1, 0x1p-26: 0, 0x1p-14 - 0x1p-26: 0x0400, 65504: 0x7bff, 1e9: 0x7bff, float32(math.NaN()): 0,
	} {
		if got := finiteHalf(value); got != want {
			t.Errorf("%v is %#04x, want %#04x", value, got, want)
		}
	}
}

// A picture of one pixel is too small to pack, and is stored plain.
func TestFFmpegReadsAnEXRExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range [][2]int{{1, 1}, {37, 41}} {
		count := size[0] * size[1]
		light := &Light{size[0], size[1], make([]float32, 4*count)}
		for i := range light.Pix {
			light.Pix[i] = float32(random.IntN(64)) / 8
		}
		var encoded bytes.Buffer
		path := filepath.Join(t.TempDir(), "a.exr")
		if err := encodeEXR(&encoded, light); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, encoded.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
		planes := decodedByFFmpeg(t, path, "gbrapf32le")
		for i, want := range light.Pix {
			plane := [...]int{2, 0, 1, 3}[i%4]
			if got := math.Float32frombits(binary.LittleEndian.Uint32(planes[4*(plane*count+i/4):])); got != want {
				t.Fatalf("%v: value %d is %v, want %v", size, i, got, want)
			}
		}
	}
}
