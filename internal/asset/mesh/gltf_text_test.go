package mesh

import (
	"strings"
	"testing"
)

func TestGLTFAsPeopleEditIt(t *testing.T) {
	edited := squareGLTF(`"scenes"`, "// a \"note\"\r\n/* another,\n] */ \"scenes\"", `"indices":2}]`, `"indices":2,/**/},]`,
		`"version"`, `"copyright":"a\"//b,]","version"`, "square.bin", `DATA\\Square.BIN`)
	m, _ := load(t, "square.GLTF", edited, "data/square.bin", squareBuffer())
	same(t, "positions", m.Positions, loadSquare(t).Positions)
}

func TestAmbiguousGLTFIsRefusedWithItsLine(t *testing.T) {
	for cause, text := range map[string]string{
		`line 3: duplicate key "nodes"; the first is on line 2`: squareGLTF(`"meshes"`, `"nodes":[],"meshes"`),
		"line 2: not valid JSON":                                squareGLTF(`[{"mesh":0}]`, `[,]`),
		"nested more than 64 deep":                              strings.Repeat("[", 65),
		"differ only in letter case":                            squareGLTF(),
	} {
		refused(t, write(t, "a.gltf", text, "Square.bin", squareBuffer(), "SQUARE.bin", squareBuffer()), cause)
	}
}

func TestEachPlacingCountsTowardsTheTriangleLimit(t *testing.T) {
	primitives := strings.Repeat(`{"attributes":{"POSITION":0},"indices":2},`, 2500)
	text := squareGLTF(`"scenes":[{"nodes":[0]}],`, "", `{"mesh":0}`, strings.Repeat(`{"mesh":0},`, 4001),
		`"primitives":[`, `"primitives":[`+primitives)
	refused(t, write(t, "a.gltf", text, "square.bin", squareBuffer()), "20 million triangles")
}
