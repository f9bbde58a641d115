package thumbnail

import (
	"image"
	"math"

	"mote/internal/asset/mesh"
)

// A mesh is drawn this many times larger, and averaged.
const (
	oversampling = 2
	side         = Size * oversampling
)

type vector [3]float64

// view turns a point so that it is seen from above and to the right, with z towards the eye.
func view(p [3]float32) vector {
	const cosYaw, sinYaw, cosPitch, sinPitch = 0.8480, 0.5299, 0.9135, 0.4067
	x, y, z := float64(p[0]), float64(p[1]), float64(p[2])
	x, z = x*cosYaw-z*sinYaw, x*sinYaw+z*cosYaw
	return vector{x, y*cosPitch - z*sinPitch, y*sinPitch + z*cosPitch}
}

// project fits the mesh to the canvas, with y up.
func project(m *mesh.Mesh) []vector {
	points := make([]vector, len(m.Positions))
	low, high := view(m.Positions[0]), view(m.Positions[0])
	for i, p := range m.Positions {
		points[i] = view(p)
		for axis, n := range points[i] {
			low[axis], high[axis] = min(low[axis], n), max(high[axis], n)
		}
	}
	scale := 0.8 * side / max(high[0]-low[0], high[1]-low[1], 1e-30)
	for i := range points {
		for axis, n := range points[i] {
			points[i][axis] = (n-(low[axis]+high[axis])/2)*scale + side/2
		}
	}
	return points
}

type fragment struct {
	covered bool
	depth   float64
	light   vector
}

func ofMesh(m *mesh.Mesh) *image.NRGBA {
	canvas, points := make([]fragment, side*side), project(m)
	for _, part := range m.Parts {
		for _, corners := range m.Triangles[part.First:][:part.Count] {
			at := [3]vector{points[corners[0]], points[corners[1]], points[corners[2]]}
			var lights [3]vector
			for i, corner := range corners {
				normal := faceNormal(at)
				if m.Normals != nil {
					normal = view(m.Normals[corner])
				}
				for c := range lights[i] {
					lights[i][c] = brightness(normal) * float64(part.Color[c])
					if m.Colors != nil {
						lights[i][c] *= float64(m.Colors[corner][c])
					}
				}
			}
			fill(canvas, at, lights)
		}
	}
	picture := image.NewNRGBA(image.Rect(0, 0, Size, Size))
	for i := range Size * Size {
		const samples = oversampling * oversampling
		var texel [4]float64
		for s := range samples {
			if f := canvas[(i/Size*oversampling+s/oversampling)*side+i%Size*oversampling+s%oversampling]; f.covered {
				texel = [4]float64{
					texel[0] + f.light[0]/samples,
					texel[1] + f.light[1]/samples,
					texel[2] + f.light[2]/samples,
					texel[3] + 1.0/samples,
				}
			}
		}
		picture.SetNRGBA(i%Size, Size-1-i/Size, encode(texel))
	}
	return picture
}

func faceNormal(at [3]vector) vector {
	var u, v vector
	for axis := range u {
		u[axis], v[axis] = at[1][axis]-at[0][axis], at[2][axis]-at[0][axis]
	}
	return vector{u[1]*v[2] - u[2]*v[1], u[2]*v[0] - u[0]*v[2], u[0]*v[1] - u[1]*v[0]}
}

// brightness lights whichever side faces the eye, from the upper left.
func brightness(n vector) float64 {
	facing := (-0.45*n[0] + 0.7*n[1] + 0.55*n[2]) / math.Copysign(max(math.Sqrt(n[0]*n[0]+n[1]*n[1]+n[2]*n[2]), 1e-30), n[2])
	wrapped := (facing + 1) / 2
	return 0.03 + 0.72*wrapped*wrapped*wrapped
}

func fill(canvas []fragment, at, lights [3]vector) {
	a, b, c := at[0], at[1], at[2]
	area := (b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0])
	if area == 0 {
		return
	}
	for y := max(math.Ceil(min(a[1], b[1], c[1])), 0); y <= min(max(a[1], b[1], c[1]), side-1); y++ {
		for x := max(math.Ceil(min(a[0], b[0], c[0])), 0); x <= min(max(a[0], b[0], c[0]), side-1); x++ {
			u := ((b[0]-x)*(c[1]-y) - (b[1]-y)*(c[0]-x)) / area
			v := ((c[0]-x)*(a[1]-y) - (c[1]-y)*(a[0]-x)) / area
			w := 1 - u - v
			f, depth := &canvas[int(y)*side+int(x)], u*a[2]+v*b[2]+w*c[2]
			if min(u, v, w) < -1e-9 || f.covered && depth < f.depth {
				continue
			}
			f.covered, f.depth = true, depth
			for i := range f.light {
				f.light[i] = u*lights[0][i] + v*lights[1][i] + w*lights[2][i]
			}
		}
	}
}
