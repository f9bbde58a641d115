// Package points writes particles with their attributes, in the point formats of other programs.
package points

import (
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"mote/internal/runner"
)

// Frame is the chosen systems' particles at one time. The columns are those of every other frame.
type Frame []runner.Table

func (f Frame) count() (total int) {
	for _, table := range f {
		total += len(table.IDs)
	}
	return total
}

// attribute is a column that some system has. Those of one name but of different shapes are kept apart.
type attribute struct {
	name  string
	width int
	whole bool
}

func attributeOf(c runner.Column) attribute { return attribute{c.Name, len(c.Parts), c.Whole} }

// The attributes that every system has, and that the formats have their own names for.
var (
	position = attribute{name: "position", width: 3}
	velocity = attribute{name: "velocity", width: 3}
	color    = attribute{name: "color", width: 4}
	size     = attribute{name: "size", width: 1}
	density  = attribute{name: "density", width: 1}
	age      = attribute{name: "age", width: 1}
	lifetime = attribute{name: "lifetime", width: 1}
)

// others lists the attributes of any system, but for some.
func (f Frame) others(but ...attribute) (list []attribute) {
	for _, table := range f {
		for _, column := range table.Columns {
			if a := attributeOf(column); !slices.Contains(but, a) && !slices.Contains(list, a) {
				list = append(list, a)
			}
		}
	}
	return list
}

// in returns the attribute's components, or nil if the system lacks it.
func (a attribute) in(table runner.Table) [][]uint32 {
	for _, column := range table.Columns {
		if attributeOf(column) == a {
			return column.Parts
		}
	}
	return nil
}

// typeName is the attribute's type in a PLY or pcache header.
func (a attribute) typeName() string {
	if a.whole {
		return "int"
	}
	return "float"
}

// suffixes tell an attribute's components apart.
func (a attribute) suffixes(separator string) []string {
	letters := map[int]string{3: "xyz", 4: "rgba"}[a.width]
	list := make([]string, a.width)
	for i := range letters {
		list[i] = separator + letters[i:i+1]
	}
	return list
}

// field gives one word of each record, for the particles of one of a frame's systems.
type field func(system int, table runner.Table) func(row int) uint32

// fields returns one for each component. It is 0 in a system that lacks the attribute.
func (a attribute) fields() []field {
	list := make([]field, a.width)
	for part := range list {
		list[part] = func(_ int, table runner.Table) func(int) uint32 {
			if parts := a.in(table); parts != nil {
				return func(row int) uint32 { return parts[part][row] }
			}
			return func(int) uint32 { return 0 }
		}
	}
	return list
}

func idLow(_ int, table runner.Table) func(int) uint32 {
	return func(row int) uint32 { return uint32(table.IDs[row]) }
}

func idHigh(_ int, table runner.Table) func(int) uint32 {
	return func(row int) uint32 { return uint32(table.IDs[row] >> 32) }
}

func systemIndex(system int, _ runner.Table) func(int) uint32 {
	return func(int) uint32 { return uint32(system) }
}

// writeRecords writes the fields of each particle in turn, packed and little-endian.
func (f Frame) writeRecords(w io.Writer, fields []field) error {
	const batch = 1 << 16
	buffer, words := make([]byte, 0, batch+4*len(fields)), make([]func(int) uint32, len(fields))
	for system, table := range f {
		for i, field := range fields {
			words[i] = field(system, table)
		}
		for row := range table.IDs {
			for _, word := range words {
				buffer = binary.LittleEndian.AppendUint32(buffer, word(row))
			}
			if len(buffer) >= batch {
				if _, err := w.Write(buffer); err != nil {
					return err
				}
				buffer = buffer[:0]
			}
		}
	}
	_, err := w.Write(buffer)
	return err
}

// systemComments are the header lines that give each value of the system attribute its name.
func (f Frame) systemComments() string {
	var lines strings.Builder
	for i, table := range f {
		// Some readers search the whole header for this word.
		name := strings.ReplaceAll(strconv.QuoteToASCII(table.System), "end_header", `end\x5fheader`)
		fmt.Fprintf(&lines, "comment system %d %s\n", i, strings.ReplaceAll(name, " ", `\x20`))
	}
	return lines.String()
}
