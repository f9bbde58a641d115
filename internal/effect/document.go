// Package effect is the document: a .mote file in memory, its loading and saving, and undoable edits.
//
// It knows nothing of node types, so a file with unknown or faulty nodes loads and saves whole.
// A Document is never changed once it is shared: an edit makes a new one that shares the untouched nodes.
package effect

import "strings"

// Format is the newest file format that this build reads, and the one that it writes.
const Format = 1

// Document is one effect.
type Document struct {
	FPS        float64
	Duration   float64 // seconds
	Seed       int64
	Parameters map[string]Parameter
	Camera     *Camera // nil if the file has none
	Nodes      map[string]*Node
	Extra      []Field // unknown keys, kept for saving
}

// Parameter is a named value that an artist exposes.
type Parameter struct {
	Value    Value
	Min, Max *float64
	Extra    []Field
}

// Camera is the effect's own view.
type Camera struct {
	Position, Target [3]float64
	FOV              float64 // vertical, in degrees
	Ortho            float64 // the view's height in metres; 0 for perspective
	Extra            []Field
}

// Node is one configured node. Its id is its key in Document.Nodes.
type Node struct {
	Type       string
	At         *[2]float64 // nil until it is placed on the canvas
	Inputs     map[string]Value
	Attributes map[string]Value
	Extra      []Field
	Line       int // where it was read; 0 if it was not read from a file
}

// New returns an empty effect with the default settings.
func New() *Document {
	return &Document{FPS: 60, Duration: 5, Seed: 1, Nodes: map[string]*Node{}}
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
