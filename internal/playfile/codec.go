package playfile

import (
	"mote/internal/asset/texture"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sysmem"
)

// What a file may make a reader allocate.
const (
	mostDescriptionBytes = 32 << 20
	mostStructureBytes   = 256 << 20 // of all that is made from the description
	mostAssetBytes       = 1 << 30   // of all textures, models and tables
)

// codec is one file that is being written or read.
type codec struct {
	writing bool
	pack    packer // while writing

	arrays     []packed
	kernels    store[*kernel.Kernel]
	intrinsics store[kernel.Intrinsic]
	tables     store[*kernel.Table]
	textures   store[*texture.Sheet]
	models     store[*look.Model]

	arrayNumbers map[arrayKey]int // while writing

	structureBytes, assetBytes int64
	path                       []place
	err                        error
}

// spendOnStructure counts memory that is about to be taken, and reports whether reading may go on.
func (c *codec) spendOnStructure(bytes uintptr) bool {
	c.structureBytes += int64(bytes)
	if c.structureBytes > mostStructureBytes {
		c.fail(ErrTooLarge, "its program takes more than %d MB", mostStructureBytes>>20)
	}
	return c.err == nil
}

// spendOnAsset is spendOnStructure for an asset of so many elements.
func (c *codec) spendOnAsset(count, size int) bool {
	bytes := int64(min(count, mostAssetBytes+1)) * int64(size)
	c.assetBytes += bytes
	if c.assetBytes > mostAssetBytes {
		c.fail(ErrTooLarge, "its textures and meshes take more than %d MB", mostAssetBytes>>20)
	} else if err := sysmem.CheckLarge(3 * bytes); err != nil { // with the copies that unpacking makes
		c.fail(ErrTooLarge, "%v", err)
	}
	return c.err == nil
}

// store holds the things of one kind that are written once, however often they are used. They count from 1, and 0 is none.
type store[T comparable] struct {
	encoded [][]byte

	byValue   map[T]int // while writing
	byContent map[string]int
	decoded   map[int]T // while reading
}

// numberOf adds a value, unless an equal one is there.
func (s *store[T]) numberOf(c *codec, value T, describe func(*message, *T)) int {
	var none T
	if value == none {
		return 0
	}
	if s.byValue == nil {
		s.byValue, s.byContent = map[T]int{}, map[string]int{}
	}
	if s.byValue[value] == 0 {
		content := write(c, &value, describe)
		if s.byContent[string(content)] == 0 {
			s.encoded = append(s.encoded, content)
			s.byContent[string(content)] = len(s.encoded)
		}
		s.byValue[value] = s.byContent[string(content)]
	}
	return s.byValue[value]
}

// valueOf decodes a value when it is first used. No kind refers to its own, even through another, so this ends.
func (s *store[T]) valueOf(c *codec, name string, number int, describe func(*message, *T)) T {
	value, known := s.decoded[number]
	if known || number == 0 {
		return value
	}
	if number < 0 || number > len(s.encoded) {
		c.unsound("there is no %s %d", name, number)
		return value
	}
	if s.decoded == nil {
		s.decoded = map[int]T{}
	}
	readAt(c, place{name, number}, s.encoded[number-1], &value, describe)
	s.decoded[number] = value
	return value
}

// one covers a reference to a value, or to none.
func (s *store[T]) one(m *message, n field, name string, value *T, describe func(*message, *T)) {
	number := 0
	if m.writing {
		number = s.numberOf(m.codec, *value, describe)
	}
	integer(m, n, &number)
	if m.reading() {
		*value = s.valueOf(m.codec, name, number, describe)
	}
}

// many covers a list of references.
func (s *store[T]) many(m *message, n field, name string, values *[]T, describe func(*message, *T)) {
	var numbers []int
	for _, value := range *values {
		numbers = append(numbers, s.numberOf(m.codec, value, describe))
	}
	integers(m, n, &numbers)
	for _, number := range numbers {
		if m.reading() {
			*values = append(*values, s.valueOf(m.codec, name, number, describe))
		}
	}
}
