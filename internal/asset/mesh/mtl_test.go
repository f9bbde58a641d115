package mesh

import (
	"path/filepath"
	"testing"
)

const materialOBJ = "mtllib a.mtl\nusemtl m\n" + squareVertices + "f 1 2 3\n"

func loadMaterial(t *testing.T, statements string) Part {
	t.Helper()
	m, _ := load(t, "a.obj", materialOBJ, "a.mtl", "newmtl m\n"+statements, "a.png", "", "b c.tga", "")
	return m.Parts[0]
}

func TestTrIsTheOppositeOfD(t *testing.T) {
	for statements, alpha := range map[string]float32{
		"Tr 0.75": 0.25, "tr 0": 1, "Tr 1": 1, "d 0.5\nTr 0.9": 0.5, "Tr 0.9\nd 0.5": 0.5, "Tr 0.75 0.75 0.75": 0.25,
	} {
		same(t, statements, loadMaterial(t, statements).Color[3], alpha)
	}
}

func TestKeGlows(t *testing.T) {
	for statements, glow := range map[string][3]float32{
		"Ke 17 12 0.5": {17, 12, 0.5}, "map_Ke a.png": {1, 1, 1},
		"Ke 2 0 0\nmap_Ke a.png": {2, 0, 0}, "map_Ke gone.png\nKe 1": {},
	} {
		same(t, statements, loadMaterial(t, statements).Glow, glow)
	}
}

func TestAMapIsScaledAndShifted(t *testing.T) {
	// The vertex is vt 1 0.25. OBJ counts v upwards, and UVs downwards.
	for options, want := range map[string][2]float32{
		"": {1, 0.75}, "-s 2 2 1": {2, 0.5}, "-s 3": {3, 0.75}, "-o 0.5 0.25 0": {1.5, 0.5}, "-o -1 0.5 -bm 2 -S 4 2": {3, 0},
	} {
		part := loadMaterial(t, "map_Kd "+options+" a.png\nmap_d "+options+" b c.tga\nmap_Ke "+options+" a.png")
		for _, tiling := range []Tiling{part.Tiling, part.MaskTiling, part.GlowTiling} {
			same(t, options, tiling.Apply([2]float32{1, 0.75}), want)
		}
		same(t, "mask", filepath.Base(part.Mask.File.String()), "b c.tga")
	}
}

func TestEveryDrawnMapIsLinked(t *testing.T) {
	const library = "newmtl m\nmap_Kd a.png\nmap_d -s 2 2 b.png\nmap_Ke c.png\nmap_Ks a.png\n"
	m, _ := load(t, "a.obj", materialOBJ, "a.mtl", library, "a.png", "", "b.png", "", "c.png", "")
	same(t, "textures", len(m.Textures()), 3)
	relinked := Relink(m.Files[1], []byte(library), true, func(link Link) string {
		if link.File.IsZero() {
			return link.Name
		}
		return "new/" + link.Name
	})
	same(t, "library", string(relinked), "newmtl m\nmap_Kd new/a.png\nmap_d -s 2 2 new/b.png\nmap_Ke new/c.png\nmap_Ks a.png\n")
}

func TestEverySpellingOfNaNIsForgivenInNormalsAndUVs(t *testing.T) {
	for _, nan := range []string{
		"nan", "-nan", "-nan(ind)", "nan(snan)", "NaNQ", "-inf", "-1.#IND00", "1.#QNAN0", "1.#INF", "-1.#J", "-1.#IND00e+000",
	} {
		m, _ := load(t, "a.obj", squareVertices+"vn "+nan+" "+nan+" "+nan+"\nvt 0.5 "+nan+"\nf 1/1/1 2/1/1 3/1/1\n")
		same(t, nan, m.Normals[0], [3]float32{0, 0, 1})
		same(t, nan, m.UVs[0], [2]float32{})
		refused(t, write(t, "a.obj", "v 0 0 "+nan), "not finite")
	}
	m, _ := load(t, "a.obj", "v 0 0 1.#In front\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
	same(t, "before a comment", m.Positions[0], [3]float32{0, 0, 1})
}
