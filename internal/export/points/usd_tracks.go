package points

import (
	"math"
	"strconv"

	"mote/internal/runner"
)

// usdTrack is one attribute of a Points prim: an array at each time.
type usdTrack struct {
	kind, name   string
	appendSample func(out []byte, table runner.Table) []byte
}

func tracksOf(table runner.Table) []usdTrack {
	tracks := []usdTrack{
		{"float3", "extent", appendExtent},
		{"point3f", "points", position.appendFirst(3)},
		{"vector3f", "velocities", velocity.appendFirst(3)},
		{"float", "widths", size.appendFirst(1)},
		{"int64", "ids", appendIDs},
		{"color3f", "primvars:displayColor", color.appendFirst(3)},
		{"float", "primvars:displayOpacity", appendOpacities},
	}
	// A primvar called indices would be taken for those of another, and one named as an attribute would stand in for it.
	names := newNamer(200, "displayColor displayOpacity indices points velocities accelerations widths normals")
	for _, a := range (Frame{table}).others(position, velocity, size, color) {
		kind := map[int]string{1: "float", 3: "float3", 4: "color4f"}[a.width]
		if a.whole {
			kind = "int"
		}
		tracks = append(tracks, usdTrack{kind, "primvars:" + names.name(a.name), a.appendFirst(a.width)})
	}
	return tracks
}

func appendEach(out []byte, count int, item func(out []byte, i int) []byte) []byte {
	for i := range count {
		if i > 0 {
			out = append(out, ',')
		}
		out = item(out, i)
	}
	return out
}

func appendFloat(out []byte, x float32) []byte {
	switch n := float64(x); {
	case math.IsNaN(n):
		return append(out, "nan"...)
	case math.IsInf(n, 1):
		return append(out, "inf"...)
	case math.IsInf(n, -1):
		return append(out, "-inf"...)
	default:
		return strconv.AppendFloat(out, n, 'g', -1, 32)
	}
}

// appendFirst writes the attribute's first components.
func (a attribute) appendFirst(width int) func([]byte, runner.Table) []byte {
	return func(out []byte, table runner.Table) []byte {
		parts := a.in(table)
		return appendEach(out, len(table.IDs), func(out []byte, row int) []byte {
			switch {
			case a.whole:
				return strconv.AppendInt(out, int64(int32(parts[0][row])), 10)
			case width == 1:
				return appendFloat(out, math.Float32frombits(parts[0][row]))
			}
			for i, part := range parts[:width] {
				out = appendFloat(append(out, "(,,,"[i]), math.Float32frombits(part[row]))
			}
			return append(out, ')')
		})
	}
}

func appendIDs(out []byte, table runner.Table) []byte {
	return appendEach(out, len(table.IDs),
		func(out []byte, row int) []byte { return strconv.AppendInt(out, int64(table.IDs[row]), 10) })
}

func appendOpacities(out []byte, table runner.Table) []byte {
	alphas, densities := color.in(table)[3], density.in(table)[0]
	return appendEach(out, len(table.IDs), func(out []byte, row int) []byte {
		return appendFloat(out, min(max(math.Float32frombits(alphas[row])*math.Float32frombits(densities[row]), 0), 1))
	})
}

// appendExtent writes the box around the points and their widths. That of no points is the origin.
func appendExtent(out []byte, table runner.Table) []byte {
	var box [2][3]float32
	sizes := size.in(table)[0]
	for axis, part := range position.in(table) {
		for row, word := range part {
			at, radius := math.Float32frombits(word), float32(0)
			if width := math.Float32frombits(sizes[row]); width > 0 && width <= math.MaxFloat32 {
				radius = width / 2
			}
			if row == 0 {
				box[0][axis], box[1][axis] = at, at
			}
			box[0][axis], box[1][axis] = min(box[0][axis], at-radius), max(box[1][axis], at+radius)
		}
	}
	return appendEach(out, len(box), func(out []byte, corner int) []byte {
		for axis, x := range box[corner] {
			out = appendFloat(append(out, "(,,"[axis]), x)
		}
		return append(out, ')')
	})
}
