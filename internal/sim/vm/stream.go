package vm

func copyColumns(to, from []*Lanes, n int) {
	for column, lanes := range from {
		copy(to[column][:], lanes[:n])
	}
}
