package export

import (
	"fmt"
	"io/fs"
	"os"

	"mote/internal/nodes"
)

// input is a file that a job is made from.
type input struct {
	file fs.FileInfo
	role string
}

func inputsOf(job Job) (inputs []input) {
	add := func(path, role string) {
		if file, err := os.Stat(path); err == nil && file.Mode().IsRegular() {
			inputs = append(inputs, input{file, role})
		}
	}
	add(job.File, "the effect itself")
	add(job.Cache, "the cache being read")
	nodes.RewritePaths(job.Document, job.File, func(_ nodes.Kind, written string) string {
		add(nodes.Locate(job.File, written), "a file that the effect uses")
		return written
	})
	return inputs
}

// spare refuses to write over an input, under any name.
func (t *Task) spare(path string) error {
	if output, err := os.Stat(path); err == nil {
		for _, input := range t.inputs {
			if os.SameFile(input.file, output) {
				return fmt.Errorf("cannot write %s: it is %s", path, input.role)
			}
		}
	}
	return nil
}
