package lower

import (
	"math"
	"slices"

	"mote/internal/compile/resolve"
	"mote/internal/effect"
	"mote/internal/program"
	"mote/internal/sim/plan"
)

// Options are those of a compile's options that change the code. Package compile describes them.
type Options struct {
	ShowSprings, Appearance bool
	Lineage                 float64
	MaxParticles            int
}

// Compiler turns a resolved graph into kernels.
type Compiler struct {
	*resolve.Graph
	Options Options
	scopes  map[scope]*scope
	Work    int // see spend
	depth   int // see descend
	budget  budget

	Systems     []*System
	systemsByID map[string]*System
	Spawners    []*resolve.Node        // those in use, in a fixed order
	Driven      map[*resolve.Node]bool // the emitters that some system runs itself
	guided      map[[2]string]bool
	Program     *program.Program

	// These start afresh with each pass over a family.
	family    *Family
	sources   []*source
	spawnKeys map[uint32][]*System // the systems that use each key, in order
}

// NewCompiler prepares to write the kernels of a graph.
func NewCompiler(g *resolve.Graph, options Options) *Compiler {
	return &Compiler{
		Graph: g, Options: options, scopes: map[scope]*scope{},
		guided: map[[2]string]bool{}, Driven: map[*resolve.Node]bool{},
		family: &Family{Parameters: map[string]*effect.Parameter{}}, spawnKeys: map[uint32][]*System{},
	}
}

// Generate has each family compiled, and joins them.
func (c *Compiler) Generate(compileFamily func(systems []*System) *Family) {
	c.FindSystems()
	c.Program.Plan.Types, c.Program.Reports = make([]*plan.Type, len(c.Systems)), make([]program.Report, len(c.Systems))
	var layers []drawnLayer
	for _, systems := range c.families() {
		if !c.affords(systems[0].Node) {
			return
		}
		layers = append(layers, c.link(compileFamily(systems), systems)...)
	}
	c.linkLayers(layers)
	c.family = &Family{Parameters: map[string]*effect.Parameter{}}
	c.compileScene()
}

// FindSystems puts them in order, and finds their emitters.
func (c *Compiler) FindSystems() {
	slices.SortFunc(c.SystemNodes, resolve.ByIdentity)
	whole := &plan.Plan{FPS: c.Doc.FPS, MaxParticles: c.Options.MaxParticles}
	c.Program = &program.Program{File: c.Settings.File, Plan: whole, LastFrame: c.Doc.LastFrame(), Duration: c.Doc.Duration}
	c.Program.Prewarm, c.systemsByID = int(math.Ceil(c.Doc.Prewarm*c.Doc.FPS-1e-9)), map[string]*System{}
	for i, n := range c.SystemNodes {
		if c.systemsByID[n.ID] != nil {
			c.Report(n, "", 0, "two systems have this id, one of them in a group")
		}
		c.systemsByID[n.ID] = &System{AttributeSet: NewAttributeSet(), Compiler: c, Index: i, Node: n, originAt: map[*resolve.Node]int{}, Reading: map[string]bool{}}
		c.Systems = append(c.Systems, c.systemsByID[n.ID])
	}
	c.findOrigins()
}

// A graph can ask for work that grows exponentially with its size, so there is a budget.
// Reading a value node costs 1.
const (
	MostWork   = 2_000_000
	sourceWork = 100
)

func (c *Compiler) spend(n *resolve.Node, work int) bool {
	if c.Work += work; c.Work > MostWork && c.Work-work <= MostWork {
		c.Report(n, "", 0, "the graph is too large to compile: its nodes are used too many times over")
	}
	return c.Work <= MostWork && c.affords(n)
}

func (c *Compiler) scopeOf(n *resolve.Node, outer *scope) *scope {
	key := scope{n, outer}
	if c.scopes[key] == nil {
		c.scopes[key] = &key
	}
	return c.scopes[key]
}
