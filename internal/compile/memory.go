package compile

import (
	"sync"

	"mote/internal/compile/hash"
	"mote/internal/compile/lower"
	"mote/internal/compile/resolve"
	"mote/internal/effect"
	"mote/internal/formula"
)

// Cache lets one compile reuse the work of those before it, so that an edit costs only the systems that it touches.
// Its zero value is empty, and goroutines may share it.
type Cache struct {
	mutex sync.Mutex
	// What has not been used for two compiles is forgotten.
	families [2]map[uint64]remembered
	formulas [2]map[string]*formula.Node
}

type remembered struct {
	*lower.Family
	assets []*resolve.Binding // whose addresses are in the key, and so must not be reused
}

func (m *Cache) recall() (families [2]map[uint64]remembered, formulas [2]map[string]*formula.Node) {
	if m != nil {
		m.mutex.Lock()
		defer m.mutex.Unlock()
		return m.families, m.formulas
	}
	return families, formulas
}

// keep takes maps that are never changed again.
func (m *Cache) keep(families map[uint64]remembered, formulas map[string]*formula.Node) {
	if m != nil {
		m.mutex.Lock()
		defer m.mutex.Unlock()
		m.families, m.formulas = [2]map[uint64]remembered{families, m.families[0]}, [2]map[string]*formula.Node{formulas, m.formulas[0]}
	}
}

// recall is one compile's use of a Memory.
type recall struct {
	*lower.Compiler
	earlier [2]map[uint64]remembered
	kept    map[uint64]remembered
}

// recallFamily compiles systems unless that has been done. One with a problem is never kept, as its lines may move.
func (c recall) recallFamily(systems []*lower.System) *lower.Family {
	key, assets := hash.FamilyKey(c.Compiler, systems)
	for _, earlier := range c.earlier {
		if found, ok := earlier[key]; ok && c.hasParameters(found.Parameters) && c.Work+found.Work <= lower.MostWork {
			c.Work, c.kept[key] = c.Work+found.Work, found
			return found.Family
		}
	}
	complaints := c.Complaints
	f := c.CompileFamily(systems)
	if c.Complaints == complaints && c.FirstFatal == 0 {
		c.kept[key] = remembered{f, assets}
	}
	return f
}

func (c recall) hasParameters(asked map[string]*effect.Parameter) bool {
	for name, was := range asked {
		now, exists := c.Doc.Parameters[name]
		if exists != (was != nil) || exists && (!now.Value.Equal(was.Value) || !now.Keys.Equal(was.Keys) || now.Interpolation != was.Interpolation) {
			return false
		}
	}
	return true
}
