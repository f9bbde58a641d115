package mesh

import (
	"encoding/base64"
	"encoding/binary"
	"math"
	"strings"
	"testing"
)

// squareBuffer interleaves a unit square's positions and normals, then holds indices, and bytes for other uses.
func squareBuffer() string {
	var data []byte
	for _, p := range squarePositions {
		for _, value := range []float32{p[0], p[1], p[2], 0.6, 0, 0.8} {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(value))
		}
	}
	data = append(data, 0, 0, 1, 0, 2, 0, 0, 0, 2, 0, 3, 0)
	return string(data) + strings.Repeat("\xff\x33\x00\x80", 6)
}

// squareGLTF returns a document for squareBuffer, with pairs of old and new text replaced.
func squareGLTF(edits ...string) string {
	return strings.NewReplacer(edits...).Replace(`{"asset":{"version":"2.0"},
"scenes":[{"nodes":[0]}], "nodes":[{"mesh":0}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":1},"indices":2}]}],
"accessors":[
 {"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
 {"bufferView":0,"byteOffset":12,"componentType":5126,"count":4,"type":"VEC3"},
 {"bufferView":1,"componentType":5123,"count":6,"type":"SCALAR"},
 {"bufferView":2,"componentType":5121,"normalized":true,"count":4,"type":"VEC4"},
 {"bufferView":2,"componentType":5121,"normalized":true,"count":4,"type":"VEC2"}],
"bufferViews":[{"byteLength":96,"byteStride":24},{"byteOffset":96,"byteLength":12},{"byteOffset":108,"byteLength":24}],
"materials":[{"pbrMetallicRoughness":{"baseColorFactor":[1,0,0,0.5],"baseColorTexture":{"index":0}}}],
"textures":[{"source":0}], "images":[{"bufferView":1,"mimeType":"image/png"}],
"buffers":[{"uri":"square.bin","byteLength":132}]}`)
}

var (
	paintedEdits = []string{`"NORMAL":1}`, `"COLOR_0":3,"TEXCOORD_0":4},"material":0`}
	sparseEdits  = []string{`{"bufferView":0,"componentType"`, `{"sparse":{"count":1,"values":{"bufferView":0,"byteOffset":12},
"indices":{"bufferView":1,"byteOffset":4,"componentType":5123}},"bufferView":0,"componentType"`}
)

func squareGLB(edits ...string) string {
	sized := func(size int) string { return string(binary.LittleEndian.AppendUint32(nil, uint32(size))) }
	text, buffer := squareGLTF(append([]string{`"uri":"square.bin",`, ""}, edits...)...), squareBuffer()
	chunks := sized(len(text)) + "JSON" + text + sized(len(buffer)) + "BIN\x00" + buffer
	return "glTF" + sized(2) + sized(12+len(chunks)) + chunks
}

func loadSquare(t *testing.T, edits ...string) *Mesh {
	t.Helper()
	m, _ := load(t, "a.glb", squareGLB(edits...))
	return m
}

func TestGLTFFindsItsBuffer(t *testing.T) {
	embedded := "data:application/gltf-buffer;base64," + base64.StdEncoding.EncodeToString([]byte(squareBuffer()))
	for name, files := range map[string][]string{
		"binary":    {"a.GLB", squareGLB()},
		"embedded":  {"a.gltf", squareGLTF("square.bin", embedded)},
		"UTF-16":    {"a.gltf", asUTF16("\ufeff"+squareGLTF(), binary.LittleEndian), "square.bin", squareBuffer()},
		"escaped":   {"a.gltf", squareGLTF("square.bin", `data\\a%20b.bin`), "data/a b.bin", squareBuffer()},
		"unescaped": {"a.gltf", squareGLTF("square.bin", "100%.bin"), "100%.bin", squareBuffer()},
		"moved":     {"a.gltf", squareGLTF("square.bin", `C:\\art\\b.bin`), "b.bin", squareBuffer()},
	} {
		m, _ := load(t, files...)
		same(t, name, m.Positions, squarePositions)
		same(t, name, m.Triangles, [][3]uint32{{0, 1, 2}, {0, 2, 3}})
		same(t, name, len(m.Files), len(files)/2)
	}
}

func TestGLTFNestedTransforms(t *testing.T) {
	m := loadSquare(t, `{"mesh":0}`, `{"children":[1],"matrix":[1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1]},
{"mesh":0,"translation":[10,0,0],"rotation":[0,0,0.70710678,0.70710678],"scale":[2,1,1]}`)
	same(t, "positions", m.Positions, [][3]float32{{10, 0, 5}, {10, 2, 5}, {9, 2, 5}, {9, 0, 5}})
	same(t, "normal", m.Normals[0], [3]float32{0, 0.351123, 0.936329})
}

func TestGLTFMirroringFlipsTheWinding(t *testing.T) {
	m := loadSquare(t, `"nodes":[0]`, `"nodes":[0,1]`, `{"mesh":0}`, `{"mesh":0},{"mesh":0,"scale":[-1,1,1]}`)
	same(t, "triangles", m.Triangles, [][3]uint32{{0, 1, 2}, {0, 2, 3}, {4, 6, 5}, {4, 7, 6}})
	same(t, "normal", m.Normals[4], [3]float32{-0.6, 0, 0.8})
}

