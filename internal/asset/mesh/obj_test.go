package mesh

import (
	"encoding/binary"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"mote/internal/asset/texture"
	"mote/internal/asset/vfs"
)

const (
	squareVertices = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
	squareOBJ      = squareVertices + "f 1 2 3 4\n"
	paintedOBJ     = "mtllib my paints.mtl\n" + squareVertices + "f 1 2 3\nusemtl Paint #1\nf 1 2 3 4\nf 1 2 3\n"
	paintsMTL      = "newmtl Paint #1\nKd 1 0.5 0\nd 0.25\nmap_Kd -s 1 1 -clamp on -o 0 0 0 .\\maps\\old wood.png\n"
)

var squarePositions = [][3]float32{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}

func asUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestOBJReadsTheSameHoweverItIsWritten(t *testing.T) {
	for name, text := range map[string]string{
		"plain":        squareOBJ,
		"BOM":          "\ufeff" + squareOBJ,
		"CR":           strings.ReplaceAll(squareOBJ, "\n", "\r"),
		"tabs":         strings.ReplaceAll(squareOBJ, " ", "\t "),
		"comments":     "# C:\\models\\\n" + strings.ReplaceAll(squareOBJ, "\n", "# note\n"),
		"UTF-16":       asUTF16("\ufeff"+squareOBJ, binary.LittleEndian),
		"UTF-16 BE":    asUTF16("\ufeff"+squareOBJ, binary.BigEndian),
		"continuation": squareVertices + "f 1 \\\r\n2\\ \r\n3 4\\",
		"negative":     squareVertices + "f -4 -3 -2 -1\nv 9 9 9",
		"faces first":  "f 1 2 3 4\n" + squareVertices,
		"weights":      strings.ReplaceAll(squareOBJ, "0\n", "0 2\n"),
		"lines":        squareOBJ + "l 1 2\np 3\n",
	} {
		m, _ := load(t, "a.OBJ", text)
		same(t, name, m.Positions, squarePositions)
		same(t, name, m.Triangles, [][3]uint32{{0, 1, 2}, {0, 2, 3}})
		same(t, name+" has only positions", m.Normals == nil && m.UVs == nil && m.Colors == nil, true)
	}
}

func TestUTF16WithNoMarkIsRefused(t *testing.T) {
	refused(t, write(t, "a.obj", asUTF16(squareOBJ, binary.BigEndian)), "no triangles")
}

func TestOBJCornersBecomeVertices(t *testing.T) {
	m, _ := load(t, "a.obj", squareVertices+"vt 0.25 0.125\nvn 2 0 0\nf 1/1/1 2//1 3/1\nf 1/1/1 3 4\n")
	same(t, "triangles", m.Triangles, [][3]uint32{{0, 1, 2}, {0, 3, 4}})
	same(t, "UVs", m.UVs, [][2]float32{{0.25, 0.875}, {}, {0.25, 0.875}, {}, {}})
	same(t, "normals", m.Normals, [][3]float32{{1, 0, 0}, {1, 0, 0}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}})
}

func TestOBJSharesVerticesAtABusyPosition(t *testing.T) {
	text := squareVertices + strings.Repeat("vt 0 0\n", 30)
	for i := range 60 {
		text += fmt.Sprintf("f 1/%d 2 3\n", i%30+1)
	}
	m, _ := load(t, "a.obj", text)
	same(t, "vertices", len(m.Positions), 32)
}

func TestOBJColorsBecomeLinear(t *testing.T) {
	for _, color := range []string{"1 0.2 0", "255 51 0"} {
		m, _ := load(t, "a.obj", "v 0 0 0\nv 1 0 0 "+color+"\nv 0 1 0\nf 1 2 3")
		same(t, color, m.Colors, [][4]float32{white, {1, 0.033105, 0, 1}, white})
	}
}

func TestOBJMaterials(t *testing.T) {
	m, warnings := load(t, "a.obj", paintedOBJ, "my paints.mtl", paintsMTL, "maps/old wood.png", "")
	folder := filepath.Dir(m.Files[0].String())
	wood := &Texture{File: vfs.At(filepath.Join(folder, "maps", "old wood.png"))}
	clamped := Finish{Sampler: texture.Sampler{WrapU: texture.Clamp, WrapV: texture.Clamp}}
	same(t, "parts", m.Parts, []Part{{0, 1, white, nil, Finish{}}, {1, 3, [4]float32{1, 0.5, 0, 0.25}, wood, clamped}})
	same(t, "files", m.Files[1:], []vfs.File{vfs.At(filepath.Join(folder, "my paints.mtl"))})
	same(t, "warnings", warnings, nil)
}

func TestOBJMaterialFaultsOnlyWarn(t *testing.T) {
	for cause, files := range map[string][]string{
		"my paints.mtl": {"a.obj", paintedOBJ},
		"old wood.png":  {"a.obj", paintedOBJ, "my paints.mtl", paintsMTL},
		"not defined":   {"a.obj", paintedOBJ, "my paints.mtl", "newmtl other"},
		"not a number":  {"a.obj", paintedOBJ, "my paints.mtl", "newmtl Paint #1\nKd red"},
	} {
		if _, warnings := load(t, files...); len(warnings) != 1 || !strings.Contains(warnings[0], cause) {
			t.Errorf("got %q, want one warning with %q", warnings, cause)
		}
	}
}

func TestOBJMistakesAreNamed(t *testing.T) {
	for text, cause := range map[string]string{
		"":                   "no triangles",
		"f 1 2 5":            "line 5: vertex index 5 is out of range",
		"f 1 2 -5":           "index -5 is out of range",
		"f 0 1 2":            "start at 1",
		"f 1/1 2 3":          "texture coordinate index 1",
		"f 1 \\\n2 3\nf 1 2": "line 7: a face needs 3",
		"v 1 2":              "needs 3 numbers",
		"v 1 nan 2":          "not finite",
		"v 1 1e39 2":         "not finite",
		"v 1,5 0 0":          "decimal point",
	} {
		refused(t, write(t, "a.obj", squareVertices+text), cause)
	}
	refused(t, write(t, "a.obj", "f"+strings.Repeat(" 1", MaxTriangles+3)), "20 million")
}

func BenchmarkMillionTriangleOBJ(b *testing.B) {
	const side = 709
	var text strings.Builder
	for i := range side * side {
		x, y := float64(i%side)/side, float64(i/side)/side
		fmt.Fprintf(&text, "v %f %f %f\nvt %[1]f %[2]f\nvn %[1]f %[2]f 1\n", x, y, x*y)
		if i%side > 0 && i > side {
			const face = "f %[1]d/%[1]d/%[1]d %[2]d/%[2]d/%[2]d %[3]d/%[3]d/%[3]d\n"
			fmt.Fprintf(&text, face, i+1, i, i-side)
			fmt.Fprintf(&text, face, i+1, i-side, i-side+1)
		}
	}
	path := write(b, "grid.obj", text.String())
	for b.Loop() {
		if _, _, err := Load(vfs.At(path)); err != nil {
			b.Fatal(err)
		}
	}
}
