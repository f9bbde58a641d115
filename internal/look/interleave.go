package look

// interleavePlainly copies four words at a time, which keeps both the columns and the records' stores in order.
func interleavePlainly(into []Record, span int, columns *[RecordWords][]uint32) {
	for word := 0; word < RecordWords; word += 4 {
		interleaveFour(into, span, word, columns[word], columns[word+1], columns[word+2], columns[word+3])
	}
}

func interleaveFour(into []Record, span, word int, a, b, c, d []uint32) {
	b, c, d = b[:len(a)], c[:len(a)], d[:len(a)]
	for i := range a {
		words := (*[4]uint32)(into[i*span].Words()[word:])
		words[0], words[1], words[2], words[3] = a[i], b[i], c[i], d[i]
	}
}
