package cache

import "mote/internal/sim/vm"

// channelKeys is one channel of an unpacked tile. Its columns have each row's two keys around the frame that was read last.
// Each inner key has a place for one *other* key: the one after it until it is passed, and then the one before it. So
// going to a neighbouring frame only moves the keys of the few rows that have one there.
type channelKeys struct {
	kind, width int
	trend       trend
	columns     []*vm.Lanes // a steady channel's values, or else see before and after

	count    int                    // of inner keys, which are in order of frame
	inner    []uint32               // see rows and others
	ends     [LongestSpan + 1]int32 // of each frame's inner keys
	passed   int                    // the last frame whose inner keys have been passed
	restored int                    // and the last that ever were. Beyond it, the other keys are still as they are stored.
}

// before is the frame of each row's earlier key, and then its components. after is the same for its later key.
func (k *channelKeys) before() []*vm.Lanes { return k.columns[:1+k.width] }
func (k *channelKeys) after() []*vm.Lanes  { return k.columns[1+k.width:] }

// rows is those of the inner keys.
func (k *channelKeys) rows() []uint32 { return k.inner[:k.count] }

// others is the other keys' frames for word 0, and then their components.
func (k *channelKeys) others(word int) []uint32 { return k.inner[(1+word)*k.count:][:k.count] }

// moveTo puts the keys around a frame into the columns, and gives a machine the trend.
// The spare columns are as many as those.
func (k *channelKeys) moveTo(frame int, m *machine, spare []*vm.Lanes) {
	k.trend.setUniforms(&m.uniforms)
	if k.count == 0 {
		return
	}
	for ; k.passed > frame; k.passed-- {
		k.pass(k.passed, k.after(), k.before())
	}
	for ; k.passed < frame; k.passed++ {
		if k.passed == k.restored {
			k.restored++
			k.restore(k.restored, m, spare[:1+k.width], spare[1+k.width:])
		}
		k.pass(k.passed+1, k.before(), k.after())
	}
}

// pass takes the rows that have a key on a frame past that key, in either direction.
func (k *channelKeys) pass(frame int, behind, ahead []*vm.Lanes) {
	first, end := k.ends[frame-1], k.ends[frame]
	for word := 0; word <= k.width && first < end; word++ {
		rotate(behind[word], ahead[word], k.rows()[first:end], k.others(word)[first:end])
	}
}

func rotate(behind, ahead *vm.Lanes, rows, others []uint32) {
	_, _, others = behind[0], ahead[0], others[:len(rows)]
	for i, row := range rows {
		row %= tileRows
		others[i], behind[row], ahead[row] = behind[row], ahead[row], others[i]
	}
}

// restore works out the keys that follow those on a frame, which must be next to be passed.
func (k *channelKeys) restore(frame int, m *machine, keys, following []*vm.Lanes) {
	first, end := k.ends[frame-1], k.ends[frame]
	rows := k.rows()[first:end]
	if len(rows) == 0 {
		return
	}
	keys[0].Fill(len(rows), uint32(frame))
	for word := 1; word <= k.width; word++ {
		gather(keys[word][:], k.after()[word], rows)
	}
	k.follow(first, end, m, keys, following)
	for word := 1; word <= k.width; word++ {
		copy(k.others(word)[first:end], following[word][:])
	}
}

// follow works out the keys that follow some inner keys, which are given.
func (k *channelKeys) follow(first, end int32, m *machine, keys, following []*vm.Lanes) {
	copy(following[0][:], k.others(0)[first:end])
	for part := range k.width {
		copy(m.columns[surpriseSlot+part][:], k.others(1 + part)[first:end])
	}
	m.showKeys(keys, following)
	m.run(restoreStage, k.kind, k.width, 0, int(end-first))
}

func gather(keys []uint32, column *vm.Lanes, rows []uint32) {
	_, keys = column[0], keys[:len(rows)]
	for i, row := range rows {
		keys[i] = column[row%tileRows]
	}
}
