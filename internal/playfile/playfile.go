// Package playfile writes and reads .moteplay files. docs/moteplay.md describes the format.
//
// A file may come from anywhere, and its kernels become machine code. So Decode returns only programs that are safe to
// play: it checks all that the engine takes for granted of the compiler's own.
//
// To store something new, add a line with the next number to the function that describes its message, and a check for
// whatever the engine assumes of it. Its zero value must mean what older files mean. Never change or reuse a number.
package playfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"mote/internal/program"
)

// Extension ends the name of a file.
const Extension = ".moteplay"

// Format is the newest version of the file, and the one that Encode writes.
const Format = 1

const magic = "MOTEPLAY"

// The header is the magic, the format, the file's length, and the checksum of all that follows the header.
const (
	formatAt   = len(magic)
	lengthAt   = formatAt + 4
	checksumAt = lengthAt + 4
	headerSize = checksumAt + 4
)

// The errors of Decode wrap one of these.
var (
	ErrNotPlayFile = errors.New("not a .moteplay file")
	ErrCut         = errors.New("the file is cut short")
	ErrCorrupt     = errors.New("the file is corrupt")
	ErrNewer       = errors.New("the file needs a newer Mote")
	ErrUnsound     = errors.New("the file's content is unsound")
	ErrTooLarge    = errors.New("the effect is too large")
)

// Encode returns a program's file. The same program always gives the same bytes.
func Encode(p *program.Playable) ([]byte, error) {
	data, err := encode(p, smallest())
	if err != nil {
		return nil, err
	}
	// The artist can do something about an effect that is past a limit, and the player cannot.
	if _, err := Decode(data); err != nil {
		return nil, fmt.Errorf("no game could load it: %w", err)
	}
	return data, nil
}

// encode checks nothing.
func encode(p *program.Playable, pack packer) ([]byte, error) {
	return writeFile(p, describePlayable, pack)
}

func writeFile[T any](content *T, describe func(*message, *T), pack packer) ([]byte, error) {
	c := &codec{writing: true, pack: pack}
	effect := write(c, content, describe)
	description := write(c, &effect, describeDescription)
	whole := body{description: c.pack(description, 1)}
	file := append(make([]byte, headerSize), write(c, &whole, describeBody)...)
	if c.err != nil {
		return nil, c.err
	}
	copy(file, magic)
	binary.LittleEndian.PutUint32(file[formatAt:], Format)
	seal(file)
	return file, nil
}

// seal fills in the length and the checksum.
func seal(file []byte) {
	binary.LittleEndian.PutUint32(file[lengthAt:], uint32(len(file)))
	binary.LittleEndian.PutUint32(file[checksumAt:], crc32.ChecksumIEEE(file[headerSize:]))
}

// Decode checks a file, and returns its program. It keeps no reference to the data.
func Decode(data []byte) (*program.Playable, error) {
	p, err := readFile(data, describePlayable)
	if err != nil {
		return nil, err
	}
	if err := check(p); err != nil {
		return nil, err
	}
	return p, nil
}

func readFile[T any](data []byte, describe func(*message, *T)) (*T, error) {
	if err := checkHeader(data); err != nil {
		return nil, err
	}
	c := &codec{}
	var whole body
	read(c, data[headerSize:], &whole, describeBody)
	var effect []byte
	read(c, c.unpack(&whole.description, mostDescriptionBytes), &effect, describeDescription)
	content := new(T)
	read(c, effect, content, describe)
	return content, c.err
}

func checkHeader(data []byte) error {
	if len(data) == 0 {
		return fmt.Errorf("%w: it is empty", ErrNotPlayFile)
	}
	if !bytes.HasPrefix([]byte(magic), data[:min(len(data), len(magic))]) {
		return fmt.Errorf("%w: make one with `mote export --format play`", ErrNotPlayFile)
	}
	if len(data) < headerSize {
		return fmt.Errorf("%w: it has only %d bytes", ErrCut, len(data))
	}
	word := func(at int) uint32 { return binary.LittleEndian.Uint32(data[at:]) }
	format, length, size := word(formatAt), int64(word(lengthAt)), int64(len(data))
	switch {
	case format > Format:
		return fmt.Errorf("%w: it has format %d, and this one reads up to %d", ErrNewer, format, Format)
	case format == 0:
		return fmt.Errorf("%w: there is no format 0", ErrCorrupt)
	case size < length:
		return fmt.Errorf("%w: it has %d of its %d bytes", ErrCut, size, length)
	case size > length:
		return fmt.Errorf("%w: it has %d bytes, and should have %d", ErrCorrupt, size, length)
	case crc32.ChecksumIEEE(data[headerSize:]) != word(checksumAt):
		return fmt.Errorf("%w: its checksum is wrong", ErrCorrupt)
	}
	return nil
}

// body is what follows the header, besides the codec's arrays.
type body struct{ description packed }

func describeBody(m *message, b *body) {
	part(m, 1, "description", &b.description, describePacked)
	list(m, 2, "array", &m.arrays, describePacked)
}

// describeDescription covers the encoded effect, and the encoded things that it refers to by number.
func describeDescription(m *message, effect *[]byte) {
	m.bytes(1, effect)
	m.byteStrings(2, &m.kernels.encoded)
	m.byteStrings(3, &m.intrinsics.encoded)
	m.byteStrings(4, &m.tables.encoded)
	m.byteStrings(5, &m.textures.encoded)
	m.byteStrings(6, &m.models.encoded)
}
