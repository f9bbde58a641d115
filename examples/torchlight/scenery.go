package main

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"torchlight/arena"
)

// scenery draws the floor, the walls and the player. None of that is Mote's.
type scenery struct {
	white    *ebiten.Image
	vertices []ebiten.Vertex
	indices  []uint32
}

var east, north, upward = mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 0, -1}, mgl32.Vec3{0, 1, 0}

func (s *scenery) draw(screen *ebiten.Image, a *arena.Arena) {
	if s.white == nil {
		s.white = ebiten.NewImage(1, 1)
		s.white.Fill(color.White)
	}
	s.pave(a, mgl32.Vec3{-arena.HalfWidth, 0, arena.HalfDepth}, east, north, 2*arena.HalfWidth, 2*arena.HalfDepth, 0.6)
	s.flush(screen)
	// The player is drawn after the walls that are behind, and before the others.
	s.drawWalls(screen, a, true)
	drawPlayer(screen, &a.Player)
	s.drawWalls(screen, a, false)
}

func (s *scenery) drawWalls(screen *ebiten.Image, a *arena.Arena, behind bool) {
	for _, w := range arena.Walls {
		if (w.Low.Z() < a.Player.Position.Z()) == behind {
			size, front := w.High.Sub(w.Low), mgl32.Vec3{w.Low.X(), 0, w.High.Z()}
			s.pave(a, front, east, upward.Mul(0.5), int(size.X()), int(2*size.Y()), 0.36)
			s.pave(a, front.Add(upward.Mul(size.Y())), east, north, int(size.X()), int(size.Z()), 1)
		}
	}
	s.flush(screen)
}

// pave adds rows of stones, each lit at its corners and with a dark joint round it.
func (s *scenery) pave(a *arena.Arena, corner, across, along mgl32.Vec3, columns, rows int, shade float32) {
	s.quad(a, corner, across.Mul(float32(columns)), along.Mul(float32(rows)), shade/5)
	for i := range columns * rows {
		at := corner.Add(across.Mul(float32(i%columns) + 0.015)).Add(along.Mul(float32(i/columns) + 0.02))
		grain := float32(math.Sin(float64(at.Dot(mgl32.Vec3{at.Z(), 37, 11 * at.X()}))))
		s.quad(a, at, across.Mul(0.97), along.Mul(0.96), shade*(1+0.1*grain))
	}
}

func (s *scenery) quad(a *arena.Arena, corner, across, along mgl32.Vec3, shade float32) {
	first := uint32(len(s.vertices))
	s.indices = append(s.indices, first, first+1, first+2, first+1, first+3, first+2)
	for _, p := range [...]mgl32.Vec3{corner, corner.Add(across), corner.Add(along), corner.Add(across).Add(along)} {
		x, y := project(p)
		c := lightAt(a, p).Mul(shade)
		s.vertices = append(s.vertices, ebiten.Vertex{
			DstX: x, DstY: y, SrcX: 0.5, SrcY: 0.5, ColorR: c[0], ColorG: c[1], ColorB: c[2], ColorA: 1,
		})
	}
}

func (s *scenery) flush(screen *ebiten.Image) {
	screen.DrawTriangles32(s.vertices, s.indices, s.white, nil)
	s.vertices, s.indices = s.vertices[:0], s.indices[:0]
}

// lightAt adds the torch and the wisps to the moonlight.
func lightAt(a *arena.Arena, p mgl32.Vec3) mgl32.Vec3 {
	reach := 7 + 12*a.Player.Flare
	torch := mgl32.Vec3{0.75, 0.36, 0.02}.Mul(reach / (reach + a.Player.Flame().Sub(p).LenSqr()))
	light := torch.Add(mgl32.Vec3{0.1, 0.14, 0.24})
	for _, w := range a.Wisps {
		if w.Health > 0 {
			light = light.Add(mgl32.Vec3{0.05, 0.25, 0.45}.Mul(1 / (1 + w.Position.Sub(p).LenSqr())))
		}
	}
	return light
}

func drawPlayer(screen *ebiten.Image, p *arena.Player) {
	x, y := project(p.Position)
	flameX, flameY := project(p.Flame())
	vector.FillCircle(screen, x, y-12, 20, color.RGBA{96, 26, 30, 255}, true)
	vector.FillCircle(screen, x, y-27, 17, color.RGBA{140, 42, 38, 255}, true)
	vector.FillCircle(screen, x, y-50, 13, color.RGBA{176, 62, 46, 255}, true)
	vector.FillCircle(screen, x+2, y-48, 8, color.RGBA{245, 190, 140, 255}, true)
	vector.StrokeLine(screen, x+17, y-20, flameX, flameY, 5, color.RGBA{70, 40, 20, 255}, true)
	vector.FillCircle(screen, x+20, y-29, 5, color.RGBA{245, 190, 140, 255}, true)
}
