//go:build !wasip1

package instance

import "mote/internal/look"

func claimFirsts(claims []claim, records []look.Record, span int, slots []uint32) (unbounded bool) {
	return claimPlainly(claims, records, span, slots)
}
