package cache

import (
	"math"
	"slices"

	"mote/internal/sim/vm"
)

// This file chooses and writes the keys of one of a tile's channels.

// innerKeys is the keys between the rows' first and last, in order of frame.
type innerKeys struct {
	rows   []uint32
	places []uint32              // the row, plus the tile's rows for each of its inner frames before
	parts  [motionWidth][]uint32 // as they are stored
}

// handBack moves each key to the place of its row's key before, since a reader needs it on passing that one.
// The columns start with the rows' last keys, and end with their second.
func (k *innerKeys) handBack(columns []*vm.Lanes) {
	for part, column := range columns {
		for i, row := range slices.Backward(k.rows) {
			k.parts[part][i], column[row] = column[row], k.parts[part][i]
		}
	}
}

func (w *tileWriter) samplesOf(c channel, frame int) []*vm.Lanes {
	return w.samples[(frame-w.from)*c.width:][:c.width]
}

// runOn runs a stage with a frame's samples.
func (w *tileWriter) runOn(s stage, kind int, c channel, frame, rows int) {
	w.show(w.samplesOf(c, frame))
	w.run(s, kind, c.width, frame, rows)
}

func (w *tileWriter) writeChannel(c channel) {
	trend{}.setUniforms(&w.uniforms)
	kind := w.surveyChannel(c)
	w.number(kind)
	if kind == steadyChannel {
		w.lists(w.columns[startSlot:][:c.width])
		return
	}
	w.tryOneCurve(kind, c)
	if kind == curvedChannel {
		w.writeTrend(c, w.coarsenIfRough(c))
	}
	for _, column := range w.columns[startSlot:][:c.width] {
		w.noise(column[:w.rows])
	}
	w.writeLaterKeys(kind, c)
}

func (w *tileWriter) writeLaterKeys(kind int, c channel) {
	w.run(finishStage, kind, c.width, 0, w.rows)
	surprises, keys := w.columns[surpriseSlot:][:c.width], w.laterKeys[:c.width]
	copyColumns(keys, surprises, w.rows)
	w.inner.rows, w.inner.places = w.inner.rows[:0], w.inner.places[:0]
	if w.chosen.Count() > 0 {
		w.chooseInnerKeys(kind, c)
		w.run(finishStage, kind, c.width, 0, w.chosen.Count())
		w.chosen.Unpack(keys, surprises, 0)
	}
	w.inner.handBack(keys)
	for _, column := range keys {
		w.noise(column[:w.rows])
	}
	w.number(len(w.inner.places))
	if len(w.inner.places) > 0 {
		w.list(w.inner.places)
		for _, part := range w.inner.parts[:c.width] {
			w.noise(part)
		}
	}
}

// surveyChannel fetches a channel's samples, and returns how to store it.
func (w *tileWriter) surveyChannel(c channel) (kind int) {
	if lacking := (w.to-w.from+1)*c.width - len(w.samples); lacking > 0 {
		w.samples = append(w.samples, vm.NewColumns(lacking)...)
	}
	*w.columns[firstSlot], *w.columns[lastSlot] = w.lifespans[0], w.lifespans[1]
	clear(w.columns[flagSlot][:w.rows])
	clear(w.columns[largestSlot][:w.rows])
	kind = blendedChannel
	if c.whole {
		kind = heldChannel
	} else if c.column == motionColumn {
		kind = curvedChannel
	}
	for frame := w.from; frame <= w.to; frame++ {
		w.gather(frame, c.column, w.samplesOf(c, frame))
		if c.relative {
			w.gather(frame, motionColumn, w.columns[baseSlot:][:c.width])
			w.runOn(subtractStage, kind, c, frame, w.rows)
		}
		w.keepEnds(kind, c, frame)
		w.runOn(surveyStage, kind, c, frame, w.rows)
	}
	flagged := w.columns[flagSlot].Any(w.rows)
	if kind == curvedChannel && flagged {
		return heldChannel
	}
	if kind != curvedChannel && !flagged && !c.relative {
		return steadyChannel
	}
	return kind
}

func (w *tileWriter) keepEnds(kind int, c channel, frame int) {
	if frame <= w.lastBirth || frame >= w.firstDeath {
		w.runOn(keepEndsStage, kind, c, frame, w.rows)
	}
}

