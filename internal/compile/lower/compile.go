package lower

import (
	"cmp"
	"slices"
	"strings"

	"mote/internal/compile/budget"
	"mote/internal/compile/link"
	"mote/internal/compile/live"
	"mote/internal/compile/resolve"
	"mote/internal/look"
	"mote/internal/program"
	"mote/internal/sim"
	"mote/internal/sim/neighbor"
	"mote/internal/sim/plan"
)

// Options are those of a compile's options that change the code. Package compile describes them.
type Options struct {
	ShowSprings, Appearance bool
	Lineage                 float64
	MaxParticles            int
	// Live is set for an effect that games will play.
	Live *live.Values
	// Earlier, if set, is a compile of the same graph whose systems' attributes this one starts with.
	Earlier *Compiler
	// Edited is set with Live. It is the same effect's plan for the editor.
	Edited *plan.Plan
}

// Compiler turns a resolved graph into kernels.
type Compiler struct {
	*resolve.Graph
	Options Options
	// DrawSprings adds the layers of Options.ShowSprings.
	DrawSprings func(s *System)
	scopes      map[scope]*scope
	Budget      *budget.Budget

	Systems     []*System
	systemsByID map[string]*System
	Spawners    []*resolve.Node        // those in use, in a fixed order
	Driven      map[*resolve.Node]bool // the emitters that some system runs itself
	Program     *program.Program
	searches    []*neighbor.Search

	// These start afresh with each pass over a family.
	family       *link.Family
	birthKernels []*birthKernel
	spawnKeys    map[uint32][]*System // the systems that use each key, in order
}

// NewCompiler prepares to write the kernels of a graph.
func NewCompiler(g *resolve.Graph, options Options) *Compiler {
	return &Compiler{
		Graph: g, Options: options, scopes: map[scope]*scope{},
		Budget: budget.New(g), Driven: map[*resolve.Node]bool{},
		family: link.NewFamily(), spawnKeys: map[uint32][]*System{},
	}
}

// FindSystems makes a System of each system node, in a fixed order, and finds their emitters.
func (c *Compiler) FindSystems() {
	slices.SortFunc(c.SystemNodes, resolve.ByIdentity)
	stepPlan := &plan.Plan{FPS: c.Doc.FPS, MaxParticles: c.Options.MaxParticles}
	c.Program = &program.Program{File: c.Settings.File, Plan: stepPlan, LastFrame: c.Doc.LastFrame(), Duration: c.Doc.Duration}
	c.Program.Prewarm = c.Doc.PrewarmSteps()
	c.systemsByID = map[string]*System{}
	for i, n := range c.SystemNodes {
		if c.systemsByID[n.ID] != nil {
			c.Report(n, "", 0, "two systems have this id, one of them in a group")
		}
		c.systemsByID[n.ID] = c.NewSystem(n)
		c.systemsByID[n.ID].Index = i
		if earlier := c.Options.Earlier; earlier != nil {
			c.systemsByID[n.ID].Set = earlier.Systems[i].Set
		}
		c.Systems = append(c.Systems, c.systemsByID[n.ID])
	}
	c.findOrigins()
}

func (c *Compiler) scopeOf(n *resolve.Node, outer *scope) *scope {
	key := scope{n, outer}
	if c.scopes[key] == nil {
		c.scopes[key] = &key
	}
	return c.scopes[key]
}

// CompileScene compiles the nodes that belong to no system. The document's own come before those of its groups.
func (c *Compiler) CompileScene() {
	c.family, c.Program.Look.Picture = link.NewFamily(), look.PlainPicture
	inGroup := func(n *resolve.Node) int { return min(strings.Count(n.Identity, "/"), 1) }
	slices.SortFunc(c.SceneNodes, func(a, b *resolve.Node) int { return cmp.Or(inGroup(a)-inGroup(b), resolve.ByIdentity(a, b)) })
	for _, n := range c.SceneNodes {
		CodeOf(n).CompileScene(c.NewSystem(n).NewParticle(sim.PortEnd))
	}
}
