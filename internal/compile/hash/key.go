package hash

import (
	"hash/maphash"
	"math"
	"slices"

	"mote/internal/asset"
	"mote/internal/compile/lower"
	"mote/internal/compile/resolve"
	"mote/internal/compile/schema"
	"mote/internal/effect"
)

var keySeed = maphash.MakeSeed()

// keyer hashes all that compiling a family reads, but for parameters. Unlike a Recipe, a key covers looks, and
// lasts only while the program runs.
type keyer struct {
	c      *lower.Compiler
	known  map[*resolve.Node]uint64
	assets []*resolve.Binding
}

// FamilyKey returns a hash of all that compiling some systems reads, but for parameters. The addresses of the assets
// are part of it, so they must be kept for as long as it is.
func FamilyKey(c *lower.Compiler, systems []*lower.System) (key uint64, assets []*resolve.Binding) {
	k := &keyer{c: c, known: map[*resolve.Node]uint64{}}
	key = k.family(systems)
	return key, k.assets
}

func hashOf[T comparable](v T) uint64 { return maphash.Comparable(keySeed, v) }

func chain(a, b uint64) uint64 { return hashOf([2]uint64{a, b}) }

func (k *keyer) family(systems []*lower.System) uint64 {
	c := k.c
	key := hashOf(struct {
		fps              float64
		seed             int64
		prewarm          int
		soloing, springs bool
	}{c.Doc.FPS, c.Doc.Seed, c.Program.Prewarm, c.Soloing, c.Options.ShowSprings})
	for _, s := range systems {
		key = chain(key, k.node(s.Node))
		for _, origin := range s.Origins {
			key = chain(key, chain(k.node(origin), hashOf(c.Driven[origin])))
		}
	}
	return key
}

func (k *keyer) node(n *resolve.Node) uint64 {
	key, known := k.known[n]
	if known {
		return key
	}
	key = hashOf(struct {
		id, kind    string
		stream      uint32
		muted, solo bool
	}{n.ID, n.Type.Name, n.Stream, n.Muted, n.Solo})
	// A sum does not depend on a map's order.
	for in, bound := range n.Inputs {
		key += k.binding(in, bound)
	}
	for name, bound := range n.Attributes {
		key += k.binding(&schema.Input{Name: "." + name}, bound)
	}
	// A formula may read its group's inputs.
	if owner := n.Space.Owner; owner != nil && slices.ContainsFunc(n.Type.Inputs, func(in *schema.Input) bool { return in.Kind == schema.Formula || in.Kind == schema.Text }) {
		for _, in := range owner.Type.Inputs {
			if key = chain(key, hashOf(in.Name)); owner.Inputs[in] != nil && !in.Kind.IsPart() {
				key = chain(key, k.binding(in, owner.Inputs[in]))
			}
		}
	}
	if lower.CodeOf(n).Spawner != nil && k.c.Target(n) != nil {
		key = chain(key, hashOf(k.c.Target(n).Node.ID))
	}
	if n.Table != nil {
		key = chain(key, hashOf(scriptTrack(n.Table, k.c.Doc.FPS)(math.Inf(1))))
	}
	k.known[n] = key
	return key
}

func (k *keyer) binding(in *schema.Input, bound *resolve.Binding) uint64 {
	if bound.Mesh != nil || bound.Image != nil {
		k.assets = append(k.assets, &resolve.Binding{Mesh: bound.Mesh, Image: bound.Image})
	}
	key := chain(hashValue(bound.Literal), hashOf(struct {
		name, key     string
		kind          schema.Kind
		min, max      float64
		mesh          *asset.Mesh
		image         *asset.Image
		faulty, unset bool
	}{in.Name, bound.Key, in.Kind, in.Min, in.Max, bound.Mesh, bound.Image, bound.Faulty, bound.Unset}))
	for _, l := range bound.Links {
		key = chain(key, k.node(l.Node)+uint64(l.Output))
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
