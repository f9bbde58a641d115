package export

import (
	"bufio"
	"encoding/json"
	"io"
	"math"
	"strconv"

	"mote/internal/runner"
)

// Dump writes a JSON line for each particle, by system and then id. Floats read back exactly; one that
// is not finite, such as an endless lifetime, is null.
func Dump(w io.Writer, snapshot runner.Snapshot) error {
	out := bufio.NewWriterSize(w, 1<<16)
	for typeIndex := range snapshot.Program.Plan.Types {
		if err := snapshot.CheckTable(typeIndex); err != nil {
			return err
		}
		table := snapshot.Table(typeIndex)
		opening := `{"system":` + quoted(table.System) + `,"id":`
		keys := make([]string, len(table.Columns))
		for i, column := range table.Columns {
			keys[i] = "," + quoted(column.Name) + ":"
		}
		for row, id := range table.IDs {
			line := strconv.AppendUint(append(out.AvailableBuffer(), opening...), id, 10)
			for i, column := range table.Columns {
				line = appendCell(append(line, keys[i]...), column, row)
			}
			if _, err := out.Write(append(line, "}\n"...)); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}

func appendCell(line []byte, column runner.Column, row int) []byte {
	if len(column.Parts) == 1 {
		return appendNumber(line, column.Float(row, 0), column.Whole)
	}
	for part := range column.Parts {
		line = appendNumber(append(line, "[,,,"[part]), column.Float(row, part), column.Whole)
	}
	return append(line, ']')
}

func appendNumber(line []byte, n float64, whole bool) []byte {
	switch {
	case whole || n == 0:
		return strconv.AppendInt(line, int64(n), 10)
	case math.IsNaN(n) || math.IsInf(n, 0):
		return append(line, "null"...)
	}
	return strconv.AppendFloat(line, n, 'g', -1, 32)
}

// Summary writes a JSON line for each system.
func Summary(w io.Writer, snapshot runner.Snapshot) error {
	type line struct {
		System  string `json:"system"`
		Count   int    `json:"count"`
		Springs int    `json:"springs"`
	}
	encoder := json.NewEncoder(w)
	for i, t := range snapshot.Program.Plan.Types {
		springs := t.Springs.Count(snapshot.State.Containers[t.Name])
		if err := encoder.Encode(line{t.Name, snapshot.Reported(i), springs}); err != nil {
			return err
		}
	}
	return nil
}

func quoted(text string) string {
	encoded, _ := json.Marshal(text) // a string always encodes
	return string(encoded)
}
