package nodes

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"mote/internal/effect"
	"mote/internal/formula"
	"mote/internal/look"
	"mote/internal/sim"
	"mote/internal/sim/plan"
)

// Options say where a document came from.
type Options struct {
	File string // named in problems; relative asset paths start from its folder
	// Placeholders makes a warning of a texture or model that cannot be read, and draws a checker instead.
	Placeholders bool
	// ShowSprings draws every spring as a line. It changes only the look.
	ShowSprings bool
	// Appearance has the reports give the size and colour that are drawn, in place of the particle's. It takes no Memory.
	Appearance bool
	// Lineage, if set, gives the LineageAttribute to the children of what lives less than so many seconds. It takes no Memory.
	Lineage float64
	// Horizon is the time in seconds that scripts are run to, if it is past the duration. Their last values hold from there.
	Horizon float64
	// MaxParticles is the most live particles allowed, or 0 for sim.DefaultMaxParticles.
	MaxParticles int
	// Purpose says how much of the pictures and models is loaded.
	Purpose Purpose
	// Memory may be nil.
	Memory *Memory
}

// Effect is a compiled document.
type Effect struct {
	File      string
	Plan      *plan.Plan
	Reports   []Report // by type
	Look      look.Look
	LastFrame int
	Duration  float64
	Prewarm   int // steps taken before frame 0
	Cache     effect.Cache
	// Recipes returns each type's. They are worked out when first needed, since that hashes the meshes.
	Recipes func() []Recipe

	scripted       map[[2]string][]Scripted // by node and input
	scriptedAssets []Asset
}

// Failure turns a step's error into one that names the file, and the node if it has one.
func (e *Effect) Failure(err error) effect.Problem {
	problem := effect.Problem{File: e.File, Cause: err.Error()}
	if tooMany, ok := errors.AsType[*sim.TooManyError](err); ok {
		problem.Node = tooMany.Emitter
	}
	return problem
}

// Problem turns a step's warning into one that names the file and node.
func (e *Effect) Problem(w sim.Warning) effect.Problem {
	return effect.Problem{File: e.File, Node: w.Origin, Cause: w.Cause, Warning: true}
}

type compiler struct {
	doc         *effect.Document
	options     Options
	problems    effect.Problems
	reported    map[effect.Problem]bool
	systemNodes []*node
	sceneNodes  []*node
	scopes      map[scope]*scope
	formulas    map[string]*formula.Node
	usedGroups  map[*effect.Group]bool
	identities  map[string]string // the id of the node that has each
	soloing     bool
	scripted    map[[2]string][]Scripted
	nodes, work int
	budget      budget

	complaints   int // problems, with their repeats
	firstFatal   int // its place in problems, from 1
	depth, hints int // see descend and hint

	earlierFamilies [2]map[uint64]remembered
	earlierFormulas [2]map[string]*formula.Node
	keptFamilies    map[uint64]remembered

	scriptedAssets []Asset

	systems     []*system
	systemsByID map[string]*system
	spawners    []*node        // those in use, in a fixed order
	driven      map[*node]bool // the emitters that some system runs itself
	guided      map[[2]string]bool
	effect      *Effect

	// These start afresh with each pass over a family.
	family  *family
	sources []*source
	litters map[uint32][]*system // the systems that use each key, in order
}

// Compile checks a document and lists every problem. It returns no effect if any is fatal.
func Compile(doc *effect.Document, options Options) (*Effect, effect.Problems) {
	c := newCompiler(doc, options)
	if !c.withinNodeLimit() {
		return nil, c.problems
	}
	c.checkSettings()
	c.root().resolveAll()
	c.checkUnusedGroups()
	c.generate()
	options.Memory.keep(c.keptFamilies, c.formulas)
	slices.SortStableFunc(c.problems, func(a, b effect.Problem) int { return cmp.Compare(a.Line, b.Line) })
	if c.problems.Fatal() {
		return nil, c.problems
	}
	return c.effect, c.problems
}

func newCompiler(doc *effect.Document, options Options) *compiler {
	c := &compiler{
		doc: doc, options: options, reported: map[effect.Problem]bool{}, scopes: map[scope]*scope{},
		formulas: map[string]*formula.Node{}, usedGroups: map[*effect.Group]bool{}, identities: map[string]string{},
		keptFamilies: map[uint64]remembered{}, guided: map[[2]string]bool{}, driven: map[*node]bool{},
		family: &family{parameters: map[string]*effect.Parameter{}}, litters: map[uint32][]*system{},
	}
	c.earlierFamilies, c.earlierFormulas = options.Memory.recall()
	return c
}

func (c *compiler) root() *namespace { return newNamespace(c, c.doc, c.options.File, c.doc.Nodes) }

