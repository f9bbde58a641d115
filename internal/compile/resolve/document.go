package resolve

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"mote/internal/asset"
	"mote/internal/asset/vfs"
	"mote/internal/compile/schema"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/formula"
)

// Settings say how a document's files and scripts are read.
type Settings struct {
	File         string  // named in problems; relative paths start from its folder
	Placeholders bool    // a texture or model that cannot be read is a warning, and a checker stands in for it
	Horizon      float64 // the seconds that scripts are run to, if that is past the duration
	Purpose      asset.Purpose
	Live         bool // scripts are also traced, for a game to run
	// Sketch only follows the links, for a quick look at the graph: no script runs, no asset is read, and muted nodes stay linked.
	Sketch bool
}

// Graph is a document with its links followed, its groups and instances expanded, and its scripts run.
type Graph struct {
	library  schema.Library
	Doc      *effect.Document
	Settings Settings
	file     vfs.File // the document's, from which every other is found

	SystemNodes, SceneNodes []*Node
	Soloing                 bool                     // only the nodes that are marked solo are drawn
	Scripted                map[[2]string][]Scripted // by node and input
	ScriptedAssets          []Asset
	// Built lists what live scripts give to inputs that are read only once, such as a texture's name.
	Built        []*LiveSetting
	sceneryUsers []*Node

	Formulas        map[string]*formula.Node   // by their text
	earlierFormulas []map[string]*formula.Node // those of earlier compiles, which spare the parsing
	usedGroups      map[*effect.Group]bool
	identities      map[string]string // the id of the node that has each
	nodes           int

	Problems     diag.Problems
	reported     map[diag.Problem]bool
	ProblemCount int // the number of problems, counting repeats
	FirstFatal   int // the first fatal problem's place in Problems, from 1
	hints        int // see hint
}

// NewGraph starts a graph in which nothing is resolved yet. It may be given the formulas of earlier graphs.
func NewGraph(library schema.Library, doc *effect.Document, settings Settings, earlier []map[string]*formula.Node) *Graph {
	return &Graph{
		library: library, Doc: doc, Settings: settings, file: vfs.At(settings.File),
		earlierFormulas: earlier, Formulas: map[string]*formula.Node{},
		usedGroups: map[*effect.Group]bool{}, identities: map[string]string{}, reported: map[diag.Problem]bool{},
	}
}

// ResolveDocument checks the settings and every node, used or not. It reports false if there are too many to try.
func (g *Graph) ResolveDocument() bool {
	if !g.withinNodeLimit() {
		return false
	}
	g.checkSettings()
	g.Root().ResolveAll()
	g.linkScenery()
	g.checkUnusedGroups()
	return true
}

// Root returns a new namespace for the document's own nodes.
func (g *Graph) Root() *Namespace { return newNamespace(g, g.Doc, g.file, g.Doc.Nodes) }

func (g *Graph) checkSettings() {
	g.warnOfExtra(nil, g.Doc.Extra,
		"format", "fps", "duration", "seed", "prewarm", "cache", "parameters", "camera", "groups", "nodes")
	if g.Doc.Camera != nil {
		g.warnOfExtra(nil, g.Doc.Camera.Extra, "position", "target", "fov", "ortho")
	}
	for _, name := range g.ParameterNames() {
		if parameter, ok := g.Doc.Parameters[name]; ok {
			g.warnOfExtra(nil, parameter.Extra, "value", "min", "max", "keys", "interpolation")
			_, builtIn := schema.FindBuiltIn(name)
			if builtIn || schema.Aliases[name] != "" || slices.Contains(schema.ReservedNames, name) {
				cause := fmt.Sprintf("in formulas %q is the particle's own, so only value.parameter can read this parameter", name)
				g.Warn(nil, "", parameter.Line, cause)
			}
			if cause := schema.CheckLiteral(schema.AttributeInput(name), parameter.Value); cause != "" {
				g.Report(nil, "", parameter.Value.Line, fmt.Sprintf("parameter %q: %s", name, cause))
			} else if cause := schema.CheckKeyframes(parameter.Keys); parameter.IsKeyed() && cause != "" {
				g.Report(nil, "", parameter.Keys.Line, fmt.Sprintf("parameter %q: %s", name, cause))
			}
		}
	}
}

// ParseFormula returns a formula's tree, or what is wrong with its syntax.
func (g *Graph) ParseFormula(text string) (*formula.Node, string) {
	tree := g.Formulas[text]
	for _, earlier := range g.earlierFormulas {
		tree = cmp.Or(tree, earlier[text])
	}
	if tree == nil {
		parsed, err := formula.Parse(text)
		if err != nil {
			return nil, err.Error()
		}
		tree = parsed
	}
	g.Formulas[text] = tree
	return tree, ""
}

// ParameterNames lists the document's parameters, and the observer.
func (g *Graph) ParameterNames() []string {
	return append(slices.Sorted(maps.Keys(g.Doc.Parameters)), schema.ObserverParameter)
}
