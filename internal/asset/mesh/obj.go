package mesh

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"mote/internal/sysmem"
)

// objCounts tallies the elements that faces refer to.
type objCounts struct{ positions, uvs, normals int }

func (c *objCounts) add(keyword string) {
	switch keyword {
	case "v":
		c.positions++
	case "vt":
		c.uvs++
	case "vn":
		c.normals++
	}
}

// size is the bytes that objVertices first takes, if every position has a colour.
func (c *objCounts) size() int64 { return 48*int64(c.positions) + 8*int64(c.uvs) + 12*int64(c.normals) }

// objReader takes three passes: to count, so that limits come before allocation;
// to read vertices and materials; and to read faces, which may refer to later lines.
type objReader struct {
	*source
	total     objCounts
	triangles int
	passed    objCounts // what negative indices count back from

	vertices objVertices
	library  materialLibrary
	current  material

	mesh     Mesh
	splitter triangulator
	face     []uint32
	outline  [][3]float32
}

func parseOBJ(from *source, data []byte) (*Mesh, error) {
	// Tidying the text copies it, and keeps at most two copies at a time.
	if err := sysmem.Check(2 * int64(len(data))); err != nil {
		return nil, err
	}
	text := plainText(data)
	r := objReader{source: from, library: newMaterialLibrary(from), current: plainMaterial}
	if err := eachStatement(text, r.count); err != nil {
		return nil, err
	}
	if err := sysmem.Check(r.total.size() + int64(r.triangles)*triangleSize); err != nil {
		return nil, err
	}
	r.vertices = newOBJVertices(r.total)
	if err := eachStatement(text, r.define); err != nil {
		return nil, err
	}
	r.mesh.Triangles = make([][3]uint32, 0, r.triangles)
	if err := eachStatement(text, r.connect); err != nil {
		return nil, err
	}
	if err := r.vertices.copyTo(&r.mesh); err != nil {
		return nil, err
	}
	m := r.mesh // a copy, so that the mesh does not keep the whole file alive
	return &m, nil
}

func (r *objReader) count(keyword, rest string) error {
	if keyword != "f" {
		r.total.add(keyword)
		if max(r.total.positions, r.total.uvs, r.total.normals) > maxVertices {
			return errors.New("more than 60 million vertices, which is the limit")
		}
		return nil
	}
	corners := 0
	for word, rest := nextWord(rest); word != ""; word, rest = nextWord(rest) {
		corners++
	}
	if corners < 3 {
		return fmt.Errorf("a face needs 3 corners, and this has %d; is the file cut short?", corners)
	}
	r.triangles += corners - 2
	if r.triangles > MaxTriangles {
		return errTooManyTriangles
	}
	return nil
}

func (r *objReader) define(keyword, rest string) error {
	switch keyword {
	case "v":
		return r.vertices.addPosition(rest)
	case "vt":
		return r.vertices.addUV(rest)
	case "vn":
		return r.vertices.addNormal(rest)
	case "mtllib":
		r.library.load(nameIn(rest))
	case "surf":
		r.warn("free-form surfaces are skipped; export them as polygons")
	}
	return nil
}

func (r *objReader) connect(keyword, rest string) error {
	switch keyword {
	case "f":
		return r.addFace(rest)
	case "usemtl":
		r.current = r.library.find(nameIn(rest))
	default:
		r.passed.add(keyword)
	}
	return nil
}

func (r *objReader) addFace(rest string) error {
	r.face, r.outline = r.face[:0], r.outline[:0]
	for word, rest := nextWord(rest); word != ""; word, rest = nextWord(rest) {
		corner, err := r.parseCorner(word)
		if err != nil {
			return err
		}
		if err := r.vertices.makeRoom(); err != nil {
			return err
		}
		r.face = append(r.face, r.vertices.vertexFor(corner))
		r.outline = append(r.outline, r.vertices.positions[corner.position])
	}
	triangles, exact := r.splitter.split(r.outline)
	if !exact {
		r.warn(fmt.Sprintf("a face with %d corners is too tangled to fill exactly", len(r.face)))
	}
	for _, t := range triangles {
		r.mesh.Triangles = append(r.mesh.Triangles, [3]uint32{r.face[t[0]], r.face[t[1]], r.face[t[2]]})
	}
	r.mesh.cover(len(triangles), r.current)
	return nil
}

// parseCorner reads v, v/vt, v//vn or v/vt/vn.
func (r *objReader) parseCorner(word string) (corner objCorner, err error) {
	position, rest, _ := strings.Cut(word, "/")
	uv, normal, _ := strings.Cut(rest, "/")
	corner = objCorner{uv: absent, normal: absent}
	corner.position, err = resolveIndex("vertex", position, r.passed.positions, r.total.positions)
	if err == nil && uv != "" {
		corner.uv, err = resolveIndex("texture coordinate", uv, r.passed.uvs, r.total.uvs)
	}
	if err == nil && normal != "" {
		corner.normal, err = resolveIndex("normal", normal, r.passed.normals, r.total.normals)
	}
	return corner, err
}

func resolveIndex(kind, word string, passed, total int) (int32, error) {
	index, err := strconv.Atoi(word)
	switch {
	case err != nil:
		return 0, fmt.Errorf("%.40q is not a %s index", word, kind)
	case index == 0:
		return 0, fmt.Errorf("%s index 0 is out of range: indices start at 1", kind)
	case index > total:
		return 0, fmt.Errorf("%s index %d is out of range: the file has %d", kind, index, total)
	case index < -passed:
		return 0, fmt.Errorf("%s index %d is out of range: %d come before it", kind, index, passed)
	case index < 0:
		return int32(passed + index), nil
	}
	return int32(index - 1), nil
}
