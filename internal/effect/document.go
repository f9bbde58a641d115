// Package effect is the document: a .mote file in memory, its loading and saving, and undoable edits.
//
// It knows nothing of node types, so a file with unknown or faulty nodes loads and saves whole.
// A Document is never changed once it is shared: an edit makes a new one that shares the untouched nodes.
package effect

import (
	"maps"
	"math"
	"slices"
	"strings"
)

// Format is the newest file format that this build reads, and the one that it writes.
const Format = 1

// The ranges of the settings.
const (
	MinFPS      = 0.01
	MaxFPS      = 100_000
	MaxDuration = 1_000_000 // seconds
	MaxPrewarm  = 3600      // seconds
	MinFOV      = 0.1       // degrees
	MaxFOV      = 179

	MinTolerance = 1e-7 // metres
	MaxTolerance = 1000
	MaxMaxGap    = 10_000 // frames
)

// Document is one effect.
type Document struct {
	FPS        float64
	Duration   float64 // seconds
	Prewarm    float64 // seconds simulated before frame 0
	Seed       int64
	Cache      Cache
	Parameters map[string]Parameter
	Camera     *Camera // nil if the file has none
	Groups     map[string]*Group
	Nodes      map[string]*Node
	Inside     string // in a view made by Enter, the group whose nodes these are
	Frames     []Frame
	Export     Export
	Extra      []Field           // unknown keys, kept for saving
	Comments   map[string]string // by the top-level key that each precedes; "" is the head of the file
}

// Cache says how closely the point cache follows the simulation.
type Cache struct {
	Tolerance float64 // metres
	MaxGap    int     // the most frames between a particle's keys
}

// DefaultCache applies to a file with no "cache" setting.
var DefaultCache = Cache{Tolerance: 0.001, MaxGap: 16}

// Parameter is a named value that an artist exposes.
type Parameter struct {
	Value         Value
	Keys          Value  // [[time, value], …], which it follows in place of Value; Null if there are none
	Interpolation string // one of Interpolations, or "" for the first
	Min, Max      *float64
	Extra         []Field
	Line          int
	Comment       string
}

// Node is one configured node. Its id is its key in Document.Nodes.
type Node struct {
	Type       string
	At         *[2]float64 // nil until it is placed on the canvas
	Inputs     map[string]Value
	Attributes map[string]Value
	Stream     string // seeds its random numbers in place of its id, so that a new name changes no particle
	Muted      bool   // it has no effect
	Solo       bool   // only what is solo is drawn
	Extra      []Field
	Line       int // where it was read; 0 if it was not read from a file
	Comment    string
}

// New returns an empty effect with the default settings.
func New() *Document {
	return &Document{FPS: 60, Duration: 5, Seed: 1, Cache: DefaultCache, Nodes: map[string]*Node{}}
}

// SplitLink returns the node and output that a link's target names. An id may itself hold dots, so the
// whole target is tried first. The output is empty for a node's first one.
func SplitLink(nodes map[string]*Node, target string) (id, output string) {
	if _, whole := nodes[target]; whole {
		return target, ""
	}
	if dot := strings.LastIndexByte(target, '.'); dot >= 0 {
		if _, found := nodes[target[:dot]]; found {
			return target[:dot], target[dot+1:]
		}
	}
	return target, ""
}

// IDs returns the ids of the nodes, sorted.
func (d *Document) IDs() []string { return slices.Sorted(maps.Keys(d.Nodes)) }

// PrewarmSteps returns the prewarm, rounded up to whole frames.
func (d *Document) PrewarmSteps() int { return int(math.Ceil(float64(d.Prewarm*d.FPS) - 1e-9)) }

// LastFrame returns the number of the last frame within the duration. Frame n is at time n/FPS.
func (d *Document) LastFrame() int {
	const rounding = 1e-9 // 0.29 * 100 falls just short of 29
	return int(math.Floor(float64(d.Duration*d.FPS) + rounding))
}

// Equal reports whether two documents say the same, whatever their lines. The comments that the editor shows count:
// those of the nodes and the one at the head.
func (d *Document) Equal(other *Document) bool {
	return d == other || d.equalWith(other, (*Node).equal) && maps.EqualFunc(d.Groups, other.Groups, (*Group).samePlaces) &&
		d.Camera.equal(other.Camera) && d.sameFrames(other) && d.Export.equal(other.Export) && d.Comments[""] == other.Comments[""]
}

// SameParticles reports whether two documents differ at most in their camera, frames, export settings, comments and
// the places of their nodes, so that going from one to the other needs no compiling.
func (d *Document) SameParticles(other *Document) bool {
	return d == other || d.equalWith(other, func(a, b *Node) bool { return a == b || a.equalContent(b) })
}

func (d *Document) equalWith(other *Document, equalNodes func(a, b *Node) bool) bool {
	return d.FPS == other.FPS && d.Duration == other.Duration && d.Seed == other.Seed &&
		d.Prewarm == other.Prewarm && d.Cache == other.Cache &&
		maps.EqualFunc(d.Groups, other.Groups, func(a, b *Group) bool { return a.equalWith(b, equalNodes) }) &&
		maps.EqualFunc(d.Parameters, other.Parameters, Parameter.equal) &&
		maps.EqualFunc(d.Nodes, other.Nodes, equalNodes) && equalFields(d.Extra, other.Extra)
}

func (n *Node) equal(other *Node) bool {
	return n == other || equalPointers(n.At, other.At) && n.Comment == other.Comment && n.equalContent(other)
}

func (n *Node) equalContent(other *Node) bool {
	return n.Type == other.Type && n.Stream == other.Stream && n.Muted == other.Muted && n.Solo == other.Solo &&
		maps.EqualFunc(n.Inputs, other.Inputs, Value.Equal) &&
		maps.EqualFunc(n.Attributes, other.Attributes, Value.Equal) && equalFields(n.Extra, other.Extra)
}

func (p Parameter) equal(other Parameter) bool {
	return p.Value.Equal(other.Value) && equalPointers(p.Min, other.Min) && equalPointers(p.Max, other.Max) &&
		p.Keys.Equal(other.Keys) && p.Interpolation == other.Interpolation && equalFields(p.Extra, other.Extra)
}

func equalPointers[T comparable](a, b *T) bool {
	return a == b || a != nil && b != nil && *a == *b
}
