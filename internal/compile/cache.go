package compile

import (
	"slices"
	"sync"

	"mote/internal/compile/budget"
	"mote/internal/compile/dynamics"
	"mote/internal/compile/link"
	"mote/internal/compile/lower"
	"mote/internal/compile/report"
	"mote/internal/formula"
)

// Cache lets one compile reuse the work of those before it, so that an edit costs only the systems that it touches.
// Its zero value is empty, and goroutines may share it.
type Cache struct {
	mutex sync.Mutex
	// What has not been used for two compiles is forgotten.
	generations [2]generation
}

// generation is what one compile leaves for later ones. It is never changed afterwards.
type generation struct {
	compiler *lower.Compiler
	families map[string]cachedFamily // by the id of the first system
}

type cachedFamily struct {
	*link.Family
	systems []*lower.System
}

// earlier returns the generations that there are, the latest first. The cache may be nil.
func (c *Cache) earlier() []generation {
	if c == nil {
		return nil
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return slices.DeleteFunc(slices.Clone(c.generations[:]), func(g generation) bool { return g.compiler == nil })
}

func (c *Cache) add(latest generation) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.generations = [2]generation{latest, c.generations[0]}
}

func formulasOf(generations []generation) []map[string]*formula.Node {
	formulas := make([]map[string]*formula.Node, len(generations))
	for i, g := range generations {
		formulas[i] = g.compiler.Formulas
	}
	return formulas
}

// family compiles systems, unless an earlier generation has them unchanged.
func (g generation) family(systems []*lower.System, earlier []generation) *link.Family {
	c, id := g.compiler, systems[0].Node.ID
	for _, old := range earlier {
		found, ok := old.families[id]
		if ok && c.Budget.Work+found.Work <= budget.MostWork && unchanged(old.compiler, c, found, systems) {
			c.Budget.Work += found.Work
			g.families[id] = cachedFamily{found.Family, systems}
			return found.Family
		}
	}
	problems := c.ProblemCount
	f := c.CompileFamily(systems, dynamics.Writer{}, report.Of)
	// A family with a problem is never kept, as the problem's line may move.
	if c.ProblemCount == problems && c.FirstFatal == 0 {
		g.families[id] = cachedFamily{f, systems}
	}
	return f
}
