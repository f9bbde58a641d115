package imagefile

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"slices"
)

// The JPEG markers that matter here.
const (
	baselineFrame, extendedFrame, progressiveFrame = 0xc0, 0xc1, 0xc2

	huffmanTables   = 0xc4
	firstRestart    = 0xd0
	endOfImage      = 0xd9
	startOfScan     = 0xda
	restartInterval = 0xdd
)

var errRestarts = jpeg.UnsupportedError("restart markers in a separate scan of brightness; save it without them, or as PNG")

// decodeJPEG works round a fault of image/jpeg. In a scan of one component a restart interval counts blocks,
// but that package counts groups of them, which differs for the brightness of a subsampled picture.
// Such files are valid, and some web sites serve them; `cjpeg -progressive -restart 1` makes one.
func decodeJPEG(data []byte) (image.Image, error) {
	picture, err := jpeg.Decode(bytes.NewReader(data))
	if err == nil {
		return picture, nil
	}
	var r restartRemover
	if !r.rewrite(data) || !r.affected {
		return nil, err
	}
	picture, err = jpeg.Decode(bytes.NewReader(r.out))
	if err != nil && r.leftSome {
		return nil, errRestarts
	}
	return picture, err
}

// restartRemover copies a JPEG without the restart markers of its AC scans of brightness. No coefficient changes.
type restartRemover struct {
	out                []byte
	affected, leftSome bool

	brightness byte     // the first component's id
	nonzero    []uint64 // for each of its blocks, a bit for each coefficient; nil unless the others are subsampled
	interval   int
	acTables   [4]huffmanTable
}

// rewrite reports whether the file was well enough formed.
func (r *restartRemover) rewrite(file []byte) bool {
	r.out = append(r.out, file[:2]...)
	for rest := file[2:]; len(rest) >= 2 && rest[0] == 0xff; {
		marker := rest[1]
		switch {
		case marker == 0xff:
			rest = rest[1:]
			continue
		case marker == endOfImage:
			r.out = append(r.out, rest[:2]...)
			return true
		case len(rest) < 4:
			return false
		}
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			return false
		}
		segment := rest[:end]
		rest = rest[end:]
		if marker != startOfScan {
			r.note(marker, segment[4:])
			r.out = append(r.out, segment...)
			continue
		}
		intervals, length := splitScan(rest)
		if !r.scan(segment, rest[:length], intervals) {
			return false
		}
		rest = rest[length:]
	}
	return false
}

func (r *restartRemover) note(marker byte, body []byte) {
	switch marker {
	case baselineFrame, extendedFrame, progressiveFrame:
		if len(body) < 12 || body[7] == 0x11 {
			return
		}
		height, width := int(binary.BigEndian.Uint16(body[1:])), int(binary.BigEndian.Uint16(body[3:]))
		r.brightness = body[6]
		if width*height <= maxPixels {
			r.nonzero = make([]uint64, (width+7)/8*((height+7)/8))
		}
	case restartInterval:
		if len(body) == 2 {
			r.interval = int(binary.BigEndian.Uint16(body))
		}
	case huffmanTables:
		for len(body) > 16 {
			table, length := readHuffmanTable(body[1:])
			if body[0]>>4 == 1 {
				r.acTables[body[0]&3] = table
			}
			body = body[1+length:]
		}
	}
}

// splitScan returns the data between a scan's restart markers, unescaped, and the length of it all in the file.
func splitScan(data []byte) (intervals [][]byte, length int) {
	var current []byte
	for ; length+1 < len(data); length++ {
		value, next := data[length], data[length+1]
		switch {
		case value != 0xff:
			current = append(current, value)
		case next == 0:
			current, length = append(current, value), length+1
		case next&^7 == firstRestart:
			intervals, current, length = append(intervals, current), nil, length+1
		case next != 0xff:
			return append(intervals, current), length
		}
	}
	return nil, len(data)
}

func (r *restartRemover) scan(header, data []byte, intervals [][]byte) bool {
	const headerOfOne = 10
	ofBrightness := len(header) == headerOfOne && header[5] == r.brightness && r.nonzero != nil
	restarts := ofBrightness && r.interval > 0 && len(intervals) > 1
	r.affected = r.affected || restarts
	// A restart also resets the prediction of DC values, so those cannot simply be joined.
	if !ofBrightness || header[7] == 0 {
		r.out, r.leftSome = append(append(r.out, header...), data...), r.leftSome || restarts
		return true
	}
	walk := acScan{table: &r.acTables[header[6]&3], first: int(header[7]),
		last: min(int(header[8]), 63), refines: header[9]>>4 != 0}
	blocks := r.nonzero
	for _, interval := range intervals {
		count := len(blocks)
		if r.interval > 0 {
			count = min(count, r.interval)
		}
		if !walk.copy(interval, blocks[:count]) {
			return false
		}
		blocks = blocks[count:]
	}
	setInterval := func(blocks int) []byte { return []byte{0xff, restartInterval, 0, 4, byte(blocks >> 8), byte(blocks)} }
	r.out = append(r.out, slices.Concat(setInterval(0), header, walk.finish(), setInterval(r.interval))...)
	return len(blocks) == 0
}
