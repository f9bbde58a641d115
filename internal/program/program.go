// Package program holds a compiled effect as plain data: its step, its looks and its reports. Nothing in it leads back to
// the document or the compiler.
package program

import (
	"errors"
	"slices"

	"mote/internal/diag"
	"mote/internal/kernel"
	"mote/internal/look"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// Program is all that is needed to step an effect and to draw it. It is never changed, so goroutines may share it.
type Program struct {
	File      string // named in problems
	Plan      *plan.Plan
	Reports   []Report // by type
	Look      look.Look
	LastFrame int
	Duration  float64
	Prewarm   int // steps taken before frame 0
}

// Report says what a system's particles are to the world outside it.
type Report struct {
	Kernel  *kernel.Kernel // writes whichever of the columns' ports are not stored
	Columns []ReportColumn
	// Placement outputs, from the clock, the scale and the origin of a system in local space. It is nil in world space.
	Placement *kernel.Kernel
	// Omit, unless it is empty, is an integer port. A particle that has it negative only ends a trail, and is not reported.
	Omit string
}

// ReportColumn is one attribute of a Report.
type ReportColumn struct {
	Name  string
	Whole bool // integers, not floats
	Ports []string
}

// LineageAttribute is the steps from the birth of a particle's first ancestor to its own. It exists only if the compiler
// was asked for it, and only in systems that are spawned into.
const LineageAttribute = "@lineage"

// HasLineage reports whether one of the plan's types has the LineageAttribute.
func (p *Program) HasLineage(typeIndex int) bool {
	return slices.ContainsFunc(p.Plan.Types[typeIndex].Attributes, func(a sim.Attribute) bool { return a.Name == LineageAttribute })
}

// TakesPushes reports whether a push would make any particle.
func (p *Program) TakesPushes() bool { return len(p.Plan.Triggered) > 0 }

// Failure turns a step's error into one that names the file, and the node if it has one.
func (p *Program) Failure(err error) diag.Problem {
	problem := diag.Problem{File: p.File, Cause: err.Error()}
	if tooMany, ok := errors.AsType[*sim.TooManyError](err); ok {
		problem.Node = tooMany.Emitter
	}
	return problem
}

// Problem turns a step's warning into one that names the file and node.
func (p *Program) Problem(w sim.Warning) diag.Problem {
	return diag.Problem{File: p.File, Node: w.Origin, Cause: w.Cause, Warning: true}
}