// tryOneCurve rounds the rows' first and last keys, and chooses the rows that need more.
func (w *tileWriter) tryOneCurve(kind int, c channel) {
	w.run(endsStage, kind, c.width, 0, w.rows)
	for frame := w.from + 1; frame < w.to; frame++ {
		w.runOn(checkStage, kind, c, frame, w.rows)
	}
	w.chosen.Choose(w.columns[flagSlot], w.rows)
}

// coarsenIfRough starts again with coarser velocities if most rows need inner keys.
func (w *tileWriter) coarsenIfRough(c channel) (doublings int) {
	if !w.thrifty || 2*w.chosen.Count() <= w.rows {
		return 0
	}
	trend{doublings: roughDoublings}.setUniforms(&w.uniforms)
	for frame := w.from; frame <= w.to; frame++ {
		w.keepEnds(curvedChannel, c, frame)
	}
	w.tryOneCurve(curvedChannel, c)
	return roughDoublings
}

// writeTrend fits one to the motion of a few rows, spread over the tile and over their lives.
func (w *tileWriter) writeTrend(c channel, doublings int) {
	quantum := math.Float32frombits(w.uniforms[speedQuantumUniform]) * float32(int(1)<<doublings)
	for axis := range w.kicks {
		w.kicks[axis] = w.kicks[axis][:0]
		for i := range trendSamples {
			row := (2*i + 1) * w.rows / (2 * trendSamples)
			first, last := int(w.lifespans[0][row]), int(w.lifespans[1][row])
			frame := first + (last-first)*(i*5%trendSamples)/trendSamples
			velocity := func(frame int) float32 { return math.Float32frombits(w.samplesOf(c, frame)[3+axis][row]) / quantum }
			if frame < last && velocity(frame) != 0 {
				from, to := velocity(frame), velocity(frame+1)
				w.kicks[axis] = append(w.kicks[axis], kick{(from + to) / 2, to - from})
			}
		}
	}
	t := fitTrend(&w.kicks)
	t.doublings = doublings
	t.setUniforms(&w.uniforms)
	w.number(t.doublings)
	w.signed(t.drag)
	for _, along := range t.acceleration {
		w.signed(along)
	}
}

// chooseInnerKeys fits the chosen rows, for which one curve was not enough. All stretch their curves a frame at a time.
// When one misses, its row gets a key on the frame before, up to which it has been checked.
func (w *tileWriter) chooseInnerKeys(kind int, c channel) {
	rows, keys := w.chosen.Count(), &w.inner
	for row := range w.rows {
		w.columns[rowSlot][row] = uint32(row)
	}
	for _, columns := range [...][]*vm.Lanes{
		w.columns[:sampleSlot], w.columns[startSlot:][:c.width], w.columns[endSlot:][:c.width],
		w.samples[:(w.to-w.from+1)*c.width],
	} {
		w.chosen.Pack(columns, 0, columns)
	}
	for part := range keys.parts {
		keys.parts[part] = keys.parts[part][:0]
	}
	for to := w.from + 2; to <= w.to; to++ {
		w.runOn(attemptStage, kind, c, to, rows)
		earliest, _ := extremes(w.columns[fromSlot][:rows])
		for frame := int(earliest) + 1; frame < to; frame++ {
			w.runOn(checkStage, kind, c, frame, rows)
		}
		w.flagged = w.columns[flagSlot].AppendSet(w.flagged[:0], rows)
		if len(w.flagged) > 0 {
			w.runOn(advanceStage, kind, c, to-1, rows)
			w.keepFlaggedKeys(to-1, c.width)
		}
	}
}

func (w *tileWriter) keepFlaggedKeys(frame, width int) {
	keep := func(list []uint32, column *vm.Lanes, plus uint32) []uint32 {
		for _, lane := range w.flagged {
			list = append(list, column[lane]+plus)
		}
		return list
	}
	keys := &w.inner
	keys.rows = keep(keys.rows, w.columns[rowSlot], 0)
	keys.places = keep(keys.places, w.columns[rowSlot], uint32((frame-w.from-1)*w.rows))
	for part := range width {
		keys.parts[part] = keep(keys.parts[part], w.columns[surpriseSlot+part], 0)
	}
}
