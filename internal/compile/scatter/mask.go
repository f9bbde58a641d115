package scatter

import (
	"math"
	"slices"

	"mote/internal/asset"
	"mote/internal/asset/texture"
	"mote/internal/sim/sweep"
)

// Products are converted before they are added, here and in the other tables. That forbids a fused multiply-add, which
// would give other particles on another processor.

// maskAt is the brightness times the alpha of the pixel at a UV. The mask repeats, and nil is white.
func maskAt(mask *texture.Sheet, u, v float64) float64 {
	if mask == nil {
		return 1
	}
	index := func(x float64, size int) int {
		if x < 0 || x > 1 {
			x -= math.Floor(x)
		}
		return min(int(x*float64(size)), size-1)
	}
	pixel := mask.Row(0, index(v, mask.Height))[texture.Channels*index(u, mask.Width):]
	return float64(2126*int(pixel[0])+7152*int(pixel[1])+722*int(pixel[2])) / (1e4 * texture.Full)
}

func normalAndArea(m *asset.Mesh, f face) ([3]float32, float64) {
	at := m.Mesh.Positions
	return sweep.Normal(at[f.corners[0]], at[f.corners[1]], at[f.corners[2]])
}

func uvOf(m *asset.Mesh, vertex uint32) [2]float32 {
	if m.Mesh.UVs == nil {
		return [2]float32{}
	}
	return m.Mesh.UVs[vertex]
}

// piece is a small copy of a triangle, within it. Its first corner is given by the weights of the triangle's second and
// third. A negative size turns it upside down.
type piece struct{ second, third, size float64 }

func (p piece) quarters() [4]piece {
	half := p.size / 2
	return [4]piece{
		{p.second, p.third, half}, {p.second + half, p.third, half}, {p.second, p.third + half, half},
		{p.second + half, p.third + half, -half},
	}
}

// fewestSamples is how often a mask is read over a whole mesh, at the least.
const fewestSamples = 1 << 18

// piecesOf cuts a surface into pieces over which the mask is nearly even. A row has the face's start, and a piece.
func piecesOf(m *asset.Mesh, mask *texture.Sheet) *lottery {
	faces, total := facesOf(m), 0.0
	for _, f := range faces {
		_, area := normalAndArea(m, f)
		total += area
	}
	c := cutter{mask: mask, pieces: newLottery(4)}
	for _, f := range faces {
		_, c.area = normalAndArea(m, f)
		c.start = f.start
		for i, corner := range f.corners {
			c.uvs[i] = uvOf(m, corner)
		}
		whole := piece{size: 1}
		if mean, even := c.cut(whole, c.area/total*fewestSamples); even {
			c.add(whole, mean)
		}
	}
	return c.pieces.closed()
}

// cutter cuts one face at a time.
type cutter struct {
	mask   *texture.Sheet
	pieces *lottery
	start  float32
	area   float64
	uvs    [3][2]float32
}

// cut returns the mask's mean over a piece if it is even there. Otherwise it lists the piece's parts.
func (c *cutter) cut(p piece, samples float64) (mean float64, even bool) {
	if samples <= 1 {
		along := func(axis int) float64 {
			from := float64(c.uvs[0][axis])
			return from + float64((p.second+p.size/3)*(float64(c.uvs[1][axis])-from)) +
				float64((p.third+p.size/3)*(float64(c.uvs[2][axis])-from))
		}
		return maskAt(c.mask, along(0), along(1)), true
	}
	var means [4]float64
	var evens [4]bool
	quarters := p.quarters()
	for i, quarter := range quarters {
		means[i], evens[i] = c.cut(quarter, samples/4)
	}
	const nearlyEqual = 0.97
	if !slices.Contains(evens[:], false) && slices.Min(means[:]) >= nearlyEqual*slices.Max(means[:]) {
		return (means[0] + means[1] + means[2] + means[3]) / 4, true
	}
	for i, quarter := range quarters {
		if evens[i] {
			c.add(quarter, means[i])
		}
	}
	return 0, false
}

func (c *cutter) add(p piece, mean float64) {
	c.pieces.add(mean*c.area*p.size*p.size, c.start, float32(p.second), float32(p.third), float32(p.size))
}

// verticesOf lists each position once, however many vertices share it. A row has a face's start, the weights of its second
// and third corners, and the mean normal of the faces that meet there.
func verticesOf(m *asset.Mesh, mask *texture.Sheet) *lottery {
	type vertex struct {
		face   face
		corner int
		own    [3]float32 // the face's normal
		sum    [3]float64
	}
	var vertices []vertex
	known := map[[3]float32]int{}
	for _, f := range facesOf(m) {
		normal, area := normalAndArea(m, f)
		for corner, index := range f.corners {
			position := m.Mesh.Positions[index]
			if _, ok := known[position]; !ok {
				known[position] = len(vertices)
				vertices = append(vertices, vertex{face: f, corner: corner, own: normal})
			}
			for axis, x := range normal {
				vertices[known[position]].sum[axis] += float64(float64(x) * area)
			}
		}
	}
	places := newLottery(6)
	for _, v := range vertices {
		normal, length := v.own, math.Sqrt(float64(v.sum[0]*v.sum[0])+float64(v.sum[1]*v.sum[1])+float64(v.sum[2]*v.sum[2]))
		if length > 0 {
			normal = [3]float32{float32(v.sum[0] / length), float32(v.sum[1] / length), float32(v.sum[2] / length)}
		}
		var weights [3]float32
		weights[v.corner] = 1
		uv := uvOf(m, v.face.corners[v.corner])
		places.add(maskAt(mask, float64(uv[0]), float64(uv[1])), v.face.start, weights[1], weights[2], normal[0], normal[1], normal[2])
	}
	return places.closed()
}
