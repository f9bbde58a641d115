package playfile

import (
	"crypto/sha256"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// packed is a compressed array of bytes.
type packed struct {
	size       int // once it is unpacked
	compressed bool
	// planes, if it is above 1, says that the array's elements have so many bytes, and that all their first bytes are stored
	// first, then all their second, and so on. Each is stored as its difference from the byte before.
	planes int
	data   []byte
}

func describePacked(m *message, p *packed) {
	integer(m, 1, &p.size)
	m.flag(2, &p.compressed)
	integer(m, 3, &p.planes)
	m.bytes(4, &p.data)
}

// decompressor's options are valid, so it cannot fail. With no stream, it starts no goroutine.
var decompressor = sync.OnceValue(func() *zstd.Decoder {
	decoder, _ := zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderMaxMemory(mostAssetBytes))
	return decoder
})

// packer returns the stored form of an array whose elements have so many bytes.
// It is handed to the codec, so that a program which only reads files links no compressor.
type packer func(data []byte, elementSize int) packed

// asItIs is the packer that does not compress.
func asItIs(data []byte, _ int) packed { return packed{size: len(data), data: data} }

// smallest returns the packer that tries each form.
func smallest() packer {
	// These options are valid, so it cannot fail.
	compressor, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBetterCompression), zstd.WithEncoderCRC(false),
		zstd.WithEncoderConcurrency(1))
	return func(data []byte, elementSize int) packed {
		best := asItIs(data, elementSize)
		try := func(planes int, arranged []byte) {
			if small := compressor.EncodeAll(arranged, nil); len(small) < len(best.data) {
				best = packed{size: len(data), compressed: true, planes: planes, data: small}
			}
		}
		try(0, data)
		if elementSize > 1 {
			try(elementSize, toPlanes(data, elementSize))
		}
		return best
	}
}

// unpack may return the file's own bytes.
func (c *codec) unpack(p *packed, mostBytes int) []byte {
	switch {
	case p.size < 0 || p.planes < 0 || p.planes > p.size || (p.planes > 1 && p.size%p.planes != 0):
		c.unsound("an array cannot have %d bytes in %d planes", p.size, p.planes)
	case p.size > mostBytes:
		c.fail(ErrTooLarge, "a part of it takes more than %d MB", mostBytes>>20)
	}
	if c.err != nil {
		return nil
	}
	data := p.data
	if p.compressed {
		var err error
		data, err = decompressor().DecodeAll(p.data, make([]byte, 0, p.size))
		if err != nil {
			c.unsound("an array cannot be decompressed: %v", err)
			return nil
		}
	}
	if len(data) != p.size {
		c.unsound("an array has %d bytes, and should have %d", len(data), p.size)
		return nil
	}
	if p.planes > 1 {
		return fromPlanes(data, p.planes)
	}
	return data
}

func toPlanes(data []byte, planes int) []byte {
	arranged := make([]byte, 0, len(data))
	var before byte
	for plane := range planes {
		for at := plane; at < len(data); at += planes {
			arranged = append(arranged, data[at]-before)
			before = data[at]
		}
	}
	return arranged
}

func fromPlanes(arranged []byte, planes int) []byte {
	data, count := make([]byte, len(arranged)), len(arranged)/planes
	var sum byte
	for plane := range planes {
		for i, difference := range arranged[plane*count:][:count] {
			sum += difference
			data[i*planes+plane] = sum
		}
	}
	return data
}

type arrayKey [sha256.Size]byte

// elements covers a large array, which is compressed by itself and stored once. Arrays count from 1, and 0 is an empty one.
func (m *message) elements(n field, data *[]byte, elementSize int) {
	number := 0
	if m.writing && len(*data) > 0 {
		number = m.arrayNumber(*data, elementSize)
	}
	integer(m, n, &number)
	if !m.reading() || number == 0 {
		return
	}
	if number < 0 || number > len(m.arrays) {
		m.unsound("there is no array %d", number)
		return
	}
	p := &m.arrays[number-1]
	if p.size < 0 || p.size%elementSize != 0 {
		m.unsound("%d bytes are no whole number of elements of %d", p.size, elementSize)
	} else if m.spendOnAsset(p.size, 1) {
		*data = m.unpack(p, mostAssetBytes)
	}
}

func (c *codec) arrayNumber(data []byte, elementSize int) int {
	if c.arrayNumbers == nil {
		c.arrayNumbers = map[arrayKey]int{}
	}
	key := arrayKey(sha256.Sum256(data))
	if c.arrayNumbers[key] == 0 {
		c.arrays = append(c.arrays, c.pack(data, elementSize))
		c.arrayNumbers[key] = len(c.arrays)
	}
	return c.arrayNumbers[key]
}
