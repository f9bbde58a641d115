package render

import (
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/look"
)

// spriteFields are the inputs of sprite.vert.
var spriteFields = []field{
	{offset: unsafe.Offsetof(look.Sprite{}.Position), components: 3},
	{offset: unsafe.Offsetof(look.Sprite{}.Size), components: 1},
	{offset: unsafe.Offsetof(look.Sprite{}.Color), components: 4},
	{offset: unsafe.Offsetof(look.Sprite{}.Roll), components: 1},
	{offset: unsafe.Offsetof(look.Sprite{}.Style), components: 1, integer: true},
}

// spritePass draws billboards of every texture and blend mode in one call, so that they sort against each other.
type spritePass struct {
	quads    quads[look.Sprite]
	textures uint32
	sorter   sorter

	// These are made when first needed, so that OpenGL 3.3 can draw the rest.
	deviceSorter *deviceSorter
	deviceArray  uint32
}

func (p *spritePass) open() error {
	p.textures = newTextureArray()
	return p.quads.open("sprite.vert", "sprite.frag", spriteFields...)
}

func (p *spritePass) draw(sprites []look.Sprite, view *frustum) error {
	order := p.sorter.backToFront(sprites, view)
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, p.textures)
	return p.quads.draw(len(order), func(instances []look.Sprite) {
		for i, entry := range order {
			instances[i] = sprites[entry.index()]
		}
	})
}

// drawDevice gives the same picture as draw, without the CPU learning so much as the count.
func (p *spritePass) drawDevice(sprites look.DeviceSprites, view *frustum) (err error) {
	if sprites.Most <= 0 {
		return nil
	}
	if p.deviceSorter == nil {
		if p.deviceSorter, err = newDeviceSorter(look.SpriteWords); err != nil {
			return err
		}
		p.deviceArray = newInstanceArray(p.deviceSorter.sorted, look.SpriteWords*wordBytes, spriteFields)
	}
	if err := p.deviceSorter.backToFront(sprites.Buffer, sprites.Most, view); err != nil {
		return err
	}
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, p.textures)
	gl.UseProgram(p.quads.program)
	gl.BindVertexArray(p.deviceArray)
	gl.BindBuffer(gl.DRAW_INDIRECT_BUFFER, p.deviceSorter.control)
	gl.DrawArraysIndirect(gl.TRIANGLE_STRIP, nil)
	gl.BindBuffer(gl.DRAW_INDIRECT_BUFFER, 0)
	return nil
}

func (p *spritePass) close() {
	p.quads.close()
	release(gl.DeleteTextures, p.textures)
	if p.deviceSorter != nil {
		p.deviceSorter.close()
		release(gl.DeleteVertexArrays, p.deviceArray)
	}
}
