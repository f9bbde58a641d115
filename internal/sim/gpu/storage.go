package gpu

import (
	"slices"

	"github.com/go-gl/gl/all-core/gl"
)

// storage is the state of one type: a slot for each particle, in no order, with dead ones among them.
type storage struct {
	*columns
	capacity int
	banks    []buffer
}

func newStorage(c *columns, capacity int, usage uint32) (*storage, error) {
	s := &storage{columns: c, capacity: capacity}
	for _, rows := range c.rows {
		bank, err := newBuffer(rows*capacity, usage)
		if err != nil {
			s.delete()
			return nil, err
		}
		s.banks = append(s.banks, bank)
	}
	return s, nil
}

func (s *storage) delete() {
	if s != nil {
		for _, bank := range s.banks {
			bank.delete()
		}
	}
}

func (s *storage) bind() {
	for i, bank := range s.banks {
		bank.bind(firstBankBinding + i)
	}
}

// column returns the bank of a stored port, and where its words start.
func (s *storage) column(port string) (buffer, int) {
	at := s.places[port]
	return s.banks[at.bank], int(at.row) * s.capacity
}

// copied returns the first slots in a storage of another capacity.
func (s *storage) copied(slots, capacity int, usage uint32) (*storage, error) {
	to, err := newStorage(s.columns, capacity, usage)
	if err != nil {
		return nil, err
	}
	for bank, rows := range s.rows {
		for row := range rows {
			to.banks[bank].copyFrom(row*capacity, s.banks[bank], row*s.capacity, slots)
		}
	}
	return to, nil
}

// mostSlots is the capacity at which the fullest bank reaches the driver's limit.
func (c *columns) mostSlots(limits Limits) int { return limits.BlockWords / slices.Max(c.rows) }

// Shaders write and read the state, and the CPU only sees copies.
const stateUsage = gl.DYNAMIC_COPY
