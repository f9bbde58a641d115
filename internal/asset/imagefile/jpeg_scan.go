package imagefile

import "bytes"

// huffmanTable is as a JPEG stores it.
type huffmanTable struct {
	counts  [16]byte // of the codes of each length
	symbols []byte
}

func readHuffmanTable(data []byte) (table huffmanTable, length int) {
	length = copy(table.counts[:], data)
	for _, count := range table.counts {
		length += int(count)
	}
	length = min(length, len(data))
	table.symbols = data[len(table.counts):length]
	return table, length
}

// acScan joins the intervals of a progressive scan. It has to follow their codes to tell them from the padding.
type acScan struct {
	table       *huffmanTable
	first, last int // coefficients
	refines     bool

	in            []byte
	read, written int // bits
	out           []byte
	broken        bool
}

// copy takes one interval, and notes which of its blocks' coefficients are no longer zero.
func (s *acScan) copy(interval []byte, blocks []uint64) bool {
	s.in, s.read = interval, 0
	ended := 0 // the coming blocks that have no further codes
	for i := 0; i < len(blocks) && !s.broken; i++ {
		at := s.first
		if ended == 0 {
			at, ended = s.codes(&blocks[i])
		}
		if ended > 0 {
			s.skip(blocks[i], at, 64)
			ended--
		}
	}
	return !s.broken && ended == 0
}

// codes follows a block to its last coefficient, or to a code that ends it and perhaps some more.
func (s *acScan) codes(nonzero *uint64) (at, ended int) {
	for at = s.first; at <= s.last && !s.broken; at++ {
		symbol := s.symbol()
		zeros, size := symbol>>4, symbol&15
		if size == 0 && zeros < 15 {
			return at, 1<<zeros + s.bits(zeros)
		}
		s.bits(size)
		at = s.skip(*nonzero, at, zeros)
		if size > 0 {
			*nonzero |= 1 << at
		}
	}
	return at, 0
}

// skip passes so many zero coefficients. A refinement has a bit for each other one on the way.
func (s *acScan) skip(nonzero uint64, at, zeros int) int {
	if !s.refines {
		return at + zeros
	}
	for ; at <= s.last; at++ {
		if nonzero>>at&1 != 0 {
			s.bits(1)
			continue
		}
		if zeros == 0 {
			break
		}
		zeros--
	}
	return at
}

func (s *acScan) symbol() int {
	code, index := 0, 0 // counted from the first code of this length
	for _, count := range s.table.counts {
		code = 2*code + s.bits(1)
		if code < int(count) {
			index += code
			if index < len(s.table.symbols) {
				return int(s.table.symbols[index])
			}
			break
		}
		code, index = code-int(count), index+int(count)
	}
	s.broken = true
	return 0
}

// bits reads a number, and copies it out.
func (s *acScan) bits(count int) (value int) {
	s.broken = s.broken || s.read+count > 8*len(s.in)
	if s.broken {
		return 0
	}
	for range count {
		bit := s.in[s.read/8] >> (7 - s.read%8) & 1
		s.write(bit)
		value, s.read = 2*value+int(bit), s.read+1
	}
	return value
}

func (s *acScan) write(bit byte) {
	if s.written%8 == 0 {
		s.out = append(s.out, 0)
	}
	s.out[s.written/8] |= bit << (7 - s.written%8)
	s.written++
}

// finish returns the joined data, padded and escaped.
func (s *acScan) finish() []byte {
	for s.written%8 != 0 {
		s.write(1)
	}
	return bytes.ReplaceAll(s.out, []byte{0xff}, []byte{0xff, 0})
}
