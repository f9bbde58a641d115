package playfile

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"google.golang.org/protobuf/encoding/protowire"
)

// A file is made of messages in the wire format of Protocol Buffers. One function describes each kind of message, field by
// field in order of number, and serves both to write it and to read it. So the two cannot disagree.

type field = protowire.Number

// firstHint starts the numbers of fields that a reader may skip if it does not know them.
const firstHint = 100

// message is one that is being written or read. After an error, reading leaves every value zero.
type message struct {
	*codec
	data []byte // what has been written, or what is left to read
}

// write returns a value as a message.
func write[T any](c *codec, value *T, describe func(*message, *T)) []byte {
	m := message{codec: c}
	describe(&m, value)
	return m.data
}

// read fills in a value, which must be zero, from a message.
func read[T any](c *codec, data []byte, value *T, describe func(*message, *T)) {
	m := message{c, data}
	describe(&m, value)
	for len(m.data) > 0 && c.err == nil {
		number, _, length := protowire.ConsumeField(m.data)
		if m.skip(length) && number < firstHint {
			c.fail(ErrNewer, "field %d is not known here", number)
		}
	}
}

// skip takes a length from protowire, which is negative for an error.
func (m *message) skip(length int) bool {
	if length < 0 {
		m.unsound("a field is cut off or malformed")
		return false
	}
	m.data = m.data[length:]
	return true
}

// next takes the tag of a field, if that is the one which comes next.
func (m *message) next(n field, kind protowire.Type) bool {
	if m.err != nil || len(m.data) == 0 {
		return false
	}
	number, found, length := protowire.ConsumeTag(m.data)
	if length > 0 && number != n {
		return false
	}
	if length > 0 && found != kind {
		m.unsound("field %d has the wrong type", n)
		return false
	}
	return m.skip(length)
}

func (m *message) putBytes(n field, data []byte) {
	m.data = protowire.AppendBytes(protowire.AppendTag(m.data, n, protowire.BytesType), data)
}

func (m *message) takeBytes(n field) ([]byte, bool) {
	if !m.next(n, protowire.BytesType) {
		return nil, false
	}
	data, length := protowire.ConsumeBytes(m.data)
	return data, m.skip(length)
}

// bytes reads without copying.
func (m *message) bytes(n field, value *[]byte) {
	if !m.writing {
		*value, _ = m.takeBytes(n)
	} else if len(*value) > 0 {
		m.putBytes(n, *value)
	}
}

// repeated covers a field that comes once for each value.
func repeated[T any](m *message, n field, values *[]T, put func(value *T) []byte, take func(data []byte, value *T)) {
	if m.writing {
		for i := range *values {
			m.putBytes(n, put(&(*values)[i]))
		}
		return
	}
	for {
		var zero T
		data, found := m.takeBytes(n)
		if !found || !m.spendOnStructure(unsafe.Sizeof(zero)) {
			return
		}
		*values = append(*values, zero)
		take(data, &(*values)[len(*values)-1])
	}
}

func (m *message) byteStrings(n field, values *[][]byte) {
	repeated(m, n, values, func(value *[]byte) []byte { return *value }, func(data []byte, value *[]byte) { *value = data })
}

func (m *message) text(n field, value *string) {
	data := []byte(*value)
	m.bytes(n, &data)
	if !m.writing {
		*value = string(data)
	}
}

func (m *message) texts(n field, values *[]string) {
	repeated(m, n, values, func(value *string) []byte { return []byte(*value) },
		func(data []byte, value *string) { *value = string(data) })
}

type wholeNumber interface {
	~int | ~int32 | ~int64 | ~uint8 | ~uint32 | ~uint64
}

func appendInteger[T wholeNumber](data []byte, value T) []byte {
	return protowire.AppendVarint(data, protowire.EncodeZigZag(int64(value)))
}

func takeInteger[T wholeNumber](m *message) T {
	zigzag, length := protowire.ConsumeVarint(m.data)
	value := protowire.DecodeZigZag(zigzag)
	if m.skip(length) && int64(T(value)) != value {
		m.unsound("the number %d is out of range", value)
	}
	return T(value)
}

func integer[T wholeNumber](m *message, n field, value *T) {
	switch {
	case m.writing && *value != 0:
		m.data = appendInteger(protowire.AppendTag(m.data, n, protowire.VarintType), *value)
	case !m.writing && m.next(n, protowire.VarintType):
		*value = takeInteger[T](m)
	}
}

func integers[T wholeNumber](m *message, n field, values *[]T) {
	inner := message{codec: m.codec}
	for _, value := range *values {
		inner.data = appendInteger(inner.data, value)
	}
	m.bytes(n, &inner.data)
	for !m.writing && len(inner.data) > 0 && m.spendOnStructure(unsafe.Sizeof(T(0))) {
		*values = append(*values, takeInteger[T](&inner))
	}
}

func (m *message) flag(n field, value *bool) {
	choice(m, n, "flag", value, []bool{false, true})
}

