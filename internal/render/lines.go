package render

import (
	"unsafe"

	"mote/internal/look"
)

// linePass draws guide lines.
type linePass struct {
	quads quads[look.Line]
}

func (p *linePass) open() error {
	var line look.Line
	return p.quads.open("line.vert", "line.frag",
		field{offset: unsafe.Offsetof(line.From), components: 3},
		field{offset: unsafe.Offsetof(line.To), components: 3},
		field{offset: unsafe.Offsetof(line.Color), components: 4},
	)
}

func (p *linePass) draw(lines []look.Line) {
	p.quads.draw(len(lines), func(instances []look.Line) {
		for i, line := range lines {
			if !finite(line.From[:]...) || !finite(line.To[:]...) || !finite(line.Color[:]...) {
				line = look.Line{}
			}
			instances[i] = line
		}
	})
}

func (p *linePass) close() { p.quads.close() }
