package render

import (
	"math"
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/look"
)

// spritePass draws billboards of every texture and blend mode in one call, so that they sort against each other.
type spritePass struct {
	quads    quads[look.Sprite]
	textures uint32
	sorter   sorter
}

func (p *spritePass) open() error {
	p.textures = newTextureArray()
	var sprite look.Sprite
	return p.quads.open("sprite.vert", "sprite.frag",
		field{offset: unsafe.Offsetof(sprite.Position), components: 3},
		field{offset: unsafe.Offsetof(sprite.Size), components: 1},
		field{offset: unsafe.Offsetof(sprite.Color), components: 4},
		field{offset: unsafe.Offsetof(sprite.Roll), components: 1},
		field{offset: unsafe.Offsetof(sprite.Style), components: 1, integer: true},
	)
}

func (p *spritePass) draw(sprites []look.Sprite, view *frustum) error {
	order := p.sorter.backToFront(sprites, view)
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, p.textures)
	return p.quads.draw(len(order), func(instances []look.Sprite) {
		for i, entry := range order {
			sprite := &sprites[entry.index()]
			instances[i] = *sprite
			// A GPU's sine is poor for large angles.
			if abs(sprite.Roll) > 3600 {
				instances[i].Roll = float32(math.Mod(float64(sprite.Roll), 360))
			}
		}
	})
}

func (p *spritePass) close() {
	p.quads.close()
	release(gl.DeleteTextures, p.textures)
}
