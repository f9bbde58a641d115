package render

import (
	"fmt"
	"math"
	"math/bits"

	"mote/internal/gl"
	"mote/internal/look"
)

// twists hold how far each ring of a tube is turned, so that it follows the ring before by the least turn.
// That is a sum along the strand, which twist.frag takes from one surface to the other.
type twists [2]surface

func (t *twists) close() {
	t[0].close()
	t[1].close()
}

func twistProgram(pass int) variant {
	return variant{vertex: "screen.vert", fragment: "twist.frag", pass: pass}
}

// findTwists runs after the stream has been set, and leaves the result bound.
func (r *Renderer) findTwists() error {
	longest := 0
	for i := range r.scene.Materials {
		if m := &r.scene.Materials[i]; m.Kind == look.Tube {
			longest = max(longest, m.Count)
		}
	}
	if longest == 0 {
		return nil
	}
	slotBits := bits.Len32(r.stream.linkMask)
	from, to := &r.twists[0], &r.twists[1]
	for i := range r.twists {
		if err := r.twists[i].resize(gl.RG32F, 1<<(slotBits-slotBits/2), 1<<(slotBits/2)); err != nil {
			return fmt.Errorf("drawing tubes through %d particles: %w", longest, err)
		}
	}
	gl.Disable(gl.BLEND)
	// The passes are as many for any count, and a longer strand takes more terms in each.
	const sums = 5
	terms := math.Ceil(math.Pow(float64(longest), 1.0/sums))
	for pass := range 1 + sums {
		p, err := r.programs.use(twistProgram(min(pass, 1)))
		if err != nil {
			return err
		}
		gl.Uniform1ui(p.at("linkMask"), r.stream.linkMask)
		gl.Uniform1i(p.at("terms"), int32(terms))
		from.bind(twistsUnit)
		to.begin()
		r.drawScreen()
		from, to = to, from
	}
	from.bind(twistsUnit)
	return nil
}
