package mesh

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"strings"
	"testing"
)

// floats is an accessor's type and values.
type floats struct {
	kind   string
	values []float32
}

// triangleGLTF has one triangle, whose positions and normals are accessors 0 and 1. The further accessors follow.
func triangleGLTF(rest, attributes string, further ...floats) string {
	all := append([]floats{
		{"VEC3", []float32{0, 0, 0, 1, 0, 0, 0, 1, 0}}, {"VEC3", []float32{0, 0, 1, 0, 0, 1, 0, 0, 1}},
	}, further...)
	var data []byte
	var accessors []string
	for _, a := range all {
		accessors = append(accessors, fmt.Sprintf(`{"bufferView":0,"byteOffset":%d,"componentType":5126,"count":%d,"type":%q}`,
			len(data), len(a.values)/componentCounts[a.kind], a.kind))
		data, _ = binary.Append(data, binary.LittleEndian, a.values) // floats have a fixed size
	}
	return fmt.Sprintf(`{"asset":{"version":"2.0"}, %s, "meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":1%s}}]}],
"accessors":[%s], "bufferViews":[{"byteLength":%[4]d}], "buffers":[{"byteLength":%[4]d,"uri":"data:;base64,%s"}]}`,
		rest, attributes, strings.Join(accessors, ","), len(data), base64.StdEncoding.EncodeToString(data))
}

// riggedGLTF has an armature of scale 0.01, whose two joints undo that. The second has since moved 2 m along X.
func riggedGLTF(edits ...string) string {
	return strings.NewReplacer(edits...).Replace(triangleGLTF(`"scenes":[{"nodes":[0]}],
"nodes":[{"mesh":0,"skin":0,"translation":[9,9,9]}, {"scale":[0.01,0.01,0.01],"children":[2]},
	{"children":[3]}, {"translation":[200,0,0]}],
"skins":[{"joints":[2,3],"inverseBindMatrices":4}]`, `,"JOINTS_0":2,"WEIGHTS_0":3`,
		floats{"VEC4", []float32{0, 0, 0, 0, 0, 1, 7, 0, 1, 0, 0, 0}},
		floats{"VEC4", []float32{0, 0, 0, 0, 0.3, 0.1, 0, 0, 1, 0, 0, 0}},
		floats{"MAT4", []float32{
			100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 1,
			100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 1,
		}},
		floats{"VEC4", []float32{0, 0, 0, 0, 0, 0.4, 0, 0, 0, 0, 0, 0}}))
}

func TestSkinnedVerticesFollowTheirJoints(t *testing.T) {
	m, _ := load(t, "a.gltf", riggedGLTF())
	same(t, "positions", m.Positions, [][3]float32{{}, {1.5, 0, 0}, {2, 1, 0}})

	m, _ = load(t, "a.gltf", riggedGLTF(`"WEIGHTS_0":3`, `"WEIGHTS_0":3,"JOINTS_1":2,"WEIGHTS_1":5`))
	same(t, "with eight joints", m.Positions[1], [3]float32{2.25, 0, 0})

	m, _ = load(t, "a.gltf", riggedGLTF(`"children":[2]`, `"children":[2],"rotation":[1,0,0,0]`))
	same(t, "turned normal", m.Normals[0], [3]float32{0, 0, -1})

	m, _ = load(t, "a.gltf", riggedGLTF(`[0.01,0.01,0.01]`, `[-0.01,0.01,0.01]`))
	same(t, "mirrored", m.Triangles, [][3]uint32{{0, 2, 1}})

	m, _ = load(t, "a.gltf", riggedGLTF(`,"JOINTS_0":2`, ``))
	same(t, "with no joints", m.Positions[0], [3]float32{9, 9, 9})
}

func TestBrokenSkinsAreNamed(t *testing.T) {
	for cause, edits := range map[string][]string{
		"skin 4 does not exist":        {`"skin":0`, `"skin":4`},
		"node 8 does not exist":        {`[2,3]`, `[2,8]`},
		"vertex 1 names joint 1":       {`[2,3]`, `[2]`},
		"3 joints, but 2 inverse bind": {`[2,3]`, `[2,3,1]`},
	} {
		refused(t, write(t, "a.gltf", riggedGLTF(edits...)), cause)
	}
}

