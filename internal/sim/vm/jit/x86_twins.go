//go:build !wasip1

package jit

// A kernel is mostly long chains, in which each instruction waits for the last. AVX2 has too few registers to give half
// to a second vector, as AVX-512 does. Instead each instruction gets a twin for the next eight lanes, and the allocator
// shares the registers, and the scalars, between the two.

// twin names the next eight lanes of a place, and undoes that. Twins are the places below nothing.
func twin(place Place) Place { return nothing - 1 - place }

// untwinned returns the place that a twin stands for, and whether it is one.
func untwinned(place Place) (Place, bool) { return max(place, twin(place)), place < nothing }

// withTwins returns code that handles two vectors.
func withTwins(code []Instr, storage func(Place) Storage) ([]Instr, func(Place) Storage) {
	both := make([]Instr, 0, 2*len(code))
	for _, first := range code {
		second := first
		second.Dst = twin(first.Dst)
		for i, place := range operands(&first) {
			if !storage(place).Scalar {
				second.Args[i] = twin(place)
			}
		}
		both = append(both, first, second)
	}
	return both, func(place Place) Storage {
		original, second := untwinned(place)
		s := storage(original)
		s.Streamed = s.Streamed && !second // both are in one cache line
		return s
	}
}
