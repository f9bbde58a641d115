package mesh

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"mote/internal/sysmem"
)

const (
	absent = -1
	// maxChain bounds the search among a position's vertices; a cone's tip can have millions.
	maxChain = 8
)

// objCorner indexes OBJ's three separate lists.
type objCorner struct{ position, uv, normal int32 }

// objVertices holds those lists, and makes a vertex of each different corner.
type objVertices struct {
	positions [][3]float32
	uvs       [][2]float32
	normals   [][3]float32
	colors    [][4]float32 // nil, or for each position as written, with absent for a channel left out

	corners []objCorner // for each vertex
	// The vertices at a position form a chain, which is several times faster than a map.
	newest   []int32 // for each position
	older    []int32 // for each vertex
	overflow map[objCorner]uint32
}

func newOBJVertices(total objCounts) objVertices {
	return objVertices{
		positions: make([][3]float32, 0, total.positions),
		uvs:       make([][2]float32, 0, total.uvs),
		normals:   make([][3]float32, 0, total.normals),
		corners:   make([]objCorner, 0, total.positions),
		newest:    slices.Repeat([]int32{absent}, total.positions),
		older:     make([]int32, 0, total.positions),
		overflow:  map[objCorner]uint32{},
	}
}

// addPosition reads "x y z", then a weight that only curves use, or "r g b", or "r g b a".
func (v *objVertices) addPosition(rest string) error {
	var n [7]float32
	count, err := parseNumbers(rest, n[:])
	switch {
	case err != nil:
		return err
	case count < 3 || count == 5:
		return fmt.Errorf("a vertex needs 3 numbers, or 6 with a colour, and this has %d", count)
	case !finite(n[:3]...):
		return errors.New("the position is not finite")
	case count > 5 && !finite(n[3:]...):
		return errors.New("the colour is not finite")
	}
	if count > 5 {
		if v.colors == nil {
			v.colors = slices.Repeat([][4]float32{{absent, absent, absent, absent}}, cap(v.positions))
		}
		for i, channel := range n[3:count] {
			v.colors[len(v.positions)][i] = max(channel, 0)
		}
	}
	v.positions = append(v.positions, [3]float32(n[:3]))
	return nil
}

func (v *objVertices) addUV(rest string) error {
	var n [3]float32
	count, err := parseNumbers(rest, n[:])
	if err != nil {
		return err
	}
	if count == 0 {
		return errors.New("a texture coordinate has no numbers")
	}
	// OBJ counts v upwards from the bottom of the image.
	v.uvs = append(v.uvs, usableUV(n[0], 1-n[1]))
	return nil
}

func (v *objVertices) addNormal(rest string) error {
	var n [3]float32
	count, err := parseNumbers(rest, n[:])
	if err != nil {
		return err
	}
	if count < 3 {
		return fmt.Errorf("a normal needs 3 numbers, and this has %d", count)
	}
	v.normals = append(v.normals, unitNormal(widen(n)))
	return nil
}

// makeRoom comes before vertexFor, as a mesh with creases has several times more vertices than positions.
func (v *objVertices) makeRoom() error {
	if len(v.corners) < cap(v.corners) {
		return nil
	}
	const cornerSize = 16
	more := len(v.corners)/2 + 1024
	if err := sysmem.Check(int64(len(v.corners)+more) * cornerSize); err != nil {
		return err
	}
	v.corners, v.older = slices.Grow(v.corners, more), slices.Grow(v.older, more)
	return nil
}

func (v *objVertices) vertexFor(corner objCorner) uint32 {
	length := 0
	for vertex := v.newest[corner.position]; vertex != absent; vertex = v.older[vertex] {
		if v.corners[vertex] == corner {
			return uint32(vertex)
		}
		length++
	}
	if vertex, found := v.overflow[corner]; found {
		return vertex
	}
	vertex := uint32(len(v.corners))
	v.corners = append(v.corners, corner)
	v.older = append(v.older, v.newest[corner.position])
	if length < maxChain {
		v.newest[corner.position] = int32(vertex)
	} else {
		v.overflow[corner] = vertex
	}
	return vertex
}

func (v *objVertices) copyTo(m *Mesh) error {
	count := len(v.corners)
	if err := sysmem.Check(int64(count) * vertexSize(len(v.normals) > 0, len(v.uvs) > 0, v.colors != nil)); err != nil {
		return err
	}
	m.Positions = make([][3]float32, count)
	if v.colors != nil {
		decodeColors(v.colors)
		m.Colors = make([][4]float32, count)
	}
	for i, corner := range v.corners {
		m.Positions[i] = v.positions[corner.position]
		if v.colors != nil {
			m.Colors[i] = v.colors[corner.position]
		}
		if corner.uv != absent {
			if m.UVs == nil {
				m.UVs = make([][2]float32, count)
			}
			m.UVs[i] = v.uvs[corner.uv]
		}
		if corner.normal != absent {
			if m.Normals == nil {
				m.Normals = make([][3]float32, count)
			}
			m.Normals[i] = v.normals[corner.normal]
		}
	}
	return nil
}

// decodeColors turns sRGB to linear. Scanners write 0 to 255, so any value of 2 or more selects that range.
func decodeColors(colors [][4]float32) {
	var full float32 = 1
	if slices.ContainsFunc(colors, func(c [4]float32) bool { return slices.Max(c[:3]) >= 2 }) {
		full = 255
	}
	for i, color := range colors {
		colors[i] = white
		for channel, value := range color {
			if value == absent {
				continue
			}
			value = min(value/full, 1)
			if channel < 3 {
				value = linearFromSRGB(value)
			}
			colors[i][channel] = value
		}
	}
}

func linearFromSRGB(value float32) float32 {
	if value <= 0.04045 {
		return value / 12.92
	}
	return float32(math.Pow((float64(value)+0.055)/1.055, 2.4))
}