func instancedGLTF(attributes string) string {
	return triangleGLTF(`"extensionsRequired":["EXT_mesh_gpu_instancing"],
"nodes":[{"mesh":0,"scale":[2,2,2],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{`+attributes+`}}}}]`, ``,
		floats{"VEC3", []float32{0, 0, 0, 5, 0, 0}}, floats{"VEC4", []float32{0, 0, 0, 1, 0, 0, 1, 1}},
		floats{"VEC3", []float32{1, 1, 1, 3, 1, 1}})
}

func TestInstancesArePlaced(t *testing.T) {
	m, _ := load(t, "a.gltf", instancedGLTF(`"TRANSLATION":2,"ROTATION":3,"SCALE":4`))
	same(t, "positions", m.Positions, [][3]float32{{}, {2, 0, 0}, {0, 2, 0}, {10, 0, 0}, {10, 6, 0}, {8, 0, 0}})
	refused(t, write(t, "a.gltf", instancedGLTF(`"TRANSLATION":2,"SCALE":0`)), "differ in length")

	many := squareGLB(`{"mesh":0}`, `{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":5}}}}`,
		`"VEC2"}`, `"VEC2"},{"componentType":5126,"count":1000000,"type":"VEC3"}`,
		`"primitives":[`, `"primitives":[`+strings.Repeat(`{"attributes":{"POSITION":0},"indices":2},`, 10))
	refused(t, write(t, "a.glb", many), "20 million")
}

func TestExtensionsThatLeaveTheShapeAloneAreTaken(t *testing.T) {
	for _, name := range []string{
		"KHR_lights_punctual", "EXT_texture_webp", "KHR_texture_basisu", "KHR_materials_variants", "KHR_materials_transmission",
		"KHR_materials_pbrSpecularGlossiness", "EXT_lights_image_based", "KHR_animation_pointer", "KHR_xmp_json_ld",
	} {
		same(t, name, loadSquare(t, `"asset"`, `"extensionsRequired":["`+name+`"],"asset"`).Positions, squarePositions)
	}
	m := loadSquare(t, `"asset"`, `"extensionsRequired":["KHR_node_visibility"],"asset"`, `"nodes":[0]`, `"nodes":[0,1]`,
		`{"mesh":0}`, `{"mesh":0},{"mesh":0,"extensions":{"KHR_node_visibility":{"visible":false}}}`)
	same(t, "triangles of the visible node", len(m.Triangles), 2)
}

func TestMaterialsFromExtensions(t *testing.T) {
	painted := func(edits ...string) *Mesh { return loadSquare(t, append(edits, paintedEdits...)...) }
	webp := painted(`{"source":0}`, `{"extensions":{"EXT_texture_webp":{"source":0}}}`)
	same(t, "WebP", len(webp.Parts[0].Texture.Data), 12)
	fallback := painted(`{"source":0}`, `{"source":0,"extensions":{"EXT_texture_webp":{"source":1}}}`)
	same(t, "its fallback", len(fallback.Parts[0].Texture.Data), 12)

	older := painted(`{"pbr`, `{"extensions":{"KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[0,1,0,1]}},"pbr`)
	same(t, "diffuse", older.Parts[0].Color, [4]float32{0, 1, 0, 1})

	glowing := painted(`{"pbr`, `{"emissiveFactor":[1,1,1],
"emissiveTexture":{"index":0,"extensions":{"KHR_texture_transform":{"offset":[1,0]}}},"pbr`)
	same(t, "UVs", [][2]float32{glowing.UVs[0], glowing.GlowUVs[0]}, [][2]float32{{1, 0.2}, {2, 0.2}})
}

func TestWholeNumbersMayBeWrittenAsFractions(t *testing.T) {
	m := loadSquare(t, `"count":6`, `"count":6.0`, `"mesh":0`, `"mesh":0.0,"name":"3.0"`, `5123`, `5.123E+3`, `132`, `1.32e2`)
	same(t, "positions", m.Positions, squarePositions)
	refused(t, write(t, "a.glb", squareGLB(`"count":6`, `"count":6.5`)), "unexpected number 6.5")
}

func TestMorphTargetsTakeTheirStoredWeights(t *testing.T) {
	text := triangleGLTF(`"nodes":[{"mesh":0},{"mesh":0,"weights":[1]}]`, `},"targets":[{"POSITION":1}],"extras":{`)
	m, _ := load(t, "a.gltf", strings.Replace(text, `"primitives"`, `"weights":[0.25],"primitives"`, 1))
	same(t, "positions", [][3]float32{m.Positions[0], m.Positions[3]}, [][3]float32{{0, 0, 0.25}, {0, 0, 1}})
}
