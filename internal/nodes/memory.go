package nodes

import (
	"hash/maphash"
	"math"
	"slices"
	"sync"

	"mote/internal/effect"
	"mote/internal/formula"
)

// Memory lets one compile reuse the work of those before it, so that an edit costs only the systems that it touches.
// Its zero value is empty, and goroutines may share it.
type Memory struct {
	mutex sync.Mutex
	// What has not been used for two compiles is forgotten.
	families [2]map[uint64]remembered
	formulas [2]map[string]*formula.Node
}

type remembered struct {
	*family
	assets []*binding // whose addresses are in the key, and so must not be reused
}

func (m *Memory) recall() (families [2]map[uint64]remembered, formulas [2]map[string]*formula.Node) {
	if m != nil {
		m.mutex.Lock()
		defer m.mutex.Unlock()
		return m.families, m.formulas
	}
	return families, formulas
}

// keep takes maps that are never changed again.
func (m *Memory) keep(families map[uint64]remembered, formulas map[string]*formula.Node) {
	if m != nil {
		m.mutex.Lock()
		defer m.mutex.Unlock()
		m.families, m.formulas = [2]map[uint64]remembered{families, m.families[0]}, [2]map[string]*formula.Node{formulas, m.formulas[0]}
	}
}

// recallFamily compiles systems unless that has been done. One with a problem is never kept, as its lines may move.
func (c *compiler) recallFamily(systems []*system) *family {
	if c.options.Memory == nil {
		return c.compileFamily(systems)
	}
	k := &keyer{c: c, known: map[*node]uint64{}}
	key := k.family(systems)
	for _, earlier := range c.earlierFamilies {
		if found, ok := earlier[key]; ok && c.hasParameters(found.parameters) && c.work+found.work <= mostWork {
			c.work, c.keptFamilies[key] = c.work+found.work, found
			return found.family
		}
	}
	complaints := c.complaints
	f := c.compileFamily(systems)
	if c.complaints == complaints && c.firstFatal == 0 {
		c.keptFamilies[key] = remembered{f, k.assets}
	}
	return f
}

func (c *compiler) hasParameters(asked map[string]*effect.Parameter) bool {
	for name, was := range asked {
		now, exists := c.doc.Parameters[name]
		if exists != (was != nil) || exists && (!now.Value.Equal(was.Value) || !now.Keys.Equal(was.Keys) || now.Interpolation != was.Interpolation) {
			return false
		}
	}
	return true
}

var keySeed = maphash.MakeSeed()

// keyer hashes all that compiling a family reads, but for parameters. Unlike a Recipe, a key covers looks, and
// lasts only while the program runs.
type keyer struct {
	c      *compiler
	known  map[*node]uint64
	assets []*binding
}

func hashOf[T comparable](v T) uint64 { return maphash.Comparable(keySeed, v) }

func chain(a, b uint64) uint64 { return hashOf([2]uint64{a, b}) }

func (k *keyer) family(systems []*system) uint64 {
	c := k.c
	key := hashOf(struct {
		fps              float64
		seed             int64
		prewarm          int
		soloing, springs bool
	}{c.doc.FPS, c.doc.Seed, c.effect.Prewarm, c.soloing, c.options.ShowSprings})
	for _, s := range systems {
		key = chain(key, k.node(s.node))
		for _, origin := range s.origins {
			key = chain(key, chain(k.node(origin), hashOf(c.driven[origin])))
		}
	}
	return key
}

func (k *keyer) node(n *node) uint64 {
	key, known := k.known[n]
	if known {
		return key
	}
	key = hashOf(struct {
		id, kind    string
		stream      uint32
		muted, solo bool
	}{n.id, n.def.Name, n.stream, n.muted, n.solo})
	// A sum does not depend on a map's order.
	for in, bound := range n.inputs {
		key += k.binding(in, bound)
	}
	for name, bound := range n.attributes {
		key += k.binding(&Input{Name: "." + name}, bound)
	}
	// A formula may read its group's inputs.
	if owner := n.space.owner; owner != nil && slices.ContainsFunc(n.def.Inputs, func(in *Input) bool { return in.Kind == Formula || in.Kind == Text }) {
		for _, in := range owner.def.Inputs {
			if key = chain(key, hashOf(in.Name)); owner.inputs[in] != nil && !in.Kind.IsPart() {
				key = chain(key, k.binding(in, owner.inputs[in]))
			}
		}
	}
	if n.def.spawner != nil && k.c.target(n) != nil {
		key = chain(key, hashOf(k.c.target(n).node.id))
	}
	if n.def.table != nil {
		key = chain(key, hashOf(n.def.table.track(k.c.doc.FPS)(math.Inf(1))))
	}
	k.known[n] = key
	return key
}

func (k *keyer) binding(in *Input, bound *binding) uint64 {
	if bound.mesh != nil || bound.image != nil {
		k.assets = append(k.assets, &binding{mesh: bound.mesh, image: bound.image})
	}
	key := chain(hashValue(bound.literal), hashOf(struct {
		name, key     string
		kind          Kind
		min, max      float64
		mesh          *meshAsset
		image         *imageAsset
		faulty, unset bool
	}{in.Name, bound.key, in.Kind, in.Min, in.Max, bound.mesh, bound.image, bound.faulty, bound.unset}))
	for _, l := range bound.links {
		key = chain(key, k.node(l.node)+uint64(l.output))
	}
	return key
}

func hashValue(v effect.Value) uint64 {
	key := hashOf(struct {
		kind   effect.Kind
		number uint64
		set    bool
		text   string
	}{v.Kind, math.Float64bits(v.Number), v.Bool, v.Text})
	for _, item := range v.Items {
		key = chain(key, hashValue(item))
	}
	for _, field := range v.Fields {
		key = chain(key, chain(hashOf(field.Name), hashValue(field.Value)))
	}
	return key
}
