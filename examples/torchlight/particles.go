package main

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"mote/play"
)

// particles draws a world's triangles with Ebitengine. It keeps its buffers from frame to frame.
type particles struct {
	world    *play.World
	list     play.DrawList
	textures map[play.ID]*ebiten.Image
	vertices []ebiten.Vertex
	indices  []uint32
}

// Colours are premultiplied, so the default blend is right for every other batch, additive ones included.
var darkening = map[play.Blend]ebiten.Blend{
	play.Multiply: {
		BlendFactorSourceRGB: ebiten.BlendFactorDestinationColor, BlendFactorDestinationRGB: ebiten.BlendFactorOneMinusSourceAlpha,
		BlendFactorSourceAlpha: ebiten.BlendFactorZero, BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
	},
	play.Subtract: {BlendFactorDestinationRGB: ebiten.BlendFactorOne, BlendOperationRGB: ebiten.BlendOperationReverseSubtract},
}

func newParticles(world *play.World) *particles {
	p := &particles{world: world, textures: map[play.ID]*ebiten.Image{}}
	// Like most 2D renderers, Ebitengine has no depth buffer, and blends sRGB values as they are.
	p.list.Options = play.DrawOptions{NoDepthBuffer: true, GammaBlending: true}
	return p
}

func (p *particles) draw(screen *ebiten.Image) error {
	if err := p.world.Draw(camera, &p.list); err != nil {
		return err
	}
	for _, batch := range p.list.Batches {
		texture, err := p.texture(batch.Texture)
		if err != nil {
			return err
		}
		p.convert(batch, texture.Bounds().Size())
		screen.DrawTriangles32(p.vertices, p.indices, texture, &ebiten.DrawTrianglesOptions{
			ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha, Filter: ebiten.FilterLinear, Blend: darkening[batch.Blend],
		})
	}
	return nil
}

// convert puts a batch in Ebitengine's form, with pixels for both the screen and the texture.
func (p *particles) convert(batch play.Batch, texture image.Point) {
	p.vertices, p.indices = p.vertices[:0], p.indices[:0]
	for _, v := range p.list.Vertices[batch.FirstVertex:][:batch.VertexCount] {
		x, y := project(v.Position)
		p.vertices = append(p.vertices, ebiten.Vertex{
			DstX: x, DstY: y, SrcX: v.UV[0] * float32(texture.X), SrcY: v.UV[1] * float32(texture.Y),
			ColorR: v.Color[0], ColorG: v.Color[1], ColorB: v.Color[2], ColorA: v.Color[3],
		})
	}
	for _, index := range p.list.Indices[batch.FirstIndex:][:batch.IndexCount] {
		p.indices = append(p.indices, index-uint32(batch.FirstVertex))
	}
}

// texture uploads one when it is first drawn with. A larger game would do that as it loads, from Effect.Textures.
func (p *particles) texture(id play.ID) (*ebiten.Image, error) {
	if p.textures[id] == nil {
		about, err := p.world.Texture(id)
		if err != nil {
			return nil, err
		}
		pixels, err := p.world.Pixels(nil, id, play.Gamma8)
		if err != nil {
			return nil, err
		}
		p.textures[id] = ebiten.NewImage(about.Width, about.Height)
		p.textures[id].WritePixels(pixels)
	}
	return p.textures[id], nil
}
