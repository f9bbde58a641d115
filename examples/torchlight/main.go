// Torchlight is a small game that plays Mote's effects on Ebitengine. Run it with "make game" in the project's root.
package main

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/goregular"

	"torchlight/arena"
)

//go:embed effects
var embedded embed.FS

type game struct {
	arena     *arena.Arena
	scenery   scenery
	particles *particles
	font      text.Face
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	files, err := fs.Sub(embedded, "effects")
	if err != nil {
		return err
	}
	font, err := text.NewGoTextFaceSource(bytes.NewReader(goregular.TTF))
	if err != nil {
		return err
	}
	a, err := arena.New(files)
	if err != nil {
		return err
	}
	defer a.World.Close()
	ebiten.SetWindowTitle("Torchlight")
	ebiten.SetWindowSize(screenWidth, screenHeight)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetCursorShape(ebiten.CursorShapeCrosshair)
	return ebiten.RunGame(&game{arena: a, particles: newParticles(a.World), font: &text.GoTextFace{Source: font, Size: 18}})
}

func (g *game) Layout(_, _ int) (width, height int) { return screenWidth, screenHeight }

func (g *game) Update() error {
	if ebiten.IsKeyPressed(ebiten.KeyEscape) {
		return ebiten.Termination
	}
	x, y := ebiten.CursorPosition()
	input := arena.Input{
		Aim:   unproject(float32(x), float32(y), arena.ShotHeight),
		Fire:  ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft),
		Stoke: ebiten.IsKeyPressed(ebiten.KeySpace),
	}
	input.Walk[0] = held(ebiten.KeyD, ebiten.KeyArrowRight) - held(ebiten.KeyA, ebiten.KeyArrowLeft)
	input.Walk[2] = held(ebiten.KeyS, ebiten.KeyArrowDown) - held(ebiten.KeyW, ebiten.KeyArrowUp)
	return g.arena.Update(input, 1/float32(ebiten.TPS()))
}

func held(key, other ebiten.Key) float32 {
	if ebiten.IsKeyPressed(key) || ebiten.IsKeyPressed(other) {
		return 1
	}
	return 0
}

func (g *game) Draw(screen *ebiten.Image) {
	a := g.arena
	g.scenery.draw(screen, a)
	if err := g.particles.draw(screen); err != nil {
		log.Print(err)
	}
	g.write(screen, 16, text.AlignStart, "WASD walks   ·   Click shoots   ·   Space stokes the torch")
	g.write(screen, screenWidth-16, text.AlignEnd, fmt.Sprintf("Wisps %d   ·   Hits %d   ·   Misses %d", a.Score, a.Hits, a.Misses))
}

func (g *game) write(screen *ebiten.Image, x float64, align text.Align, line string) {
	var options text.DrawOptions
	options.PrimaryAlign = align
	options.GeoM.Translate(x, 8)
	options.ColorScale.Scale(0.9, 0.82, 0.7, 1)
	text.Draw(screen, line, g.font, &options)
}
