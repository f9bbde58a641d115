package cache

import "mote/internal/sim/vm"

// leaper takes a tile's motion past many inner keys at once, for a tile that is read only on one frame. It turns the keys
// from columns into records, so that one vector moves a whole key. It is one thread's scratch memory.
type leaper struct {
	records        []keyRecord // the rows' first keys, their second, and then the one that follows each inner key
	earlier, later vm.Lanes    // the records on either side of the frame, by row
	passing        vm.Lanes    // the records of one frame's inner keys
}

// keyRecord is a key's frame and its motion, padded to a vector.
type keyRecord [8]uint32

// keyColumns is the same as columns.
type keyColumns = [1 + motionWidth]*vm.Lanes

// Turning the tile's columns into records and back costs as much as passing so many keys a word at a time.
const fewestLeapt = 128

// leap is channelKeys.moveTo, after which the keys can move no further. It does nothing where that would be quicker.
func (l *leaper) leap(k *channelKeys, rows, frame int, m *machine, spare []*vm.Lanes) {
	if !useVector || k.count == 0 || k.ends[frame] < fewestLeapt {
		return
	}
	const second, inner = tileRows, 2 * tileRows
	l.records = resized(l.records, inner+int(k.ends[frame])+slackWords)
	before, after := (*keyColumns)(k.before()), (*keyColumns)(k.after())
	keys, following := (*keyColumns)(spare), (*keyColumns)(spare[1+motionWidth:])
	toRecords(&l.records[0], before, rows)
	toRecords(&l.records[second], after, rows)
	l.earlier, l.later = firstRecords[0], firstRecords[1]
	k.trend.setUniforms(&m.uniforms)
	for ; k.passed < frame; k.passed++ {
		first, end := k.ends[k.passed], k.ends[k.passed+1]
		if first == end {
			continue
		}
		for i, row := range k.rows()[first:end] {
			row %= tileRows
			record := l.later[row]
			l.passing[i%tileRows], l.earlier[row], l.later[row] = record, record, uint32(inner+int(first)+i)
		}
		toColumns(keys, &l.records[0], &l.passing, int(end-first))
		k.follow(first, end, m, keys[:], following[:])
		toRecords(&l.records[inner+first], following, int(end-first))
	}
	toColumns(before, &l.records[0], &l.earlier, rows)
	toColumns(after, &l.records[0], &l.later, rows)
}

// firstRecords is leaper.earlier and leaper.later before any inner key is passed.
var firstRecords = func() (records [2]vm.Lanes) {
	for row := range uint32(tileRows) {
		records[0][row], records[1][row] = row, tileRows+row
	}
	return records
}()

// toRecords writes n consecutive records, rounded up to eight.
//
//go:noescape
func toRecords(records *keyRecord, columns *keyColumns, n int)

// toColumns reads the records that the first n indices name, rounded up to eight.
//
//go:noescape
func toColumns(columns *keyColumns, records *keyRecord, indices *vm.Lanes, n int)
