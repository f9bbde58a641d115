package triangles

import "mote/internal/look"

// Light is one distant lamp and a sky, in linear colours.
type Light struct{ toLight, color, ambient vec }

// NewLight takes the way to the lamp, which may have any length.
func NewLight(toLight, color, ambient [3]float32) Light {
	return Light{vecOf(toLight).unitOr(vec{}), vecOf(color), vecOf(ambient)}
}

// LightOf returns a picture's.
func LightOf(p *look.Picture) Light {
	return NewLight([3]float32(p.Grades[look.ToLight:]), [3]float32(p.Grades[look.Light:]), [3]float32(p.Grades[look.Ambient:]))
}

func (l *Light) sky(direction vec) vec { return l.ambient.scale(0.75 + 0.35*direction.y) }

// shaded does for a vertex what light.glsl does for a pixel.
func (l *Light) shaded(c color, normal, toEye vec, lighting, gloss float32) color {
	facing := max(normal.dot(l.toLight), 0)
	diffuse := c.rgb.mul(l.sky(normal).add(l.color.scale(facing)))
	c.rgb = c.rgb.scale(1 - lighting).add(diffuse.scale(lighting))
	if gloss <= 0 {
		return c
	}
	// A highlight that is tighter than this falls between the vertices, and flickers.
	const tightest = 24
	// Below that, this is near enough to the shader's power, and a whole number is several times as quick.
	power, highlight := min(8+int(48*saturate(gloss)), tightest), float32(0)
	if aligned := normal.dot(l.toLight.add(toEye).unitOr(normal)); aligned > 0.3 {
		highlight = raised(aligned, power) * float32(power+8) / 64 * saturate(4*facing)
	}
	slant := saturate(1 - normal.dot(toEye))
	// The rim's light is spread inwards from its vertices, so it is half the shader's.
	rim := 0.75 * slant * slant * slant * slant
	mirrored := normal.scale(2 * normal.dot(toEye)).sub(toEye)
	reflected := l.color.scale(highlight).add(l.sky(mirrored).scale(0.06 + rim))
	c.rgb = c.rgb.add(reflected.scale(gloss * c.alpha))
	return c
}

func raised(base float32, power int) float32 {
	result := float32(1)
	for ; power > 0; power, base = power/2, base*base {
		if power%2 == 1 {
			result *= base
		}
	}
	return result
}

// cloud shades a billboard's corner. The shader takes a cloud as a dome, and this is the slope that is nearest to that
// over the middle, where a sprite is dense. sideways and ahead are how far the lamp lies towards the corner and the camera.
func (l *Light) cloud(c color, sideways, ahead, lighting float32) color {
	middle := saturate(0.42 + 0.42*ahead)
	reached := middle*middle*(3-2*middle) + 3.6*middle*(1-middle)*sideways
	lit := l.ambient.add(l.color.scale(max(reached, 0)))
	c.rgb = c.rgb.scale(1 - lighting).add(c.rgb.mul(lit).scale(lighting))
	return c
}
