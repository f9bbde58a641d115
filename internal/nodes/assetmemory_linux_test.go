package nodes_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"strings"
	"testing"

	"mote/internal/asset"
	"mote/internal/compile"
)

// hugePicture has the header of a PNG of 16,384 pixels a side, and 16 bits a channel.
func hugePicture(t *testing.T) string {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewNRGBA64(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	header := file.Bytes()[12:]
	copy(header[4:], "\x00\x00\x40\x00\x00\x00\x40\x00")
	binary.BigEndian.PutUint32(header[17:], crc32.ChecksumIEEE(header[:17]))
	return written(t, "huge.png", file.String())
}

func TestAPictureThatWillNotFitIsRefusedOnlyIfItIsDrawn(t *testing.T) {
	if !inChild(t) {
		return
	}
	leaveRoom(t, 100)
	huge := hugePicture(t)
	library := written(t, "a.mtl", "newmtl m\nmap_Kd "+huge)
	model := written(t, "a.obj", "mtllib "+library+"\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
	for _, renderer := range []*node{n("render.billboard", in{"texture": huge}), n("render.mesh", in{"mesh": model})} {
		_, problems := compileFor(t, compile.Options{}, renderer)
		if !problems.Fatal() || !strings.Contains(problems.Error(), "huge.png: 16384 by 16384 pixels will not fit") {
			t.Errorf("drawing gave %v", problems)
		}
		if _, problems := compileFor(t, compile.Options{Purpose: asset.ForSimulating}, renderer); len(problems) > 0 {
			t.Errorf("simulating gave %v", problems)
		}
	}
}

// manyTriangles is a small glTF file, which places one triangle so many times.
func manyTriangles(t *testing.T, count int) string {
	t.Helper()
	corners, _ := binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 1, 0, 0, 0, 1, 0}) // floats have a fixed size
	return written(t, "many.gltf", fmt.Sprintf(`{"asset": {"version": "2.0"},
"nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
	{"componentType": 5126, "count": %d, "type": "VEC3"}],
"bufferViews": [{"byteLength": 36}], "buffers": [{"byteLength": 36, "uri": "data:;base64,%s"}]}`,
		count, base64.StdEncoding.EncodeToString(corners)))
}

func TestAMeshThatWillNotFitIsRefusedByName(t *testing.T) {
	if !inChild(t) {
		return
	}
	leaveRoom(t, 40)
	refused(t, file(system(shaped("mesh", 1, in{"mesh": manyTriangles(t, 1_000_000)}))), "many.gltf", "MB of memory")

	readable := manyTriangles(t, 500_000)
	refused(t, file(system(shaped("mesh", 1, in{"mesh": readable}))), "many.gltf", "triangles will not fit")
	refused(t, file(system(burst(1), collide(n("shape.mesh", in{"mesh": readable})))), "many.gltf", "triangles will not fit")
	drawn := n("render.mesh", in{"mesh": readable})
	if _, problems := compileFor(t, compile.Options{}, drawn); !problems.Fatal() {
		t.Errorf("drawing gave %v", problems)
	}
	if _, problems := compileFor(t, compile.Options{Purpose: asset.ForSimulating}, drawn); problems != nil {
		t.Errorf("simulating gave %v", problems)
	}
}
