package kernel

// Hash scrambles the bits. It is a bijection. The multipliers are those of Chris Wellons's lowbias32.
func (i Int) Hash() Int {
	i = i.Xor(i.ShiftRight(16)).MulConst(0x7feb352d)
	i = i.Xor(i.ShiftRight(15)).MulConst(0x846ca68b)
	return i.Xor(i.ShiftRight(16))
}

// Unit turns a hash into a float that is uniform in [0, 1).
func (i Int) Unit() Float { return i.ShiftRight(8).ToFloat().MulConst(1.0 / (1 << 24)) }

// Long is a 64-bit integer.
type Long struct{ Low, High Int }

// Add returns l + i, for unsigned i.
func (l Long) Add(i Int) Long {
	low, top := l.Low.Add(i), i.b.Int(signBit)
	overflowed := low.Xor(top).Less(i.Xor(top))
	return Long{low, overflowed.SelectInt(l.High.AddConst(1), l.High)}
}

// Mix scrambles l with a key. For each key it is a bijection, so distinct ids stay distinct.
func (l Long) Mix(key Int) Long {
	high := l.High.Xor(l.Low.Add(key).Hash())
	low := l.Low.Xor(high.Hash())
	return Long{low, high.Xor(low.Xor(key).Hash())}
}

// Hash folds l and a salt into one well-mixed word.
func (l Long) Hash(salt Int) Int { return l.Low.Hash().Add(l.High).Xor(salt).Hash() }

// Combine hashes words into one. Stored effects depend on it, so it can never change.
func Combine(words ...uint32) uint32 {
	h := uint64(0x9e3779b97f4a7c15)
	for _, word := range words {
		h = (h ^ uint64(word)) * 0xbf58476d1ce4e5b9
		h = (h ^ h>>29) * 0x94d049bb133111eb
		h ^= h >> 32
	}
	return uint32(h)
}
