package shaders

import (
	"embed"
	"fmt"

	"mote/internal/sim/neighbor"
	"mote/internal/sim/sweep"
)

//go:embed compute
var computeFiles embed.FS

// The binding points that printed code uses. Constants take theirs among uniform blocks, unless they
// are too many.
const (
	TablesBinding    = 0
	ConstantsBinding = 1
	FirstFreeBinding = 2
)

// Target is what printed code needs to know of a GPU.
type Target struct {
	UniformWords int  // the most in a uniform block
	FusedFMA     bool // fma rounds once, so that it can make quotients and roots exact
}

// Compute returns a file of the folder compute. The names are the program's own, so a wrong one is a bug.
func Compute(name string) string {
	text, err := computeFiles.ReadFile("compute/" + name)
	if err != nil {
		return "#error " + err.Error() + "\n"
	}
	return string(text)
}

// Version starts every compute shader.
const Version = "#version 430 core\n"

func intrinsicSource(name string) string {
	switch name {
	case sweep.HierarchyName:
		// A shader that sweeps both still and animated meshes asks for this twice.
		return fmt.Sprintf("#ifndef SWEEP\n#define SWEEP\n"+
			"const float TOO_CLOSE = %v, TOUCHING = %v, BESIDE = %v, CONVERGED = %v, OVER_FACE = %v;\n"+
			"const float SQUARELY = %v;\nconst int MOST_ADVANCES = %d;\n%s#endif\n",
			sweep.TooClose, sweep.Touching, sweep.Beside, sweep.Converged, sweep.OverFace,
			sweep.Squarely, sweep.MostAdvances, Compute(name+".glsl"))
	case sweep.ClipName:
		return intrinsicSource(sweep.HierarchyName) + fmt.Sprintf("const float SLIVER = %v;\n", sweep.Sliver) + Compute(name+".glsl")
	case neighbor.Name:
		return "#ifndef NEIGHBORS\n#define NEIGHBORS\n" + CellsGLSL() + Compute(name+".glsl") + "#endif\n"
	case neighbor.TouchName:
		return intrinsicSource(neighbor.Name) + Compute(name+".glsl")
	}
	return Compute(name + ".glsl")
}
