package cache

import (
	"math"
	"slices"
)

// This file chooses keys. A stretch between two is only accepted once every frame in it has been checked.

// choose places the keys of a track, each as far after the one before as fits. It calls key for all but the first.
func (k *keyLists) choose(steps int, fits func(from, to int) bool, key func(from, to int)) {
	inner := uint32(0)
	for from := 0; from < steps; {
		to := steps
		if to > from+1 && !fits(from, to) {
			to = from + 1
			for failed := steps; failed-to > 1; {
				if middle := (to + failed) / 2; fits(from, middle) {
					to = middle
				} else {
					failed = middle
				}
			}
			inner, k.gaps = inner+1, append(k.gaps, uint32(to-from))
		}
		key(from, to)
		from = to
	}
	k.inner = append(k.inner, inner)
}

// writeCurved stores the page's motion, unless some of it is too large to quantise.
func (w *pageWriter) writeCurved() bool {
	quantum := w.Tolerance * quantumShare
	speedQuantum := quantum * w.FPS
	perPosition, perSpeed := 1/quantum, velocityParts/speedQuantum
	// The margin covers the reader's rounding on another processor.
	allowed := float32(w.Tolerance * w.Tolerance * 0.999)
	allowedSpeed := allowed * float32(w.FPS*w.FPS)
	var samples []uint32
	sound := true
	// The key that fitted is the one that is stored, so it is remembered.
	var latest, last motionKey
	tried := -1
	quantised := func(frame int) *motionKey {
		if frame != tried {
			words := (*[motionWidth]uint32)(samples[frame*motionWidth:])
			for axis := range 3 {
				position := float64(math.Float32frombits(words[axis])) * perPosition
				speed := float64(math.Float32frombits(words[3+axis])) * perSpeed
				sound = sound && math.Abs(position) < mostQuanta && math.Abs(speed) < mostQuanta
				last[axis], last[3+axis] = int32(math.Floor(position+0.5)), int32(math.Floor(speed+0.5))
			}
		}
		tried = frame
		return &last
	}
	fits := func(from, to int) bool {
		end, perFrame := quantised(to), 1/float64(to-from)
		x, y, z := hermite(&latest, end, 0, perFrame), hermite(&latest, end, 1, perFrame), hermite(&latest, end, 2, perFrame)
		miss := func(word uint32, got float64) float32 {
			off := float32(got) - math.Float32frombits(word)
			return off * off
		}
		t := 0.0
		for frame := from + 1; frame < to; frame++ {
			want := (*[motionWidth]uint32)(samples[frame*motionWidth:])
			t++
			px, vx := x.at(t)
			py, vy := y.at(t)
			pz, vz := z.at(t)
			if !(miss(want[0], px*quantum)+miss(want[1], py*quantum)+miss(want[2], pz*quantum) <= allowed &&
				miss(want[3], vx*speedQuantum)+miss(want[4], vy*speedQuantum)+miss(want[5], vz*speedQuantum) <= allowedSpeed) {
				return false
			}
		}
		return true
	}
	keys := &w.keys
	add := func(from, to int) {
		next := quantised(to)
		for axis := range 3 {
			surprise := next[axis] - latest[axis] - predicted(latest[3+axis], next[3+axis], to-from)
			keys.later[axis] = append(keys.later[axis], uint32(surprise))
			keys.later[3+axis] = append(keys.later[3+axis], uint32(next[3+axis]-latest[3+axis]))
		}
		latest = *next
	}
	keys.reset()
	w.gather(channel{column: motionColumn, width: motionWidth}, func(t *track, gathered []uint32) bool {
		samples, tried = gathered, -1
		latest = *quantised(0)
		for c, quanta := range latest {
			keys.firsts[c] = append(keys.firsts[c], uint32(quanta))
		}
		keys.choose(int(t.last-t.first), fits, add)
		return sound
	})
	if sound {
		w.writeKeys(curvedChannel, motionWidth)
	}
	return sound
}

// writeLinear stores a channel that changes: integers exactly, and floats within the bound.
func (w *pageWriter) writeLinear(c channel) {
	var samples []uint32
	var allowed float32
	dropped, kind := droppedBits(w.Tolerance), blendedChannel
	stored := func(frame, part int) uint32 { return shorten(samples[frame*c.width+part], dropped) }
	fits := func(from, to int) bool {
		for part := range c.width {
			start, end := lengthen(stored(from, part), dropped), lengthen(stored(to, part), dropped)
			for frame := to - 1; frame > from; frame-- {
				got, want := blend(start, end, float32(frame-from)/float32(to-from)), samples[frame*c.width+part]
				if off := math.Float32frombits(got) - math.Float32frombits(want); got != want && !(max(off, -off) <= allowed) {
					return false
				}
			}
		}
		return true
	}
	if c.whole {
		kind, stored = heldChannel, func(frame, part int) uint32 { return samples[frame*c.width+part] }
		fits = func(from, to int) bool {
			return slices.Equal(samples[from*c.width:(to-1)*c.width], samples[(from+1)*c.width:to*c.width])
		}
	}
	keys := &w.keys
	add := func(from, to int) {
		for part := range c.width {
			keys.later[part] = append(keys.later[part], stored(to, part)-stored(from, part))
		}
	}
	keys.reset()
	w.gather(c, func(t *track, gathered []uint32) bool {
		samples = gathered
		largest := uint32(0)
		for _, word := range samples {
			if size := word &^ signBit; size < exponentBits {
				largest = max(largest, size)
			}
		}
		allowed = math.Float32frombits(largest) * float32(0.999*AttributeBound(w.Tolerance))
		for part := range c.width {
			keys.firsts[part] = append(keys.firsts[part], stored(0, part))
		}
		keys.choose(int(t.last-t.first), fits, add)
		return true
	})
	w.writeKeys(kind, c.width)
}