func TestGLTFStripsAndFans(t *testing.T) {
	same(t, "strip", loadSquare(t, `"indices":2`, `"mode":5`).Triangles, [][3]uint32{{0, 1, 2}, {1, 3, 2}})
	fan := loadSquare(t, `"indices":2`, `"mode":6`)
	same(t, "fan", fan.Triangles, [][3]uint32{{0, 1, 2}, {1, 3, 2}})
	same(t, "hub", fan.Positions[2], squarePositions[0])
}

func TestGLTFSparseAccessor(t *testing.T) {
	same(t, "positions", loadSquare(t, sparseEdits...).Positions, [][3]float32{{}, {1, 0, 0}, {0.6, 0, 0.8}, {0, 1, 0}})
}

func TestGLTFQuantizedPositions(t *testing.T) {
	for format, want := range map[string][3]float32{
		`5120`:                   {-1, 51, 0},
		`5120,"normalized":true`: {-1.0 / 127, 51.0 / 127, 0},
		`5122,"normalized":true`: {13311.0 / 32767, -1, 13311.0 / 32767},
		`5123`:                   {13311, 32768, 13311},
	} {
		m := loadSquare(t, `"bufferView":0,"componentType":5126`, `"bufferView":2,"componentType":`+format,
			`"asset"`, `"extensionsRequired":["KHR_mesh_quantization"],"asset"`)
		same(t, format, m.Positions[0], want)
	}
}

func TestGLTFMaterials(t *testing.T) {
	m := loadSquare(t, paintedEdits...)
	same(t, "colour", m.Colors[0], [4]float32{1, 0.2, 0, 128.0 / 255})
	same(t, "UV", m.UVs[0], [2]float32{1, 0.2})
	image := &Texture{Data: []byte(squareBuffer()[96:108]), MIME: "image/png"}
	same(t, "parts", m.Parts, []Part{{0, 2, [4]float32{1, 0, 0, 0.5}, image, Finish{Alpha: Opaque}}})

	m = loadSquare(t, paintedEdits[0], paintedEdits[1],
		`"index":0`, `"index":0,"extensions":{"KHR_texture_transform":{"offset":[1,0],"scale":[2,3]}}`)
	same(t, "transformed UV", m.UVs[0], [2]float32{3, 0.6})

	_, warnings := load(t, "a.glb", squareGLB(paintedEdits[0], paintedEdits[1], `"mimeType"`, `"uri":"gone.png","mimeType"`))
	if len(warnings) != 1 || !strings.Contains(warnings[0], "gone.png") {
		t.Errorf("got %q, want a warning about gone.png", warnings)
	}
}

func TestGLTFMistakesAreNamed(t *testing.T) {
	requiring := func(name string) []string {
		return []string{`"asset"`, `"extensionsRequired":["` + name + `"],"asset"`}
	}
	for cause, edits := range map[string][]string{
		"Draco":                   requiring(dracoExtension),
		"meshopt":                 requiring("EXT_meshopt_compression"),
		"ACME_magic":              requiring("ACME_magic"),
		"glTF 1.0":                {`"2.0"`, `"1.0"`, `[{"mesh":0}]`, `{"a":{}}`},
		"form a cycle":            {`{"mesh":0}`, `{"children":[1]},{"children":[0]}`},
		"it is shared":            {`{"mesh":0}`, `{"children":[1,1]},{}`},
		"mesh 3 does not exist":   {`"mesh":0`, `"mesh":3`},
		"scale has 1 numbers":     {`"mesh":0`, `"mesh":0,"scale":[1]`},
		"vertex 1 is not finite":  {`"mesh":0`, `"mesh":0,"scale":[1e39,1,1]`},
		"index 3 is out of range": {`"count":4`, `"count":3`},
		"past the end of buffer":  {`"count":6`, `"count":4000000000`},
		"has no bufferView":       {`"bufferView":1,"componentType":5123,"count":6`, `"componentType":5123,"count":30000000`},
		"line 7: unexpected":      {`"count":6`, `"count":-6`},
		"no triangles":            {`"indices":2`, `"mode":1`},
		"20 million": {
			`"bufferView":1,"componentType":5123,"count":6`, `"componentType":5123,"count":1000000`,
			`"primitives":[`, `"primitives":[` + strings.Repeat(`{"attributes":{"POSITION":0},"indices":2,"mode":5},`, 21),
		},
	} {
		refused(t, write(t, "a.glb", squareGLB(edits...)), cause)
	}
	refused(t, write(t, "a.gltf", squareGLTF()), "square.bin: no such file")
	refused(t, write(t, "a.gltf", squareGLTF(), "square.bin", "x"), "cut short")
	refused(t, write(t, "a.gltf", squareGLTF()[:200]), "cut short")
	refused(t, write(t, "a.glb", squareGLB()[:200]), "cut short")
}
