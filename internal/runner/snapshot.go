package runner

import (
	"cmp"
	"math"
	"slices"

	"mote/internal/look"
	"mote/internal/program"
	"mote/internal/sim"
)

// Snapshot is an effect's particles at one time.
type Snapshot struct {
	Program *program.Program
	State   *sim.State
	reader  *sim.Stepper
}

// NewSnapshot returns a state's particles, to be read on a stepper's threads.
func NewSnapshot(p *program.Program, state *sim.State, reader *sim.Stepper) Snapshot {
	return Snapshot{p, state, reader}
}

// Count is the number of live particles of one of the plan's types.
func (s Snapshot) Count(typeIndex int) int {
	return s.State.Containers[s.Program.Plan.Types[typeIndex].Name].Count()
}

// AppendRecords evaluates the layers.
func (s Snapshot) AppendRecords(records []look.Record) []look.Record {
	for _, layer := range s.Program.Look.Layers {
		start, count := len(records), s.Count(layer.Type)*layer.Span()
		records = slices.Grow(records, count)[:start+count]
		s.reader.Read(s.State, s.Program.Plan.Types[layer.Type].Name, func(b *sim.Batch, first int) {
			look.Interleave(records[start+first*layer.Span():], layer.Read(b), b.N)
		})
	}
	return records
}

// Table is one system's particles, in world space.
type Table struct {
	System  string
	IDs     []uint64
	Columns []Column // age, lifetime, position, velocity, and the other attributes
}

// Column is one attribute of a Table.
type Column struct {
	Name  string
	Whole bool // its words are integers, not floats
	Parts [][]uint32
}

// Float returns one component for one particle.
func (c Column) Float(row, part int) float64 {
	if c.Whole {
		return float64(int32(c.Parts[part][row]))
	}
	return float64(math.Float32frombits(c.Parts[part][row]))
}

// Table copies out the particles of one of the plan's types, in order of id.
func (s Snapshot) Table(typeIndex int) Table {
	table := s.unorderedTable(typeIndex)
	order := s.reportedRows(typeIndex)
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(table.IDs[a], table.IDs[b]) })
	table.IDs = reorder(table.IDs, order)
	for _, column := range table.Columns {
		for part, words := range column.Parts {
			column.Parts[part] = reorder(words, order)
		}
	}
	return table
}

// Reported is the number of rows in a type's Table. That leaves out the particles that only end a trail.
func (s Snapshot) Reported(typeIndex int) int {
	if s.Program.Reports[typeIndex].Omit == "" {
		return s.Count(typeIndex)
	}
	return len(s.reportedRows(typeIndex))
}

func (s Snapshot) reportedRows(typeIndex int) []int {
	rows := make([]int, s.Count(typeIndex))
	for i := range rows {
		rows[i] = i
	}
	port := s.Program.Reports[typeIndex].Omit
	if port == "" {
		return rows
	}
	words := make([]uint32, len(rows))
	s.reader.Read(s.State, s.Program.Plan.Types[typeIndex].Name, func(b *sim.Batch, first int) {
		copy(words[first:], b.Words(port))
	})
	return slices.DeleteFunc(rows, func(row int) bool { return int32(words[row]) < 0 })
}

func (s Snapshot) unorderedTable(typeIndex int) Table {
	t, count := s.Program.Plan.Types[typeIndex], s.Count(typeIndex)
	table := Table{System: t.Name, IDs: make([]uint64, count)}
	byPort := map[string][]uint32{}
	for _, shown := range s.Program.Reports[typeIndex].Columns {
		column := Column{Name: shown.Name, Whole: shown.Whole}
		for _, port := range shown.Ports {
			byPort[port] = make([]uint32, count)
			column.Parts = append(column.Parts, byPort[port])
		}
		table.Columns = append(table.Columns, column)
	}
	s.reader.Read(s.State, t.Name, func(b *sim.Batch, first int) {
		b.Run(s.Program.Reports[typeIndex].Kernel)
		for port, words := range byPort {
			copy(words[first:], b.Words(port))
		}
		high := b.Words(sim.PortIDHigh)
		for i, low := range b.Words(sim.PortIDLow) {
			table.IDs[first+i] = uint64(high[i])<<32 | uint64(low)
		}
	})
	return table
}

func reorder[T uint32 | uint64](values []T, order []int) []T {
	before := slices.Clone(values)
	for i, from := range order {
		values[i] = before[from]
	}
	return values[:len(order)]
}