// generate compiles each family, and joins them.
func (c *compiler) generate() {
	c.findSystems()
	c.effect.Plan.Types, c.effect.Reports = make([]*plan.Type, len(c.systems)), make([]Report, len(c.systems))
	var layers []drawnLayer
	for _, systems := range c.families() {
		if !c.affords(systems[0].node) {
			return
		}
		layers = append(layers, c.link(c.recallFamily(systems), systems)...)
	}
	c.linkLayers(layers)
	c.family = &family{parameters: map[string]*effect.Parameter{}}
	c.compileScene()
	c.effect.scripted, c.effect.scriptedAssets = c.scripted, c.scriptedAssets
	c.effect.Recipes = sync.OnceValue(c.recipes)
}

// findSystems puts them in order, and finds their emitters.
func (c *compiler) findSystems() {
	slices.SortFunc(c.systemNodes, byIdentity)
	whole := &plan.Plan{FPS: c.doc.FPS, MaxParticles: c.options.MaxParticles}
	c.effect = &Effect{File: c.options.File, Plan: whole, LastFrame: c.doc.LastFrame(), Duration: c.doc.Duration, Cache: c.doc.Cache}
	c.effect.Prewarm, c.systemsByID = int(math.Ceil(c.doc.Prewarm*c.doc.FPS-1e-9)), map[string]*system{}
	for i, n := range c.systemNodes {
		if c.systemsByID[n.id] != nil {
			c.report(n, "", 0, "two systems have this id, one of them in a group")
		}
		c.systemsByID[n.id] = &system{attributeSet: newAttributeSet(), c: c, index: i, node: n, originAt: map[*node]int{}, reading: map[string]bool{}}
		c.systems = append(c.systems, c.systemsByID[n.id])
	}
	c.findOrigins()
}

// A graph can ask for work that grows exponentially with its size, so there is a budget.
// Reading a value node costs 1.
const (
	mostWork   = 2_000_000
	sourceWork = 100
)

func (c *compiler) spend(n *node, work int) bool {
	if c.work += work; c.work > mostWork && c.work-work <= mostWork {
		c.report(n, "", 0, "the graph is too large to compile: its nodes are used too many times over")
	}
	return c.work <= mostWork && c.affords(n)
}

func (c *compiler) scopeOf(n *node, outer *scope) *scope {
	key := scope{n, outer}
	if c.scopes[key] == nil {
		c.scopes[key] = &key
	}
	return c.scopes[key]
}

func (c *compiler) checkSettings() {
	c.warnOfExtra(nil, c.doc.Extra, "format", "fps", "duration", "seed", "prewarm", "cache", "parameters", "camera", "groups", "nodes")
	if c.doc.Camera != nil {
		c.warnOfExtra(nil, c.doc.Camera.Extra, "position", "target", "fov", "ortho")
	}
	for _, name := range c.parameterNames() {
		if parameter, ok := c.doc.Parameters[name]; ok {
			c.warnOfExtra(nil, parameter.Extra, "value", "min", "max", "keys", "interpolation")
			if _, builtIn := findBuiltIn(name); builtIn || aliases[name] != "" || slices.Contains(reservedNames, name) {
				c.warn(nil, "", parameter.Line, fmt.Sprintf("in formulas %q is the particle's own, so only value.parameter can read this parameter", name))
			}
			if cause := checkLiteral(attributeInput(name), parameter.Value); cause != "" {
				c.report(nil, "", parameter.Value.Line, fmt.Sprintf("parameter %q: %s", name, cause))
			} else if cause := checkKeyframes(parameter.Keys); parameter.IsKeyed() && cause != "" {
				c.report(nil, "", parameter.Keys.Line, fmt.Sprintf("parameter %q: %s", name, cause))
			}
		}
	}
}

func (c *compiler) warnOfExtra(n *node, extra []effect.Field, known ...string) {
	for _, field := range extra {
		c.warn(n, "", field.Value.Line, fmt.Sprintf("the key %q is ignored%s", field.Name, suggestion(field.Name, known)))
	}
}

func (c *compiler) warn(n *node, input string, line int, cause string) {
	problem := c.problemAt(n, input, line, cause)
	problem.Warning = true
	c.add(problem)
}

func (c *compiler) report(n *node, input string, line int, cause string) {
	c.add(c.problemAt(n, input, line, cause))
}

func (c *compiler) problemAt(n *node, input string, line int, cause string) effect.Problem {
	problem := effect.Problem{File: c.options.File, Line: line, Input: input, Cause: cause}
	if n != nil {
		problem.File, problem.Node, problem.Line = n.space.file, n.id, cmp.Or(line, n.line)
	}
	return problem
}

func (c *compiler) add(problem effect.Problem) {
	if c.complaints++; !c.reported[problem] {
		c.reported[problem] = true
		if c.problems = append(c.problems, problem); c.firstFatal == 0 && !problem.Warning {
			c.firstFatal = len(c.problems)
		}
	}
}
