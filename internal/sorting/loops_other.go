//go:build !wasip1 && !amd64

package sorting

func countDigits(entries []Entry, d digit, counts *counters) { plainCountDigits(entries, d, counts) }

func countTwoDigits(entries []Entry, d digit, counts *[2]counters) {
	plainCountTwoDigits(entries, d, counts)
}

func scatter(from, to []Entry, d digit, next *counters) { plainScatter(from, to, d, next) }

func lengthenAndCount(entries []Entry, l *lengthening, d digit, counts *counters) {
	plainLengthenAndCount(entries, l, d, counts)
}

func scatterFar(from, to []Entry, d digit, next *counters) { scatter(from, to, d, next) }

func findTies(order []Entry, ties []uint32) int { return plainFindTies(order, ties) }
