package look

import (
	"slices"
	"strconv"
	"strings"

	"mote/internal/kernel"
)

// Shader is the part of a layer's look that differs from one point of its surface to the next. It is never changed.
//
// Its kernels have no params. They read SurfacePorts, the words that each particle carries beside its record, and the words
// that all share, which are in Material.Shared. So neither a particle's values nor an artist's numbers are part of the code.
type Shader struct {
	// Each stage may be nil, and may leave out any of its outputs.
	Stages [StageCount]*kernel.Kernel
	// These have an entry for each word, which says whether it is a number. Only those can be interpolated.
	Carried, Shared []bool
}

// Stage is when a kernel of a Shader runs.
type Stage uint8

// The stages, in order.
const (
	Shaping    Stage = iota // for each vertex of a model: from its UV, its place, normal and UV in the model's space
	Displacing              // for each vertex: its offset in the world
	Shading                 // for each pixel: a factor for the record's colour, the erosion and the texture's UV
	StageCount
)

// The places in SurfacePorts. Vectors are in the world.
const (
	SurfaceUV       = 0
	SurfacePosition = 2
	SurfaceNormal   = 5 // on the side that is seen
	SurfaceView     = 8 // towards the camera
	SurfaceLocal    = 11
	SurfaceColor    = 14 // straight
	SurfaceGap      = 18
	SurfaceWords    = 19
)

// The places in ShadePorts.
const (
	ShadeColor   = 0
	ShadeErosion = 4
	ShadeUV      = 5
	ShadePoint   = 7 // a place or an offset
	ShadeNormal  = 10
	ShadeWords   = 13
)

// These start the names of a Shader's ports, which end in a number.
const (
	SurfacePrefix = "@surface."
	CarriedPrefix = "@carried."
	SharedPrefix  = "@shared."
	ShadePrefix   = "@shade."
)

// SurfacePorts name the words of the surface, which a shader reads.
var SurfacePorts = numbered(SurfacePrefix, SurfaceWords)

// ShadePorts name the words that a shader gives.
var ShadePorts = numbered(ShadePrefix, ShadeWords)

func numbered(prefix string, count int) (ports []string) {
	for i := range count {
		ports = append(ports, prefix+strconv.Itoa(i))
	}
	return ports
}

// IsSurfacePort reports whether a port is one of SurfacePorts.
func IsSurfacePort(port string) bool { return strings.HasPrefix(port, SurfacePrefix) }

// PortNumber returns the number that ends a port's name, or reports that it has another prefix.
func PortNumber(port, prefix string) (int, bool) {
	digits, found := strings.CutPrefix(port, prefix)
	number, err := strconv.ParseUint(digits, 10, 16)
	return int(number), found && err == nil
}

// Writes reports whether a stage gives one of ShadePorts. The shader may be nil.
func (s *Shader) Writes(stage Stage, word int) bool {
	return s.Has(stage) && slices.ContainsFunc(s.Stages[stage].Outputs,
		func(o kernel.Output) bool { return o.Port == ShadePorts[word] })
}

// Reads reports whether a stage reads one of SurfacePorts. The shader may be nil.
func (s *Shader) Reads(stage Stage, word int) bool {
	return s.Has(stage) && slices.Contains(s.Stages[stage].Inputs, SurfacePorts[word])
}

// Has reports whether there is code for a stage. The shader may be nil.
func (s *Shader) Has(stage Stage) bool { return s != nil && s.Stages[stage] != nil }

// Deforms reports whether it moves vertices, so that a model's own shape says little. The shader may be nil.
func (s *Shader) Deforms() bool { return s.Has(Shaping) || s.Has(Displacing) }

// Samplings lists the textures that it reads, each way of reading once. The shader may be nil.
func (s *Shader) Samplings() (all []Sampling) {
	for stage := range StageCount {
		for i := 0; s.Has(stage) && i < len(s.Stages[stage].Calls); i++ {
			if sampling := s.Stages[stage].Calls[i].Intrinsic.(Sampling); !slices.Contains(all, sampling) {
				all = append(all, sampling)
			}
		}
	}
	return all
}

// Tables lists those that it gathers from. The shader may be nil.
func (s *Shader) Tables() (all []*kernel.Table) {
	for stage := range StageCount {
		for i := 0; s.Has(stage) && i < len(s.Stages[stage].Tables); i++ {
			if table := s.Stages[stage].Tables[i]; !slices.Contains(all, table) {
				all = append(all, table)
			}
		}
	}
	return all
}
