package sweep

import (
	"errors"
	"fmt"
	"math"

	"mote/internal/kernel"
)

// FromTable returns the hierarchy whose Data is a table, with no Magnitude. It refuses a table in which a search could
// leave the nodes, or fail to end.
func FromTable(table *kernel.Table) (*Hierarchy, error) {
	if table == nil || len(table.Words) == 0 {
		return nil, errors.New("a mesh's hierarchy has no nodes")
	}
	words := table.Words
	size := int64(len(words))
	// ends holds where each node above the present one ends. The first stands for the whole table.
	ends := []int64{size}
	for at := int64(0); at < size; {
		for ends[len(ends)-1] == at {
			ends = ends[:len(ends)-1]
		}
		if at+nodeWords > size {
			return nil, fmt.Errorf("a mesh's hierarchy ends within its node at word %d", at)
		}
		end, triangles := int64(math.Float32bits(words[at+skipWord])), int64(math.Float32bits(words[at+countWord]))
		next := at + nodeWords + triangles*triangleWords
		if next > end || end > ends[len(ends)-1] {
			return nil, fmt.Errorf("a mesh's hierarchy has a node at word %d that does not fit in its place", at)
		}
		ends = append(ends, end)
		at = next
	}
	return &Hierarchy{table: table}, nil
}
