package cache

import (
	"encoding/binary"

	"github.com/klauspost/compress/huff0"

	"mote/internal/sim/vm"
)

// listForm is how a list of words is stored. What is left of them once the shift and the differences have been taken is
// their residues.
type listForm struct {
	shift   int  // how many low bits are 0 in every word
	order   int  // how many times differences are taken
	lagged  bool // they are not from the word before, but from one further back
	width   int  // of each residue in bits, or codedWidths
	patched bool // the residues that do not fit are listed apart
}

const (
	// codedWidths gives each residue a width of its own. The widths are Huffman-coded.
	codedWidths = 33
	// The widths of a list this long are coded in four streams, which are quicker to read than one, but take more bytes.
	longList = 400
	// A form's number has room for so many widths, and with the order they fit a byte.
	formWidths, formByte = 40, 128
	formPatched          = 1 * formByte
	formLagged           = 2 * formByte
	formShift            = 4 * formByte
)

func (f listForm) number() int {
	n := f.width + f.order*formWidths + f.shift*formShift
	if f.patched {
		n += formPatched
	}
	if f.lagged {
		n += formLagged
	}
	return n
}

// set undoes number. Returning a new form would copy it, which stalls the processor for as long as a short list takes.
func (f *listForm) set(n int) {
	f.width, f.order, f.shift = n%formByte%formWidths, n%formByte/formWidths, n/formShift
	f.patched, f.lagged = n&formPatched != 0, n&formLagged != 0
}

// listReader reads what a listWriter wrote. Its data must have room for slackBytes more.
type listReader struct {
	wordReader
	widths  []byte
	huffman *huff0.Scratch
	coming  []*vm.Lanes // columns that will soon be written; each list fetches one from memory while it is unpacked
}

// list fills a list that is not empty, and that has room for a multiple of slackWords.
func (r *listReader) list(into []uint32) {
	var form listForm
	form.set(r.number(32*formShift - 1))
	lag, first := 1, uint32(0)
	if form.lagged {
		lag = 1 + r.number(len(into)-1)
	}
	if form.order > 0 {
		first = r.signed()
	}
	base := r.signed()
	r.failed = r.failed || form.width > codedWidths
	if form.width == codedWidths {
		r.readCoded(into, base)
	} else if packed := r.take((len(into)*form.width + 7) / 8); !r.failed {
		var fetched *vm.Lanes
		if len(r.coming) > 0 {
			fetched, r.coming = r.coming[0], r.coming[1:]
		}
		unpack(into, packed[:len(packed)+slackBytes], base, form.width, fetched)
	}
	if form.patched {
		for at, left := 0, r.number(len(into)); left > 0 && !r.failed; left-- {
			at += r.number(len(into) - 1 - at)
			into[at] = base + r.signed()
		}
	}
	if form.order > 0 {
		into[0] = 0
		for range form.order - 1 {
			accumulate(into, lag)
		}
		into[0] = first
		accumulate(into, lag)
	}
	for i := 0; i < len(into) && form.shift > 0; i++ {
		into[i] <<= form.shift & 31
	}
}

// accumulate undoes differences.
func accumulate(list []uint32, lag int) {
	if lag == 1 {
		sumUp(list)
		return
	}
	sumUpPlain(list[:lag], 0)
	for i := lag; i < len(list); i++ {
		list[i] += list[i-lag]
	}
}

func (r *listReader) readCoded(into []uint32, base uint32) {
	coded := r.take(r.number(len(r.data)))
	r.widths = resized(r.widths, len(into))
	table, coded, err := huff0.ReadTable(coded, r.huffman)
	var widths []byte
	if err == nil {
		r.huffman = table
		decompress := (*huff0.Decoder).Decompress1X
		if len(into) >= longList {
			decompress = (*huff0.Decoder).Decompress4X
		}
		widths, err = decompress(table.Decoder(), r.widths[:0:len(into)], coded)
	}
	r.failed = r.failed || err != nil || len(widths) != len(into)
	if !r.failed {
		r.take(unpackVarying(into, widths, r.data[:len(r.data)+8], base))
	}
}

// unpackVarying returns how many bytes the residues take. It gives up if that leaves fewer than eight of the packed ones.
func unpackVarying(into []uint32, widths, packed []byte, base uint32) int {
	into, bit := into[:len(widths)], uint(0)
	for i, width := range widths {
		at := bit / 8
		if at+8 > uint(len(packed)) {
			break
		}
		stored := &storedBits[width%byte(len(storedBits))]
		low := uint32(binary.LittleEndian.Uint64(packed[at:at+8:at+8])>>(bit%8)) & stored.mask
		into[i], bit = base+unzigzag(stored.top|low), bit+uint(stored.count)
	}
	return int(bit+7) / 8
}

// storedBits says, for each width, which bits are stored. The top one is not, since it is always 1.
var storedBits = func() (all [64]struct{ top, mask, count uint32 }) {
	for count := range uint32(32) {
		all[count+1].top, all[count+1].mask, all[count+1].count = 1<<count, 1<<count-1, count
	}
	return all
}()
