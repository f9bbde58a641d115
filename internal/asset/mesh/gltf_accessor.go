package mesh

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
)

// Component types, numbered as in OpenGL.
const (
	typeInt8    = 5120
	typeUint8   = 5121
	typeInt16   = 5122
	typeUint16  = 5123
	typeUint32  = 5125
	typeFloat32 = 5126
)

// maxImpliedZeros bounds the elements that an accessor may claim with no bytes behind them.
const maxImpliedZeros = 1 << 20

var (
	componentSizes  = map[int]int{typeInt8: 1, typeUint8: 1, typeInt16: 2, typeUint16: 2, typeUint32: 4, typeFloat32: 4}
	componentCounts = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
	indexTypes      = []int{typeUint8, typeUint16, typeUint32}
)

// packed is an array within a buffer, whose bounds have been checked.
type packed struct {
	data                        []byte
	stride, componentType, size int
}

// component returns the number as stored, and what stands for 1 if it is normalised.
func (p *packed) component(index, component int) (value, one float64) {
	at := p.data[index*p.stride+component*p.size:]
	switch p.componentType {
	case typeInt8:
		return float64(int8(at[0])), math.MaxInt8
	case typeUint8:
		return float64(at[0]), math.MaxUint8
	case typeInt16:
		return float64(int16(binary.LittleEndian.Uint16(at))), math.MaxInt16
	case typeUint16:
		return float64(binary.LittleEndian.Uint16(at)), math.MaxUint16
	case typeUint32:
		return float64(binary.LittleEndian.Uint32(at)), math.MaxUint32
	}
	return float64(math.Float32frombits(binary.LittleEndian.Uint32(at))), 1
}

func (p *packed) integer(index int) int {
	value, _ := p.component(index, 0)
	return int(value)
}

// accessor decodes elements on demand, since many primitives may each use a little of one large array.
type accessor struct {
	count, components int
	normalized        bool
	dense             packed // with no data, every element is zero

	sparseCount                 int
	sparseIndices, sparseValues packed
}

// at returns an element, with a fourth component of 1 if it has none.
func (a *accessor) at(index int) [4]float64 {
	element := [4]float64{3: 1}
	a.read(index, element[:])
	return element
}

// read fills the front of element.
func (a *accessor) read(index int, element []float64) {
	from := &a.dense
	if a.sparseCount > 0 {
		if place, found := sort.Find(a.sparseCount, func(i int) int { return index - a.sparseIndices.integer(i) }); found {
			from, index = &a.sparseValues, place
		}
	}
	for i := range a.components {
		value, one := 0.0, 1.0
		if from.data != nil {
			value, one = from.component(index, i)
		}
		if a.normalized {
			value = max(value/one, -1)
		}
		element[i] = value
	}
}

// accessor opens an accessor, which must have one of the given types.
func (r *gltfReader) accessor(index int, types ...string) (*accessor, error) {
	spec, err := element(r.Accessors, "accessor", index)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(types, spec.Type) {
		return nil, fmt.Errorf("accessor %d has type %.20q, not %s", index, spec.Type, types[0])
	}
	if r.accessors[index] == nil {
		r.accessors[index], err = r.openAccessor(spec)
		if err != nil {
			return nil, fmt.Errorf("accessor %d: %w", index, err)
		}
	}
	return r.accessors[index], nil
}

func (r *gltfReader) openAccessor(spec *gltfAccessor) (a *accessor, err error) {
	if componentSizes[spec.ComponentType] == 0 {
		return nil, fmt.Errorf("unknown componentType %d", spec.ComponentType)
	}
	a = &accessor{
		count: int(spec.Count), components: componentCounts[spec.Type],
		normalized: spec.Normalized && spec.ComponentType != typeFloat32,
	}
	if spec.Sparse != nil {
		if err := r.openSparse(a, spec.Sparse, spec.ComponentType); err != nil {
			return nil, fmt.Errorf("sparse: %w", err)
		}
	}
	if spec.BufferView != nil {
		a.dense, err = r.pack(*spec.BufferView, spec.ByteOffset, spec.Count, spec.ComponentType, a.components)
		return a, err
	}
	if a.count-a.sparseCount > maxImpliedZeros {
		return nil, fmt.Errorf("it claims %d elements, but has no bufferView", a.count)
	}
	return a, nil
}

func (r *gltfReader) openSparse(a *accessor, sparse *gltfSparse, componentType int) (err error) {
	indices, values := sparse.Indices, sparse.Values
	if !slices.Contains(indexTypes, indices.ComponentType) {
		return errors.New("indices must be unsigned integers")
	}
	a.sparseIndices, err = r.pack(indices.BufferView, indices.ByteOffset, sparse.Count, indices.ComponentType, 1)
	if err != nil {
		return err
	}
	a.sparseValues, err = r.pack(values.BufferView, values.ByteOffset, sparse.Count, componentType, a.components)
	if err != nil {
		return err
	}
	a.sparseCount = int(sparse.Count)
	previous := -1
	for i := range a.sparseCount {
		index := a.sparseIndices.integer(i)
		if index >= a.count {
			return fmt.Errorf("index %d is out of range: there are %d elements", index, a.count)
		}
		if index <= previous {
			return fmt.Errorf("indices must increase, but %d follows %d", index, previous)
		}
		previous = index
	}
	return nil
}

func (r *gltfReader) pack(view int, offset, count uint32, componentType, components int) (packed, error) {
	data, stride, err := r.view(view)
	if err != nil || count == 0 {
		return packed{}, err
	}
	size := componentSizes[componentType]
	width := size * components
	if stride == 0 {
		stride = width
	}
	if stride < width {
		return packed{}, fmt.Errorf("bufferView %d has a stride of %d bytes, for elements of %d", view, stride, width)
	}
	if uint64(offset)+uint64(count-1)*uint64(stride)+uint64(width) > uint64(len(data)) {
		return packed{}, fmt.Errorf("its %d elements run past the end of bufferView %d", count, view)
	}
	return packed{data: data[offset:], stride: stride, componentType: componentType, size: size}, nil
}
