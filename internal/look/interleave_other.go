//go:build !wasip1

package look

// interleave makes a record of each lane of the columns, and puts those a span apart.
func interleave(into []Record, span int, columns *[RecordWords][]uint32) {
	interleavePlainly(into, span, columns)
}
