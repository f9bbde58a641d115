package cache

import "math"

// This file walks each particle's keys in format 1 to the two around the frame, and interpolates.

// keyCursor is where one particle's keys are in a channel's lists.
type keyCursor struct {
	particle   int
	gap, later int
}

// skipTo passes the keys of the particles before one.
func (r *format1Reader) skipTo(c *keyCursor, particle int) {
	for ; c.particle < particle; c.particle++ {
		inner := r.keys.inner[c.particle]
		c.gap, c.later = c.gap+int(inner), c.later+int(inner+min(r.lasts[c.particle]-r.firsts[c.particle], 1))
	}
}

// keyAfter returns the frame of the nth key after a particle's first, given that of the one before.
func (r *format1Reader) keyAfter(c *keyCursor, n, before int) int {
	if n < int(r.keys.inner[c.particle]) {
		return before + int(r.keys.gaps[c.gap+n])
	}
	return int(r.lasts[c.particle])
}

func (r *format1Reader) followCurves() {
	keys, out := &r.keys, r.columns[motionColumn:][:motionWidth]
	quantum := r.span.Tolerance * format1Quantum
	speedQuantum := quantum * r.fps
	var cursor keyCursor
	for row, i := range r.present {
		r.skipTo(&cursor, int(i))
		var from, to motionKey
		for c := range to {
			to[c] = int32(keys.firsts[c][i])
		}
		start, end := int(r.firsts[i]), int(r.firsts[i])
		for n := 0; end < r.frame; n++ {
			from, start, end = to, end, r.keyAfter(&cursor, n, end)
			for axis := range 3 {
				to[3+axis] += int32(keys.later[3+axis][cursor.later+n])
				to[axis] += int32(keys.later[axis][cursor.later+n]) + predicted(from[3+axis], to[3+axis], end-start)
			}
		}
		perFrame := 1 / float64(end-start)
		for axis := range 3 {
			position, velocity := float64(to[axis]), float64(to[3+axis])/velocityParts
			if r.frame < end {
				position, velocity = hermite(&from, &to, axis, perFrame).at(float64(r.frame - start))
			}
			out[axis][row] = math.Float32bits(float32(position * quantum))
			out[3+axis][row] = math.Float32bits(float32(velocity * speedQuantum))
		}
	}
}

func (r *format1Reader) followLines(c channel, kind int) {
	keys, out, dropped := &r.keys, r.columns[c.column:][:c.width], droppedBits(r.span.Tolerance)
	var cursor keyCursor
	for row, i := range r.present {
		r.skipTo(&cursor, int(i))
		var from, to [motionWidth]uint32
		for part := range out {
			to[part] = keys.firsts[part][i]
		}
		start, end := int(r.firsts[i]), int(r.firsts[i])
		for n := 0; end < r.frame; n++ {
			from, start, end = to, end, r.keyAfter(&cursor, n, end)
			for part := range out {
				to[part] += keys.later[part][cursor.later+n]
			}
		}
		share := float32(0)
		if r.frame < end {
			share = float32(r.frame-start) / float32(end-start)
		} else {
			from = to
		}
		if kind == blendedChannel {
			for part := range out {
				from[part] = blend(lengthen(from[part], dropped), lengthen(to[part], dropped), share)
			}
		}
		for part, column := range out {
			column[row] = from[part]
		}
	}
}
