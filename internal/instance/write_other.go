//go:build !wasip1

package instance

import (
	"mote/internal/look"
	"mote/internal/sim"
)

func (l *looks) write(records []look.Record, first int, from *sim.Reading, slots []uint32) (unbounded bool) {
	return l.writePlainly(records, first, from, slots)
}
