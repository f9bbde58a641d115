package cache

import "mote/internal/sim/vm"

// tile is a tile's lists, unpacked into columns. Its memory is used again for other tiles.
type tile struct {
	rows                  int
	from, to              int           // the frames on which it has any particle
	lastBirth, firstDeath int           // the latest of the rows' first frames, and the earliest of their last
	lifespans             []*vm.Lanes   // the rows' first frames, and their last
	births                []*vm.Lanes   // the columns before motionColumn
	channels              []channelKeys // motion, and then the attributes
}

func (t *tile) has(frame int) bool { return t.from <= frame && frame <= t.to }

// bytes is about how much memory it holds.
func (t *tile) bytes() int {
	words := (cap(t.lifespans) + cap(t.births)) * tileRows
	for i := range t.channels {
		words += cap(t.channels[i].columns)*tileRows + cap(t.channels[i].inner)
	}
	return 4 * words
}

// resizedColumns returns so many columns, whose content is left over from earlier use.
func resizedColumns(columns []*vm.Lanes, count int) []*vm.Lanes {
	if count > cap(columns) {
		return vm.NewColumns(count)[:count:count]
	}
	return columns[:count]
}

// unpacker fills tiles from their lists. It is one thread's scratch memory.
type unpacker struct {
	listReader
	*machine
	*tile
}

// unpackTile reports whether the lists make sense. The tile's rows and frames must be set.
func (u *unpacker) unpackTile(into *tile, data []byte, attributes []channel) bool {
	u.tile, u.wordReader = into, wordReader{data: data}
	defer func() { u.tile = nil }()
	u.lifespans, u.births = resizedColumns(u.lifespans, 2), resizedColumns(u.births, motionColumn)
	u.lists(u.lifespans)
	u.lastBirth, u.firstDeath = sharedFrames(u.lifespans[0][:u.rows], u.lifespans[1][:u.rows])
	u.lists(u.births[:birthStepColumn])
	u.lists(u.columns[surpriseSlot:][:birthWords])
	u.show(u.births)
	u.run(joinBirthStage, steadyChannel, 0, 0, u.rows)
	u.channels = resized(u.channels, 1+len(attributes))
	u.unpackChannel(&u.channels[0], motionWidth)
	for i, c := range attributes {
		u.unpackChannel(&u.channels[1+i], c.width)
		u.failed = u.failed || c.relative && u.channels[1+i].kind == steadyChannel
	}
	return !u.failed && len(u.data) == 0
}

// sharedFrames returns the first and last frames on which all of some lifespans are alive.
func sharedFrames(firsts, lasts []uint32) (lastBirth, firstDeath int) {
	_, latest := extremes(firsts)
	earliest, _ := extremes(lasts)
	return int(latest), int(earliest)
}

func (u *unpacker) lists(columns []*vm.Lanes) {
	for _, column := range columns {
		u.list(column[:u.rows])
	}
}

// unpackChannel leaves each row between its first two keys.
func (u *unpacker) unpackChannel(k *channelKeys, width int) {
	k.kind, k.width, k.trend = u.number(curvedChannel), width, trend{}
	u.failed = u.failed || k.kind == curvedChannel && width != motionWidth
	if k.kind == steadyChannel {
		k.columns = resizedColumns(k.columns, width)
		u.lists(k.columns)
		return
	}
	if k.kind == curvedChannel {
		k.trend = trend{u.number(roughDoublings), u.signed(), [3]uint32{u.signed(), u.signed(), u.signed()}}
	}
	k.columns = resizedColumns(k.columns, 2*(1+width))
	copy(k.before()[0][:], u.lifespans[0][:u.rows])
	copy(k.after()[0][:], u.lifespans[1][:u.rows])
	u.lists(k.before()[1:])
	u.lists(u.columns[surpriseSlot:][:width])
	u.unpackInnerKeys(k)
	if !u.failed {
		k.trend.setUniforms(&u.uniforms)
		u.showKeys(k.before(), k.after())
		u.run(restoreStage, k.kind, width, 0, u.rows)
	}
}

func (u *unpacker) unpackInnerKeys(k *channelKeys) {
	k.count, k.passed, k.restored = u.number(u.rows*max(u.to-u.from-1, 0)), u.from, u.from
	if k.count == 0 {
		return
	}
	k.inner = resized(k.inner, (2+k.width)*k.count+slackWords)
	rows, nextFrames, to := k.rows(), k.others(0), k.after()[0]
	u.list(rows)
	for part := range k.width {
		u.list(k.others(1 + part))
	}
	// Going backwards, each key learns the frame of its row's next one.
	left := k.count
	for frame := u.to; frame > u.from; frame-- {
		k.ends[frame] = int32(left)
		firstPlace := uint32((frame - u.from - 1) * u.rows)
		for least := max(left-u.rows, 0); left > least && rows[left-1]-firstPlace < uint32(u.rows); left-- {
			row := (rows[left-1] - firstPlace) % tileRows
			rows[left-1], nextFrames[left-1], to[row] = row, to[row], uint32(frame)
		}
	}
	k.ends[u.from] = 0
	u.failed = u.failed || left > 0
}
