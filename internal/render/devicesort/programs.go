package devicesort

import (
	"errors"
	"fmt"

	"github.com/go-gl/gl/all-core/gl"

	"mote/internal/glutil"
	"mote/internal/shaders/sort"
	"mote/internal/sorting"
)

// sortPrograms are the shaders of shaders/sort, in the order in which they run.
type sortPrograms struct {
	gather, choose, cull, plan, keys, count, scan, scatter, pieces, batches, link uint32
}

func compileSortPrograms(layout string) (sortPrograms, error) {
	// Mesa compiles compute shaders in an older context too, so only the version tells.
	if info := glutil.CurrentInfo(); !info.AtLeast(4, 3) {
		tooOld := fmt.Errorf("sorting on the GPU needs OpenGL 4.3, and this is %v", info)
		return sortPrograms{}, errors.Join(glutil.TakeError(), tooOld)
	}
	var failure error
	definitions := layout + fmt.Sprintf("const uint normalInShape = %du, mostPlanes = %du, planeBuckets = %du;\n",
		sorting.NormalInShape, sorting.MostPlanes, sorting.PlaneBuckets)
	definitions += fmt.Sprintf("const float normalSteps = %d, offsetSteps = %d, planeThickness = %v, squeeze = %v;\n",
		sorting.NormalSteps, sorting.OffsetSteps, sorting.PlaneThickness, sorting.Squeeze)
	compile := func(name string) (program uint32) {
		source, err := sort.GLSL(name, definitions)
		if err == nil {
			program, err = glutil.Program(name, glutil.Compute(source))
		}
		if failure == nil {
			failure = err
		}
		return program
	}
	p := sortPrograms{
		gather: compile("gather.comp"), choose: compile("choose.comp"),
		cull: compile("cull.comp"), plan: compile("plan.comp"), keys: compile("keys.comp"),
		count: compile("count.comp"), scan: compile("scan.comp"), scatter: compile("scatter.comp"),
		pieces: compile("pieces.comp"), batches: compile("batches.comp"), link: compile("link.comp"),
	}
	if failure != nil {
		p.close()
		return sortPrograms{}, failure
	}
	return p, nil
}

// setView sets the uniforms of common.glsl, in the programs that read them.
func (p sortPrograms) setView(view *sorting.Frustum) {
	const forward, thinnest = 8, 9
	gl.UseProgram(p.gather)
	setPlane(forward, view.Forward)
	gl.UseProgram(p.cull)
	setPlane(forward, view.Forward)
	gl.Uniform2f(thinnest, view.Thinnest[0], view.Thinnest[1])
}

func (p sortPrograms) close() {
	for _, program := range [...]uint32{
		p.gather, p.choose, p.cull, p.plan, p.keys, p.count, p.scan, p.scatter, p.pieces, p.batches, p.link,
	} {
		gl.DeleteProgram(program)
	}
}