// choice stores a value's place in a list, so that the file does not depend on the order of a package's constants.
func choice[T comparable](m *message, n field, name string, value *T, choices []T) {
	index := 0
	if m.writing {
		index = slices.Index(choices, *value)
	}
	integer(m, n, &index)
	switch {
	case index < 0:
		m.unsound("the format has no such %s", name)
	case index >= len(choices):
		m.fail(ErrNewer, "%s %d is not known here", name, index)
	case !m.writing:
		*value = choices[index]
	}
}

func (m *message) float(n field, value *float64) {
	bits := math.Float64bits(*value)
	switch {
	case m.writing && bits != 0:
		m.data = protowire.AppendFixed64(protowire.AppendTag(m.data, n, protowire.Fixed64Type), bits)
	case !m.writing && m.next(n, protowire.Fixed64Type):
		bits, length := protowire.ConsumeFixed64(m.data)
		m.skip(length)
		*value = math.Float64frombits(bits)
	}
}

// floats covers a list of floats of either size, each to the bit.
func floats[T float32 | float64](m *message, n field, values *[]T) {
	var data []byte
	switch list := any(*values).(type) {
	case []float32:
		data = appendWords(nil, list)
	case []float64:
		for _, value := range list {
			data = binary.LittleEndian.AppendUint64(data, math.Float64bits(value))
		}
	}
	m.bytes(n, &data)
	if m.writing || len(data) == 0 {
		return
	}
	size := int(unsafe.Sizeof(T(0)))
	if len(data)%size != 0 {
		m.unsound("field %d does not hold whole floats", n)
	}
	*values = make([]T, len(data)/size)
	switch list := any(*values).(type) {
	case []float32:
		takeWords(list, data)
	case []float64:
		for i := range list {
			list[i] = math.Float64frombits(binary.LittleEndian.Uint64(data[size*i:]))
		}
	}
}

// array covers the elements of an array as a list. A shorter list leaves the rest zero, so an array can grow.
func array[T any](m *message, n field, values []T, asList func(*message, field, *[]T)) {
	if m.writing {
		asList(m, n, &values)
		return
	}
	var found []T
	asList(m, n, &found)
	if copy(values, found) < len(found) {
		m.fail(ErrNewer, "field %d has %d values, and only %d are known here", n, len(found), len(values))
	}
}

// part covers a message within this one. The name is for errors.
func part[T any](m *message, n field, name string, value *T, describe func(*message, *T)) {
	if m.writing {
		m.putBytes(n, write(m.codec, value, describe))
		return
	}
	data, _ := m.takeBytes(n)
	readAt(m.codec, place{name, 0}, data, value, describe)
}

// required is part for a pointer, which is never left nil.
func required[T any](m *message, n field, name string, value **T, describe func(*message, *T)) {
	part(m, n, name, value, pointed(describe))
}

// optional is part for a pointer that may be nil.
func optional[T any](m *message, n field, name string, value **T, describe func(*message, *T)) {
	number, _, _ := protowire.ConsumeTag(m.data)
	if (m.writing && *value != nil) || (!m.writing && number == n) {
		required(m, n, name, value, describe)
	}
}

// pointed describes a pointer by what it points to.
func pointed[T any](describe func(*message, *T)) func(*message, **T) {
	return func(m *message, value **T) {
		if !m.writing {
			*value = new(T)
			m.spendOnStructure(unsafe.Sizeof(**value))
		}
		describe(m, *value)
	}
}

// list covers any number of messages.
func list[T any](m *message, n field, name string, values *[]T, describe func(*message, *T)) {
	repeated(m, n, values, func(value *T) []byte { return write(m.codec, value, describe) },
		func(data []byte, value *T) { readAt(m.codec, place{name, len(*values)}, data, value, describe) })
}

// place is a step on the way to a message, such as "system 2". A part that comes only once has the number 0.
type place struct {
	name   string
	number int
}

func readAt[T any](c *codec, at place, data []byte, value *T, describe func(*message, *T)) {
	c.path = append(c.path, at)
	read(c, data, value, describe)
	c.path = c.path[:len(c.path)-1]
}

// fail keeps the first error, and says where it is.
func (c *codec) fail(kind error, format string, args ...any) {
	if c.err != nil {
		return
	}
	var where strings.Builder
	for _, at := range c.path {
		where.WriteString(at.name)
		if at.number > 0 {
			where.WriteString(" " + strconv.Itoa(at.number))
		}
		where.WriteString(": ")
	}
	c.err = fmt.Errorf("%w: %s%s", kind, where.String(), fmt.Sprintf(format, args...))
}

func (c *codec) unsound(format string, args ...any) { c.fail(ErrUnsound, format, args...) }

// refuse takes the result of a check.
func (c *codec) refuse(err error) {
	if err != nil {
		c.unsound("%v", err)
	}
}

// reading reports whether a message is being read, and all before it was sound.
func (c *codec) reading() bool { return !c.writing && c.err == nil }
