package compile

import (
	"cmp"
	"slices"
	"sync"

	"mote/internal/asset"
	"mote/internal/compile/dynamics"
	"mote/internal/compile/hash"
	"mote/internal/compile/layer"
	"mote/internal/compile/link"
	"mote/internal/compile/lower"
	"mote/internal/compile/report"
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/diag"
	"mote/internal/effect"
	"mote/internal/program"
)

// Options say where a document came from.
type Options struct {
	File string // named in problems; relative asset paths start from its folder
	// Placeholders makes a warning of a texture or model that cannot be read, and draws a checker instead.
	Placeholders bool
	// ShowSprings draws every spring as a line. It changes only the look.
	ShowSprings bool
	// Appearance has the reports give the size and colour that are drawn, in place of the particle's.
	Appearance bool
	// Lineage, if set, gives program.LineageAttribute to the children of particles that live less than so many seconds.
	Lineage float64
	// Horizon is the time in seconds that scripts are run to, if it is past the duration. Their last values hold from there.
	Horizon float64
	// MaxParticles is the most live particles allowed, or 0 for sim.DefaultMaxParticles.
	MaxParticles int
	// Purpose says how much of the pictures and models is loaded.
	Purpose asset.Purpose
	// Cache may be nil.
	Cache *Cache
}

// Settings returns the options that say how files and scripts are read.
func (o Options) Settings() resolve.Settings {
	return resolve.Settings{File: o.File, Placeholders: o.Placeholders, Horizon: o.Horizon, Purpose: o.Purpose}
}

func (o Options) lowering() lower.Options {
	return lower.Options{ShowSprings: o.ShowSprings, Appearance: o.Appearance, Lineage: o.Lineage, MaxParticles: o.MaxParticles}
}

// Effect is a compiled document: its program, and what the editor and the cache need besides.
type Effect struct {
	*program.Program
	Cache effect.Cache
	// Recipes returns each system's recipe. They are worked out when first needed, since that hashes the meshes.
	Recipes func() []hash.Recipe
	// ScriptedAssets lists the files that the effect's scripts have chosen, under its present parameters.
	ScriptedAssets []resolve.Asset

	scripted map[[2]string][]resolve.Scripted // by node and input
}

// Compile checks a document and lists every problem. It returns no effect if any is fatal.
func Compile(library schema.Library, doc *effect.Document, options Options) (*Effect, diag.Problems) {
	earlier := options.Cache.earlier()
	g := resolve.NewGraph(library, doc, options.Settings(), formulasOf(earlier))
	if !g.ResolveDocument() {
		return nil, g.Problems
	}
	c := lower.NewCompiler(g, options.lowering())
	c.DrawSprings = layer.ShowSprings
	if options.Cache == nil {
		generate(c, func(systems []*lower.System) *link.Family {
			return c.CompileFamily(systems, dynamics.Writer{}, report.Of)
		})
	} else {
		latest := generation{c, map[string]cachedFamily{}}
		generate(c, func(systems []*lower.System) *link.Family { return latest.family(systems, earlier) })
		options.Cache.add(latest)
	}
	slices.SortStableFunc(g.Problems, func(a, b diag.Problem) int { return cmp.Compare(a.Line, b.Line) })
	if g.Problems.Fatal() {
		return nil, g.Problems
	}
	return &Effect{
		Program: c.Program, Cache: doc.Cache, Recipes: sync.OnceValue(func() []hash.Recipe { return hash.Recipes(c) }),
		ScriptedAssets: g.ScriptedAssets, scripted: g.Scripted,
	}, g.Problems
}

// Scripts lists the scripts that set an input. On any frame, the last to give a value wins.
func (e *Effect) Scripts(node, input string) []resolve.Scripted {
	return e.scripted[[2]string{node, input}]
}
