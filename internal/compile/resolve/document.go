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

	Formulas        map[string]*formula.Node   // by their text
	earlierFormulas []map[string]*formula.Node // those of earlier compiles, which spare the parsing
	usedGroups      map[*effect.Group]bool
	identities      map[string]string // the id of the node that has each
	nodes           int

	Problems     diag.Problems
	reported     map[diag.Problem]bool
	ProblemCount int // problems, with their repeats
	FirstFatal   int // its place in problems, from 1
	hints        int // see hint
}

// NewGraph starts one in which nothing is resolved yet. It may be given the formulas of earlier graphs.
func NewGraph(library schema.Library, doc *effect.Document, settings Settings, earlier []map[string]*formula.Node) *Graph {
	return &Graph{
		library: library, Doc: doc, Settings: settings, file: vfs.At(settings.File),
		earlierFormulas: earlier, Formulas: map[string]*formula.Node{},
		usedGroups: map[*effect.Group]bool{}, identities: map[string]string{}, reported: map[diag.Problem]bool{},
	}
}

// ResolveDocument checks the settings and every node, used or not. It reports false if there are too many to try.
func (c *Graph) ResolveDocument() bool {
	if !c.withinNodeLimit() {
		return false
	}
	c.checkSettings()
	c.Root().ResolveAll()
	c.checkUnusedGroups()
	return true
}

// Root returns a new namespace for the document's own nodes.
func (c *Graph) Root() *namespace { return newNamespace(c, c.Doc, c.file, c.Doc.Nodes) }

func (c *Graph) checkSettings() {
	c.warnOfExtra(nil, c.Doc.Extra, "format", "fps", "duration", "seed", "prewarm", "cache", "parameters", "camera", "groups", "nodes")
	if c.Doc.Camera != nil {
		c.warnOfExtra(nil, c.Doc.Camera.Extra, "position", "target", "fov", "ortho")
	}
	for _, name := range c.ParameterNames() {
		if parameter, ok := c.Doc.Parameters[name]; ok {
			c.warnOfExtra(nil, parameter.Extra, "value", "min", "max", "keys", "interpolation")
			if _, builtIn := schema.FindBuiltIn(name); builtIn || schema.Aliases[name] != "" || slices.Contains(schema.ReservedNames, name) {
				c.Warn(nil, "", parameter.Line, fmt.Sprintf("in formulas %q is the particle's own, so only value.parameter can read this parameter", name))
			}
			if cause := schema.CheckLiteral(schema.AttributeInput(name), parameter.Value); cause != "" {
				c.Report(nil, "", parameter.Value.Line, fmt.Sprintf("parameter %q: %s", name, cause))
			} else if cause := schema.CheckKeyframes(parameter.Keys); parameter.IsKeyed() && cause != "" {
				c.Report(nil, "", parameter.Keys.Line, fmt.Sprintf("parameter %q: %s", name, cause))
			}
		}
	}
}

// ParseFormula returns a formula's tree, or what is wrong with its syntax.
func (c *Graph) ParseFormula(text string) (*formula.Node, string) {
	tree := c.Formulas[text]
	for _, earlier := range c.earlierFormulas {
		tree = cmp.Or(tree, earlier[text])
	}
	if tree == nil {
		parsed, err := formula.Parse(text)
		if err != nil {
			return nil, err.Error()
		}
		tree = parsed
	}
	c.Formulas[text] = tree
	return tree, ""
}

// ParameterNames lists the document's parameters, and the observer.
func (c *Graph) ParameterNames() []string {
	return append(slices.Sorted(maps.Keys(c.Doc.Parameters)), schema.ObserverParameter)
}
