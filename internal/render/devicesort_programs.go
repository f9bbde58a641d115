package render

import (
	"errors"
	"fmt"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/glutil"
	"mote/internal/platform"
	"mote/internal/shaders/sort"
)

// sortPrograms are the shaders of shaders/sort, in the order in which they run.
type sortPrograms struct {
	cull, plan, keys, count, scan, scatter, gather uint32
}

func compileSortPrograms(stride int) (sortPrograms, error) {
	// Mesa compiles compute shaders in an older context too, so only the version tells.
	if info := platform.Info(); !info.AtLeast(4, 3) {
		return sortPrograms{}, errors.Join(glutil.TakeError(), fmt.Errorf("sorting on the GPU needs OpenGL 4.3, and this is %v", info))
	}
	var failure error
	compile := func(name string) (program uint32) {
		source, err := sort.Source(name, stride)
		if err == nil {
			program, err = glutil.Program(name, glutil.Compute(source))
		}
		if failure == nil {
			failure = err
		}
		return program
	}
	p := sortPrograms{
		cull: compile("cull.comp"), plan: compile("plan.comp"), keys: compile("keys.comp"),
		count: compile("count.comp"), scan: compile("scan.comp"), scatter: compile("scatter.comp"),
		gather: compile("gather.comp"),
	}
	if failure != nil {
		p.close()
		return sortPrograms{}, failure
	}
	return p, nil
}

func (p sortPrograms) close() {
	for _, program := range [...]uint32{p.cull, p.plan, p.keys, p.count, p.scan, p.scatter, p.gather} {
		gl.DeleteProgram(program)
	}
}
